//! Posts and zip archives, which may hold several patterns.

use std::io::Write;

use rawzip::{CompressionMethod, ZipArchiveWriter};

use super::support::*;
use crate::format::*;
use crate::problem::Code;
use crate::task::complete;

const GLIDER: &[u8] = b"bo$2bo$3o!";

fn zip<N: AsRef<str>>(files: impl IntoIterator<Item = (N, impl AsRef<[u8]>)>) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut archive = ZipArchiveWriter::new(&mut bytes);
    for (name, contents) in files {
        let file = archive.new_file(name.as_ref());
        let is_stored = contents.as_ref().len() < 20;
        let method = if is_stored { CompressionMethod::STORE } else { CompressionMethod::DEFLATE };
        let (mut entry, config) = file.compression_method(method).start().unwrap();
        let inner: Box<dyn Write> = match is_stored {
            true => Box::new(&mut entry),
            false => Box::new(flate2::write::DeflateEncoder::new(
                &mut entry,
                flate2::Compression::fast(),
            )),
        };
        let mut writer = config.wrap(inner);
        writer.write_all(contents.as_ref()).unwrap();
        let descriptor = writer.finish().unwrap().1;
        entry.finish(descriptor).unwrap();
    }
    archive.finish().unwrap();
    bytes
}

/// The archive with bytes of its first file's record in the directory replaced.
fn altered(mut zip: Vec<u8>, offset: usize, bytes: &[u8]) -> Vec<u8> {
    let record = zip.windows(4).position(|start| start == b"PK\x01\x02").unwrap();
    zip[record + offset..][..bytes.len()].copy_from_slice(bytes);
    zip
}

#[test]
fn a_pattern_in_a_post_has_the_comments_of_its_own_block() {
    let block = |name| format!("#C {name}\nx = 3, y = 3\nbo$2bo$3o!\n[[ THEME {name} ]]");
    let (first, second) = (block("Fire"), block("Ocean"));
    for (open, close) in [("[code]", "[/code]"), ("```\n", "\n```"), ("CODE: SELECT ALL\n", "")] {
        let post =
            format!("Hello\n{open}{first}{close}\nAnd this:\n{open}{second}{close}\nThanks\nTop");
        for (choice, name) in ["Fire", "Ocean"].into_iter().enumerate() {
            let comments = load_with(&post, &choosing(choice)).document.description.comments;
            assert_eq!(comments, [name.to_string(), format!("[[ THEME {name} ]]")], "{post}");
        }
    }
    let comments = |text| load(text).document.description.comments;
    assert!(comments("Hello\n[code]x = 3, y = 3\nbo$2bo$3o![/code]\nThanks").is_empty());
    let scripted = "[code]bo$2bo$3o!\n#C [[ GRID\nZOOM 4\n]]\n[/code]\nThanks";
    assert_eq!(comments(scripted), ["[[ GRID", "ZOOM 4", "]]"]);
    assert_eq!(comments("A glider\nx = 3, y = 3\nbo$2bo$3o!\nIt moves"), ["A glider", "It moves"]);
}

#[test]
fn a_post_offers_each_pattern_by_name() {
    let post = format!(
        "A glider:\nCode: Select all\nx = 3, y = 3\nbo$2bo$\n3o!\nNot this, but\n```\n#N Wire\n\
        x = 2, y = 1, rule = Cycle\nBC\n```\n!Name: Block\nOO\nOO\n\n[M2]\n#C Name: Tree\n***$\n4 0 0 0 1\n\
        x = 6, y = 1, rule = Unheard\n6o! then 7o$!\nOlder:\n#MCell 4.00\n#L 8A\n\n#Life 1.06\n0 0\n5 5\n{CYCLE}"
    );
    let names = [
        "A glider",
        "Wire",
        "Block",
        "Tree",
        "x = 6, y = 1, rule = Unheard",
        "7o$!",
        "Older",
        "0 0",
    ];
    assert_eq!(complete(choices(post.as_bytes())).unwrap(), names);
    assert_eq!(load(&post).warnings, [Warning::SecondPattern(9)]);
    for (choice, population) in [(0, 5u8), (1, 2), (2, 4), (3, 3), (5, 7), (6, 8), (7, 2)] {
        let Loaded { document, choices, warnings, .. } = load_with(&post, &choosing(choice));
        assert_eq!(
            (document.pattern.population(), warnings),
            (population.into(), vec![]),
            "{choice}"
        );
        assert_eq!(choices, names);
    }
    let refusal = |choice| read_with(post.as_bytes(), &choosing(choice)).unwrap_err().to_string();
    assert!(refusal(4).starts_with("line 20: \"Unheard\""), "{}", refusal(4));
    assert_eq!(refusal(8), "there is no pattern 9: the file holds 8");
}

#[test]
fn one_pattern_is_no_choice_and_a_list_of_apgcodes_is() {
    assert!(load("#C xs4_33\nbo$2bo$3o!\nIt is xq4_153.").choices.is_empty());
    let loaded = load_with("xs4_33, xp2_7\nxq4_153 (glider)", &choosing(1));
    assert_eq!(loaded.choices, ["xs4_33", "xp2_7", "xq4_153"]);
    assert_eq!(loaded.document.pattern.population(), 3u8.into());
}

#[test]
fn a_zip_offers_its_patterns_and_supplies_their_rules() {
    let (larger, cells) = (CYCLE.replace("n_states:4", "n_states:5"), b"x=1,y=1,rule=Cycle\nC!");
    let archive = zip([
        ("README.txt", &b"Read me"[..]),
        ("__MACOSX/._a.rle", b"\0\0"),
        ("a.RLE", GLIDER),
        ("init.lua", b"g.show()"),
        ("old/Cycle.rule", larger.as_bytes()),
        ("old/b.rle.gz", &gzip(cells)),
        ("new/Cycle.rule", CYCLE.as_bytes()),
        ("new/c.rle", cells),
    ]);
    let first = load(&archive);
    assert_eq!(first.document.pattern, glider_at(0, 0));
    assert_eq!(first.warnings, [Warning::SeveralPatterns { count: 3 }]);
    assert_eq!(first.choices, ["a.RLE", "old/b.rle.gz", "new/c.rle"]);
    for (choice, states) in [(1, 5), (2, 4)] {
        let Loaded { document, warnings, rule_files, .. } = load_with(&archive, &choosing(choice));
        assert_eq!((document.rule.states(), warnings, rule_files.len()), (states, vec![], 2));
    }
    let only = load(zip([("readme", &b"Read me"[..]), ("glider.txt", GLIDER)]));
    assert!(only.warnings.is_empty() && only.choices.is_empty());
}

#[test]
fn a_zip_that_cannot_be_opened_says_why() {
    let good = || zip([("a.rle", GLIDER.repeat(9))]);
    let rules = zip([("Cycle.rule", CYCLE)]);
    assert_eq!(complete(rule_files(&rules)).unwrap(), [CYCLE]);
    for (archive, cause) in [
        (rules, "a rule file"),
        (zip([("a.lua", "g.show()")]), "no pattern file"),
        (zip([("a.rle", good())]), "inside another"),
        (good()[..40].to_vec(), "damaged or cut short"),
        (altered(good(), 8, &[9]), "encrypted"),
        (altered(good(), 10, &[14]), "other than Deflate"),
        (altered(good(), 16, &[1, 2, 3, 4]), "damaged"),
        (altered(good(), 24, &[20]), "damaged"),
    ] {
        assert!(refusal(&archive).contains(cause), "{cause}: {}", refusal(&archive));
    }
}

#[test]
fn the_limits_of_a_zip_are_checked_before_it_is_unpacked() {
    let claiming = |name, size: u32| {
        altered(zip([(name, GLIDER), ("b.rle", GLIDER)]), 24, &size.to_le_bytes())
    };
    assert_eq!(problem(claiming("a.rle", 513 << 20)).code, Code::FILE_TOO_LARGE);
    assert!(refusal(claiming("A.rule", 65 << 20)).contains("64 MiB"));
    let many = |count, kind| {
        let names = (0..count).map(|index| format!("{index}.{kind}")).chain(["a.rle".into()]);
        refusal(zip(names.map(|name| (name, GLIDER))))
    };
    assert!(
        many(2001, "rule").contains("2,000 rule files") && many(50_000, "c").contains("50,000")
    );
}

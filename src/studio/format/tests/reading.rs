use super::support::*;
use crate::format::*;
use crate::pattern::{Pattern, Point};
use crate::problem::Problem;

#[test]
fn rle_headers_may_be_sloppy_missing_or_wrong() {
    assert_clean_gliders(&[
        "x=3,y=3\nbo$2bo$3o!",
        "  X = 1; Y = 99; Rule = life,\n\tbo$2bo$3o!",
        "y = 3 x = 3\nrule = 23/3\nbo$2bo$3o!",
        "x = 3, y = 3, B3/S23\nbo$2bo$3o!",
        "x = 3, y = 3, rule = \nbo$2bo$3o!",
        "x = 3, y = 3, rule = B3 / S23, h = 0, v = 0\nbo$2bo$3o!",
        "x = 3, y = 3, rule = Conway's Life bo$2bo$3o!",
        "x = 3, y = 3, rule = B3/S23 # Life\nbo$2bo$3o!",
        "#Life 1.05\n#P 7 7\nx = 3, y = 3\nbo$2bo$3o!",
        "#N Glider #C lost its line breaks x = 3, y = 3, rule = B3/S23 bo$2bo$3o!",
        "x = 3, y = 3\nbo$2bo$3o\n",
        "x = 3, y = -9223372036854775808\nbo$2bo$3o!",
        "x = 3, y = 3\n.O.\n..O\nOOO\n",
        "x = 3, y = 3\n! 3/4 done\nbo$ // top\n2bo$3o!",
        "b\no$2bo$3o!",
    ]);
}

#[test]
fn rle_cells_may_use_other_letters_and_spacing() {
    assert_clean_gliders(&[
        "BO$2BO$3O!",
        ".A$2.A$3A!",
        ".*$2.*$3*!",
        "bk$2bk$3k!",
        "x=3,y=3\nbX$\n2bX$\nXXX\n!",
        "x=3,y=3\nb o $ 2\n b o $\n#C 9o\n\n3 o 4!",
    ]);
}

#[test]
fn prose_and_wrapping_around_a_pattern_are_not_cells() {
    assert_clean_gliders(&[
        "Hello all,\n\n***\nat x = 3, y = 4 I found:\n```rle\nx = 3, y = 3\nbo$2bo$3o!\n```\nBob",
        "x = 3, y = 3\nbo$2bo$3o\nThanks for looking\nok\n",
        "> #C quoted\n> x = 3, y = 3\n> bo$2bo$\n> 3o!\n",
        "[code]x = 3, y = 3, rule = B3/S23\nbo$2bo$3o![/code]",
        "[M2]\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n2 gliders would be better",
        "Try `bo$2bo$3o!` for $5.",
        "Code: Select all x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
        "<html>\n<pre>x = 3, y = 3<br>\nbo$2bo$3o!</pre>\n</html>",
        "A glider:\n\n```\n.O.\n..O\nOOO\n```\nIt moves.",
        "#####\n# hi\n#####\nx = 3, y = 3\nbo$2bo$3o!\n[[ STOP 5 ]]",
    ]);
}

#[test]
fn words_after_rle_with_no_end_are_not_cells() {
    for words in ["bob", "\nBob", "2 bob", "***\nA boo\nThanks", "Boo!", "2024"] {
        let loaded = load(format!("x = 3, y = 3\nbo$2bo$3o\n{words}\n"));
        assert_eq!(loaded.document.pattern, glider_at(0, 0), "{words:?}");
        assert!(matches!(loaded.warnings[..], [Warning::Ignored(3 | 4)]), "{words:?}");
    }
    assert_clean_gliders(&["x=3,y=3\nbo$2bo$o\no\n#C on\no\n!", "x=3,y=3\nbo$2bo$2o\no!"]);
    // Where a program could have broken the line, they are cells, but never in silence.
    for cells in ["bo$2bo$\nooo".into(), format!("bo{}$2bo$o\noo", "b".repeat(60))] {
        let Loaded { document, warnings, .. } = load(format!("x = 3, y = 3\n{cells}\n"));
        assert_eq!((document.pattern, warnings), (glider_at(0, 0), vec![Warning::CutShort(3)]));
    }
}

#[test]
fn pictures_may_use_other_symbols_and_spacing() {
    assert_clean_gliders(&[
        "!Name: g\n O\n  O\nOOO",
        "\t.*.\n\t..*\n\t***\n",
        ".#.\n..#\n###\n",
        ".X\n..X\nXXX",
        "-o-\n--o\nooo",
        "·█·\n··█\n███",
        ". O .\n. . O\nO O O",
        "!\n.O\n..O\nOOO\n!\n",
        "! dblife\n.O\n2.O\n3O\n",
        "#Life 1.06\n.*\n..*\n***",
        "#Life 1.05\n1 0\n2, 1\n0\t2\n(1, 2)\n+2 2",
    ]);
}

#[test]
fn a_line_of_hashes_is_a_row_only_in_a_picture_that_is_drawn_in_them() {
    assert_clean_gliders(&["#Life 1.05\n#P 0 0\n .*\n#\n ..*\n####\n ***\n#\n"]);
    let Loaded { document, .. } = load("#Life 1.05\n#P 0 0\n  .*\n\n#\n  **\n");
    assert_eq!(document.pattern, Pattern::from_iter([(1, 0), (0, 1), (1, 1)]));
    let Loaded { document, .. } = load("!Name: a\n ##\n\n#\n ##\n");
    assert_eq!(document.pattern, Pattern::from_iter([(1, 0), (2, 0), (0, 2), (1, 3), (2, 3)]));
    assert_eq!(load("..##\n\n#..#\n#..#\n").document.pattern.population(), 6u8.into());
}

#[test]
fn encodings_and_line_endings_make_no_difference() {
    let text = "#N Café\nx\u{a0}=\u{a0}3, y = 3\n\u{a0}bo$2bo$\n3o!\n";
    let utf16 =
        |text: &str, bytes: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(bytes).collect();
    let mut files: Vec<Vec<u8>> = vec![
        format!("\u{feff}{text}\x1a").into(),
        text.chars().map(|c| c as u8).collect(),
        utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        utf16(text, u16::to_le_bytes),
        text.replace("2b", "2\u{200b}b").replace('!', "！").into(),
        gzip(&gzip(text.as_bytes())),
    ];
    files.extend(["\r", "\r\n", "\r\r\n", "\u{2028}"].map(|end| text.replace('\n', end).into()));
    for file in files {
        let document = load(file).document;
        assert_eq!((document.pattern, &*document.description.name), (glider_at(0, 0), "Café"));
    }
}

#[test]
fn patterns_are_placed_as_in_golly() {
    for (text, x, y) in [
        ("#CXRLE Pos=-7,5\nbo$2bo$3o!", -7, 5),
        ("#Life 1.05\n#P 3 -4\n.*\n#P 3 -3\n..*\n***", 3, -4),
        ("[M2]\n.*$..*$***$\n4 0 0 0 1", 0, 1),
        (".*$..*$***$\n4 1 0 0 0\n5 0 0 0 2", 0, 1),
        ("[M2]\n.*$..*$***$", -4, -3),
        ("x = 6, y = 8, rule = B3/S23:T20,0\nbo$2bo$3o!", -3, -4),
        ("x = 30, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!", -4, -4),
        ("!Rule: B3/S23:T3,3\n.O\n..O\nOOO", -1, -1),
        ("! g\n2k1h@!\n.O\n2.O\n3O", -1, -2),
    ] {
        assert_eq!(load(text).document.pattern, glider_at(x, y), "{text:?}");
    }
}

#[test]
fn blank_lines_in_plaintext_are_rows() {
    let expected: Pattern = [(0, 0), (1, 2), (1, 3), (0, 3)].into_iter().collect();
    assert_eq!(load("O\n\n.O\nOO\n").document.pattern, expected);
    assert_eq!(load("O\n\nOO").document.pattern.population(), 3u8.into());
    assert_eq!(load("O\r\r\n\r\r\n.O\r\r\nOO").document.pattern, expected);
}

#[test]
fn names_authors_comments_and_rules_are_read_from_every_format() {
    for text in [
        "#N A\n#O B\n#C one\n#r 23/36\nx = 1, y = 1\no!two",
        "!Name: A\n!Author: B\n!Rule: HighLife\n!one\nO\n!two",
        "#Life 1.05\n#D Name: A\n#D Author: B\n#D one\n#D two\n#R 23/36\n#P 0 0\n*",
        "[M2]\n#R B36/S23\n#N A\n#O B\n#C one\n# two\n*$",
    ] {
        let Document { description, rule, .. } = load(text).document;
        let comments = vec!["one".into(), "two".into()];
        assert_eq!(description, Description { name: "A".into(), author: "B".into(), comments });
        assert_eq!(rule.to_string(), "B36/S23");
    }
}

#[test]
fn history_and_super_files_keep_their_odd_states() {
    for text in [
        "x = 4, y = 3, rule = LifeHistory\nBA2B$2BCD$AEAD!",
        "x = 4, y = 3, rule = B3/S23Super\npBpA$2.G$2pAWX!",
        "[M2]\n#R LifeHistory\n1 2 1 0 4\n1 0 0 3 4\n1 1 5 0 0\n1 1 2 0 0\n2 1 2 3 4",
    ] {
        let Loaded { document, warnings, .. } = load(text);
        let corner = document.pattern.bounds().unwrap();
        let moved = document.pattern.translated(&Point::new(-corner.x, -corner.y));
        assert_eq!((moved, warnings), (glider_at(0, 0), vec![Warning::MarksDropped]), "{text:?}");
    }
}

#[test]
fn losing_state_6_is_said_to_change_the_run() {
    for text in ["x = 2, y = 1, rule = LifeHistory\nAF!", "[M2]\n#R LifeSuper\n1 1 6 0 0"] {
        assert_eq!(load(text).warnings, [Warning::BoundaryDropped, Warning::MarksDropped]);
    }
}

#[test]
fn any_space_after_a_tag_is_a_space() {
    for space in ['\u{a0}', '\u{202f}', '\u{3000}'] {
        let file = |text: &str| load(text.replace(' ', &space.to_string())).document;
        let Document { pattern, rule, generation, description } =
            file("#Life 1.05\n#N Ship\n#G 12\n#R 23/36\n#P −4 7\n.*\n..*\n***");
        assert_eq!((pattern, generation), (glider_at(-4, 7), 12u8.into()));
        assert_eq!((rule.name(), &*description.name), (Some("HighLife"), "Ship"));
        assert_eq!(file("#CXRLE Pos=−4,7 Gen=1\nbo$2bo$3o!").pattern, glider_at(-4, 7));
    }
    assert_eq!(load("#N 滑翔\u{3000}机，−\no$o!").document.description.name, "滑翔\u{3000}机，−");
}

#[test]
fn coordinates_may_have_a_heading_or_xlifes_offsets() {
    assert_clean_gliders(&[
        "\"X\",\"Y\"\n1,0\n2,1\n0,2\n1,2\n2,2",
        "1 0\n\n2 1\n0 2\n1 2\n2 2",
        "#R 1 0\n0 0\n1 1\n#R -5 2\n5 0\n6 0\n#A\n2 2",
    ]);
}

#[test]
fn a_macrocell_timeline_gives_the_frame_at_the_files_generation() {
    let frames = "#FRAMES 2 8 2^2\n.*$..*$***$\n4 0 0 0 1\n#FRAME 0 2\n**$\n4 3 0 0 0\n#FRAME 1 4";
    for (generation, population) in [(8, 5u8), (12, 2)] {
        let Loaded { document, warnings, .. } = load(format!("[M2]\n#G {generation}\n{frames}"));
        assert_eq!((document.pattern.population(), warnings), (population.into(), vec![]));
        assert_eq!(document.description, Description::default());
    }
}

#[test]
fn whatever_is_dropped_or_doubtful_gives_a_warning() {
    use Warning::*;
    for (text, warning) in [
        ("bo$2bo$3o!\n#N next\nx = 3, y = 1\n3o!", SecondPattern(3)),
        ("x = 3, y = 3\nbo$2bo$3o\nx = 3, y = 1\n3o!\n", SecondPattern(3)),
        ("bo$2bo$3o!2o$2o!", SecondPattern(1)),
        ("!Name: a\nOOO\n\n!Name: b\nOO\nOO", SecondPattern(5)),
        (".O.\nOOO\nand then\n.O.", SecondPattern(4)),
        ("x = 9, y = 9\nbo$2bo$3o\n", CutShort(2)),
        ("x = 3, y = 3\nbo$2bo$o", CutShort(2)),
        ("#Life 1.06\n0 0\n1 1\n-", CutShort(4)),
        ("#Life 1.05\n#P 0 0\n**\n#P 4", CutShort(4)),
        ("[M2]\n*$\n4 0 0 0 1\n**$", CutShort(4)),
        ("2bo$b?o$\n2bo$3o!", Ignored(1)),
        ("#CXRLE Gen=-7\no$o!", NegativeGeneration),
        ("#C in rule B36/S23\no$o!", UnusedRule(1)),
        (".O.\n\n..O\n\nOOO", UnevenSpacing(2)),
        ("#CXRLE Pos=7\no$o!", Ignored(1)),
        (".O.\n    ..O\n    OOO", UnevenSpacing(2)),
        ("year,value\n2020,5\n2021,7", GuessedCoordinates(2)),
        ("2020;5\n2021;7", GuessedCoordinates(1)),
        ("#I glider.life 10 0 0 1\n#R\n0 0\n1 1", Ignored(1)),
        ("x=2,y=2\nxy$2z!", MixedLetters(2)),
        ("x = 3, y = 1, rule = B3/S23:P2,2\n3o!", OutsideGrid(1u8.into())),
    ] {
        assert_eq!(load(text).warnings, [warning], "{text:?}");
    }
}

#[test]
fn a_rule_in_a_damaged_header_is_not_lost() {
    for header in [
        "x: 3, y: 3, rule: B36/S23",
        "x = ?, y = ?, rule = HighLife",
        "width 3, rules=23/36",
        "x = 3, y = 3, rule =\nB36/S23",
        "x = 3, y = 3, rule\n= B36/S23",
        "x&nbsp;=&nbsp;3, rule&nbsp;=&nbsp;B36/S23",
        "# x = 3, y = 3, rule = B36/S23",
        "#Rule B36/S23",
        "B36/S23",
    ] {
        let Loaded { document, warnings, .. } = load(format!("{header}\nbo$2bo$3o!"));
        assert_eq!(
            (document.rule.name(), document.pattern),
            (Some("HighLife"), glider_at(0, 0)),
            "{header}"
        );
        assert!(matches!(warnings[..], [Warning::GuessedRule(_)]), "{header}");
    }
}

#[test]
fn prose_alone_is_not_a_pattern() {
    for text in [
        "Hello, world!",
        "Boo!",
        "It sold for A$5",
        "Title\n***\nSome text...\n...\n* one\n* two",
        "It costs\n$100\nor 2 bob",
        "x = 3, y = 4 is where I live",
        "let\nx = 3\nand so on",
        "Scores:\n3 4\nthe end",
        "#C only a comment",
        "<!DOCTYPE html>\n<style>\n*\n.o\n</style>",
    ] {
        assert!(refusal(text).starts_with("line "), "{text:?}");
    }
}

#[test]
fn refusals_give_the_line_and_the_cause() {
    for (text, message) in [
        (" \n\n", "the file is empty"),
        ("\u{89}PNG\r\n\x1a\n\0\0\0\rIHDR", "a binary file"),
        ("PK\x03\x04", "zip"),
        ("#C\nx = 1, y = 1, rule = /02/3\nA!", "line 2: \"/02/3\" is not a valid rule"),
        ("[M2]\n#R Unheard\n1 0 2 3 0", "line 2: \"Unheard\""),
        ("x = 3, y = 3\n.A$\n2.B$3A!", "line 3: a cell is in state 2"),
        ("x = 3, y = 3\nbo$2b%o$3o!", "line 2: \"%\" does not belong"),
        ("x = 3, y = 3\n", "line 1: the header is not followed by cells"),
        ("!Name: a\n.O..\n.O?.\n", "line 3: \".O?.\""),
        (".O.\n..O\nOOO!", "line 3: "),
        ("#Life 1.06\n0 0\n1 2 3\n4 4", "line 3: "),
        ("[M2]\n*$\n4 0 0 0 2", "line 3: this node refers to one that comes after it"),
        ("[M2]\n*$\n5 0 0 0 1", "line 3: this node's children"),
        ("[M2]\n.........*$", "line 2: a macrocell leaf"),
    ] {
        assert!(refusal(text).contains(message), "{text:?}: {}", refusal(text));
    }
    assert!(refusal(&gzip(b"x = 3, y = 3\nbo$2bo$3o!")[..20]).contains("cut short"));
}

#[test]
fn numbers_are_exact_up_to_the_limit_and_refused_past_it() {
    let far = format!("1{}", "0".repeat(300));
    let document = load(format!("#CXRLE Gen={far}\no{far}bo{far}${far}o!")).document;
    assert_eq!(document.generation.to_string(), far);
    assert_eq!(document.pattern.population().to_string(), format!("{}2", &far[..300]));

    let huge = "9".repeat(400);
    let chain: String =
        (4..100_000).map(|level| format!("{level} 0 0 0 {}\n", level - 3)).collect();
    for text in [
        format!("x=1,y=1\n{huge}o!"),
        format!("x=1,y=1\n{}o!", format!("{far}b").repeat(11)),
        format!("#CXRLE Gen={huge}\no$o!"),
        format!("#Life 1.06\n0 -{huge}"),
        format!("[M2]\n*$\n{chain}"),
    ] {
        assert!(refusal(text).contains("limit of 2^1000"));
    }
}

#[test]
fn a_small_gzip_cannot_unpack_past_the_limit() {
    assert!(refusal(gzip(&[b'\n'; 1 << 20]).repeat(1024)).contains("limit of 512 MiB"));
}

#[test]
fn cells_cannot_outgrow_the_memory_limit() {
    let options = ReadOptions { memory_limit: 1 << 20, ..ReadOptions::default() };
    let error = read_with(format!("x=1,y=1\n{}!", "99bo".repeat(100_000)).as_bytes(), &options);
    assert_eq!(error.unwrap_err().cause, Problem::memory_limit(1 << 20));
}

#[test]
fn a_given_rule_replaces_the_files_own() {
    let options = ReadOptions { rule: "Life:T3".parse().ok(), ..ReadOptions::default() };
    let loaded = read_with(b"x = 3, y = 3, rule = Unknown\nbo$2bo$3o!", &options).unwrap();
    assert_eq!(loaded.document.pattern, glider_at(-1, -1));
}

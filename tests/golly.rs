//! Comparisons with `bgolly`, Golly's command. They are ignored where it is not installed, unless
//! `BOUNDLESS_NEEDS_GOLLY` is set.

#[macro_use]
#[path = "support/optional.rs"]
mod optional;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use base64::prelude::*;
use boundless_life::{BigUint, EngineChoice, Pattern, Point, Rule, Universe};
use boundless_model::pattern::Op;
use boundless_model::rule::{Law, Rulebook};
use boundless_studio::format::{self, Document, Format, ReadOptions, Warning};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const GOLLY_DATA: &str = "/usr/share/golly";

/// With marks, and with Golly's rule files.
static OPTIONS: LazyLock<ReadOptions> = LazyLock::new(|| {
    let mut options = ReadOptions::default();
    let text = |name: &str| fs::read(format!("{GOLLY_DATA}/Rules/{name}.rule")).ok();
    let find = move |name: &str| Some(String::from_utf8_lossy(&text(name)?).into());
    (options.marks, options.book) = (true, Rulebook::new().with_folders(find));
    options
});

fn main() {
    run_if!(has_golly();
        random_rules_on_random_grids_run_as_in_golly,
        golly_carries_on_from_each_format,
        golly_carries_on_from_files_with_states,
        the_files_that_come_with_golly_run_as_in_golly,
    )
}

fn has_golly() -> bool {
    let is_there = Command::new("bgolly").output().is_ok() && Path::new(GOLLY_DATA).exists();
    is_there || std::env::var_os("BOUNDLESS_NEEDS_GOLLY").is_some()
}

/// The algorithm of Golly 3.3 that runs a rule.
fn algorithm(rule: &Rule) -> &'static str {
    match rule.law() {
        Law::Binary(_) if rule.alternates() => "QuickLife",
        Law::Binary(_) => "HashLife",
        Law::Generations(_) => "Generations",
        Law::Range(_) => "Larger than Life",
        Law::Tree(_) if rule.file().is_none() && rule.states() > 4 => "JvN",
        Law::Tree(_) | Law::Marked(_) => "RuleLoader",
    }
}

/// Only the algorithms that hash can save macrocell, and so the position.
fn saves_position(algorithm: &str) -> bool {
    !matches!(algorithm, "QuickLife" | "Larger than Life")
}

/// What Golly makes of a file at `generation`.
fn golly(file: &Path, algorithm: &str, generation: &BigUint) -> Document {
    let folder = tempfile::tempdir().unwrap();
    let saved = folder.path().join(if saves_position(algorithm) { "out.mc" } else { "out.rle" });
    let output = Command::new("bgolly")
        .args(["-q", "-q", "-a", algorithm, "-s", &format!("{GOLLY_DATA}/Rules/")])
        .args(["-m", &generation.to_string(), "-i", "1", "-o"])
        .args([&saved, file])
        .output()
        .unwrap();
    let bytes = fs::read(saved).unwrap_or_else(|_| panic!("{}: {output:?}", file.display()));
    format::read_with(&bytes, &OPTIONS).unwrap().document
}

fn golly_on_text(text: &str, algorithm: &str, generation: &BigUint) -> Document {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, text).unwrap();
    golly(file.path(), algorithm, generation)
}

fn advanced(document: &Document, generations: u32, engine: EngineChoice) -> Universe {
    let Document { pattern, rule, generation, .. } = document.clone();
    let mut universe = Universe::new(pattern, rule, generation);
    universe.set_engine(engine);
    universe.step(generations).unwrap();
    universe
}

fn shape(pattern: &Pattern) -> Pattern {
    pattern.bounds().map_or(Pattern::new(), |at| pattern.translated(&Point::new(-at.x, -at.y)))
}

fn counts(most: u8) -> impl Strategy<Value = String> {
    let digits: Vec<char> = (b'0'..=b'0' + most).map(char::from).collect();
    subsequence(digits, 0..=usize::from(most)).prop_map(String::from_iter)
}

fn rules() -> impl Strategy<Value = String> {
    let totalistic = |most, suffix| {
        (counts(most), counts(most)).prop_map(move |(b, s)| format!("B{b}/S{s}{suffix}"))
    };
    let letters = "0?(1[ce])?(2-?[aceikn]{1,4})?(3-?[aceijknqry]{1,6})?(4-?[aceijknqrtwyz]{1,8})?\
        (5-?[aceijknqry]{1,6})?(6-?[aceikn]{1,4})?(7[ce])?8?";
    let map =
        select(vec![4, 16, 64]).prop_flat_map(|size| prop::collection::vec(any::<u8>(), size));
    prop_oneof![
        totalistic(8, ""),
        totalistic(6, "H"),
        totalistic(4, "V"),
        (letters, letters).prop_map(|(b, s)| format!("B{b}/S{s}")),
        map.prop_map(|bytes| format!("MAP{}", BASE64_STANDARD_NO_PAD.encode(bytes))),
    ]
}

fn grids() -> impl Strategy<Value = String> {
    (0..12usize, 8..45, 8..45, -9..9).prop_map(|(kind, w, h, shift): (usize, i32, i32, i32)| {
        let suffixes = [
            String::new(),
            format!(":P{w},{h}"),
            format!(":P0,{h}"),
            format!(":T{w},{h}"),
            format!(":T{w},0"),
            format!(":T{w}{shift:+},{h}"),
            format!(":T{w},{h}{shift:+}"),
            format!(":K{w}*{shift:+},{h}"),
            format!(":K{w},{h}*{shift:+}"),
            format!(":K{w},{h}*"),
            format!(":C{w},{h}"),
            format!(":S{w}"),
        ];
        suffixes[kind].clone()
    })
}

/// An 8×8 soup around the origin, which fits every grid of [`grids`].
fn soup(bits: u64) -> Pattern {
    (0..64).filter(|bit| bits >> bit & 1 == 1).map(|bit| (bit % 8 - 4, bit / 8 - 4)).collect()
}

fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1970);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

proptest! {
    #![proptest_config(config(300))]

    fn random_rules_on_random_grids_run_as_in_golly(
        rule in rules(),
        grid in grids(),
        bits in 1..u64::MAX,
        generations in 1..50u32,
    ) {
        let spelling = format!("{rule}{grid}");
        let rule: Rule = spelling.parse().unwrap();
        let document = Document::new(soup(bits), rule, BigUint::ZERO);
        let text = format::write(&document, Format::Rle).unwrap();
        let text = text.replace(&document.rule.to_string(), &spelling);
        let expected = golly_on_text(&text, "QuickLife", &generations.into());
        prop_assert_eq!(&expected.rule, &document.rule);
        for engine in [EngineChoice::Tile, EngineChoice::HashLife] {
            let pattern = advanced(&document, generations, engine).pattern();
            prop_assert_eq!(shape(&pattern), shape(&expected.pattern), "{}", text);
        }
    }
}

proptest! {
    #![proptest_config(config(20))]

    fn golly_carries_on_from_each_format(
        rule in select(vec!["Life", "Life", "B36/S23", "B2-a/S12", "B2/S34H", "Life:T90,60", "W30"]),
        (bits, x, y) in (1..u64::MAX, -35..35, -20..20),
        generation in 0..1000u32,
    ) {
        let pattern = soup(bits).translated(&Point::new(x, y));
        let mut document = Document::new(pattern, rule.parse().unwrap(), generation.into());
        document.description.name = "x = 1".into();
        document.description.author = "O.O".into();
        document.description.comments = vec!["3o! ".repeat(40), "o$".repeat(15_000)];
        let later = advanced(&document, 30, EngineChoice::Auto).pattern();
        let on_golly = |format, generation: u32| {
            let text = format::write(&document, format).unwrap();
            golly_on_text(&text, "HashLife", &generation.into()).pattern
        };
        prop_assert_eq!(&on_golly(Format::Rle, generation + 30), &later);
        prop_assert_eq!(&on_golly(Format::Macrocell, generation + 30), &later);
        prop_assert_eq!(&on_golly(Format::Life105, 30), &later);
        prop_assert_eq!(&on_golly(Format::Life106, 30), &later);
        if format::caveat(&document, Format::Cells).is_none() {
            prop_assert_eq!(shape(&on_golly(Format::Cells, 30)), shape(&later));
        }
    }
}

proptest! {
    #![proptest_config(config(30))]

    fn golly_carries_on_from_files_with_states(
        rule in select(vec![
            "345/2/4", "/2/256", "23/3/30:T70,60", "LifeHistory", "WireWorld", "Banks-I", "Codd2",
            "Nobili32", "R2,C40,M1,S3..9,B3..5,NM:T90,80",
        ]),
        layers in prop::collection::vec((1..u64::MAX, any::<u8>(), -9..9, -9..9), 0..7),
        generation in 0..1000u32,
    ) {
        let rule = Rule::resolve(rule, &OPTIONS.book, true).unwrap();
        let mut document = Document::new(soup(0x0f0f), rule, generation.into());
        for (bits, state, x, y) in layers {
            let state = (u16::from(state) % document.rule.states()) as u8;
            let cells = soup(bits).translated(&Point::new(x, y)).live().clone();
            document.pattern = document.pattern.combined(&Pattern::in_state(cells, state), Op::Or);
        }
        let (later, algorithm) = (advanced(&document, 7, EngineChoice::Auto), algorithm(&document.rule));
        for format in [Format::Rle, Format::Macrocell] {
            if format::caveat(&document, format).is_none() {
                let text = format::write(&document, format).unwrap();
                let expected = golly_on_text(&text, algorithm, later.generation()).pattern;
                prop_assert!(agrees(&later, &expected), "{}", text);
            }
        }
    }
}

fn agrees(universe: &Universe, expected: &Pattern) -> bool {
    match saves_position(algorithm(universe.rule())) {
        true => universe.pattern() == *expected,
        false => shape(&universe.pattern()) == shape(expected),
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    paths.flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] }).collect()
}

fn the_files_that_come_with_golly_run_as_in_golly() {
    /// Past this many cells, Golly takes long over a file with states.
    const MOST_CELLS: f64 = 20_000.0;
    let mut compared = 0;
    for file in files_under(&Path::new(GOLLY_DATA).join("Patterns")) {
        let name = file.to_str().unwrap().trim_end_matches(".gz");
        if ![".rle", ".lif", ".mc", ".mcl"].iter().any(|extension| name.ends_with(extension)) {
            continue;
        }
        let loaded = format::read_with(&fs::read(&file).unwrap(), &OPTIONS);
        let loaded = loaded.unwrap_or_else(|error| panic!("{name}: {error}"));
        let is_whole = matches!(loaded.warnings[..], [] | [Warning::SecondPattern(_)]);
        assert!(is_whole, "{name}: {:?}", loaded.warnings);
        let Document { pattern, rule, .. } = &loaded.document;
        // Golly 3.3 gives every long-range rule a grid.
        let is_unbounded = matches!(rule.law(), Law::Range(_)) && rule.grid().is_none();
        if is_unbounded || (rule.binary().is_none() && pattern.weight() > MOST_CELLS) {
            continue;
        }
        let universe =
            advanced(&loaded.document, if rule.is_binary() { 9 } else { 2 }, EngineChoice::Auto);
        let expected = golly(&file, algorithm(rule), universe.generation());
        assert!(agrees(&universe, &expected.pattern), "{name}");
        compared += 1;
    }
    println!("{compared} files agree");
    assert!(compared > 200);
}

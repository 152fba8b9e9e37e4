mod families;
mod files;
mod ranges;

use super::names::PRESETS;
use super::*;

const LIFE_MAP: &str =
    "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";

fn rule(text: &str) -> Rule {
    text.parse().unwrap_or_else(|error| panic!("{error}"))
}

/// Numbers below a bound, from a fixed seed.
fn dice() -> impl FnMut(usize) -> usize {
    let mut seed = 1u64;
    move |bound| {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (seed >> 33) as usize % bound
    }
}

/// The next state of the centre of a 3×3 block.
fn next(rule: &Rule, block: [u8; 9]) -> u8 {
    rule.next(false, 0, 0, |dx, dy| block[(4 + 3 * dy + dx) as usize])
}

fn assert_canonical(text: &str, canonical: &str) {
    let marked = |text| Rule::resolve(text, &Rulebook::new(), true).unwrap();
    assert_eq!(marked(text).to_string(), canonical);
    assert_eq!(marked(text), marked(canonical));
}

fn assert_refused(text: &str, cause: &str) {
    let message = Rule::resolve(text, &Rulebook::new(), true).unwrap_err().to_string();
    assert!(message.contains(cause), "{text}: {message}");
}

#[test]
fn every_spelling_of_life_is_life() {
    let spellings = "B3/S23|23/3|S23/B3|b3s23|s23b3|B3/23|23/B3|B3_S23| B3 / S32 |life|23/3/2\
        |Conway's Life|LifeHistory|B3/S23Super|B3/S23:T0,0|B3/S23:|B3aceijknqry/S2-3";
    for text in spellings.split('|').chain([LIFE_MAP, &format!("{LIFE_MAP}==")]) {
        assert_eq!(rule(text), Rule::default(), "{text}");
    }
}

#[test]
fn spellings_become_canonical() {
    for (text, canonical) in [
        ("B2nic/S", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2-aceikn3/S", "B3/S"),
        ("B3/2a34", "B3/S2a34"),
        ("S23", "B/S23"),
        ("34/2h", "B2/S34H"),
        ("b2s013v", "B2/S013V"),
        ("Day&Night", "B3678/S34678"),
        ("w110", "W110"),
        ("MAPQAAAAA==", "MAPQAAAAA"),
        ("life:t30", "B3/S23:T30,30"),
        ("life:T30-35,20", "B3/S23:T30-5,20"),
        ("life:K30,20", "B3/S23:K30,20*"),
        ("life:K30*+3,20", "B3/S23:K30*+1,20"),
        ("life:K31*+1,20", "B3/S23:K31*,20"),
        ("LifeHistory:S30,30", "B3/S23:S30"),
    ] {
        let spelled = rule(text).to_string();
        assert_eq!(rule(&spelled), rule(text));
        assert_eq!(spelled, canonical);
    }
}

#[test]
fn presets_are_canonical_and_found_by_name() {
    for preset in PRESETS {
        assert_eq!(rule(preset.name).to_string(), preset.rule);
        assert_eq!(rule(preset.rule).name(), Some(preset.name));
    }
}

#[test]
fn new_sides_keep_a_twist_and_a_shift_but_a_new_shape_does_not() {
    for (before, shape, suffix) in [
        ("Life:K8,8*+1", Shape::KleinBottle, "K30,20*+1"),
        ("Life:T8-3,8", Shape::Torus, "T30-3,20"),
        ("Life:T8-3,8", Shape::KleinBottle, "K30*,20"),
        ("Life:K8*,8", Shape::Sphere, "S30"),
        ("Life", Shape::CrossSurface, "C30,20"),
    ] {
        assert_eq!(Grid::suffix(shape, ["30", "20"], rule(before).grid()), suffix);
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        (" ", "empty"),
        ("B9/S23", "\"B9/S23\" is not a valid rule: a cell has at most 8"),
        ("B7/S2H", "at most 6"),
        ("B1a/S", "letter"),
        ("B2a/S2V", "only counts"),
        ("B3/B23", "once"),
        ("23", "slash"),
        ("Codd:T30", "Codd.rule"),
        ("W31", "even"),
        ("MAPAAA", "86, 22 or 6"),
        ("Life:T2000000001,1", "2,000,000,000"),
        ("Life:T3+1,3+1", "one pair"),
        ("Life:K0,3", "endless"),
        ("Life:K4*,4+1", "twisted"),
        ("Life:S3,4", "square"),
        ("Life:Q3", ":T30,20"),
    ] {
        let message = text.parse::<Rule>().unwrap_err().to_string();
        assert!(message.contains(cause), "{text}: {message}");
    }
}

#[test]
fn b0_is_emulated_by_rules_without_it() {
    let plain = |text| rule(text).transitions(false);
    assert_eq!(rule("AntiLife").transitions(true), Transitions::LIFE);
    assert_eq!(rule("B03/S23").transitions(false), plain("B1245678/S0145678"));
    assert_eq!(rule("B03/S23").transitions(true), plain("B56/S58"));
    assert_eq!(rule("B0124-k/S1c25").transitions(false), plain("B34k5678/S01-c34678"));
    assert_eq!(rule("B0124-k/S1c25").transitions(true), plain("B367c/S4-k678"));
}

/// The grid and its ring, with the cells inside lettered in reading order.
fn diagram(suffix: &str) -> String {
    let grid = rule(&format!("Life:{suffix}")).grid().unwrap();
    let (columns, rows) = (grid.columns().unwrap(), grid.rows().unwrap());
    let letter = |(x, y): (i64, i64)| {
        char::from(b'A' + ((y - rows.start) * i64::from(grid.width()) + x - columns.start) as u8)
    };
    let row = |y| -> String {
        (columns.start - 1..=columns.end).map(|x| grid.source(x, y).map_or('.', letter)).collect()
    };
    (rows.start - 1..=rows.end).map(row).collect::<Vec<_>>().join(" ")
}

#[test]
fn edges_are_joined_as_in_golly() {
    assert_eq!(diagram("P4,3"), "...... .ABCD. .EFGH. .IJKL. ......");
    assert_eq!(diagram("T4,3"), "LIJKLI DABCDA HEFGHE LIJKLI DABCDA");
    assert_eq!(diagram("T4+1,3"), "KLIJKL DABCDA HEFGHE LIJKLI ABCDAB");
    assert_eq!(diagram("T4,3+1"), "HIJKLA LABCDE DEFGHI HIJKLA LABCDE");
    assert_eq!(diagram("K4*,3"), "ILKJIL DABCDA HEFGHE LIJKLI ADCBAD");
    assert_eq!(diagram("K4,3*"), "DIJKLA LABCDI HEFGHE DIJKLA LABCDI");
    assert_eq!(diagram("K4*+1,3"), "LKJILK DABCDA HEFGHE LIJKLI DCBADC");
    assert_eq!(diagram("K3,4*+1"), "LJKLJ IABCG FDEFD CGHIA LJKLJ IABCG");
    assert_eq!(diagram("C4,3"), "ALKJID LABCDI HEFGHE DIJKLA IDCBAL");
    assert_eq!(diagram("S3"), "AADGC AABCG BDEFH CGHII GCFII");
}

#[test]
fn a_tube_wraps_one_way_only() {
    let grid = rule("Life:T0,10").grid().unwrap();
    assert_eq!((grid.columns(), grid.rows()), (None, Some(-5..5)));
    assert_eq!(grid.source(1 << 50, 5), Some((1 << 50, -5)));
}

#[test]
fn signs_in_a_name_matter_unless_they_only_join_its_words() {
    for (name, rule) in
        [("Conway++", "B3/S234c"), ("conway’s_life", "B3/S23"), ("3-4 Life", "B34/S34")]
    {
        assert_eq!(name.parse::<Rule>().unwrap().to_string(), rule);
    }
    for name in ["Life+", "Conway--", "HighLife*", "Life#", "Life²", "Life改"] {
        assert!(name.parse::<Rule>().is_err(), "{name}");
    }
}

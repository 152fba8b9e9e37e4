//! Generations, marks, hexagonal letters, names and the built-in trees.

use std::collections::BTreeMap;

use super::super::names::{COMMON, SYNONYMS, is_same};
use super::*;
use crate::problem::Code;

fn marked(text: &str) -> Rule {
    Rule::resolve(text, &Rulebook::new(), true).unwrap()
}

#[test]
fn spellings_become_canonical() {
    for text in
        ["345/2/4", "B2/S345/4", "b2/s345/C4", "S345_B2_G4", "g4b2s345", "G4/B2/S345", "starwars"]
    {
        assert_canonical(text, "345/2/4");
    }
    for (text, canonical) in [
        ("Brian's Brain:t30", "/2/3:T30,30"),
        ("B2/S34H/256", "34/2/256H"),
        ("013/34/25v", "013/34/25V"),
        ("12ieak/2ceikn/3", "12-cn/2-a/3"),
        ("MAPQAAAAA==/3", "MAPQAAAAA/3"),
        (&format!("{LIFE_MAP}/2"), "B3/S23"),
        ("b3s23history", "LifeHistory"),
        ("HighLifeSuper:S9", "B36/S23Super:S9"),
        ("LeapLifeInvestigator", "B2n3/S23-qInvestigator"),
        ("B2omp/S3-4H", "B2/S34H"),
        ("Rule 30", "W30"),
        ("rule-126", "W126"),
        ("wireworld", "WireWorld"),
        ("Langton's ant", "Langtons-Ant"),
        ("langtonsant_llrr:T9", "LangtonsAnt_LLRR:T9,9"),
        ("turmite_1A0080", "Turmite_1a0080"),
        ("JvN-32", "Nobili32"),
    ] {
        assert_canonical(text, canonical);
    }
}

#[test]
fn refusals_name_the_cause() {
    for (text, cause) in [
        ("/2/257", "2 to 256 states"),
        ("/02/3", "B0"),
        ("/9/3", "at most 8"),
        ("B1o/SH", "letter"),
        ("345/2/4History", "two-state"),
        ("B03/S23Investigator", "flash"),
        ("Rule 31", "even"),
        ("B3/S23|B2/S", "an alternating rule"),
        ("M0,8,4,3,2,5,9,7,1,6,10,11,12,13,14,15", "a Margolus rule"),
        ("MS,D0;8;4;3;2;5;9;7;1;6;10;11;12;13;14;15", "a Margolus rule"),
        ("2PCA4,0,4,8,3,1,10,6,7,2,9,5,11,12,13,14,15", "partitioned"),
        ("3D4,7/5,8", "a 3D rule"),
        ("R2D2", "R2D2.rule"),
        ("Turmite_12008", "not a known rule"),
        (&format!("LangtonsAnt_{}", "LR".repeat(26)), "not a known rule"),
    ] {
        assert_refused(text, cause);
    }
    assert!(matches!("3D4/5".parse::<Rule>(), Err(RuleError::Unsupported(_, "a 3D rule"))));
}

#[test]
fn common_names_are_distinct_and_canonical() {
    let all: Vec<_> = PRESETS.iter().chain(COMMON).chain(SYNONYMS).collect();
    assert!(all.len() > 300);
    for (place, known) in all.iter().enumerate() {
        assert_eq!(rule(known.name).to_string(), known.rule, "{}", known.name);
        assert!(
            !all[..place].iter().any(|other| is_same(known.name, other.name)),
            "{}",
            known.name
        );
    }
    assert_eq!(rule("/2/3").name(), Some("Brian's Brain"));
    assert_eq!(rule("B34/S34").name(), Some("34 Life"));
}

#[test]
fn the_two_state_parser_passes_on_all_that_it_cannot_run() {
    let names = COMMON.iter().chain(SYNONYMS).flat_map(|known| [known.name, known.rule]);
    let others =
        ["B3/S23Investigator", "LifeHistory", "B2o/S2m34H", "B3/S|B2/S", "3D4/5", "3StateLife"];
    for text in names.chain(others) {
        match resolve::binary_law(&resolve::compact(text), true) {
            Ok((law, _)) => assert_eq!(&law, marked(text).law(), "{text}"),
            Err(refusal) => assert!(!matches!(refusal, Refusal::Invalid(_)), "{text}"),
        }
    }
}

#[test]
fn a_dying_cell_fades_and_neither_counts_nor_is_born() {
    let rule = rule("345/2/4");
    assert_eq!(next(&rule, [1, 1, 2, 3, 0, 0, 0, 0, 0]), 1);
    assert_eq!(next(&rule, [1, 1, 1, 0, 1, 0, 0, 0, 0]), 1);
    assert_eq!([1, 2, 3].map(|state| next(&rule, [1, 1, 2, 0, state, 0, 0, 0, 0])), [2, 3, 0]);
    assert_eq!(next(&marked("/2/256"), [255; 9]), 0);
}

#[test]
fn hexagonal_letters_tell_arrangements_apart() {
    let births = |text: &str| {
        let table = rule(text).transitions(false);
        (0..512).filter(|&cells| cells & !0o653 == 0 && table.next(cells)).collect::<Vec<_>>()
    };
    let counts = ["2o", "2m", "2p", "3o", "3m", "3p", "4o", "4m", "4p"];
    assert_eq!(
        counts.map(|count| births(&format!("B{count}/SH")).len()),
        [6, 6, 3, 6, 12, 2, 6, 6, 3]
    );
    assert!(births("B2o/SH").contains(&0o600) && births("B2m/SH").contains(&0o410));
    assert!(births("B4o/SH").contains(&0o611));
    assert!(rule("B2o/S2m34H").is_binary() && rule("2m34/2o/3H").states() == 3);
}

#[test]
fn a_hexagonal_map_has_its_top_row_first_only_with_more_states() {
    // The only bit that is set is that of the first cell alone.
    const MAP: &str = "MAPAAAAAAAAAACAAAAAAAAAAA";
    for (suffix, place) in [("", 7), ("/3", 0), ("History", 0)] {
        let text = format!("{MAP}{suffix}");
        assert_eq!(next(&marked(&text), std::array::from_fn(|other| u8::from(other == place))), 1);
        assert_canonical(&text, &text);
    }
}

#[test]
fn marks_are_kept_only_when_asked_for_and_possible() {
    let resolve = |text, marks| {
        let (rule, is_unmarked) = Rule::resolve_marked(text, &Rulebook::new(), marks).unwrap();
        (rule.states(), is_unmarked)
    };
    assert_eq!(resolve("LifeHistory", false), (2, true));
    assert_eq!(resolve("LifeHistory", true), (7, false));
    assert_eq!(resolve("LifeInvestigator", false), (21, false));
    assert_eq!(resolve("B03/S23Super", true), (2, true));
    let history = rule("Life:T8").with_marks(Marks::History).unwrap();
    assert_eq!(
        (history.to_string(), history.without_marks()),
        ("LifeHistory:T8,8".into(), rule("Life:T8"))
    );
    assert_eq!(rule("/2/3").with_marks(Marks::Super).unwrap_err().code, Code::NO_MARKS);
}

#[test]
fn marks_follow_their_cells() {
    let rule = marked("LifeSuper");
    let with = |[a, b, c]: [u8; 3], state| next(&rule, [a, b, c, 0, state, 0, 0, 0, 0]);
    assert_eq!([1, 3, 5, 7, 9, 13].map(|state| with([0; 3], state)), [2, 4, 4, 8, 10, 0]);
    assert_eq!([0, 2, 4, 6, 8].map(|state| with([1, 3, 5], state)), [1, 1, 3, 6, 7]);
    assert_eq!([1, 5, 15, 18].map(|state| with([1, 1, 6], state)), [2, 4, 0, 0]);
    let parents = [[9, 9, 9], [9, 9, 7], [9, 9, 11], [15, 15, 3], [15, 17, 17], [15, 15, 1]];
    assert_eq!(parents.map(|parents| with(parents, 0)), [9, 9, 1, 15, 13, 1]);
    assert_eq!([14, 16, 18, 20, 24].map(|state| with([1, 22, 0], state)), [0, 14, 22, 20, 18]);
}

#[test]
fn fixtures_act_on_plain_cells() {
    let rule = rule("LifeInvestigator");
    let with = |[a, b, c]: [u8; 3], state| next(&rule, [a, b, c, 0, state, 0, 0, 0, 0]);
    let births = [[4, 4, 4], [9, 0, 0], [15, 4, 4], [15, 4, 1], [17, 1, 1], [18, 1, 1]];
    assert_eq!(births.map(|near| with(near, 0)), [1, 1, 0, 1, 1, 0]);
    assert_eq!([[1, 1, 3], [17, 1, 0], [18, 1, 0]].map(|near| with(near, 1)), [0, 0, 1]);
    assert_eq!([2, 6, 7, 19, 20].map(|state| with([1; 3], state)), [2, 7, 6, 20, 19]);
}

type Cells = BTreeMap<(i64, i64), u8>;

fn run(rule: &Rule, mut cells: Cells, generations: usize) -> Cells {
    for _ in 0..generations {
        let at = |x, y| cells.get(&(x, y)).copied().unwrap_or(0);
        let near =
            cells.keys().flat_map(|&(x, y)| (0..9).map(move |n| (x + n % 3 - 1, y + n / 3 - 1)));
        let next = near.map(|(x, y)| ((x, y), rule.next(false, x, y, |dx, dy| at(x + dx, y + dy))));
        cells = next.filter(|(_, state)| *state != 0).collect();
    }
    cells
}

#[test]
fn an_ant_turns_right_on_white_and_left_on_black() {
    for name in ["Langtons-Ant", "LangtonsAnt_RL", "Turmite_120080"] {
        let cells = run(&rule(name), [((0, 0), 2)].into(), 5);
        assert_eq!(cells, [((-1, 0), 5), ((1, 0), 1), ((1, 1), 1), ((0, 1), 1)].into(), "{name}");
    }
}

#[test]
fn turmites_split_and_destroy_each_other() {
    let rule = rule("Turmite_1a0080");
    assert_eq!(
        run(&rule, [((0, 0), 2)].into(), 1),
        [((-1, 0), 5), ((0, 0), 1), ((1, 0), 3)].into()
    );
    assert!(!run(&rule, [((0, 0), 2), ((2, 0), 2)].into(), 1).contains_key(&(1, 0)));
}

#[test]
fn a_turmite_is_written_as_a_file_of_the_same_rule() {
    let (turmite, mut book) = (rule("AbsoluteTurmite_0N21S10E00S01W11N2"), Rulebook::new());
    let name = book.add(&turmite.file_for_golly().unwrap()).unwrap();
    let read = Rule::resolve(&name, &book, false).unwrap();
    assert!(read == turmite && read.file().is_some() && turmite.file().is_none());
}

/// A line of arrows from the left, in which pulses are on their way to the empty cell at the origin.
fn line(pulses: &str) -> Cells {
    (1..).zip(pulses.bytes()).map(|(x, bit)| ((-x, 0), if bit == b'1' { 13 } else { 9 })).collect()
}

#[test]
fn pulses_build_each_of_von_neumanns_cells() {
    let codes = ["10000", "10001", "1001", "1010", "1011", "1100", "1101", "1110", "1111"];
    for name in ["JvN29", "Nobili32"] {
        let built = codes.map(|pulses| run(&rule(name), line(pulses), 6)[&(0, 0)]);
        assert_eq!(built, [9, 10, 11, 12, 17, 18, 19, 20, 25]);
    }
}

#[test]
fn lines_cross_only_in_the_variants() {
    let crossing = |name| next(&rule(name), [0, 12, 0, 13, 25, 9, 0, 12, 0]);
    assert_eq!(["JvN29", "Nobili32", "Hutton32"].map(crossing), [25, 29, 29]);
}

#[test]
fn huttons_line_writes_and_retracts() {
    for (pulses, state) in
        [("100001", 9), ("100011", 10), ("10101", 12), ("110001", 18), ("1111", 25)]
    {
        let cells = run(&rule("Hutton32"), line(pulses), 8);
        assert_eq!((cells[&(0, 0)], cells.get(&(-1, 0))), (state, None), "{pulses}");
    }
}

#[test]
fn every_state_has_a_colour_and_a_name() {
    let names = "Life /2/256 LifeHistory LifeSuper LifeInvestigator 5,34,45,34,58 WireWorld \
        Langtons-Loops Hutton32 LangtonsAnt_LLRR AbsoluteTurmite_1E00N0";
    for rule in names.split(' ').map(marked) {
        let Look { colours, names, .. } = rule.look();
        assert_eq!([colours.len(), names.len()], [usize::from(rule.states()); 2], "{rule}");
        assert!(colours[1..].iter().all(|colour| *colour != colours[0]), "{rule}");
        assert!(names.iter().all(|name| !name.english.is_empty() && !name.chinese.is_ascii()));
    }
    let Icons::Bitmaps(sets) = rule("JvN29").look().icons else { panic!("no arrows") };
    // The broad base of the head of state 9's arrow is upright, and its shaft is to the west.
    let lit = |x: usize, y: usize| sets[0].pixels[8 * 49 + 7 * y + x] != [0; 3];
    assert!(lit(3, 0) && lit(0, 2) && !lit(6, 2));
}

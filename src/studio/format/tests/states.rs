//! RLE and macrocell with more than two states, and the rule files that come with them.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::support::*;
use crate::format::*;
use crate::pattern::{Op, Pattern, Plane, Point, Rect};
use crate::problem::{Code, Problem};
use crate::rule::{Rule, Rulebook};
use crate::task::complete;

fn holding(pattern: Pattern, rule: &str) -> Document {
    let mut book = Rulebook::new();
    book.add(CYCLE).unwrap();
    Document::new(pattern, Rule::resolve(rule, &book, true).unwrap(), 0u8.into())
}

fn block(state: u8, rect: &Rect) -> Pattern {
    Pattern::in_state(Plane::filled(rect), state)
}

#[test]
fn letters_name_the_states_from_0_to_255() {
    let expected = states(&[&[1, 24, 0, 25, 25], &[], &[48, 255, 1, 0, 2]]);
    for cells in ["AX.2pA2$pXyOA.B!", "oXb2p\nA$\n$pX yO o . B", "AX.pApA2$pXyO*.B! Thanks"] {
        let loaded = load(format!("x = 5, y = 3, rule = /2/256\n{cells}\n"));
        assert_eq!((loaded.document.pattern, loaded.warnings), (expected.clone(), vec![]));
    }
    assert_eq!(load("x = 3, y = 3, rule = /2/3\nbx$2bx$3x!").document.pattern, glider_at(0, 0));
}

#[test]
fn states_are_written_as_golly_writes_them() {
    let document = holding(states(&[&[1, 24, 0, 25, 25], &[], &[48, 255, 1, 0, 2]]), "/2/256");
    assert!(write(&document, Format::Rle).unwrap().ends_with("\nAX.2pA2$pXyOA.B!\n"));
    let document = holding(states(&[&[], &[1, 2], &[0, 3]]), "WireWorld");
    let nodes = "\n1 1 2 0 3\n2 1 0 0 0\n3 2 0 0 0\n4 3 0 0 0\n5 0 0 0 4\n";
    assert!(write(&document, Format::Macrocell).unwrap().ends_with(nodes));
}

#[test]
fn a_state_that_the_rule_lacks_is_refused_by_its_number() {
    for (text, start) in [
        ("x = 2, y = 2, rule = WireWorld\nAB$\nCD!", "line 3: a cell is in state 4, but"),
        ("x = 1, y = 1, rule = /2/256\nyP!", "line 2: a cell is in state 256,"),
        ("[M2]\n#R /2/3\n1 0 1 9 2", "line 3: a cell is in state 9,"),
        ("[M2]\n1 0 1 2 0", "line 2: a cell is in state 2,"),
        ("3.A$2.CD$E2.A!", "line 1: a cell is in state 3,"),
        ("x = 9, y = 2, rule = WireWorld\n3.C$2.C%A.B$\n3C!", "line 2: \"%\" does not belong"),
    ] {
        assert!(refusal(text).starts_with(start), "{text:?}: {}", refusal(text));
    }
}

#[test]
fn a_first_row_of_many_lines_is_not_taken_for_a_picture() {
    for run in ["C.", "2.C3."] {
        let line = run.repeat(35);
        let text = format!("x = 1, y = 1, rule = WireWorld\n{line}\n{line}\nAB$C!");
        assert_eq!(load(text).document.pattern.population(), 73u8.into());
    }
}

#[test]
fn runs_with_no_header_take_the_rule_that_is_given() {
    let options = ReadOptions { default_rule: "/2/9".parse().ok(), ..ReadOptions::default() };
    let text = format!("Try this:\n{}\n2.A$3A!", "CD.E".repeat(10));
    let Loaded { document, warnings, .. } = load_with(text, &options);
    assert_eq!((document.pattern.population(), warnings), (34u8.into(), vec![]));
}

#[test]
fn marks_are_kept_only_with_the_switch() {
    let text = "x = 3, y = 2, rule = LifeHistory\nABC$DEF!";
    let Loaded { document, warnings, .. } = load_with(text, &with_marks());
    assert_eq!((document.pattern, warnings), (states(&[&[1, 2, 3], &[4, 5, 6]]), vec![]));
    assert_eq!(document.rule.states(), 7);
    assert!(Warning::MarksDropped.to_string().contains("--marks"));

    let plain = ReadOptions { rule: Some(Rule::default()), ..with_marks() };
    for loaded in [load(text), load_with(text, &plain)] {
        assert_eq!(loaded.document.pattern, states(&[&[1, 0, 1], &[0, 1]]));
        assert!(loaded.warnings.contains(&Warning::MarksDropped));
    }
}

#[test]
fn a_rule_file_may_come_after_the_cells_or_anywhere_in_a_post() {
    let cells = "x = 3, y = 1, rule = Cycle, h = 0\nABC!";
    let table = CYCLE.split("@COLORS").next().unwrap();
    let quoted: String =
        format!("{CYCLE}{cells}").lines().map(|line| format!("> {line}\r\n")).collect();
    for text in [
        format!("{cells}\n{CYCLE}"),
        format!("{CYCLE}\n{cells}"),
        format!(
            "Hello,\nCode: Select all\n{table}\nIt has this, I think:\nCode: Select all\n{cells}"
        ),
        format!("```\n{table}```\n2 cells more\n```\n{cells}\n```"),
        format!("{cells}\n{table}Thanks!"),
        format!("[M2]\n#R Cycle\n1 0 0 1 2\n1 0 0 3 0\n2 1 2 0 0\n{CYCLE}"),
        quoted,
    ] {
        let Loaded { document, warnings, rule_files, choices, .. } = load(&text);
        assert_eq!((document.rule.states(), document.pattern.population()), (4, 3u8.into()));
        assert_eq!((warnings, choices.len(), rule_files.len()), (vec![], 0, 1), "{text}");
        assert!(!document.description.comments.concat().contains("n_states"), "{text}");
    }
}

#[test]
fn a_rule_in_the_file_comes_before_the_book_and_the_built_in_ones() {
    let mut options = ReadOptions::default();
    options.book.add(&CYCLE.replace("n_states:4", "n_states:9")).unwrap();
    let states = |text: String| load_with(text, &options).document.rule.states();
    assert_eq!(states("x = 1, y = 1, rule = Cycle:T9,9\nA!".into()), 9);
    assert_eq!(states("!Rule: Cycle\nOO\nOO".into()), 9);
    assert_eq!(states(format!("x = 1, y = 1, rule = Cycle\nA!\n{CYCLE}")), 4);
    let wireworld = CYCLE.replace("Cycle", "WireWorld").replace("n_states:4", "n_states:5");
    assert_eq!(states(format!("x = 1, y = 1, rule = WireWorld\nA!\n{wireworld}")), 5);
}

#[test]
fn a_rule_file_is_no_pattern_whatever_it_holds() {
    let sample = CYCLE.replace("States go round.", "x = 1, y = 1, rule = Cycle\nA!");
    let old = "n_states:2\nneighborhood:vonNeumann\nsymmetries:none\n0,1,0,0,0,1\n1,0,0,0,0,0";
    for text in [CYCLE, &sample, old] {
        let kind = Code::FOREIGN_FILE.with_phrase("kind", Code::RULE_TABLE);
        assert_eq!(problem(text), kind.at(1));
    }
    let utf16: Vec<u8> = sample.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(complete(rule_files(&utf16)).unwrap(), [sample.trim_end()]);
    assert_eq!(load(format!("o$o!\n{CYCLE}")).warnings, [Warning::UnusedRule(2)]);
}

#[test]
fn what_is_written_carries_its_rule_file_unless_asked_not_to() {
    let mut book = Rulebook::new();
    let long = format!("  {}\n\n#R 23/3", "a long line ".repeat(900));
    book.add(&CYCLE.replace("States go round.", &long)).unwrap();
    let rule = Rule::resolve("Cycle:P20,20", &book, false).unwrap();
    let document = Document::new(states(&[&[1, 2, 3]]), rule, 5u8.into());
    for format in [Format::Rle, Format::Macrocell] {
        let same = load(write(&document, format).unwrap()).document;
        assert_eq!((&same, same.rule.file()), (&document, document.rule.file()));
        let mut bare = String::new();
        complete(stream_cells(&document, format, &mut |text| bare += text)).unwrap();
        assert_eq!(problem(bare).code, Code::UNKNOWN_RULE);
    }
}

#[test]
fn a_turmite_is_written_with_a_file_for_golly_and_read_back_by_its_name() {
    let document = holding(states(&[&[2]]), "Turmite_120080");
    for format in [Format::Rle, Format::Macrocell] {
        let text = write(&document, format).unwrap();
        assert!(text.contains("@TREE"));
        assert_eq!(load(text).document.rule.look(), document.rule.look());
    }
}

#[test]
fn a_rule_may_be_longer_than_a_piece_of_a_line() {
    let document = holding(glider_at(0, 0), &format!("R150,C0,S2-3,B3,N@{}", "a5".repeat(11_325)));
    for format in [Format::Rle, Format::Macrocell, Format::Life105] {
        assert!(load(write(&document, format).unwrap()).document == document, "{format:?}");
    }
}

#[test]
fn a_format_with_two_states_says_what_it_drops() {
    for (rule, kept, kept_rule, code) in [
        ("LifeHistory", [1, 0, 1], "B3/S23", Code::MARKS_NOT_KEPT),
        ("WireWorld", [1, 1, 1], "WireWorld", Code::STATES_NOT_KEPT),
    ] {
        let document = holding(states(&[&[1, 2, 3]]), rule);
        for format in [Format::Cells, Format::Life105, Format::Life106] {
            let written = load(write(&document, format).unwrap()).document;
            assert_eq!(
                (written.pattern, written.rule.to_string()),
                (states(&[&kept]), kept_rule.into())
            );
            assert_eq!(caveat(&document, format), Some(code));
        }
        assert_eq!(
            [Format::Rle, Format::Macrocell].map(|format| caveat(&document, format)),
            [None; 2]
        );
    }
}

#[test]
fn huge_areas_in_states_cost_what_their_files_hold() {
    let runs = "1000000000000000000000C99999999999.5000pA1000000000000$B!";
    let document = load(format!("x = 0, y = 0, rule = /2/99\n{runs}")).document;
    assert_eq!(write(&document, Format::Rle).unwrap().lines().last(), Some(runs));

    let square = |state, x| block(state, &Rect::new(x, -7, 1u64 << 60, 1u64 << 60));
    let document = holding(square(5, -999).combined(&square(2, 3), Op::Or), "/2/9");
    assert_eq!(load(write(&document, Format::Macrocell).unwrap()).document, document);
    assert_eq!(write(&document, Format::Rle), Err(WriteError::TooLarge));
}

#[test]
fn all_the_digits_of_states_count_against_one_memory_limit() {
    let options = ReadOptions { memory_limit: 4 << 20, ..ReadOptions::default() };
    let read = |run: &str| {
        read_with(format!("x=1,y=1,rule=/2/256\n{}!", run.repeat(6000)).as_bytes(), &options)
    };
    assert!(read("99.A").is_ok());
    assert_eq!(read("99.yO").unwrap_err().cause, Problem::memory_limit(4 << 20));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(14),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn states_that_are_written_read_back_the_same(
        patches in prop::collection::vec((-60..60i64, -60..60i64, 1..70i64, 1..4i64, any::<u8>()), 0..40),
        rule in prop::sample::select(vec!["/2/3", "345/2/256", "LifeSuper", "Cycle", "R2,C30,S2-3,B3"]),
        shift in prop::sample::select(vec![0u32, 40, 190]),
    ) {
        let mut document = holding(Pattern::new(), rule);
        for (x, y, width, height, state) in patches {
            let width = if width % 3 == 0 { width } else { width % 4 };
            let state = (u16::from(state) % document.rule.states()) as u8;
            document.pattern = document.pattern.combined(&block(state, &Rect::new(x, y, width, height)), Op::Or);
        }
        document.pattern = document.pattern.translated(&Point::new(num_bigint::BigInt::from(3) << shift, 0));
        for format in [Format::Rle, Format::Macrocell] {
            let text = write(&document, format).unwrap();
            let loaded = load_with(&text, &with_marks());
            prop_assert_eq!((&loaded.document, loaded.warnings), (&document, vec![]), "{}", text);
            prop_assert!(shift > 0 || text.lines().all(|line| line.len() <= 70));
        }
    }
}

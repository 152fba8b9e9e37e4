//! Snapshots and blocks of rules with states, which must open with no rule file at hand.

use crate::support::*;

/// These are the first of their versions. They must open for ever, so never change them.
const SNAPSHOT: &str = include_str!("samples/version-2.json");
const BLOCKS: &str = include_str!("samples/blocks-2.txt");

/// Lone cells swap between states 1 and 2. Its name needs escaping in JSON.
const SWAP: &str = "@RULE \"Swap\"\n@TABLE\nn_states:3\nneighborhood:oneDimensional\n\
                    symmetries:none\n1002\n2001\n@COLORS\n1 255 0 0\n";

/// A glider with marks, a wall drawn at generation 4, and a rule file from 6 on.
fn sample() -> Workspace {
    let work = in_rule("LifeHistory", ".C$2.A$3A!");
    work.rules_mut().book.add(SWAP).unwrap();
    work.go(4u8);
    work.ok(work.stroke(&[Point::new(far(), 0)], 6));
    work.finish();
    work.go(6u8);
    work.change_rule("\"Swap\"");
    work.go(7u8);
    work
}

fn assert_is_the_sample(work: &Workspace) {
    let expected = sample();
    assert_eq!(work.generation(), 7);
    for generation in [7u8, 3, 5, 10] {
        work.go(generation);
        expected.go(generation);
        let rules = [work, &expected].map(|work| work.universe().rule().clone());
        assert_eq!(work.cells(), expected.cells());
        assert_eq!((&rules[0], rules[0].file()), (&rules[1], rules[1].file()));
    }
}

#[test]
fn a_snapshot_carries_states_marks_and_the_rule_file_once() {
    let text = complete(sample().snapshot(None, true)).unwrap();
    assert!(text.contains(r#""version":2"#) && text.matches("@TABLE").count() == 1, "{text}");
    assert_is_the_sample(&loaded(&text));
    assert_is_the_sample(&loaded(SNAPSHOT));
}

#[test]
fn blocks_carry_them_too() {
    assert_is_the_sample(&Shelf::default().reloaded(&sample()));
    assert_is_the_sample(&stored_desk(BLOCKS));
}

#[test]
fn every_family_comes_back_exactly_when_small_and_when_large() {
    let rules = ["345/2/4:K90*,80", "LifeSuper", "LifeInvestigator", "Langtons-Loops:T90,90"];
    let ranges = ["R2,C0,S4-9,B0,5-8", "R2,C200,S4-9,B6-8,NL:T90,90"];
    for rule in rules.into_iter().chain(ranges) {
        for side in [9, 80] {
            let work = in_rule(rule, "!");
            let fill = SelectionEdit::Fill(Soup { density: 0.5, seed: 1 }, None);
            work.apply(&Rect::new(-33, -40, side, side), &fill).unwrap();
            work.go(5u8);
            let copies = [
                loaded(&complete(work.snapshot(None, false)).unwrap()),
                Shelf::default().reloaded(&work),
            ];
            work.go(8u8);
            for copy in copies {
                copy.go(8u8);
                assert_eq!(copy.cells(), work.cells(), "{rule}");
                assert_eq!(copy.universe().rule(), work.universe().rule());
            }
        }
    }
}

#[test]
fn two_states_are_still_stored_in_version_1() {
    let (work, mut shelf) = (in_rule("B2o/S2m34H", GLIDER), Shelf::default());
    work.go(3u8);
    work.change_rule("Life");
    assert!(complete(work.snapshot(None, true)).unwrap().contains(r#""version":1"#));
    shelf.save(&work, Scope::Desk);
    assert!(shelf.blocks.len() > 3 && shelf.blocks.values().all(|bytes| bytes[0] == 1));
}

#[test]
fn a_rule_file_is_saved_once_however_many_edits_follow() {
    let (work, mut shelf) = (empty(), Shelf::default());
    work.rules_mut().book.add(&format!("{SWAP}{}", "# a remark\n".repeat(2000))).unwrap();
    work.change_rule("\"Swap\"");
    assert!(shelf.save(&work, Scope::Desk).1 > 20_000);
    work.draw(&[(5, 5)]);
    assert!(shelf.save(&work, Scope::Desk).1 < 1000);
}

#[test]
fn a_rule_that_came_with_a_work_can_be_named_but_replaces_none_of_the_book() {
    let work = loaded(SNAPSHOT);
    work.change_rule("Life");
    work.change_rule("\"Swap\"");
    assert_eq!(work.universe().rule().file(), Some(SWAP));

    let (work, own) = (empty(), SWAP.replace("255", "128"));
    work.rules_mut().book.add(&own).unwrap();
    work.open(SNAPSHOT).unwrap();
    work.change_rule("\"Swap\":T50,50");
    assert_eq!(work.universe().rule().file(), Some(SWAP));
    // Naming it again takes the book's file, though only a colour differs.
    work.change_rule("\"Swap\":T50,50");
    assert_eq!(work.universe().rule().file(), Some(&*own));
    work.back();
    assert_eq!(work.universe().rule().file(), Some(SWAP));
}

#[test]
fn a_damaged_rule_in_a_snapshot_is_named() {
    for (from, to, field) in [
        (r#""ruleFile":0"#, r#""ruleFile":1"#, "ruleFile"),
        ("@RULE", "RULE", "ruleFiles"),
        ("n_states", "states", "rule"),
        ("n_states:3", "n_states:2", "rule"),
    ] {
        let reason = Code::INVALID_FIELD.with("field", field);
        let refusal = empty().open(&SNAPSHOT.replace(from, to)).unwrap_err();
        assert_eq!(refusal, Code::DAMAGED_SNAPSHOT.with_phrase("reason", reason));
    }
}

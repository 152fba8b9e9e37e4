//! Editing in rules with more than two states.

use boundless_life::{EngineChoice, Warning};
use boundless_model::rule::Marks;

use crate::support::*;

const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

/// The states of the first cells of row 0.
fn row<const N: usize>(work: &Workspace) -> [u8; N] {
    std::array::from_fn(|x| work.state(&Point::new(x, 0)))
}

fn line(from: i64, to: i64) -> [Point; 2] {
    [Point::new(from, 0), Point::new(to, 0)]
}

#[test]
fn a_stroke_draws_any_state_that_the_rule_has_and_no_other() {
    let work = in_rule("WireWorld", "ABC!");
    work.ok(work.stroke(&line(1, 3), 3));
    work.ok(work.stroke(&line(0, 0), 0));
    assert_eq!(row(&work), [0, 3, 3, 3, 0]);
    let refusal = work.attempt(work.stroke(&line(0, 0), 4));
    assert_eq!(refusal, Err(Code::NO_SUCH_STATE.with("state", 4).with("last", 3)));
    work.back();
    assert_eq!(row(&work), [1, 2, 3, 0]);
}

#[test]
fn a_shape_that_is_dragged_off_cells_gives_them_their_states_back() {
    for state in [0, 5] {
        let work = in_rule("LifeHistory", "AB.DF!");
        for end in [4, 2, 5, 0] {
            work.ok(work.shape(&line(0, end), state));
        }
        assert_eq!(row(&work), [state, 2, 0, 4, 6, 0]);
    }
}

#[test]
fn a_selection_carries_its_states_over_others() {
    let work = in_rule("WireWorld", "ABC2.2C!");
    let mut rect = Rect::new(0, 0, 3, 1);
    rect = work.apply(&rect, &SelectionEdit::Transform(Transform::FlipX)).unwrap();
    rect = work.apply(&rect, &SelectionEdit::Move(Point::new(3, 0))).unwrap();
    assert_eq!(row(&work), [0, 0, 0, 3, 2, 1, 3]);
    work.apply(&rect, &SelectionEdit::Move(Point::new(1, 0))).unwrap();
    assert_eq!(row(&work), [0, 3, 2, 1, 0, 3, 3]);
}

#[test]
fn advancing_a_selection_runs_only_its_cells_in_the_rule() {
    let work = in_rule("WireWorld", "A3C.A2C!");
    advance(&work, &Rect::new(0, 0, 4, 1), true, 2);
    assert_eq!((row(&work), work.generation()), ([3, 2, 1, 3, 0, 1, 3, 3], 0));
}

#[test]
fn inverting_kills_what_lives_and_gives_the_rest_a_state() {
    for (rule, after) in [("LifeHistory", [3, 0, 3, 0]), ("WireWorld", [3, 0, 0, 0])] {
        let work = in_rule(rule, ".ABC!");
        work.apply(&Rect::new(0, 0, 4, 1), &SelectionEdit::Invert(3)).unwrap();
        assert_eq!(row(&work), after, "{rule}");
    }
}

#[test]
fn a_random_fill_has_the_same_cells_in_any_rule_and_every_state_of_a_table() {
    let (rect, soup) = (Rect::new(-7, 3, 120, 100), Soup { density: 0.5, seed: 3 });
    let plain = complete(soup.fill(&rect)).unwrap().cells;
    let cases =
        [("/2/3", None, 1..=1), ("LifeSuper", Some(9), 9..=9), ("Langtons-Loops", None, 1..=7)];
    for (rule, state, states) in cases {
        let work = in_rule(rule, "!");
        work.apply(&rect, &SelectionEdit::Fill(soup, state)).unwrap();
        assert_eq!(work.cells().live(), plain.live(), "{rule}");
        let counts = work.ok(work.count_states());
        assert!(counts.iter().map(|(state, _)| *state).eq(states), "{rule}: {counts:?}");
        let least = plain.population() / counts.len() * 4u8 / 5u8;
        assert!(counts.iter().all(|(_, count)| *count > least), "{rule}: {counts:?}");
    }
}

#[test]
fn each_paste_mode_has_its_way_with_states() {
    for (mode, after) in [
        (PasteMode::Or, [1, 2, 4, 3, 1]),
        (PasteMode::Copy, [1, 0, 4, 3, 1]),
        // 3 and 4 would make 7, which the rule lacks.
        (PasteMode::Xor, [0, 2, 3, 3, 5]),
    ] {
        let work = in_rule("LifeHistory", "ABC.D!");
        assert_eq!(work.ok(work.float(Some(b"x = 5, y = 1\nA.DCA!"))).warnings, []);
        work.ok(work.stamp(&Point::default(), mode));
        assert_eq!(row(&work), after, "{mode:?}");
    }
}

#[test]
fn a_change_of_rule_keeps_what_has_a_meaning_there_and_counts_the_rest() {
    for (from, cells, to, after, changed) in [
        ("LifeHistory", "ABCDEF!", "B3/S23", [1, 0, 1, 0, 1, 0], 5u8),
        ("LifeHistory", "ABCDEF!", "LifeSuper", [1, 2, 3, 4, 5, 6], 0),
        ("LifeHistory", "ABCDEF!", "/2/9", [1, 0, 1, 0, 1, 0], 5),
        ("LifeSuper", "CFIJMN!", "LifeHistory", [3, 6, 1, 2, 1, 0], 4),
        ("LifeInvestigator", "ABCDEF!", "LifeHistory", [1, 0, 0, 0, 0, 0], 5),
        ("/2/9", "ABCDEF!", "/2/4", [1, 2, 3, 3, 3, 3], 3),
        ("/2/9", "ABCDEF!", BOSCO, [1, 0, 0, 0, 0, 0], 5),
        ("/2/9", "ABCDEF!", "WireWorld", [1, 2, 3, 3, 3, 3], 3),
        ("WireWorld", "ABC!", "B3/S23", [1, 1, 1, 0, 0, 0], 2),
    ] {
        let work = in_rule(from, cells);
        let before = work.cells();
        work.change_rule(to);
        assert_eq!((row(&work), &work.work().restated), (after, &changed.into()), "{from} to {to}");
        work.back();
        assert_eq!((work.cells(), work.universe().rule().to_string()), (before, from.into()));
    }
}

#[test]
fn a_paste_from_another_rule_says_what_changes_and_gets_it_back_in_its_own_rule() {
    let work = in_rule("B3/S23", "!");
    let pasted = work.ok(work.float(Some(b"x = 3, y = 1, rule = LifeHistory\nABC!")));
    assert_eq!(pasted.warnings, [Warning::StatesChanged(2u8.into())]);
    work.ok(work.transform_floating(Transform::FlipX));
    work.ok(work.stamp(&Point::default(), PasteMode::Or));
    work.ok(work.set_rule(pasted.rule.unwrap()));
    work.ok(work.stamp(&Point::new(3, 0), PasteMode::Or));
    assert_eq!(row(&work), [1, 0, 1, 3, 2, 1]);
    assert_eq!(work.ok(work.float(Some(b"x = 1, y = 1, rule = B3/S23\no!"))).rule, None);
}

#[test]
fn marks_go_on_and_off_as_edits_of_the_timeline() {
    let (work, plain) = (loaded(GLIDER), loaded(GLIDER));
    work.go(4u8);
    work.ok(work.change_marks(Some(Marks::History)));
    work.go(40u8);
    let trail = work.cells();
    assert!(work.universe().population() == 5u8.into() && trail.population() > 30u8.into());
    work.ok(work.change_marks(None));
    plain.go(40u8);
    assert_eq!((work.cells(), work.universe().rule()), (plain.cells(), plain.universe().rule()));
    work.back();
    work.go(2u8);
    assert_eq!(work.universe().rule(), plain.universe().rule());
    work.go(40u8);
    assert_eq!(work.cells(), trail);

    let work = in_rule("WireWorld", "A!");
    let refusal = work.attempt(work.change_marks(Some(Marks::History))).unwrap_err();
    assert_eq!(refusal.code, Code::NO_MARKS);
}

#[test]
fn hexagons_and_triangles_flip_and_turn_into_patterns_that_do_the_same() {
    let soup = SelectionEdit::Fill(Soup { density: 0.4, seed: 2 }, None);
    let turns = [
        (Transform::FlipX, 2),
        (Transform::FlipY, 2),
        (Transform::Clockwise, 6),
        (Transform::Anticlockwise, 6),
    ];
    for rule in ["34/2/4H", "R1,C3,S2-6,B3-4,NL", "R1,C3,S2-6,B3-4,NL:T202,200"] {
        for (left, (transform, order)) in (-9..).zip(turns) {
            let work = in_rule(rule, "!");
            let mut rect = work.apply(&Rect::new(left, 3, 14, 11), &soup).unwrap();
            rect = advance(&work, &rect, true, 1);
            let (start, mut futures) = (work.cells(), Vec::new());
            for done in 0..order {
                assert_eq!(work.cells() == start, done == 0, "{rule} {transform:?}");
                work.go(9u8);
                futures.push(work.ok(work.count_states()));
                work.go(0u8);
                rect = work.apply(&rect, &SelectionEdit::Transform(transform)).unwrap();
            }
            assert_eq!(work.cells(), start, "{rule} {transform:?}");
            let are_alike = futures.iter().all(|future| *future == futures[0]);
            assert!(are_alike && !futures[0].is_empty(), "{rule} {transform:?} {futures:?}");
        }
    }
    let work = in_rule("B2/S34H", "b2o!");
    work.apply(&Rect::new(0, 0, 3, 1), &SelectionEdit::Transform(Transform::Clockwise)).unwrap();
    assert_eq!(work.cells(), Pattern::from_iter([(1, 0), (2, 1)]));
}

#[test]
fn a_run_with_states_stops_at_the_memory_limit_and_stays_whole() {
    for rule in ["12/12/5", "B12/SHistory", "R2,C3,M0,S1..5,B1..3,NM"] {
        let work = in_rule(rule, "2A$BA!");
        work.set_memory_limit(2 << 20);
        work.universe_mut().set_engine(EngineChoice::Tile);
        let refusal = loop {
            match work.go_to(&100_000u32.into(), 0.008) {
                Ok(progress) => assert_eq!(progress, Progress::Yielded),
                Err(problem) => break problem,
            }
        };
        assert_eq!(refusal, Problem::memory_limit(2 << 20), "{rule}");
        let free = in_rule(rule, "2A$BA!");
        free.go(work.generation());
        assert_eq!(work.cells(), free.cells(), "{rule}");
    }
}

#[test]
fn a_universe_gives_states_that_its_rule_lacks_its_last() {
    let cells = in_rule("/2/9", "ABCH!").cells();
    for (rule, after) in [("B3/S23", "4A!"), ("/2/3", "A3B!")] {
        let universe =
            boundless_life::Universe::new(cells.clone(), rule.parse().unwrap(), 0u8.into());
        assert_eq!(universe.pattern(), in_rule("/2/9", after).cells());
    }
}

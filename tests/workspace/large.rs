//! Work on patterns that are too large to handle at one go: slices, memory, and edits in place.

use boundless_life::EngineChoice;
use boundless_studio::history::Change;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

/// Enough tiles that taking the cells out of them is not quick.
const SIDE: i64 = 3000;

/// A small soup at the origin, in a wide field of blocks that keeps tiles occupied but asleep.
fn wide() -> Workspace {
    let row = format!("{}$", "2o48b".repeat(150));
    let field =
        format!("#CXRLE Pos=300,300\nx = 0, y = 0\n{}!", format!("{row}{row}48$").repeat(150));
    let work = soup(40);
    work.universe_mut().set_engine(EngineChoice::Tile);
    work.ok(work.float(Some(field.as_bytes())));
    work.ok(work.stamp(&Point::new(300, 300), PasteMode::Or));
    work.ok(work.float(Some(GLIDER.as_bytes())));
    work
}

/// Parallel lines at uneven distances, which share nodes until they are crossed with themselves.
fn lines(count: u64) -> Workspace {
    let gaps = (0..count).map(|i| 2 + (i * i * 7919 + i) % 9973 % 23);
    loaded(&(gaps.map(|gap| format!("200000o{gap}$")).collect::<String>() + "!"))
}

/// Runs `task` with no time to spare, and counts the slices that it takes.
fn slices<T>(work: &Workspace, task: impl Future<Output = Result<T, Problem>>) -> usize {
    let mut task = Task::new(task);
    (1..)
        .find(|_| work.run(&mut task, &Budget::new(&clock, 0.0), Leeway::Edit).unwrap().is_some())
        .unwrap()
}

#[test]
fn every_large_edit_comes_in_many_slices() {
    let (work, all) = (empty(), Rect::new(0, 0, SIDE, SIDE));
    let soup = Soup { density: 0.5, seed: 1 };
    let turn = SelectionEdit::Transform(Transform::Clockwise);
    let counts = [
        slices(&work, work.new_soup(&all, soup, None, None, Notes::default())),
        slices(&work, work.edit_selection(&all, &turn)),
        slices(&work, work.edit_selection(&all, &SelectionEdit::Invert(1))),
        slices(&work, work.edit_selection(&all, &SelectionEdit::Move(Point::new(3, 5)))),
        slices(&work, work.copy(&all, usize::MAX)),
        slices(&work, async {
            work.float(None).await?;
            work.stamp(&Point::new(-1, 0), PasteMode::Xor).await
        }),
    ];
    assert!(counts.iter().all(|&count| count > 20), "{counts:?}");
}

#[test]
fn a_copy_too_long_for_the_clipboard_is_not_written_out_and_still_pastes() {
    let (work, all) = (soup(SIDE), Rect::new(0, 0, SIDE, SIDE));
    let [whole, cut] = [usize::MAX, 100_000].map(|longest| slices(&work, work.copy(&all, longest)));
    assert!(cut * 4 < whole, "{cut} slices against {whole}");
    assert_eq!(work.ok(work.copy(&all, 100_000)), None);
    work.ok(work.float(None));
    assert_eq!(work.floating().unwrap().cells, work.cells());
}

#[test]
fn an_edit_that_is_dropped_halfway_changes_nothing() {
    let (work, all) = (soup(1000), Rect::new(0, 0, 1000, 1000));
    let (before, edit) = (work.cells(), SelectionEdit::Move(Point::new(3, 5)));
    let total = slices(&work, work.edit_selection(&all, &edit));
    work.back();
    for cut in 1..total {
        let mut task = Task::new(work.edit_selection(&all, &edit));
        (0..cut).for_each(|_| drop(work.run(&mut task, &Budget::new(&clock, 0.0), Leeway::Edit)));
        drop(task);
        assert!(work.cells() == before && work.history().can_redo() && work.work().edit.is_none());
    }
    assert!(total > 3);
}

#[test]
fn a_stamp_past_the_memory_limit_is_refused_by_name_before_it_passes_the_limit() {
    const LIMIT: usize = 32 << 20;
    let work = lines(10_000);
    work.set_memory_limit(LIMIT);
    let (before, start) = (work.cells(), heap_bytes());
    work.ok(work.copy(&before.bounds().unwrap(), usize::MAX));
    work.ok(work.float(None));
    work.ok(work.transform_floating(Transform::Clockwise));
    let corner = Point::default();
    let (mut task, mut peak) = (Task::new(work.stamp(&corner, PasteMode::Or)), 0);
    let refusal = loop {
        let outcome = work.run(&mut task, &Budget::new(&clock, 0.0), Leeway::Edit);
        peak = peak.max(heap_bytes().wrapping_sub(start) as isize);
        if let Err(refusal) = outcome.map(|done| assert!(done.is_none())) {
            break refusal.to_string();
        }
    };
    assert!(refusal.contains("memory limit of 32 MiB"), "{refusal}");
    assert!((LIMIT / 2..LIMIT * 9 / 8).contains(&(peak as usize)), "{peak}");
    assert!(work.cells() == before && work.work().edit.is_none());
}

#[test]
fn a_click_on_a_large_running_pattern_copies_nothing() {
    let work = wide();
    work.go(11u8);
    let before = heap_bytes();
    assert!(!work.get(&Point::new(-90, -90)));
    assert_eq!(slices(&work, work.stroke(&[Point::new(-90, -90)], 1)), 1);
    assert!(work.get(&Point::new(-90, -90)) && work.universe().exported().is_none());
    assert!((heap_bytes().wrapping_sub(before) as isize) < 100_000);
}

#[test]
fn states_that_are_drawn_inside_a_running_engine_are_those_drawn_on_a_copy() {
    let corner = Point::new(20, 5);
    let xor =
        Placing { transforms: Vec::new(), corner, advance: BigUint::ZERO, mode: PasteMode::Xor };
    for (rule, state) in [("23/3/4", 3), ("LifeHistory", 2), ("R1,C3,S2-3,B3", 2)] {
        let [running, copied] = [false, true].map(|copies| {
            let work = wide();
            work.rules_mut().marks = true;
            work.change_rule(rule);
            work.go(3u8);
            if copies {
                work.ok(work.present());
            }
            work.ok(work.stroke(&[Point::new(3, 5), Point::new(25, 5)], state));
            work.ok(work.place(b"x = 0, y = 0\n9B$9A!", &xor));
            let is_flips = matches!(work.history().timeline().last.change, Change::Flips(_));
            assert_eq!(is_flips, !copies, "{rule}");
            work.back();
            work.forth();
            work.go(5u8);
            let (later, work) = (work.cells(), Shelf::default().reloaded(&work));
            work.go(3u8);
            (work.cells(), later)
        });
        assert_eq!(running, copied, "{rule}");
    }
}

#[derive(Clone, Debug)]
enum Action {
    Row(i64, i64, bool),
    Shape(i64, i64),
    Stamp(i64, i64, PasteMode),
    Step(u64),
    GoTo(u64),
    Undo,
    Redo,
    Keep,
    Reload,
}

fn action() -> impl Strategy<Value = Action> {
    let place = || -5i64..45;
    let mode = prop::sample::select(&[PasteMode::Or, PasteMode::Copy, PasteMode::Xor]);
    prop_oneof![
        4 => (place(), place(), any::<bool>()).prop_map(|(x, y, alive)| Action::Row(x, y, alive)),
        1 => (place(), place()).prop_map(|(x, y)| Action::Shape(x, y)),
        1 => (place(), place(), mode).prop_map(|(x, y, mode)| Action::Stamp(x, y, mode)),
        5 => (1u64..5).prop_map(Action::Step),
        2 => (0u64..15).prop_map(Action::GoTo),
        3 => Just(Action::Undo),
        2 => Just(Action::Redo),
        1 => prop::sample::select(vec![Action::Keep, Action::Reload]),
    ]
}

fn perform(work: &mut Workspace, action: &Action) {
    match *action {
        Action::Row(x, y, alive) => {
            work.ok(work.stroke(&[Point::new(x, y), Point::new(x + 6, y)], alive.into()))
        }
        Action::Shape(x, y) => {
            for end in [Point::new(y, x), Point::new(x, y)] {
                work.ok(work.shape(&[Point::new(20, 20), end], 1));
            }
        }
        Action::Stamp(x, y, mode) => work.ok(work.stamp(&Point::new(x, y), mode)),
        Action::Step(count) => work.go(work.generation() + count),
        Action::GoTo(generation) => work.go(generation),
        Action::Undo => drop(work.back()),
        Action::Redo => drop(work.forth()),
        Action::Keep => drop(work.ok(work.present())),
        Action::Reload => {
            *work = Shelf::default().reloaded(work);
            work.universe_mut().set_engine(EngineChoice::Tile);
            work.ok(work.float(Some(GLIDER.as_bytes())));
        }
    }
    work.finish();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 10, rng_seed: RngSeed::Fixed(3), failure_persistence: None, max_shrink_iters: 30, ..Default::default() })]

    #[test]
    fn edits_in_place_agree_with_edits_on_copies(actions in prop::collection::vec(action(), 40)) {
        // The small universe is always quick to copy, and the field is too far off to matter.
        let (mut large, mut small) = (wide(), soup(40));
        small.draw(&[(-200, -200)]);
        small.ok(small.float(Some(GLIDER.as_bytes())));
        let (near, mut flips) = (Pattern::filled(&Rect::new(-100, -100, 240, 240)), 0);
        for action in &actions {
            // Undoing the field, or the soup, would leave nothing to compare.
            if matches!(action, Action::Undo) && large.history().timeline().edits().count() == 0 {
                continue;
            }
            perform(&mut large, action);
            perform(&mut small, action);
            prop_assert_eq!(large.generation(), small.generation());
            prop_assert_eq!(large.universe().cells_in(&near), small.universe().cells_in(&near));
            flips += usize::from(large.history().timeline().last.whole().is_none());
        }
        prop_assert!(flips > 0);
    }
}

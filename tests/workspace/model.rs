//! Random edits, steps, undos and jumps, against a model that copies sets of cells.

use std::collections::{BTreeMap, BTreeSet};

use boundless_engines::engine::EngineChoice;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::*;

type Cells = BTreeSet<(i64, i64)>;
/// Left, top, width and height.
type Area = (i64, i64, i64, i64);

#[derive(Clone, Debug)]
enum Action {
    Row(i64, i64, i64, bool),
    Move(Area, i64, i64),
    Transform(Area, Transform),
    Invert(Area),
    Erase(Area, bool),
    Advance(Area, bool, u64),
    Paste(Area, i64, i64, PasteMode),
    HighLife(bool),
    Step(u64),
    GoTo(u64),
    Clear,
    Reset,
    Undo,
    Redo,
    Engine(EngineChoice),
    Reload,
}

fn action() -> impl Strategy<Value = Action> {
    use prop::sample::select;
    let place = || -20i64..20;
    let area = || (-24i64..8, -24i64..8, 1i64..36, 1i64..36);
    let transforms =
        &[Transform::FlipX, Transform::FlipY, Transform::Clockwise, Transform::Anticlockwise];
    let modes = &[PasteMode::Or, PasteMode::Copy, PasteMode::Xor];
    let engines = &[EngineChoice::Auto, EngineChoice::Tile, EngineChoice::HashLife];
    prop_oneof![
        6 => (place(), place(), 0i64..20, prop::bool::weighted(0.8)).prop_map(|(x, y, n, alive)| Action::Row(x, y, n, alive)),
        1 => (area(), place(), place()).prop_map(|(area, x, y)| Action::Move(area, x, y)),
        2 => (area(), select(transforms)).prop_map(|(area, how)| Action::Transform(area, how)),
        1 => area().prop_map(Action::Invert),
        1 => (area(), any::<bool>()).prop_map(|(area, inside)| Action::Erase(area, inside)),
        1 => (area(), any::<bool>(), 1u64..4).prop_map(|(area, inside, by)| Action::Advance(area, inside, by)),
        2 => (area(), place(), place(), select(modes)).prop_map(|(area, x, y, mode)| Action::Paste(area, x, y, mode)),
        1 => any::<bool>().prop_map(Action::HighLife),
        5 => (1u64..8).prop_map(Action::Step),
        4 => (0u64..30).prop_map(Action::GoTo),
        1 => select(vec![Action::Clear, Action::Reset]),
        5 => Just(Action::Undo),
        3 => Just(Action::Redo),
        2 => Just(Action::Reload),
        1 => select(engines).prop_map(Action::Engine),
    ]
}

fn run(cells: &Cells, high_life: bool, generations: u64) -> Cells {
    (0..generations).fold(cells.clone(), |cells, _| {
        let mut counts = BTreeMap::new();
        for (&(x, y), i) in
            cells.iter().flat_map(|cell| [0, 1, 2, 3, 5, 6, 7, 8].map(|i| (cell, i)))
        {
            *counts.entry((x + i % 3 - 1, y + i / 3 - 1)).or_insert(0) += 1;
        }
        counts.retain(|cell, &mut n| {
            n == 3 || if cells.contains(cell) { n == 2 } else { high_life && n == 6 }
        });
        counts.into_keys().collect()
    })
}

fn all_of((x, y, width, height): Area) -> Cells {
    (0..width * height).map(|i| (x + i % width, y + i / width)).collect()
}

fn moved(cells: &Cells, dx: i64, dy: i64) -> Cells {
    cells.iter().map(|(x, y)| (x + dx, y + dy)).collect()
}

fn transformed(cells: &Cells, (left, top, w, h): Area, how: Transform) -> Cells {
    let (shift_x, shift_y) = ((w - h) / 2, (h - w) / 2);
    let image = moved(cells, -left, -top).into_iter().map(|(x, y)| match how {
        Transform::FlipX => (w - 1 - x, y),
        Transform::FlipY => (x, h - 1 - y),
        Transform::Clockwise => (h - 1 - y + shift_x, x + shift_y),
        Transform::Anticlockwise => (y + shift_x, w - 1 - x + shift_y),
    });
    moved(&image.collect(), left, top)
}

#[derive(Clone, Default, PartialEq)]
struct State {
    /// The cells and the rule at generation 0 and after each edit.
    edits: BTreeMap<u64, (Cells, bool)>,
    generation: u64,
}

impl State {
    fn now(&self) -> (Cells, bool) {
        let last = self.edits.range(..=self.generation).next_back();
        let (at, (cells, rule)) =
            last.map_or((0, Default::default()), |(at, edit)| (*at, edit.clone()));
        (run(&cells, rule, self.generation - at), rule)
    }

    fn apply(&mut self, action: &Action) {
        let (cells, mut rule) = self.now();
        let before = (cells.clone(), rule);
        let inside = |area: Area| &cells & &all_of(area);
        let outside = |area: Area| &cells - &all_of(area);
        let after = match *action {
            Action::Row(x, y, n, true) => &cells | &all_of((x, y, n + 1, 1)),
            Action::Row(x, y, n, false) => outside((x, y, n + 1, 1)),
            Action::Move(area, x, y) => {
                &outside(area) | &moved(&inside(area), x - area.0, y - area.1)
            }
            Action::Transform(area, how) => &outside(area) | &transformed(&inside(area), area, how),
            Action::Invert(area) => &cells ^ &all_of(area),
            Action::Erase(area, true) => outside(area),
            Action::Erase(area, false) => inside(area),
            Action::Advance(area, true, by) => &outside(area) | &run(&inside(area), rule, by),
            Action::Advance(area, false, by) => &inside(area) | &run(&outside(area), rule, by),
            Action::Paste(area, x, y, mode) => {
                let clip = moved(&inside(area), x - area.0, y - area.1);
                match mode {
                    PasteMode::Or => &cells | &clip,
                    PasteMode::Xor => &cells ^ &clip,
                    PasteMode::Copy => &outside((x, y, area.2, area.3)) | &clip,
                }
            }
            Action::HighLife(on) => {
                rule = on;
                cells
            }
            Action::Step(count) => return self.generation += count,
            Action::GoTo(generation) => return self.generation = generation,
            Action::Clear => {
                return *self = Self { edits: [(0, (Cells::new(), rule))].into(), generation: 0 };
            }
            Action::Reset => {
                self.generation = 0;
                return self.edits.retain(|&at, _| at == 0);
            }
            Action::Undo | Action::Redo | Action::Engine(_) | Action::Reload => return,
        };
        let after = (after, rule);
        if after != before {
            self.edits.retain(|&at, _| at < self.generation);
            self.edits.insert(self.generation, after);
        }
    }
}

/// Does `action` to the real thing, with every coordinate moved by `origin`.
fn perform(work: &mut Workspace, origin: &BigInt, action: &Action) {
    let point = |x: i64, y: i64| Point::new(origin + x, y - origin);
    let rect = |(x, y, width, height): Area| Rect::new(origin + x, y - origin, width, height);
    work.drop_selection();
    let edit = |area, edit| drop(work.apply(&rect(area), &edit).unwrap());
    match *action {
        Action::Row(x, y, n, alive) => {
            work.ok(work.stroke(&[point(x, y), point(x + n, y)], alive.into()))
        }
        Action::Move(area, x, y) => edit(area, SelectionEdit::Move(point(x, y))),
        Action::Transform(area, how) => edit(area, SelectionEdit::Transform(how)),
        Action::Invert(area) => edit(area, SelectionEdit::Invert(1)),
        Action::Erase(area, true) => edit(area, SelectionEdit::ClearInside),
        Action::Erase(area, false) => edit(area, SelectionEdit::ClearOutside),
        Action::Advance(area, inside, by) => drop(advance(work, &rect(area), inside, by)),
        Action::Paste(area, x, y, mode) => {
            work.ok(work.copy(&rect(area), usize::MAX));
            work.ok(work.float(None));
            work.ok(work.stamp(&point(x, y), mode));
        }
        Action::HighLife(on) => {
            work.ok(work.set_rule(if on { "B36/S23" } else { "B3/S23" }.parse().unwrap()))
        }
        Action::Step(count) => work.go(work.generation() + count),
        Action::GoTo(generation) => work.go(generation),
        Action::Clear => work.ok(work.clear()),
        Action::Reset => work.ok(work.reset()),
        Action::Undo => drop(work.back()),
        Action::Redo => drop(work.forth()),
        Action::Engine(choice) => work.universe_mut().set_engine(choice),
        Action::Reload => *work = Shelf::default().reloaded(work),
    }
    work.finish();
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 150, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Default::default() })]

    #[test]
    fn edits_steps_undos_jumps_and_reloads_agree_with_the_model(
        actions in prop::collection::vec(action(), 1..50),
        is_far: bool,
    ) {
        let origin = if is_far { far() } else { BigInt::ZERO };
        let mut work = empty();
        let (mut state, mut undo, mut redo) = (State::default(), Vec::new(), Vec::new());
        for action in &actions {
            perform(&mut work, &origin, action);
            let before = state.clone();
            state.apply(action);
            match action {
                Action::Undo | Action::Redo => {
                    let (from, to) = if matches!(action, Action::Undo) { (&mut undo, &mut redo) } else { (&mut redo, &mut undo) };
                    to.extend(from.pop().map(|other| std::mem::replace(&mut state, other)));
                }
                _ if state != before || matches!(action, Action::Clear) => {
                    undo.push(before);
                    redo.clear();
                }
                _ => {}
            }
            let (cells, high_life) = state.now();
            let expected: Pattern = cells.iter().map(|(x, y)| Point::new(&origin + x, y - &origin)).collect();
            prop_assert_eq!(work.generation(), state.generation);
            prop_assert_eq!(work.cells(), expected);
            prop_assert_eq!(work.universe().rule().to_string() == "B36/S23", high_life);
            prop_assert_eq!((work.history().can_undo(), work.history().can_redo()), (!undo.is_empty(), !redo.is_empty()));
        }
    }
}

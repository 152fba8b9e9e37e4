use std::cell::Cell;

pub use boundless_life::unstable::edit::{FillError, PasteMode, Soup, Transform};
pub use boundless_life::unstable::format::Format;
pub use boundless_life::unstable::pattern::{Pattern, Point, Rect};
pub use boundless_life::unstable::workspace::*;
pub use boundless_life::{Budget, Progress};
pub use num_bigint::{BigInt, BigUint};

pub const GLIDER: &str = "bo$2bo$3o!";
pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                       2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Moves on with every reading, so that runs yield and earn checkpoints alike on any machine.
pub fn clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 0.0002)
}

pub fn loaded(text: &str) -> Workspace {
    let mut work = Workspace::new(clock);
    work.load(text.as_bytes(), None).unwrap();
    work
}

pub fn pattern(text: &str) -> Pattern {
    loaded(text).cells()
}

pub fn far() -> BigInt {
    BigInt::from(1) << 70
}

/// The workspace's calls, run to their end as the worker runs them.
pub trait Driven {
    fn cells(&self) -> Pattern;
    fn generation(&self) -> u64;
    fn go(&mut self, generation: impl Into<BigUint>);
    fn back(&mut self) -> bool;
    fn forth(&mut self) -> bool;
    fn draw(&mut self, points: &[(i64, i64)]);
}

impl Driven for Workspace {
    fn cells(&self) -> Pattern {
        self.universe().pattern()
    }

    fn generation(&self) -> u64 {
        self.universe().generation().try_into().unwrap()
    }

    fn go(&mut self, generation: impl Into<BigUint>) {
        let target = generation.into();
        while self.go_to(&target, 0.008).unwrap() == Progress::Yielded {}
        self.finish();
    }

    fn back(&mut self) -> bool {
        self.undo().map(|generation| self.go(generation)).is_some()
    }

    fn forth(&mut self) -> bool {
        self.redo().map(|generation| self.go(generation)).is_some()
    }

    fn draw(&mut self, points: &[(i64, i64)]) {
        let points: Vec<Point> = points.iter().map(|&(x, y)| Point::new(x, y)).collect();
        self.stroke(&points, true).unwrap();
        self.finish();
    }
}

pub fn advance(
    editor: &mut Editor,
    work: &mut Workspace,
    rect: &Rect,
    inside: bool,
    by: u64,
) -> Rect {
    let mut advance = editor.start_advance(work, rect, inside, &by.into()).unwrap();
    while advance.run(&Budget::new(&clock, 0.008)).unwrap() == Progress::Yielded {}
    editor.end_advance(work, &advance).unwrap()
}

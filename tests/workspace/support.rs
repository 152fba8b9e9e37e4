use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;

use base64::prelude::*;
pub use boundless_life::{Budget, Progress};
pub use boundless_model::pattern::{Pattern, Point, Rect};
pub use boundless_model::problem::{Code, Problem};
pub use boundless_model::task::{CountingAllocator, Task, complete, heap_bytes};
pub use boundless_studio::edit::{PasteMode, Soup, Transform};
pub use boundless_studio::format::Format;
pub use boundless_studio::workspace::*;
pub use num_bigint::{BigInt, BigUint};

#[global_allocator]
static HEAP: CountingAllocator = CountingAllocator;

pub const GLIDER: &str = "bo$2bo$3o!";
pub const GUN: &str = "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$\
                       2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o!";

/// Moves on with every reading, so that runs yield and earn checkpoints alike on any machine.
pub fn clock() -> f64 {
    thread_local!(static NOW: Cell<f64> = const { Cell::new(0.0) });
    NOW.replace(NOW.get() + 0.0002)
}

pub fn empty() -> Workspace {
    Workspace::new(clock, 0)
}

pub fn loaded(text: &str) -> Workspace {
    let work = empty();
    work.open(text).unwrap();
    work
}

/// A workspace that keeps marks, with these cells in this rule.
pub fn in_rule(rule: &str, cells: &str) -> Workspace {
    let work = empty();
    work.rules_mut().marks = true;
    work.open(&format!("x = 0, y = 0, rule = {rule}\n{cells}")).unwrap();
    work
}

pub fn soup(side: i64) -> Workspace {
    let (work, recipe) = (empty(), Soup { density: 0.4, seed: 7 });
    work.ok(work.new_soup(&Rect::new(0, 0, side, side), recipe, None, None, Notes::default()));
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
    fn attempt<T>(&self, work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem>;
    fn ok<T>(&self, work: impl Future<Output = Result<T, Problem>>) -> T {
        self.attempt(work).unwrap()
    }
    fn open(&self, text: &str) -> Result<Loaded, Problem>;
    fn apply(&self, rect: &Rect, edit: &SelectionEdit) -> Result<Rect, Problem>;
    fn cells(&self) -> Pattern;
    fn generation(&self) -> u64;
    fn go(&self, generation: impl Into<BigUint>);
    fn back(&self) -> bool;
    fn forth(&self) -> bool;
    fn draw(&self, points: &[(i64, i64)]);
    fn change_rule(&self, text: &str);
}

impl Driven for Workspace {
    fn attempt<T>(&self, work: impl Future<Output = Result<T, Problem>>) -> Result<T, Problem> {
        let mut task = Task::new(work);
        loop {
            if let Some(result) = self.run(&mut task, &Budget::new(&clock, 0.008), Leeway::Edit)? {
                return Ok(result);
            }
        }
    }

    fn open(&self, text: &str) -> Result<Loaded, Problem> {
        self.attempt(self.load(text.as_bytes(), Opening::default()))
    }

    fn apply(&self, rect: &Rect, edit: &SelectionEdit) -> Result<Rect, Problem> {
        self.attempt(self.edit_selection(rect, edit))
    }

    fn cells(&self) -> Pattern {
        self.universe().pattern()
    }

    fn generation(&self) -> u64 {
        self.universe().generation().try_into().unwrap()
    }

    fn go(&self, generation: impl Into<BigUint>) {
        let target = generation.into();
        while self.go_to(&target, 0.008).unwrap() == Progress::Yielded {}
        self.finish();
    }

    fn back(&self) -> bool {
        self.undo().map(|generation| self.go(generation)).is_some()
    }

    fn forth(&self) -> bool {
        self.redo().map(|generation| self.go(generation)).is_some()
    }

    fn draw(&self, points: &[(i64, i64)]) {
        let points: Vec<Point> = points.iter().map(|&(x, y)| Point::new(x, y)).collect();
        self.ok(self.stroke(&points, 1));
        self.finish();
    }

    fn change_rule(&self, text: &str) {
        self.ok(self.set_rule(self.ok(self.resolve(text))));
    }
}

pub fn advance(work: &Workspace, rect: &Rect, inside: bool, by: u64) -> Rect {
    let edit = if inside { SelectionEdit::AdvanceInside } else { SelectionEdit::AdvanceOutside };
    work.apply(rect, &edit(by.into())).unwrap()
}

/// Stores blocks as the page does.
#[derive(Default)]
pub struct Shelf {
    pub blocks: BTreeMap<BlockName, Vec<u8>>,
    pub packer: RefCell<Packer>,
}

impl Shelf {
    /// Gives the root, and how many bytes were written.
    pub fn save(&mut self, work: &Workspace, scope: Scope) -> (BlockName, usize) {
        let mut written = 0;
        let mut put = |block: Block| {
            assert!(block.refs.iter().all(|name| self.blocks.contains_key(name)));
            written += block.bytes.len();
            self.blocks.insert(block.name, block.bytes);
        };
        let root = complete(self.packer.get_mut().pack(&work.capture(), scope, &mut put));
        (root, written)
    }

    pub fn open(&self, root: BlockName, work: &Workspace, scope: Scope) -> Result<(), Problem> {
        let mut unpacker = Unpacker::new(root);
        while let Some(name) = unpacker.take_wanted(1).pop() {
            unpacker.give(name, self.blocks.get(&name).cloned().unwrap_or_default())?;
        }
        work.go(work.attempt(unpacker.open(work, scope, None, &self.packer))?);
        Ok(())
    }

    /// `work` as a new worker would have it.
    pub fn reloaded(&mut self, work: &Workspace) -> Workspace {
        let (root, _) = self.save(work, Scope::Desk);
        self.packer.take();
        let reloaded = Workspace::new(clock, work.history().timeline().last.id + (1 << 32));
        self.open(root, &reloaded, Scope::Desk).unwrap();
        reloaded
    }
}

/// Opens a sample of blocks, which has a line for each, with the root last.
pub fn stored_desk(sample: &str) -> Workspace {
    let (mut shelf, mut root) = (Shelf::default(), BlockName::default());
    for (name, bytes) in sample.lines().filter_map(|line| line.split_once(' ')) {
        root = u128::from_str_radix(name, 16).unwrap().to_be_bytes();
        shelf.blocks.insert(root, BASE64_STANDARD.decode(bytes).unwrap());
    }
    let work = Workspace::new(clock, 1 << 40);
    shelf.open(root, &work, Scope::Desk).unwrap();
    work
}

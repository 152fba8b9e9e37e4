//! One face for the flasks of the two direct engines: tiles for a range of 1, and chunks for more.

use boundless_engines::engine::{ChunkFlask, Flask};
use boundless_model::rule::Rule;
use boundless_studio::analysis::parts::Cell;

/// Life's soups stay far below these. The tiles stop short of a power of two, at which their lists
/// would double.
const MOST_CELLS: u32 = 1 << 16;
const MOST_TILES: usize = 7000;

/// Cells that advance by multiples of `STEP` generations, which is even.
pub enum Vessel<const STEP: usize = 2> {
    Tiles(Box<Flask<STEP>>),
    Chunks(Box<ChunkFlask>),
}

/// Calls a method that both flasks have.
macro_rules! either {
    ($vessel:expr, $($call:tt)*) => {
        match $vessel {
            Vessel::Tiles(flask) => flask.$($call)*,
            Vessel::Chunks(flask) => flask.$($call)*,
        }
    };
}

impl<const STEP: usize> Vessel<STEP> {
    pub fn new(rule: &Rule) -> Self {
        match rule.is_binary() {
            true => Self::Tiles(Box::new(Flask::new(rule))),
            false => Self::Chunks(Box::new(ChunkFlask::new(rule))),
        }
    }

    pub fn fill(&mut self, cells: &[Cell], is_odd: bool) {
        either!(self, fill(cells, is_odd));
    }

    pub fn advance(&mut self, generations: u64) {
        either!(self, advance(generations));
    }

    /// Whether it is known that the cells will be the same after every step.
    pub fn is_asleep(&self) -> bool {
        either!(self, is_asleep())
    }

    /// A measure of the work since it was filled.
    pub fn visits(&self) -> u64 {
        either!(self, visits())
    }

    pub fn population(&mut self) -> u32 {
        either!(self, population())
    }

    pub fn is_alive(&self, cell: Cell) -> bool {
        either!(self, is_alive(cell))
    }

    /// Sorted.
    pub fn cells(&mut self) -> Vec<Cell> {
        either!(self, cells())
    }

    /// Whether the cells are too many, or have spread too far. Whoever advances it must ask, and
    /// then give up: that is what bounds its memory.
    pub fn has_spilt(&mut self) -> bool {
        self.population() > MOST_CELLS
            || match self {
                Self::Tiles(flask) => flask.tiles() > MOST_TILES,
                Self::Chunks(flask) => flask.has_spilt(),
            }
    }
}

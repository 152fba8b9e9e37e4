//! The engines that advance a pattern, and the choice between them.
//!
//! Results never depend on the engine. Whatever stops one, it stands on a whole generation and
//! keeps the work that it has finished.

mod auto;
#[cfg(feature = "states")]
mod chunk;
#[cfg(feature = "states")]
pub mod gpu;
mod hashlife;
mod kernel;
mod litter;
mod size;
mod tile;

use std::fmt;
use std::sync::Arc;

use num_bigint::BigUint;

pub(crate) use auto::Driver;
#[cfg(feature = "states")]
pub use chunk::ChunkFlask;
pub use kernel::Cpu;
pub use tile::Flask;

use self::kernel::Kernels;
use self::litter::Litter;
use self::size::Size;
use crate::pattern::{Op, Pattern, Rect};
#[cfg(feature = "states")]
use crate::raster::Tint;
use crate::raster::Viewport;
use crate::rule::Rule;
use crate::task::{Budget, Halt};

/// Every engine, in the order of [`EngineKind`].
static DESIGNS: [Design; 2 + 2 * cfg!(feature = "states") as usize] = [
    tile::DESIGN,
    hashlife::DESIGN,
    #[cfg(feature = "states")]
    chunk::DESIGN,
    #[cfg(feature = "states")]
    gpu::DESIGN,
];

/// One of the engines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineKind {
    /// Computes every changing cell, many at a time. Best for chaos, and runs bounded grids.
    Tile,
    /// Remembers what became of each square. Best for order, and for long jumps.
    HashLife,
    /// Computes every changing cell of a long-range rule or of a rule table, a byte for each.
    Chunk,
    /// Computes every cell of a rectangle on a graphics card. Best for huge dense worlds.
    Gpu,
}

impl EngineKind {
    /// `"tile"`, `"hashlife"`, `"chunk"` or `"gpu"`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Tile => "tile",
            Self::HashLife => "hashlife",
            Self::Chunk => "chunk",
            Self::Gpu => "gpu",
        }
    }
}

impl fmt::Display for EngineKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Which engine to use. If a forced engine cannot hold the rule or the pattern, another runs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum EngineChoice {
    /// Whichever measures faster, reviewed as the pattern develops.
    #[default]
    Auto,
    /// [`EngineKind::Tile`].
    Tile,
    /// [`EngineKind::HashLife`].
    HashLife,
    /// [`EngineKind::Gpu`], which needs the cargo feature `gpu` and an adapter. Where it cannot run,
    /// or once it has failed, this is the same as `Auto`.
    Gpu,
}

impl EngineChoice {
    fn forced(self) -> Option<EngineKind> {
        match self {
            Self::Auto => None,
            Self::Tile => Some(EngineKind::Tile),
            Self::HashLife => Some(EngineKind::HashLife),
            Self::Gpu => cfg!(feature = "states").then_some(EngineKind::Gpu),
        }
    }
}

/// Why generations are asked for, which tells the automatic choice how far ahead to plan.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Intent {
    /// A program asks, and cannot say. Its first few steps are taken as jumps, and the rest as play.
    #[default]
    Step,
    /// To reach the target. Nothing is known of what comes after.
    Jump,
    /// To show the way. More steps of about this size will follow, until somebody pauses.
    Play,
}

/// What an engine may use in one call.
#[derive(Clone, Copy)]
struct Resources<'a> {
    pub budget: Budget<'a>,
    /// The most that the engine may hold, in bytes.
    pub memory: usize,
    pub threads: usize,
    pub litter: &'a Litter,
}

impl Resources<'_> {
    /// The most that an engine and an export of its cells may come to.
    fn peak_memory(&self) -> usize {
        self.memory.saturating_add(self.memory / 10)
    }

    fn check_time(&self) -> Result<(), Halt> {
        if self.budget.is_spent() { Err(Halt::Yielded) } else { Ok(()) }
    }
}

/// What an engine can tell of its own progress.
#[derive(Clone, Copy, Default)]
struct Headway {
    /// What a direct engine has computed. The unit is a generation of as many cells as a tile has.
    work: f64,
    /// The generations in the step under way, and about how many of those it has covered.
    step: f64,
    covered: f64,
}

/// A rule, made ready for the engines on one processor.
struct Setup {
    rule: Rule,
    cpu: Cpu,
    kernels: Option<Arc<Kernels>>,
}

impl Setup {
    fn new(rule: Rule, cpu: Cpu) -> Self {
        let kernels = rule.binary().map(|_| Arc::new(Kernels::new(&rule, &cpu)));
        Self { rule, cpu, kernels }
    }

    /// The kernels of a law that has a two-state table.
    fn kernels(&self) -> &Arc<Kernels> {
        self.kernels.as_ref().expect("only a law with a two-state table is given to the kernels")
    }
}

/// What is known of an engine before one is built.
///
/// Tiles and chunks are *direct*: they compute each cell that may change. A rule has at most one
/// direct engine. The GPU engine runs only when it is asked for.
struct Design {
    kind: EngineKind,
    runs: fn(&Rule) -> bool,
    /// Whether it can hold such a pattern, given enough memory.
    holds: fn(&Size) -> bool,
    /// The memory that such a pattern takes in it at least, with the room to export it.
    least_bytes: fn(&Rule, &Size) -> f64,
    /// About how many vector operations, at eight to a nanosecond, a unit of its [work](Headway)
    /// takes.
    operations: fn(&Setup) -> usize,
    build: fn(&Setup) -> Box<dyn Engine>,
}

/// A way of advancing cells under one rule.
///
/// Its cells may be read once it has advanced at least one generation since [`Self::load`].
trait Engine: Send {
    /// Takes cells that its design holds. The work is left to [`Self::advance`], where it can be
    /// interrupted.
    fn load(&mut self, pattern: &Pattern, size: &Size, odd_generation: bool);

    /// Gives up the cells. An engine that has learnt something of use for others says so, and may
    /// be loaded again.
    fn unload(&mut self, litter: &Litter) -> bool;

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    fn advance(&mut self, remaining: &mut BigUint, resources: &Resources) -> Result<(), Halt>;

    fn headway(&self) -> Headway;

    /// Whether the last pattern given is taken in, so that further time goes to stepping.
    fn is_loaded(&self) -> bool;

    /// Flips a few cells at one go, or else changes nothing and says that it cannot. Each state
    /// becomes its exclusive or with the state in `cells`.
    fn flip(&mut self, cells: &Pattern, given: &Resources) -> bool;

    /// Makes a pattern of the cells. After a stop it carries on, if they are still the same.
    fn export(&self, given: &Resources) -> Result<Pattern, Halt>;

    /// About how many nodes the cells have as a pattern.
    fn nodes(&self) -> usize;

    /// Whether an export would cost nothing.
    fn is_exported(&self) -> bool {
        false
    }

    fn memory_bytes(&self) -> usize;

    /// The memory that it would hold at the end of an export.
    fn peak_bytes(&self) -> usize;

    /// The cells as they lie in the engine, if reading those is cheaper than making a pattern.
    fn cells(&self) -> Option<&dyn Cells> {
        None
    }

    #[cfg(feature = "states")]
    fn as_gpu(&self) -> Option<&gpu::Gpu> {
        None
    }
}

/// The questions that a frame asks of cells, wherever they are kept.
pub(crate) trait Cells {
    fn population(&self) -> BigUint;
    /// The number of cells in odd states, which are the living ones in History and Super.
    #[cfg(feature = "states")]
    fn odd_population(&self) -> BigUint {
        let cells = |all| self.within(&Pattern::filled(&all)).odd_population();
        self.bounds().map(cells).unwrap_or_default()
    }
    fn bounds(&self) -> Option<Rect>;
    /// The live cells that are also alive in `mask`.
    fn within(&self, mask: &Pattern) -> Pattern;
    /// Makes a frame of the live cells, whatever their states.
    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>);
    /// Makes a frame of their states.
    #[cfg(feature = "states")]
    fn draw_states(&self, viewport: &Viewport, tint: Tint, frame: &mut Vec<u8>) {
        viewport.draw_states(tint, &self.within(&Pattern::filled(&viewport.area())), frame);
    }
}

impl Cells for Pattern {
    fn population(&self) -> BigUint {
        self.population()
    }

    #[cfg(feature = "states")]
    fn odd_population(&self) -> BigUint {
        self.digits()[0].population()
    }

    fn bounds(&self) -> Option<Rect> {
        self.bounds()
    }

    fn within(&self, mask: &Pattern) -> Pattern {
        self.combined(mask, Op::And)
    }

    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        viewport.draw(self, frame);
    }

    #[cfg(feature = "states")]
    fn draw_states(&self, viewport: &Viewport, tint: Tint, frame: &mut Vec<u8>) {
        viewport.draw_states(tint, self, frame);
    }
}

//! Counts the objects in a pattern.
//!
//! An object is a least set of cells that would do just the same if it were alone. So a bi-block
//! is two blocks, but an aircraft carrier is one object, and so is a spaceship with its sparks.

mod apgcode;
mod counter;
mod host;
mod names;
mod orbit;
mod partition;
mod separate;

use std::cmp::Reverse;

use num_bigint::BigUint;

pub(super) use counter::Counter;
pub use names::object_name;
pub(super) use orbit::watchers;
pub use orbit::{Orbit, orbit, step};
pub use {apgcode::describe, host::Host, partition::Partition, separate::separate};

use super::lab::{Lab, Study};
use crate::pattern::{Pattern, Point, Rect};
use crate::rule::Rule;
use crate::task::Budget;
use crate::universe::Universe;

/// How far round a cell the object there is looked for.
const NEARBY: u32 = 96;

/// A kind of object, whatever its place, phase and orientation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Species {
    /// Its code in Catagolue's notation, such as `xq4_153`.
    pub apgcode: String,
    /// Its common name, if it has one.
    pub name: Option<&'static str>,
    /// The generations after which it repeats.
    pub period: u64,
    /// Such as "c/4 diagonal", if it moves.
    pub speed: Option<String>,
}

/// One object.
#[derive(Clone, Debug)]
pub struct Object {
    /// Its place in [`Census::species`].
    pub species: usize,
    /// A box that holds it in every phase, if the box moves steadily along with it.
    pub bounds: Rect,
    /// How far it moves in a period.
    pub displacement: (i64, i64),
    /// Its live cells at the generation of the census.
    pub population: usize,
}

/// The objects at one generation. Their cells and the unidentified ones make up the population.
#[derive(Clone, Debug, Default)]
pub struct Census {
    /// When it was taken.
    pub generation: BigUint,
    /// The kinds of object that occur.
    pub species: Vec<Species>,
    /// Every object.
    pub objects: Vec<Object>,
    /// The live cells that are in no object.
    pub unidentified: usize,
}

impl Census {
    /// Each species with its objects, the commonest first.
    pub fn rows(&self) -> Vec<(&Species, Vec<&Object>)> {
        let mut rows: Vec<_> = self.species.iter().map(|species| (species, Vec::new())).collect();
        for object in &self.objects {
            rows[object.species].1.push(object);
        }
        rows.retain(|(_, objects)| !objects.is_empty());
        rows.sort_by_cached_key(|&(species, ref objects)| {
            let name = names::common_name(&species.apgcode);
            (Reverse(objects.len()), name.is_none(), name, &species.apgcode)
        });
        rows
    }

    /// The smallest object whose box holds `cell`.
    pub fn object_at(&self, cell: &Point) -> Option<&Object> {
        let holds = |object: &&Object| {
            let Rect { x, y, width, height } = &object.bounds;
            *x <= cell.x && cell.x < x + width && *y <= cell.y && cell.y < y + height
        };
        self.objects.iter().filter(holds).min_by_key(|object| object.population)
    }
}

/// The taking of a [`Census`] of a pattern as it is now, settled or not. Drop it to cancel.
pub struct CensusTaker(Study<Census>);

impl CensusTaker {
    /// Prepares to count the objects of `pattern`, which is as it is at `generation`.
    pub fn new(pattern: Pattern, rule: Rule, generation: BigUint) -> Self {
        Self(Study::new(Lab::new(&pattern, rule, generation), async |lab| {
            lab.rule.is_binary().then_some(())?;
            let mut counter = Counter::new(&lab, 0);
            counter.add_unknown(&lab.start.cells).await?;
            Some(counter.finish())
        }))
    }

    /// Prepares to count only what is near `cell`, at a cost that the rest has no part in.
    pub fn around(universe: &Universe, cell: &Point) -> Self {
        let near = Rect::new(&cell.x - NEARBY, &cell.y - NEARBY, 2 * NEARBY, 2 * NEARBY);
        let cells = universe.cells_in(&Pattern::filled(&near));
        Self::new(cells, universe.rule().clone(), universe.generation().clone())
    }

    /// Whether objects can be told apart: in a two-state rule of range 1, also under marks other
    /// than walls.
    pub fn applies(&self) -> bool {
        self.0.lab.rule.is_binary()
    }

    /// Gives `None` if the budget ran out first, and `Some(None)` if there are too many cells or a
    /// census does not [apply](Self::applies).
    pub fn run(&mut self, budget: &Budget) -> Option<Option<Census>> {
        self.0.run(budget)
    }
}

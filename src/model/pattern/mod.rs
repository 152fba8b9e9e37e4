//! Cells, apart from any rule or engine.
//!
//! A [`Plane`] is a quadtree with one bit for each cell. A [`Pattern`] gives each cell a state, from
//! 0 to 255. It has a plane of the cells that are not in state 0, which is all that bounds, counts
//! and masks need. Only if some state is above 1 does it have more: a plane for each binary digit.

mod builder;
mod combine;
mod geometry;
mod growth;
mod leaf;
mod measure;
mod node;
mod plane;
mod rectangle;
mod scan;
mod states;
mod strips;
mod tally;
mod translate;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use num_bigint::{BigInt, BigUint};

pub use builder::Builder;
pub use combine::Op;
pub use geometry::{Point, Rect};
pub use growth::{Making, Memo, Recipe, grow};
pub use leaf::{Leaf, set_bits};
pub use node::{Node, Watch, block_at, grandchildren, shade};
use plane::quadrant;
pub use plane::{Plane, low_bits};
pub use scan::{Leaves, Scan};
pub use strips::{Strip, Strips};

use crate::STATES;
use crate::task::{complete, with_states};

/// Generations and coordinates reach two to this power, either way.
pub const LIMIT_BITS: u32 = 1000;
/// The most binary digits that a state has.
pub const MAX_DIGITS: usize = u8::BITS as usize;

/// A finite set of live cells on the infinite plane, each with a state. A cell is alive unless its
/// state is 0. Cloning a pattern is cheap.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Pattern {
    live: Plane,
    /// At least two planes, of which the last is not empty. Their union is `live`.
    digits: Option<Arc<[Plane]>>,
}

impl Pattern {
    /// The pattern with no live cell.
    pub const fn new() -> Self {
        Self { live: Plane::new(), digits: None }
    }

    /// Whether no cell is alive.
    pub fn is_empty(&self) -> bool {
        self.live.is_empty()
    }

    /// Whether the cell at `point` is alive.
    pub fn get(&self, point: &Point) -> bool {
        self.live.get(point)
    }

    /// The state of the cell at `point`.
    pub fn state(&self, point: &Point) -> u8 {
        self.digits().iter().rev().fold(0, |state, digit| state << 1 | u8::from(digit.get(point)))
    }

    /// This pattern with each of `points` put in state 1, or made dead.
    pub fn with_cells(&self, points: impl IntoIterator<Item = Point>, alive: bool) -> Self {
        self.with_state(points, alive.into())
    }

    /// This pattern with each of `points` put in `state`.
    pub fn with_state(&self, points: impl IntoIterator<Item = Point>, state: u8) -> Self {
        let cells = Self::in_state(points.into_iter().collect(), state.max(1));
        self.combined(&cells, if state == 0 { Op::AndNot } else { Op::Or })
    }

    /// The number of live cells.
    pub fn population(&self) -> BigUint {
        self.live.population()
    }

    /// The smallest rectangle that holds every live cell, or `None` if there is none.
    pub fn bounds(&self) -> Option<Rect> {
        self.live.bounds()
    }
}

/// The planes, and work that can stop. None of it is part of the stable interface.
#[doc(hidden)]
impl Pattern {
    /// The cells that are not in state 0.
    pub fn live(&self) -> &Plane {
        &self.live
    }

    /// A plane for each binary digit of the states, lowest first. There is at least one.
    pub fn digits(&self) -> &[Plane] {
        match &self.digits {
            Some(digits) if STATES => digits,
            _ => std::slice::from_ref(&self.live),
        }
    }

    /// Whether some cell is in a state above 1.
    pub fn has_states(&self) -> bool {
        STATES && self.digits.is_some()
    }

    /// The cells of `plane`, all in `state`.
    pub fn in_state(plane: Plane, state: u8) -> Self {
        if state == 0 || plane.is_empty() {
            return Self::new();
        }
        let digit = |place: u32| if state >> place & 1 == 1 { plane.clone() } else { Plane::new() };
        let digits = (STATES && state > 1).then(|| (0..=state.ilog2()).map(digit).collect());
        Self { live: plane, digits }
    }

    /// The pattern whose states have these binary digits, lowest first.
    pub async fn from_digits(digits: Vec<Plane>) -> Self {
        let mut live = Plane::new();
        for digit in &digits {
            live = live.combine(digit, Op::Or).await;
        }
        Self::from_planes(live, digits)
    }

    /// As [`Self::from_digits`], for whoever has their union at hand.
    pub fn from_planes(live: Plane, mut digits: Vec<Plane>) -> Self {
        while digits.last().is_some_and(Plane::is_empty) {
            digits.pop();
        }
        Self { live, digits: (STATES && digits.len() > 1).then(|| digits.into()) }
    }

    /// The pattern with each plane replaced. `change` must only move cells or drop them, whatever
    /// their state.
    pub async fn map(&self, change: impl AsyncFn(&Plane) -> Plane) -> Self {
        let live = change(&self.live).await;
        if !self.has_states() {
            return live.into();
        }
        let mut digits = Vec::new();
        for digit in self.digits() {
            digits.push(change(digit).await);
        }
        Self::from_planes(live, digits)
    }

    /// The two patterns, combined cell by cell. Parts that stay the same are shared, not copied.
    pub async fn combine(&self, other: &Self, op: Op) -> Self {
        if self.has_states() || other.has_states() {
            return with_states(self.combine_states(other, op)).await;
        }
        self.live.combine(&other.live, op).await.into()
    }

    /// [`Self::combine`] at one go, for when either pattern is small or a rectangle.
    pub fn combined(&self, other: &Self, op: Op) -> Self {
        complete(self.combine(other, op))
    }

    /// This pattern, moved by `offset`.
    pub async fn translate(&self, offset: &Point) -> Self {
        self.map(async |plane| plane.translate(offset).await).await
    }

    /// [`Self::translate`] at one go, for a small pattern.
    pub fn translated(&self, offset: &Point) -> Self {
        complete(self.translate(offset))
    }

    /// The pattern with every cell of `rect` in state 1.
    pub fn filled(rect: &Rect) -> Self {
        Plane::filled(rect).into()
    }

    /// The cells inside `rect`.
    pub fn clipped(&self, rect: &Rect) -> Self {
        self.combined(&Self::filled(rect), Op::And)
    }

    /// The cells in these columns and rows, where `None` stands for all.
    pub fn within(&self, columns: Option<Range<i64>>, rows: Option<Range<i64>>) -> Self {
        let everything = BigInt::from(1) << self.level();
        let [(x, width), (y, height)] = [columns, rows].map(|span| match span {
            Some(span) => (span.start.into(), (span.end - span.start).into()),
            None => (-&everything, &everything * 2),
        });
        self.clipped(&Rect { x, y, width, height })
    }

    /// Every cell lies in the square of 2^this cells a side that is centred on the origin.
    pub fn level(&self) -> u32 {
        self.live.level()
    }

    /// The population: exact below 2^53, and rounded above.
    pub fn weight(&self) -> f64 {
        self.live.root().weight()
    }

    /// The number of nodes, counting each shared one once a plane, or `most` if there are more.
    pub fn distinct_nodes(&self, most: usize) -> usize {
        self.planes().fold(0, |count, plane| count + plane.distinct_nodes(most - count))
    }

    /// The number of distinct nodes that are not in the same place in `other`.
    pub async fn nodes_not_in(&self, other: &Self) -> usize {
        let (mut count, mut others, nothing) = (0, other.planes(), Plane::new());
        for plane in self.planes() {
            count += plane.nodes_not_in(others.next().unwrap_or(&nothing)).await;
        }
        count
    }

    /// The memory that the nodes take.
    pub fn memory_bytes(&self) -> usize {
        self.distinct_nodes(usize::MAX) * Node::BYTES
    }

    /// Each plane that it holds: the live cells, and then the digits if they differ from those.
    pub fn planes(&self) -> impl Iterator<Item = &Plane> {
        std::iter::once(&self.live).chain(if self.has_states() { self.digits() } else { &[] })
    }
}

#[doc(hidden)]
impl From<Plane> for Pattern {
    fn from(live: Plane) -> Self {
        Self { live, digits: None }
    }
}

impl FromIterator<Point> for Pattern {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        Plane::from_iter(points).into()
    }
}

impl FromIterator<(i64, i64)> for Pattern {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        Plane::from_iter(cells).into()
    }
}

impl fmt::Debug for Pattern {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Pattern of {} cells in {:?}", self.population(), self.bounds())
    }
}

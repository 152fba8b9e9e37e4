//! What the rule is about to do to each cell, and why.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::crop::Crop;
use crate::pattern::Point;
use crate::rule::{CENTRE, Grid};
use crate::universe::Universe;

/// What becomes of a cell in the next generation. The page knows these by their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is dead and stays so.
    StaysEmpty = 0,
    /// It is dead and comes alive.
    Born = 1,
    /// It is alive and stays so.
    Survives = 2,
    /// It dies, with fewer neighbours than any cell that survives.
    Lonely = 3,
    /// It dies, with more neighbours than any cell that survives.
    Crowded = 4,
    /// It dies, because the rule lets no cell survive with this many neighbours.
    WrongNumber = 5,
    /// It dies, although as many neighbours in other places would keep it alive.
    WrongShape = 6,
    /// It is beyond the edge of a bounded grid.
    Outside = 7,
}

/// One cell's prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Its live neighbours, of those that the rule counts.
    pub neighbours: u8,
    /// What becomes of it.
    pub fate: Fate,
}

/// The outlook of each cell, row by row, in the rectangle whose top left is `corner`. The rule
/// must have two states and range 1.
pub fn outlooks(universe: &Universe, corner: &Point, width: u32, height: u32) -> Vec<Outlook> {
    let rule = universe.rule();
    let table = rule.transitions(universe.generation().bit(0));
    let count = |block: u16| (block & rule.neighbourhood().mask()).count_ones();
    // Bit n is set if a cell can survive with n neighbours.
    let survivors = (0..512).filter(|&block| block & CENTRE != 0 && table.next(block));
    let safe = survivors.fold(0u32, |counts, block| counts | 1 << count(block));
    let outlook = |block: u16| {
        let neighbours = count(block);
        let fate = match (block & CENTRE != 0, table.next(block)) {
            (false, false) => Fate::StaysEmpty,
            (false, true) => Fate::Born,
            (true, true) => Fate::Survives,
            _ if safe >> neighbours & 1 == 1 => Fate::WrongShape,
            _ if safe != 0 && neighbours < safe.trailing_zeros() => Fate::Lonely,
            _ if safe != 0 && safe >> neighbours == 0 => Fate::Crowded,
            _ => Fate::WrongNumber,
        };
        Outlook { neighbours: neighbours as u8, fate }
    };

    let surroundings = Surroundings::new(universe, corner, width, height);
    let places = (1..=height).flat_map(|y| (1..=width).map(move |x| (x, y)));
    let outside = Outlook { neighbours: 0, fate: Fate::Outside };
    places.map(|(x, y)| surroundings.block(x, y).map_or(outside, outlook)).collect()
}

/// A rectangle with a border of one cell, in which joined edges of a grid see each other.
struct Surroundings<'a> {
    universe: &'a Universe,
    crop: Crop,
    grid: Option<Grid>,
    /// The crop's top left: this, plus `near` along the axes on which the grid ends.
    far: Point,
    near: (i64, i64),
}

impl<'a> Surroundings<'a> {
    fn new(universe: &'a Universe, corner: &Point, width: u32, height: u32) -> Self {
        let (corner, grid) = (Point::new(&corner.x - 1, &corner.y - 1), universe.rule().grid());
        let split = |place: &BigInt, span: Option<Range<i64>>| match span {
            Some(_) => (BigInt::ZERO, place.to_i32().unwrap_or(i32::MAX).into()),
            None => (place.clone(), 0),
        };
        let (far_x, near_x) = split(&corner.x, grid.and_then(|grid| grid.columns()));
        let (far_y, near_y) = split(&corner.y, grid.and_then(|grid| grid.rows()));
        let crop = Crop::new(universe, corner, width + 2, height + 2);
        Self { universe, crop, grid, far: Point::new(far_x, far_y), near: (near_x, near_y) }
    }

    /// The neighbourhood of a cell of the crop, unless it is outside the grid.
    fn block(&self, x: u32, y: u32) -> Option<u16> {
        let alive = |bit: u32| u16::from(self.alive(x + 1 - bit % 3, y + 1 - bit / 3)) << bit;
        self.inside(x, y).then(|| (0..9).map(alive).sum())
    }

    fn inside(&self, x: u32, y: u32) -> bool {
        let within =
            |span: Option<Range<i64>>, place| span.is_none_or(|span| span.contains(&place));
        self.grid.is_none_or(|grid| {
            within(grid.columns(), self.near.0 + i64::from(x))
                && within(grid.rows(), self.near.1 + i64::from(y))
        })
    }

    fn alive(&self, x: u32, y: u32) -> bool {
        let Some(grid) = self.grid.filter(|_| !self.inside(x, y)) else {
            return self.crop.get(x, y);
        };
        grid.source(self.near.0 + i64::from(x), self.near.1 + i64::from(y)).is_some_and(|(x, y)| {
            Crop::new(self.universe, Point::new(&self.far.x + x, &self.far.y + y), 1, 1).get(0, 0)
        })
    }
}

//! What the rule is about to do to each cell, and why.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::crop::Crop;
use crate::pattern::Point;
use crate::problem::{Code, Problem};
use crate::rule::{CENTRE, Grid, Law, Rule};
use crate::universe::Universe;

/// What becomes of a cell in the next generation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It is dead and stays so.
    StaysEmpty,
    /// It is dead and comes alive.
    Born,
    /// It is alive and stays so.
    Survives,
    /// It dies, with fewer neighbours than any cell that survives.
    Lonely,
    /// It dies, with more neighbours than any cell that survives.
    Crowded,
    /// It dies, because the rule lets no cell survive with this many neighbours.
    WrongNumber,
    /// It dies, although as many neighbours in other places would keep it alive.
    WrongShape,
    /// It is beyond the edge of a bounded grid.
    Outside,
    /// It has died, and goes on to its next state whatever its neighbours are.
    Fading,
    /// In WireWorld, it is an electron's head and becomes a tail.
    Head,
    /// It is a tail and becomes wire.
    Tail,
    /// It is wire and becomes a head.
    Sparks,
    /// It is wire and stays so.
    StaysWire,
}

/// One cell's prospects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Its neighbours in state 1, of those that the rule counts.
    pub neighbours: u8,
    /// What becomes of it.
    pub fate: Fate,
}

/// The outlook of each cell, row by row, in the rectangle whose top left is `corner`. The rule
/// must be a two-state rule of range 1, a Generations rule or WireWorld.
pub fn outlooks(
    universe: &Universe,
    corner: &Point,
    width: u32,
    height: u32,
) -> Result<Vec<Outlook>, Problem> {
    let rule = universe.rule();
    let has_wires = rule.unbounded() == Rule::parse("WireWorld")?;
    if !has_wires && !matches!(rule.law(), Law::Binary(_) | Law::Generations(_)) {
        return Err(Code::TWO_STATES_ONLY.into());
    }
    let table = rule.transitions(universe.generation().bit(0));
    let count = |block: u16| (block & rule.neighbourhood().mask()).count_ones();
    // Bit n is set if a cell can survive with n neighbours.
    let survivors = (0..512).filter(|&block| block & CENTRE != 0 && table.next(block));
    let safe = survivors.fold(0u32, |counts, block| counts | 1 << count(block));
    let outlook = |(state, block): (u8, u16)| {
        let neighbours = count(block);
        if has_wires {
            return on_wires(state, neighbours as u8);
        } else if state > 1 {
            return Outlook { neighbours: 0, fate: Fate::Fading };
        }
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
    Ok(places.map(|(x, y)| surroundings.block(x, y).map_or(outside, outlook)).collect())
}

/// Only wire heeds its neighbours.
fn on_wires(state: u8, heads: u8) -> Outlook {
    let (fate, neighbours) = match (state, heads) {
        (0, _) => (Fate::StaysEmpty, 0),
        (1, _) => (Fate::Head, 0),
        (2, _) => (Fate::Tail, 0),
        (_, 1 | 2) => (Fate::Sparks, heads),
        _ => (Fate::StaysWire, heads),
    };
    Outlook { neighbours, fate }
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

    /// The state of a cell of the crop and which of its block are in state 1, unless it is outside
    /// the grid.
    fn block(&self, x: u32, y: u32) -> Option<(u8, u16)> {
        let alive = |bit: u32| u16::from(self.state(x + 1 - bit % 3, y + 1 - bit / 3) == 1) << bit;
        self.inside(x, y).then(|| (self.crop.state(x, y), (0..9).map(alive).sum()))
    }

    fn inside(&self, x: u32, y: u32) -> bool {
        let within =
            |span: Option<Range<i64>>, place| span.is_none_or(|span| span.contains(&place));
        self.grid.is_none_or(|grid| {
            within(grid.columns(), self.near.0 + i64::from(x))
                && within(grid.rows(), self.near.1 + i64::from(y))
        })
    }

    fn state(&self, x: u32, y: u32) -> u8 {
        let Some(grid) = self.grid.filter(|_| !self.inside(x, y)) else {
            return self.crop.state(x, y);
        };
        grid.source(self.near.0 + i64::from(x), self.near.1 + i64::from(y)).map_or(0, |(x, y)| {
            Crop::new(self.universe, Point::new(&self.far.x + x, &self.far.y + y), 1, 1).state(0, 0)
        })
    }
}

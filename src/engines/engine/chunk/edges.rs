//! Where the cells round an area really are: in which chunks, and across which edges of a grid.
//!
//! A long range runs only on a plane or a plain torus, where each axis can be cut up by itself. A
//! tree has a range of 1 on a grid of any shape, whose ring of cells is followed one by one.

use std::ops::Range;

use super::map::{Area, Place};
use crate::rule::{Grid, Law, Rule, Shape};

/// Stands for an axis without end. It leaves room to subtract any position.
const ENDLESS: Range<i64> = -3 << 60..3 << 60;

pub struct Edges {
    /// The cells of the grid.
    pub inside: Area,
    side: i64,
    range: i64,
    /// Whether each axis goes round.
    wraps: bool,
    /// A grid whose edges are joined, but not by `wraps`.
    joined: Option<Grid>,
}

/// A part of a row or a column that lies in one chunk, or off the grid.
#[derive(Clone, Copy)]
pub struct Piece {
    /// How far along it starts.
    pub offset: usize,
    pub length: usize,
    /// Where its first cell is on the grid.
    pub source: Option<i64>,
}

impl Edges {
    pub fn new(rule: &Rule, side: usize) -> Self {
        let columns = rule.grid().and_then(|grid| grid.columns()).unwrap_or(ENDLESS);
        let rows = rule.grid().and_then(|grid| grid.rows()).unwrap_or(ENDLESS);
        let inside =
            Area { left: columns.start, top: rows.start, right: columns.end, bottom: rows.end };
        let joined = rule.grid().filter(|grid| grid.shape() != Shape::Plane);
        let wraps = joined.is_some() && matches!(rule.law(), Law::Range(_));
        let (side, range) = (side as i64, rule.range().into());
        Self { inside, side, range, wraps, joined: joined.filter(|_| !wraps) }
    }

    /// The columns of an area, from the left.
    pub fn across(&self, area: Area) -> impl Iterator<Item = Piece> + Clone + use<> {
        self.pieces(area.left..area.right, self.inside.left..self.inside.right)
    }

    /// The rows of an area, from the top.
    pub fn down(&self, area: Area) -> impl Iterator<Item = Piece> + use<> {
        self.pieces(area.top..area.bottom, self.inside.top..self.inside.bottom)
    }

    fn pieces(
        &self,
        cells: Range<i64>,
        grid: Range<i64>,
    ) -> impl Iterator<Item = Piece> + Clone + use<> {
        let (mut at, side, wraps) = (cells.start, self.side, self.wraps);
        std::iter::from_fn(move || {
            let (source, most) = if at >= cells.end {
                return None;
            } else if grid.contains(&at) || wraps {
                let source = match grid.contains(&at) {
                    true => at,
                    false => grid.start + (at - grid.start).rem_euclid(grid.end - grid.start),
                };
                (Some(source), (grid.end - source).min(side - (source & (side - 1))))
            } else {
                (None, if at < grid.start { side.min(grid.start - at) } else { side })
            };
            let (offset, length) = (at - cells.start, most.min(cells.end - at));
            at += length;
            Some(Piece { offset: offset as usize, length: length as usize, source })
        })
    }

    /// Gives `each` the cells of `area` that lie just off the grid and are in no piece, with the
    /// cells whose states they take.
    pub fn ring(&self, area: Area, mut each: impl FnMut((i64, i64), (i64, i64))) {
        let (Some(grid), inside) = (self.joined, self.inside) else { return };
        let near = area.within(inside.widened(1));
        let mut follow = |x, y| grid.source(x, y).into_iter().for_each(|to| each((x, y), to));
        for y in [inside.top - 1, inside.bottom].into_iter().filter(|&y| near.holds(near.left, y)) {
            (near.left..near.right).for_each(|x| follow(x, y));
        }
        for x in [inside.left - 1, inside.right].into_iter().filter(|&x| near.holds(x, near.top)) {
            (near.top..near.bottom).for_each(|y| follow(x, y));
        }
    }

    /// Gives `wake` areas, each in one chunk, that cover every cell with a neighbour in `stir`.
    pub fn spread(&self, stir: Area, mut wake: impl FnMut(Place, Area)) {
        let mut cover = |area: Area| {
            for rows in self.down(area) {
                for columns in self.across(area) {
                    if let (Some(x), Some(y)) = (columns.source, rows.source) {
                        let place = (x >> self.side.ilog2(), y >> self.side.ilog2());
                        wake(place, Area::new(x, y, columns.length, rows.length));
                    }
                }
            }
        };
        cover(stir.widened(self.range));
        let (Some(grid), inside) = (self.joined, self.inside) else { return };
        // Joins are mutual: the cells that see a cell on the rim are by the one that it sees.
        self.ring(stir.widened(1), |_, (x, y)| cover(Area::new(x, y, 1, 1).widened(1)));
        // That does not hold at the corners of a shifted or twisted grid.
        if grid.width() > 0 && grid.height() > 0 && stir.within(inside.widened(-1)) != stir {
            for x in [inside.left - 1, inside.right] {
                for y in [inside.top - 1, inside.bottom] {
                    if grid.source(x, y).is_some_and(|(x, y)| stir.holds(x, y)) {
                        cover(Area::new(x, y, 1, 1).widened(1));
                    }
                }
            }
        }
    }
}

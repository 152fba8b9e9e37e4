//! Walking a plane in reading order, a row of leaves at a time, as work that can stop.
//!
//! Coordinates are exact, so two cells may be any distance apart. A walk visits every copy of a
//! shared node, so its time follows the live area.

use num_bigint::BigInt;

use super::{Leaf, Node, Plane};
use crate::task::{Stint, reserve};

/// The occupied squares of one level in one row.
pub struct Strip<'a> {
    /// The y of their top row of cells.
    pub top: BigInt,
    /// From left to right, each with its x.
    pub squares: Vec<(BigInt, &'a Node)>,
    level: u32,
}

/// A walk under way.
pub struct Strips<'a> {
    /// What is left, the topmost last.
    pending: Vec<Strip<'a>>,
    stint: Stint,
}

impl<'a> Strips<'a> {
    /// A walk from the top of `plane`.
    pub fn new(plane: &'a Plane) -> Self {
        let corner = -(BigInt::from(1) << (plane.level - 1));
        let squares = vec![(corner.clone(), &plane.root)];
        let pending = vec![Strip { top: corner, squares, level: plane.level }];
        Self { pending, stint: Stint::default() }
    }

    /// The next row of leaves that holds cells.
    pub async fn next(&mut self) -> Option<Strip<'a>> {
        loop {
            let strip = self.pending.pop()?;
            if strip.level == Leaf::LEVEL {
                return Some(strip);
            }
            let level = strip.level - 1;
            let half = BigInt::from(1) << level;
            for (top, first) in [(&strip.top + &half, 2), (strip.top, 0)] {
                let most = 2 * strip.squares.len();
                if most > 4096 {
                    reserve(most * size_of::<(BigInt, &Node)>()).await;
                }
                let mut squares = Vec::with_capacity(most);
                for (x, node) in &strip.squares {
                    let [west, east] = [first, first + 1].map(|i| &node.children()[i]);
                    squares.extend((!west.is_empty()).then(|| (x.clone(), west)));
                    squares.extend((!east.is_empty()).then(|| (x + &half, east)));
                    self.stint.spend(1).await;
                }
                if !squares.is_empty() {
                    squares.shrink_to_fit();
                    self.pending.push(Strip { top, squares, level });
                }
            }
        }
    }
}

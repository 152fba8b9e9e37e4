//! A rectangle of cells that has been lifted out of a universe.

use num_bigint::BigInt;

use super::{Transform, sixths};
use crate::pattern::{Op, Pattern, Plane, Point, Rect};
use crate::problem::Problem;
use crate::rule::{Lattice, Rule};
use crate::states;

/// How pasted cells meet the cells that are there.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PasteMode {
    /// Adds the cells that are not in state 0, in place of those under them.
    Or,
    /// Replaces the whole rectangle, dead cells too.
    Copy,
    /// Toggles the cells under the live ones. With more states, it gives the exclusive or of the two.
    Xor,
}

/// Cells and their frame, which may have an empty margin. No cell lies outside the frame.
#[derive(Clone, Debug, PartialEq)]
pub struct Clip {
    /// The live cells.
    pub cells: Pattern,
    /// The frame.
    pub rect: Rect,
}

impl Clip {
    /// The part of `pattern` inside `rect`.
    pub async fn of(pattern: &Pattern, rect: &Rect) -> Self {
        Self { cells: pattern.combine(&Pattern::filled(rect), Op::And).await, rect: rect.clone() }
    }

    /// All of `cells` in the smallest frame, or `None` if there are none.
    pub fn tight(cells: Pattern) -> Option<Self> {
        Some(Self { rect: cells.bounds()?, cells })
    }

    /// The same cells, with the frame's top left at `corner`.
    pub async fn at(&self, corner: &Point) -> Self {
        let offset = Point { x: &corner.x - &self.rect.x, y: &corner.y - &self.rect.y };
        let rect = Rect { x: corner.x.clone(), y: corner.y.clone(), ..self.rect.clone() };
        Self { cells: self.cells.translate(&offset).await, rect }
    }

    /// Flipped or turned about the frame's centre, as `rule` draws its cells.
    pub async fn transformed(&self, transform: Transform, rule: &Rule) -> Result<Self, Problem> {
        if rule.lattice() != Lattice::Square {
            return sixths::transformed(self, transform, rule).await;
        }
        let image =
            Self { cells: transform.pattern(&self.cells).await, rect: transform.rect(&self.rect) };
        // The centre may fall between cells. Rounding towards zero makes the next turn round the
        // other way, so a selection never drifts.
        let shift: BigInt = (&self.rect.width - &image.rect.width) / 2;
        Ok(image.at(&Point { x: &self.rect.x + &shift, y: &self.rect.y - &shift }).await)
    }

    /// With the cells that are alive in `rule` killed, and all others in `state`.
    pub async fn inverted(&self, rule: &Rule, state: u8) -> Result<Self, Problem> {
        states::checked(state.into(), rule)?;
        let living = states::living(&self.cells, rule);
        let dead = Plane::filled(&self.rect).combine(living, Op::AndNot).await;
        Ok(Self { cells: Pattern::in_state(dead, state), rect: self.rect.clone() })
    }

    /// Other cells in this frame, grown as far as it takes to hold them.
    pub fn holding(&self, cells: Pattern) -> Self {
        let (a, Some(b)) = (&self.rect, &cells.bounds()) else {
            return Self { cells, rect: self.rect.clone() };
        };
        let (x, y) = ((&a.x).min(&b.x).clone(), (&a.y).min(&b.y).clone());
        let width = (&a.x + &a.width).max(&b.x + &b.width) - &x;
        let height = (&a.y + &a.height).max(&b.y + &b.height) - &y;
        Self { cells, rect: Rect { x, y, width, height } }
    }
}

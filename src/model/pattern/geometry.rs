//! Exact positions and rectangles. x grows to the right and y downwards.

use num_bigint::BigInt;

/// The position of a cell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Point {
    /// The column, growing to the right.
    pub x: BigInt,
    /// The row, growing downwards.
    pub y: BigInt,
}

impl Point {
    /// The point at column `x` and row `y`.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }
}

/// A rectangle of cells. It is empty unless both of its sides are positive.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rect {
    /// The leftmost column.
    pub x: BigInt,
    /// The top row.
    pub y: BigInt,
    /// The number of columns.
    pub width: BigInt,
    /// The number of rows.
    pub height: BigInt,
}

impl Rect {
    /// The rectangle whose top left cell is at (`x`, `y`).
    pub fn new(
        x: impl Into<BigInt>,
        y: impl Into<BigInt>,
        width: impl Into<BigInt>,
        height: impl Into<BigInt>,
    ) -> Self {
        Self { x: x.into(), y: y.into(), width: width.into(), height: height.into() }
    }
}

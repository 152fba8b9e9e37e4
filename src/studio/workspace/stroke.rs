//! The cells under a line drawn through points.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive, Zero};

use crate::pattern::{Builder, Op, Pattern, Point, Rect};
use crate::problem::{Code, Problem};

/// A slanting line is made cell by cell. Level and upright ones share nodes, and have no limit.
pub const LONGEST_SLANT: i64 = 1_000_000;

/// The cells of `points` and of straight lines from each to the next, with no gaps.
pub fn polyline(points: &[Point]) -> Result<Pattern, Problem> {
    let mut cells = Pattern::new();
    for (index, to) in points.iter().enumerate() {
        cells = cells.combined(&line(&points[index.saturating_sub(1)], to)?, Op::Or);
    }
    Ok(cells)
}

fn line(a: &Point, b: &Point) -> Result<Pattern, Problem> {
    // A fixed direction makes a line that is retraced cover the same cells.
    let (from, to) = if (&a.x, &a.y) <= (&b.x, &b.y) { (a, b) } else { (b, a) };
    let (dx, dy): (BigInt, BigInt) = (&to.x - &from.x, &to.y - &from.y);
    if dx.is_zero() || dy.is_zero() {
        return Ok(Pattern::filled(&Rect::new(from.x.clone(), from.y.clone(), dx + 1, dy + 1)));
    }
    let short = |side: &BigInt| side.abs().to_i64().filter(|&side| side <= LONGEST_SLANT);
    let (across, down) = short(&dx)
        .zip(short(&dy))
        .ok_or_else(|| Code::LINE_TOO_LONG.with("most", LONGEST_SLANT))?;
    let (steps, sign) = (across.max(down), if dy.is_negative() { -1 } else { 1 });
    let mut cells = Builder::new();
    for step in 0..=steps {
        let nearest = |side: i64| (2 * side * step + steps) / (2 * steps);
        cells.cell(nearest(across), sign * nearest(down));
    }
    Ok(cells.finish().translated(from).into())
}

//! Flips, and sixths of a turn, among hexagons and triangles.
//!
//! These are no symmetries of the square tree in which cells are kept, so they go cell by cell.
//! Each is about the middle cell of the frame, or about the tip of that triangle, and the new frame
//! has the same middle cell. So two flips, or six turns, leave the cells where they were.

use num_bigint::BigInt;
use num_traits::{Signed, ToPrimitive};

use super::{Clip, Transform};
use crate::pattern::{Builder, Plane, Point, Rect, low_bits};
use crate::problem::{Code, Problem};
use crate::rule::{Lattice, Rule};
use crate::task::Stint;

const MOST_CELLS: u32 = 1 << 24;
/// The level of the widest pattern that is turned. It leaves room in an `i64` for sums.
const WIDEST: u32 = 56;

pub(super) async fn transformed(
    clip: &Clip,
    transform: Transform,
    rule: &Rule,
) -> Result<Clip, Problem> {
    let Rect { x, y, width, height } = &clip.rect;
    let middle = Point::new(x + (width - 1u8) / 2u8, y + (height - 1u8) / 2u8);
    let cells = clip.cells.translate(&Point::new(-&middle.x, -&middle.y)).await;
    if cells.weight() > MOST_CELLS.into() || cells.level() > WIDEST {
        return Err(Code::TOO_MANY_TO_TURN.with("most", MOST_CELLS));
    }
    let points_up = rule.points_up(low_bits(&middle.x, 1), low_bits(&middle.y, 1));
    let place = |cell| match rule.lattice() {
        Lattice::Triangular => triangle(cell, transform, points_up),
        _ => hexagon(cell, transform),
    };
    let image = cells.map(async |plane| moved(plane, &place).await).await;
    let Some(bounds) = image.bounds() else { return Ok(clip.clone()) };
    let reach = |first: &BigInt, length: &BigInt| first.abs().max((first + length - 1u8).abs());
    let (across, down) = (reach(&bounds.x, &bounds.width), reach(&bounds.y, &bounds.height));
    let rect = Rect::new(&middle.x - &across, &middle.y - &down, 2 * across + 1, 2 * down + 1);
    Ok(Clip { cells: image.translate(&middle).await, rect })
}

async fn moved(plane: &Plane, place: &impl Fn((i64, i64)) -> (i64, i64)) -> Plane {
    let Some(scan) = plane.scan() else { return Plane::new() };
    let [left, top] = [&scan.origin.x, &scan.origin.y].map(|at| at.to_i64().unwrap_or_default());
    let (mut image, mut stint) = (Builder::new(), Stint::default());
    for (x, y) in scan.cells() {
        let (x, y) = place((left + x, top + y));
        image.cell(x, y);
        if image.is_crowded() {
            image.settle().await;
        }
        stint.spend(1).await;
    }
    image.settle().await;
    image.finish()
}

/// The hexagon at (x, y) is drawn x − y/2 cells to the right of the one at the origin.
fn hexagon((x, y): (i64, i64), transform: Transform) -> (i64, i64) {
    match transform {
        Transform::FlipX => (y - x, y),
        Transform::FlipY => (x - y, -y),
        Transform::Clockwise => (x - y, x),
        Transform::Anticlockwise => (y, y - x),
    }
}

/// Moves a triangle's centre, whose height is counted in thirds of a row from the tip of the
/// triangle at the origin.
fn triangle((x, y): (i64, i64), transform: Transform, origin_points_up: bool) -> (i64, i64) {
    let points_up = ((x ^ y) & 1 == 1) != origin_points_up;
    let tip = if origin_points_up { 0 } else { 3 };
    let thirds = 3 * y + if points_up { 2 } else { 1 } - tip;
    let (x, thirds) = match transform {
        Transform::FlipX => (-x, thirds),
        Transform::FlipY => (x, -thirds),
        Transform::Clockwise => ((x - thirds) / 2, (thirds + 3 * x) / 2),
        Transform::Anticlockwise => ((x + thirds) / 2, (thirds - 3 * x) / 2),
    };
    (x, (thirds + tip).div_euclid(3))
}

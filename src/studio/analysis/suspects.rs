//! Finds the engine of a growing pattern in a rule that has no census, by trial.
//!
//! An engine travels with an edge of the pattern, or stays where it is. It lies where that speed
//! has brought the starting cells, or else where the cells are changing. A stream of spaceships
//! repeats in such a window too, so the suspect must also make as many cells alone as the whole
//! pattern does.

use super::cells::{self, Cell, Extent, minus, moved};
use super::lab::{Lab, State};
use crate::pattern::{Op, Pattern};

/// The periods that a suspect runs alone before it is judged, for what was cut through to settle.
const PERIODS_ALONE: u64 = 3;

/// A window that holds the engine of `now` with a margin, and how far it has moved by `later`.
pub async fn engine(lab: &Lab, now: &State, later: &State, margin: i64) -> Option<(Extent, Cell)> {
    let (period, margin) = (later.time - now.time, margin * i64::from(lab.rule.range()));
    let (from, to) = (Extent::of_pattern(&now.cells)?, Extent::of_pattern(&later.cells)?);
    let edges = [(0, 0), minus(to.min, from.min), minus(to.max, from.max)];
    let mut shifts: Vec<Cell> = edges.iter().flat_map(|a| edges.map(|b| (a.0, b.1))).collect();
    shifts.sort_unstable();
    shifts.dedup();

    let start = Extent::of_pattern(&lab.start.cells)?;
    let changing = Extent::of_pattern(&now.cells.combine(&later.cells, Op::Xor).await)?;
    let gain = later.cells.weight() - now.cells.weight();
    for shift in shifts.into_iter().filter(|&shift| lab.allows(shift, period)) {
        let travelled = |step: i64| step * now.time as i64 / period as i64;
        for place in [start.moved((travelled(shift.0), travelled(shift.1))), changing] {
            let window = place.grown(margin);
            let seen = now.cells.clipped(&window.rect());
            if later.cells.clipped(&window.moved(shift).rect()) != moved(&seen, shift, 1) {
                continue;
            }
            // Half a spaceship may explode, but a trail that the engine touches has to be cut.
            for cells in [uncut(lab, &seen, window).await?, seen] {
                let alone = State { cells, time: now.time };
                let alone = lab.after(&alone, PERIODS_ALONE * period).await;
                if lab.after(&alone, period).await.cells.weight() - alone.cells.weight() == gain {
                    return Some((window, shift));
                }
            }
        }
    }
    None
}

/// The islands of `seen` that the edge of its window has not cut through.
async fn uncut(lab: &Lab, seen: &Pattern, window: Extent) -> Option<Pattern> {
    let inner = window.grown(-2 * i64::from(lab.rule.range()));
    let is_inside = |&cell: &Cell| inner.meets(Extent { min: cell, max: cell });
    let islands = cells::islands(lab, cells::list(lab, seen).await?).await;
    let whole = islands.into_iter().filter(|island| island.iter().all(is_inside));
    Some(seen.combine(&whole.flatten().collect(), Op::And).await)
}

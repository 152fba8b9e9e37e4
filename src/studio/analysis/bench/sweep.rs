//! Every way in which a part can run into a target, each of them once.
//!
//! Seen from the target, the part moves by one *drift* in each period that the two share. Places
//! that are a drift apart give the same collision, so the part starts on a strip as deep as one
//! drift, just short of the target, and wide enough for all lanes that touch it.
//!
//! ```text
//!   ░░ ╲
//!   ░░  ╲ ┌──────┐     ░ the places that are tried
//!   ░░ ╲  │target│
//!   ░░  ╲ └──────┘
//! ```

use std::ops::Range;

use num_integer::Integer;

use super::mover::Mover;
use super::{Bench, Outcome};
use crate::analysis::cells::{Cell, Extent, minus, moved, plus};
use crate::analysis::lab::Lab;
use crate::format::confine;
use crate::pattern::{Op, Pattern};
use crate::problem::{Code, Problem};
use crate::rule::Lattice;

const MOST_TRIALS: u32 = 100_000;
/// A target that does not repeat is met at this many timings, and is given this much room to grow.
const TIMINGS: u64 = 60;
const ROOM: i64 = 8;

/// Some of the collisions of a part with a target.
pub struct Collisions {
    /// How many trials there are in all.
    pub total: u32,
    /// For each trial that was made and did not miss, the part in its place, and the outcome.
    pub hits: Vec<(Pattern, Outcome)>,
}

impl Bench {
    /// Makes the `trials` with these numbers. Where `part` is now does not matter.
    pub async fn collide(
        &self,
        part: &Pattern,
        target: &Pattern,
        trials: Range<u32>,
    ) -> Result<Collisions, Problem> {
        let part =
            Lab::new(part, self.rule.unbounded(), self.generation.clone()).start.cells.clone();
        let plan = self.study(target, self.rule.unbounded(), async move |lab| {
            Some(placements(&lab, part, trials).await)
        });
        let (total, placements) = plan.await.ok_or(Code::NOTHING_TO_HIT)??;
        let mut hits = Vec::new();
        for mut part in placements {
            if confine(&mut part, &self.rule).is_some() {
                continue;
            }
            let outcome = self.foresee(&target.combine(&part, Op::Or).await, target).await;
            if outcome.identity.settles_at.as_ref() != Some(&self.generation) {
                hits.push((part, outcome));
            }
        }
        Ok(Collisions { total, hits })
    }
}

async fn placements(
    lab: &Lab,
    part: Pattern,
    trials: Range<u32>,
) -> Result<(u32, Vec<Pattern>), Problem> {
    let too_many = || Code::TOO_MANY_COLLISIONS.with("most", MOST_TRIALS);
    let cells = lab.start.cells.clone();
    if cells.is_empty() {
        return Err(Code::NOTHING_TO_HIT.into());
    }
    let envelope = Extent::of_pattern(&cells).ok_or_else(too_many)?.grown(ROOM);
    let part = Mover::of(lab, part).await.ok_or(Code::NOTHING_TO_HIT)?;
    let target = Mover::of(lab, cells.clone()).await;
    let target = target.unwrap_or(Mover { cells, period: TIMINGS, shift: (0, 0), envelope });

    let shared = part.period.lcm(&target.period);
    let travel = |mover: &Mover| {
        let periods = (shared / mover.period) as i64;
        (mover.shift.0 * periods, mover.shift.1 * periods)
    };
    let drift = minus(travel(&part), travel(&target));
    // From here on, the first of two numbers is along the axis on which the drift is longer.
    let is_upright = drift.1.abs() > drift.0.abs();
    let turned = |(x, y): Cell| if is_upright { (y, x) } else { (x, y) };
    let (onwards, sideways) = turned(drift);
    if onwards == 0 {
        return Err(Code::NOTHING_TO_HIT.into());
    }
    // The shifts of the part at which the two could touch.
    let touching = Extent {
        min: turned(minus(target.envelope.min, part.envelope.max)),
        max: turned(minus(target.envelope.max, part.envelope.min)),
    }
    .grown(2 * i64::from(lab.rule.range()) + 1);
    let (depth, length) = (onwards.abs(), touching.size().0.min(MOST_TRIALS.into()));
    let slant = sideways.signum() + sideways * (length + depth) / depth;
    let (first_lane, lanes) = (touching.min.1 - slant.max(0), touching.size().1 + slant.abs());
    // Other phases are what these become while the target goes through whole periods.
    let phases = part.period.gcd(&target.period) as i64;
    let total = u32::try_from(lanes.saturating_mul(depth * phases)).ok();
    let total = total.filter(|&total| total <= MOST_TRIALS).ok_or_else(too_many)?;

    let mut placements = Vec::new();
    for trial in (trials.start..trials.end.min(total)).map(i64::from) {
        let (lane, back, phase) = (trial % lanes, trial / lanes % depth, trial / lanes / depth);
        let start = if onwards > 0 { touching.min.0 - 1 - back } else { touching.max.0 + 1 + back };
        let shift = plus(turned((start, first_lane + lane)), part.way_back(phase));
        let turns_triangles =
            lab.rule.lattice() == Lattice::Triangular && (shift.0 ^ shift.1) & 1 == 1;
        if !(turns_triangles || lab.rule.alternates() && phase % 2 == 1) {
            let cells = moved(&part.at(lab, phase).await, shift, 1);
            placements.push(cells.translate(&lab.origin).await);
        }
    }
    Ok((total, placements))
}

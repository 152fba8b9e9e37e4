//! Recognises guns and puffers.
//!
//! Both are an *engine*, the part that is not made of self-sufficient objects, which repeats while
//! its output piles up. A gun's engine stays where it is, and a puffer's moves.

use num_bigint::BigInt;

use super::cells::{Cell, Extent, minus, moved};
use super::census::Counter;
use super::ending::{MULTIPLES, fraction, prime_factors};
use super::lab::{Lab, State};
use super::suspects;
use crate::pattern::Op;

/// The output this near the engine must repeat too, since an engine can be faster than its output.
const MARGIN: i64 = 16;
/// The engine must still run when the pattern is this many times as old, or as it was wide.
const ENDURANCE: u64 = 16;

/// The period and the displacement of the engine of a pattern whose population rises with `rhythm`.
pub async fn find(lab: &Lab, now: &State, rhythm: u64) -> Option<(u64, Cell)> {
    let engine =
        if lab.rule.is_binary() { Some(engine_of(lab, now, now.time).await?) } else { None };
    for multiple in &MULTIPLES[..2] {
        let mut period = multiple * rhythm;
        let later = lab.after(now, period).await;
        let found = match engine {
            Some(engine) => {
                let shift = minus(engine_of(lab, &later, now.time).await?.min, engine.min);
                Some((engine.grown(MARGIN), shift))
            }
            None => suspects::engine(lab, now, &later, MARGIN).await,
        };
        let Some((window, mut shift)) = found else { continue };
        let seen = now.cells.clipped(&window.rect());
        let repeats = |later: &State, shift: Cell| {
            later.cells.clipped(&window.moved(shift).rect()) == moved(&seen, shift, 1)
        };
        if !repeats(&later, shift) {
            continue;
        }

        let (width, height) = Extent::of_pattern(&lab.start.cells)?.size();
        let horizon = ENDURANCE * now.time.max((width + height) as u64);
        let periods = horizon.div_ceil(period) as i64;
        let far = lab.after(now, periods as u64 * period).await;
        let gain = |state: &State| {
            BigInt::from(state.cells.population()) - BigInt::from(now.cells.population())
        };
        let lasts = repeats(&far, (shift.0.checked_mul(periods)?, shift.1.checked_mul(periods)?));
        if !lasts || gain(&far) != gain(&later) * periods || gain(&later) <= BigInt::ZERO {
            return None;
        }

        let output = Output { now, far: &far, periods };
        if !output.repeats(lab, period, shift).await {
            continue;
        }
        for factor in prime_factors(period) {
            if let Some(part) = fraction(lab, period, shift, factor)
                && repeats(&lab.after(now, period / factor).await, part)
                && output.repeats(lab, period / factor, part).await
            {
                (period, shift) = (period / factor, part);
            }
        }
        return Some((period, shift));
    }
    None
}

/// All that an engine has made, at two times that are many `periods` apart.
struct Output<'a> {
    now: &'a State,
    far: &'a State,
    periods: i64,
}

impl Output<'_> {
    /// Whether it repeats too. It may not, if a part of it is removed far from the engine.
    ///
    /// A stream that repeats differs from itself a period later only at its end, however long it
    /// has grown. One that does not differs all along, by some cells for each period.
    async fn repeats(&self, lab: &Lab, period: u64, shift: Cell) -> bool {
        let mut differences = [0.0; 2];
        for (state, difference) in [self.now, self.far].into_iter().zip(&mut differences) {
            let later = lab.after(state, period).await.cells;
            *difference = moved(&state.cells, shift, 1).combined(&later, Op::Xor).weight();
        }
        differences[1] - differences[0] < self.periods as f64
    }
}

async fn engine_of(lab: &Lab, state: &State, age: u64) -> Option<Extent> {
    let mut counter = Counter::new(lab, state.time);
    // An engine never repeats alone, so all the time given to it is lost. Few outputs need long.
    counter.patience = counter.patience.min(age / 16);
    counter.add_unknown(&state.cells).await?;
    counter.restless()
}

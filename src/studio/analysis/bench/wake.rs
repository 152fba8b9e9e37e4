//! What comes of a part in a universe that has a life of its own, such as one with a gun in it.
//!
//! The universe is run with the part and without it. The part's *wake* is where the two differ: what
//! it has made, and what it has taken away. If all of that repeats, and goes on doing so for as
//! long again, then the part has done its work. That is strong evidence, but no proof.

use super::PATIENCE;
use super::mover::{Mover, movers};
use super::outcome::Outcome;
use crate::analysis::cells::{self, Extent};
use crate::analysis::census::Counter;
use crate::analysis::identity::{Identity, Kind};
use crate::analysis::lab::{Lab, State};
use crate::analysis::survey::EXPLODED;
use crate::pattern::{Op, Pattern};

/// The two are compared at multiples of this, which most periods divide.
const STRIDE: u64 = 120;

/// The universe with the part and without it, at one time.
#[derive(Clone)]
struct Pair {
    with: State,
    without: State,
}

/// The objects in which a pair differs, as they are at `time`.
struct Wake {
    time: u64,
    made: Vec<Mover>,
    taken: Vec<Mover>,
}

/// The outcome of the lab's pattern, which is `rest` with a part put in. `None` if it is the part
/// that never settles, or if `rest` just repeats. The first look is at `earliest` or later.
pub async fn follow(lab: &Lab, rest: Pattern, earliest: u64) -> Option<Outcome> {
    if rest.is_empty() || Mover::of(lab, rest.clone()).await.is_some() {
        return None;
    }
    // A glider needs four generations for each cell of its way to whatever it may hit.
    let (width, height) = Extent::of_pattern(&lab.start.cells)?.size();
    let crossing = earliest.max(4 * (width + height) as u64).clamp(2 * STRIDE, PATIENCE / 2);
    let start = Pair { with: lab.start.clone(), without: State { cells: rest, time: 0 } };
    let mut now = start.after(lab, crossing.next_multiple_of(STRIDE)).await?;
    loop {
        let later = now.after(lab, now.with.time).await?;
        if let Some(wake) = Wake::of(lab, &now).await
            && wake.explains(lab, &later).await
        {
            return wake.outcome(lab, start).await;
        }
        if later.with.time > PATIENCE / 2 {
            // What is missing from a stream that was cut off at least doubles as the time does.
            let missing = now.missing().await;
            let cuts_stream = missing > 0.0 && later.missing().await > 1.5 * missing;
            return cuts_stream.then(|| Outcome { cuts_stream, ..Outcome::default() });
        }
        now = later;
    }
}

impl Pair {
    /// `None` if either explodes.
    async fn after(&self, lab: &Lab, generations: u64) -> Option<Self> {
        let mut pair = self.clone();
        for state in [&mut pair.with, &mut pair.without] {
            let end = state.time + generations;
            lab.load(state);
            while state.time < end {
                state.time = end.min(state.time + 4 * STRIDE);
                lab.advance(state.time).await;
                (lab.population() < (EXPLODED as u64).into()).then_some(())?;
            }
            state.cells = lab.cells();
        }
        Some(pair)
    }

    async fn difference(&self) -> Pattern {
        self.with.cells.combine(&self.without.cells, Op::Xor).await
    }

    /// The number of cells that only the universe without the part has.
    async fn missing(&self) -> f64 {
        self.without.cells.combine(&self.with.cells, Op::AndNot).await.weight()
    }
}

impl Wake {
    /// `None` unless it all repeats.
    async fn of(lab: &Lab, pair: &Pair) -> Option<Self> {
        // Whole islands are taken, since an object may share cells with what it has replaced.
        let different = cells::list(lab, &pair.difference().await).await?;
        let both = pair.with.cells.combine(&pair.without.cells, Op::Or).await;
        let islands = cells::islands(lab, cells::list(lab, &both).await?).await.into_iter();
        let touched = islands.filter(|island| island.iter().any(|cell| different.contains(cell)));
        let zone: Pattern = touched.flatten().collect();
        let made = movers(lab, &pair.with.cells.combine(&zone, Op::And).await).await?;
        let taken = movers(lab, &pair.without.cells.combine(&zone, Op::And).await).await?;
        Some(Self { time: pair.with.time, made, taken })
    }

    /// What it has made and what it has taken, run on or back to `time`.
    async fn at(&self, lab: &Lab, time: u64) -> [Pattern; 2] {
        let age = time as i64 - self.time as i64;
        [Mover::all_at(lab, &self.made, age).await, Mover::all_at(lab, &self.taken, age).await]
    }

    async fn explains(&self, lab: &Lab, pair: &Pair) -> bool {
        let [made, taken] = self.at(lab, pair.with.time).await;
        made.combine(&taken, Op::Xor).await == pair.difference().await
    }

    /// Finds by bisection the first time at which it is all the difference.
    async fn outcome(&self, lab: &Lab, mut unsettled: Pair) -> Option<Outcome> {
        let mut end = if self.explains(lab, &unsettled).await { 0 } else { self.time };
        while end > unsettled.with.time + 1 {
            let pair = unsettled.after(lab, (end - unsettled.with.time) / 2).await?;
            if self.explains(lab, &pair).await { end = pair.with.time } else { unsettled = pair }
        }
        let [made, taken] = self.at(lab, self.time).await;
        let has_census = lab.rule.is_binary();
        let identity = Identity {
            kind: Kind::Settles,
            settles_at: Some(lab.generation(end)),
            has_census,
            ..Identity::default()
        };
        // Whatever never settles is still there.
        let mut outcome = Outcome { identity, untouched: 1, ..Outcome::default() };
        if has_census {
            let mut counter = Counter::new(lab, self.time);
            counter.add_unknown(&made).await?;
            outcome.identity.census = Some(counter.finish());
            outcome.compare(lab, &State { cells: taken, time: self.time }).await;
        } else {
            outcome.ash = made;
        }
        Some(outcome)
    }
}

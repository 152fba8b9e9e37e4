//! What some soups have left. Of several samples it keeps the lowest-numbered, so that a report is
//! the same in whatever order its parts were merged.

use std::cmp::Reverse;

use boundless_model::problem::{Code, Problem};
use rustc_hash::FxHashMap;

use crate::{Plan, Ranges};

const SAMPLES: usize = 5;
const LONGEST_LIVED: usize = 10;
/// What a kind of object takes besides its code, here and while it is written out.
const ROW_BYTES: usize = 600;

/// The findings of a search, or of a part of one.
pub struct Report {
    /// Whose soups they are.
    pub plan: Plan,
    /// Which of them have been run.
    pub done: Ranges,
    /// The time that it has taken, which whoever shares out the soups must add to.
    pub seconds: f64,
    pub(crate) unsettled: Tally,
    pub(crate) census: FxHashMap<String, Tally>,
    /// Each lifespan with its soup, the longest first.
    pub(crate) longest_lived: Vec<(u64, u64)>,
    bytes: usize,
}

#[derive(Default)]
pub(crate) struct Tally {
    pub count: u64,
    /// Soups, in rising order.
    pub samples: Vec<u64>,
}

impl Tally {
    /// Counts one more, in a soup that is no earlier than any so far.
    pub fn add(&mut self, soup: u64) {
        self.count += 1;
        if self.samples.len() < SAMPLES && self.samples.last() != Some(&soup) {
            self.samples.push(soup);
        }
    }

    pub fn merge(&mut self, other: Self) {
        self.count = self.count.saturating_add(other.count);
        self.samples.extend(other.samples);
        self.samples.sort_unstable();
        self.samples.truncate(SAMPLES);
    }
}

impl Report {
    /// A search that has not begun.
    pub fn new(plan: Plan) -> Self {
        Self::of(plan, Ranges::default())
    }

    pub(crate) fn of(plan: Plan, done: Ranges) -> Self {
        let (unsettled, census, longest_lived) = Default::default();
        Self { plan, done, seconds: 0.0, unsettled, census, longest_lived, bytes: 0 }
    }

    /// Adds other soups of the same search. After an error nothing has changed.
    pub fn merge(&mut self, other: Self) -> Result<(), Problem> {
        self.plan.check_same(&other.plan)?;
        self.done = Ranges::of(self.done.iter().chain(other.done.iter()))?;
        self.seconds += other.seconds;
        self.unsettled.merge(other.unsettled);
        for (apgcode, tally) in other.census {
            self.row(apgcode).merge(tally);
        }
        self.rank(other.longest_lived);
        Ok(())
    }

    /// The lifespan below which a soup cannot be among the longest-lived.
    pub fn record(&self) -> u64 {
        self.longest_lived.get(LONGEST_LIVED - 1).map_or(0, |&(lifespan, _)| lifespan)
    }

    /// The number of kinds of object.
    pub fn kinds(&self) -> usize {
        self.census.len()
    }

    /// Fails if the census has outgrown this much memory. In some rules every soup adds to it.
    pub fn check_size(&self, bytes: usize) -> Result<(), Problem> {
        if self.bytes > bytes {
            Err(Code::CENSUS_TOO_LARGE.with("mib", bytes >> 20))
        } else {
            Ok(())
        }
    }

    pub(crate) fn count(&mut self, apgcode: &str, soup: u64) {
        match self.census.get_mut(apgcode) {
            Some(tally) => tally.add(soup),
            None => self.row(apgcode.into()).add(soup),
        }
    }

    pub(crate) fn row(&mut self, apgcode: String) -> &mut Tally {
        self.census.entry(apgcode).or_insert_with_key(|apgcode| {
            self.bytes += 3 * apgcode.len() + 2 * SAMPLES * self.plan.seed.len() + ROW_BYTES;
            Tally::default()
        })
    }

    pub(crate) fn rank(&mut self, lives: impl IntoIterator<Item = (u64, u64)>) {
        self.longest_lived.extend(lives);
        self.longest_lived.sort_unstable_by_key(|&(lifespan, soup)| (Reverse(lifespan), soup));
        self.longest_lived.truncate(LONGEST_LIVED);
    }
}

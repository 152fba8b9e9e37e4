//! Sets of sums, held as intervals, since a neighbourhood can have a million cells.

use std::ops::RangeInclusive;

/// A set of sums: intervals in rising order, with gaps between them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Sums(Vec<RangeInclusive<i32>>);

impl Sums {
    /// Every number, for when nothing is to be cut off.
    pub(super) const ANY: RangeInclusive<i32> = i32::MIN..=i32::MAX;

    /// The part of some intervals, each given by its ends, that lies within `bounds`.
    pub(super) fn new(
        ends: impl Iterator<Item = (i64, i64)>,
        bounds: &RangeInclusive<i32>,
    ) -> Self {
        let (floor, ceiling) = (i64::from(*bounds.start()), i64::from(*bounds.end()));
        let mut ends: Vec<_> =
            ends.map(|(low, high)| (low.max(floor), high.min(ceiling))).collect();
        ends.retain(|(low, high)| low <= high);
        ends.sort_unstable();
        ends.dedup_by(|next, last| {
            let touches = next.0 <= last.1 + 1;
            if touches {
                last.1 = last.1.max(next.1);
            }
            touches
        });
        Self(ends.into_iter().map(|(low, high)| low as i32..=high as i32).collect())
    }

    /// The intervals.
    pub fn intervals(&self) -> &[RangeInclusive<i32>] {
        &self.0
    }

    /// Whether the sum is in the set.
    #[inline]
    pub fn contains(&self, sum: i32) -> bool {
        let place = self.0.partition_point(|interval| *interval.end() < sum);
        self.0.get(place).is_some_and(|interval| *interval.start() <= sum)
    }

    pub(super) fn ends(&self) -> impl Iterator<Item = (i64, i64)> {
        self.0.iter().map(|interval| (i64::from(*interval.start()), i64::from(*interval.end())))
    }

    pub(super) fn moved(&self, by: i32, bounds: &RangeInclusive<i32>) -> Self {
        let by = i64::from(by);
        Self::new(self.ends().map(|(low, high)| (low + by, high + by)), bounds)
    }

    /// What each sum leaves of `total`.
    pub(super) fn mirrored(&self, total: i32, bounds: &RangeInclusive<i32>) -> Self {
        let total = i64::from(total);
        Self::new(self.ends().map(|(low, high)| (total - high, total - low)), bounds)
    }

    pub(super) fn complement(&self, bounds: &RangeInclusive<i32>) -> Self {
        let lows = [i64::MIN].into_iter().chain(self.ends().map(|(_, high)| high + 1));
        let highs = self.ends().map(|(low, _)| low - 1).chain([i64::MAX]);
        Self::new(lows.zip(highs), bounds)
    }
}

//! Sets of soups' numbers: those that are done, or those that are left to do.

use std::ops::Range;

use boundless_model::problem::{Code, Problem};

/// No soup has this number, so every number is exact in JSON.
const END: u64 = 1_000_000_000_000_000;

/// Ranges in rising order, none of them empty, with a gap after each.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranges(Vec<Range<u64>>);

impl Ranges {
    /// `count` soups, from the one numbered `first`.
    pub fn new(first: u64, count: u64) -> Result<Self, Problem> {
        let end = first.checked_add(count).filter(|&end| end <= END).ok_or(Code::INVALID_SOUPS)?;
        Ok(Self::from(first..end))
    }

    /// How many soups.
    pub fn count(&self) -> u64 {
        self.iter().map(|range| range.end - range.start).sum()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = Range<u64>> {
        self.0.iter().cloned()
    }

    /// All the ranges together. Fails if a soup is in two of them.
    pub(crate) fn of(ranges: impl IntoIterator<Item = Range<u64>>) -> Result<Self, Problem> {
        let mut all = Vec::from_iter(ranges);
        all.sort_by_key(|range| range.start);
        let mut joined: Vec<Range<u64>> = Vec::new();
        for range in all {
            match joined.last_mut() {
                Some(last) if range.start < last.end => {
                    let overlap = Code::OVERLAPPING_REPORTS.with("first", range.start);
                    return Err(overlap.with("last", range.end.min(last.end) - 1));
                }
                Some(last) if range.start == last.end => last.end = range.end,
                _ => joined.push(range),
            }
        }
        Ok(Self(joined))
    }

    /// The soups that are not in `other`.
    pub fn without(&self, other: &Self) -> Self {
        let mut left = Vec::new();
        for Range { mut start, end } in self.iter() {
            for hole in other.iter().filter(|hole| hole.start < end) {
                left.push(start..hole.start);
                start = start.max(hole.end);
            }
            left.push(start..end);
        }
        left.retain(|range| !range.is_empty());
        Self(left)
    }

    /// Removes the lowest soups, up to `most` in a row.
    pub fn take(&mut self, most: u64) -> Option<Range<u64>> {
        let first = self.0.first_mut()?;
        let taken = first.start..first.end.min(first.start + most.max(1));
        first.start = taken.end;
        self.0.retain(|range| !range.is_empty());
        Some(taken)
    }
}

impl From<Range<u64>> for Ranges {
    fn from(range: Range<u64>) -> Self {
        Self(Vec::from_iter((!range.is_empty()).then_some(range)))
    }
}

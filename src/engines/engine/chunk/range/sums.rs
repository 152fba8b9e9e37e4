//! Adding up the terms of a formula, for each cell of a strip.

use fearless_simd::prelude::*;

use super::lanes::{Lane, MOST_VECTORS};
use crate::engine::chunk::map::RUN;
use crate::engine::kernel::Job;

/// A cell's sum, as entries of the tables at offsets from the cell's own.
pub struct Formula<T> {
    /// The first of each is added, and the second is taken away. Most shapes have no other terms.
    pairs: Vec<[u32; 2]>,
    /// The others, by their weights.
    groups: Vec<(T, Vec<u32>)>,
    /// The number of terms.
    pub count: usize,
}

impl<T: Lane> Formula<T> {
    /// From each weight, with the offsets that have it.
    pub fn new(groups: impl IntoIterator<Item = (i32, Vec<u32>)>) -> Self {
        let mut groups: Vec<_> = groups.into_iter().collect();
        let count = groups.iter().map(|(_, offsets)| offsets.len()).sum();
        let offsets = |wanted| groups.iter().find(|(weight, _)| *weight == wanted).map(|g| &g.1);
        let [added, taken] = [1, -1].map(|weight| offsets(weight).into_iter().flatten().copied());
        let pairs: Vec<_> = added.zip(taken).map(<[u32; 2]>::from).collect();
        for (_, offsets) in groups.iter_mut().filter(|(weight, _)| weight.abs() == 1) {
            offsets.drain(..pairs.len());
        }
        let rest = groups.into_iter().filter(|(_, offsets)| !offsets.is_empty());
        let groups = rest.map(|(weight, offsets)| (T::wrap(weight), offsets)).collect();
        Self { pairs, groups, count }
    }
}

/// Finds the sums of a strip, whose rows are `stride` apart in `entries`.
pub struct Add<'a, T> {
    pub formula: &'a Formula<T>,
    pub entries: &'a [T],
    pub stride: usize,
    pub sums: &'a mut [[T; RUN]],
    /// If only the triangles that point up are to be written: whether the first cell is one.
    pub points_up: Option<bool>,
}

impl<T: Lane> Job for Add<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { formula, entries, stride, sums, points_up } = self;
        let (pairs, groups) = (&formula.pairs[..], &formula.groups[..]);
        let vectors = RUN / T::lanes::<S>();
        let is_odd = <T::Native<S>>::from_fn(simd, |lane| T::from(lane % 2 == 1));
        for (y, sums) in sums.iter_mut().enumerate() {
            let term = |offset: u32| &entries[y * stride + offset as usize..][..RUN];
            let mut all = [T::zero(simd); MOST_VECTORS];
            for &[added, taken] in pairs {
                let (added, taken) = (term(added), term(taken));
                for (i, sum) in all[..vectors].iter_mut().enumerate() {
                    *sum += T::load(simd, added, i) - T::load(simd, taken, i);
                }
            }
            for (weight, offsets) in groups {
                let mut totals = [T::zero(simd); MOST_VECTORS];
                for term in offsets.iter().map(|&offset| term(offset)) {
                    for (i, total) in totals[..vectors].iter_mut().enumerate() {
                        *total += T::load(simd, term, i);
                    }
                }
                for i in 0..vectors {
                    all[i] += totals[i] * *weight;
                }
            }
            if let Some(points_up) = points_up {
                let is_down = is_odd.simd_eq(T::from(points_up ^ (y % 2 == 1)));
                for (i, sum) in all[..vectors].iter_mut().enumerate() {
                    *sum = is_down.select(T::load(simd, sums, i), *sum);
                }
            }
            for (i, &sum) in all[..vectors].iter().enumerate() {
                T::store::<S>(sum, sums, i);
            }
        }
    }
}

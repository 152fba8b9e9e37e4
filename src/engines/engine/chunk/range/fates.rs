//! The next state of each cell of a strip, from its state and its sum.

use fearless_simd::prelude::*;

use super::lanes::{Lane, MOST_PARTS, MOST_VECTORS};
use crate::engine::Cpu;
use crate::engine::chunk::map::RUN;
use crate::engine::kernel::Job;
use crate::rule::{LongRange, Shared};

/// With more intervals of birth and survival than this, each sum is looked up by itself.
const MOST_INTERVALS: usize = 64;
/// The bits of a verdict on a sum.
const BORN: u8 = 1;
const SURVIVES: u8 = 2;

/// Sums that have the same verdict: the first, and how many more there are.
#[derive(Clone, Copy)]
struct Interval<T> {
    first: T,
    more: T,
    verdict: T,
}

pub struct Fates<T> {
    law: Shared<LongRange>,
    /// By how much the sums that it is given are greater than the law's.
    excess: i32,
    /// For even and for odd generations.
    intervals: [Vec<Interval<T>>; 2],
}

impl<T: Lane> Fates<T> {
    pub fn new(law: &Shared<LongRange>, excess: i32) -> Self {
        let intervals = [false, true].map(|odd| {
            let mut intervals = Vec::new();
            for (sums, verdict) in [(law.births(odd), BORN), (law.survivals(odd), SURVIVES)] {
                intervals.extend(sums.intervals().iter().map(|sums| Interval {
                    first: T::wrap(sums.start().wrapping_add(excess)),
                    more: T::wrap(sums.end().wrapping_sub(*sums.start())),
                    verdict: T::wrap(verdict.into()),
                }));
            }
            intervals
        });
        Self { law: law.clone(), excess, intervals }
    }

    /// The effort of a run of cells.
    pub fn effort(&self) -> usize {
        let intervals = self.intervals[0].len().max(self.intervals[1].len());
        8 * T::PARTS * intervals.min(2 * MOST_INTERVALS)
    }

    /// Fills `fates` for a strip of cells whose rows are `side` apart.
    pub fn decide(&self, cpu: &Cpu, odd: bool, strip: Decide<T>) {
        let intervals = &self.intervals[usize::from(odd)];
        if intervals.len() <= MOST_INTERVALS {
            return cpu.run((strip, &intervals[..], self.law.states() as u8));
        }
        let (least, bits) = (*self.law.possible_sums().start(), T::wrap(-1).into());
        let first = least.wrapping_add(self.excess) as u32;
        for (y, (sums, fates)) in strip.sums.iter().zip(strip.fates).enumerate() {
            for (x, (&sum, fate)) in sums.iter().zip(fates).enumerate() {
                let sum = least.wrapping_add_unsigned(sum.into().wrapping_sub(first) & bits);
                *fate = self.law.after(odd, strip.cells[y * strip.side + x], sum);
            }
        }
    }
}

/// A strip of cells, whose rows are `side` apart, with their sums and room for their next states.
pub struct Decide<'a, T> {
    pub cells: &'a [u8],
    pub side: usize,
    pub sums: &'a [[T; RUN]],
    pub fates: &'a mut [[u8; RUN]],
}

/// With the intervals, and the number of states modulo 256.
impl<T: Lane> Job for (Decide<'_, T>, &[Interval<T>], u8) {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let (Decide { cells, side, sums, fates }, intervals, states) = self;
        let (zero, one) = (u8::zero(simd), S::u8s::splat(simd, 1));
        for (y, (sums, fates)) in sums.iter().zip(fates).enumerate() {
            let mut verdicts = [T::zero(simd); MOST_VECTORS];
            for &Interval { first, more, verdict } in intervals {
                for (i, all) in verdicts[..RUN / T::lanes::<S>()].iter_mut().enumerate() {
                    let is_in = (T::load(simd, sums, i) - first).simd_le(more);
                    *all |= is_in.select(T::splat(simd, verdict), T::zero(simd));
                }
            }
            let cells = &cells[y * side..][..RUN];
            for i in 0..RUN / S::u8s::LEN {
                let mut parts = [T::zero(simd); MOST_PARTS];
                parts[..T::PARTS].copy_from_slice(&verdicts[i * T::PARTS..][..T::PARTS]);
                let (verdict, cell) = (T::narrow::<S>(parts), u8::load(simd, cells, i));
                let next = cell + one;
                let faded = (next.simd_eq(states) | cell.simd_eq(zero)).select(zero, next);
                // For states 0 and 1, the next number is the bit of their verdict.
                let bit = cell.simd_le(one).select(next, zero);
                u8::store::<S>((verdict & bit).simd_eq(zero).select(faded, one), fates, i);
            }
        }
    }
}

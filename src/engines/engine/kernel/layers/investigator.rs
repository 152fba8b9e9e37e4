//! Investigator: states 0 and 1 follow the two-state rule, and the others are fixtures.

use fearless_simd::Simd;

use super::digits::{Digits, load, store};
use super::{Near, Scheme};
use crate::engine::kernel::{Block, Stored};
use crate::rule::Marked;

/// States 0 and 1.
#[derive(Clone, Copy)]
pub struct Unmarked;

impl Scheme for Unmarked {
    type Room = ();

    #[inline(always)]
    fn living<S: Simd>(self, _: S, stack: &[Stored], living: &mut [Stored]) {
        living[0] = stack[0];
    }

    #[inline(always)]
    fn step<S: Simd>(
        self,
        _: S,
        stack: &mut [Stored],
        verdicts: &mut [Stored],
        _: &mut Self::Room,
    ) {
        stack[0] = verdicts[0];
    }
}

/// Every state. Some fixtures count as alive only for a birth, or only for a survival, so each of
/// those has a verdict of its own.
#[derive(Clone, Copy)]
pub struct Investigator(pub Near);

impl Scheme for Investigator {
    const VERDICTS: usize = 2;

    type Room = [Stored; 4];

    #[inline(always)]
    fn living<S: Simd>(self, simd: S, stack: &[Stored], living: &mut [Stored]) {
        for i in 0..Block::<S>::VECTORS {
            let cell = Digits::<S>(load(simd, stack, i));
            let for_birth = cell.among(Marked::ALIVE_FOR_BIRTH);
            store::<S, 2>([for_birth, cell.among(Marked::ALIVE_FOR_SURVIVAL)], living, i);
        }
    }

    #[inline(always)]
    fn step<S: Simd>(
        self,
        simd: S,
        stack: &mut [Stored],
        verdicts: &mut [Stored],
        near: &mut Self::Room,
    ) {
        for i in 0..Block::<S>::VECTORS {
            let cell = Digits::<S>(load(simd, stack, i));
            let sets = [
                cell.is(1),
                cell.among(Marked::KILLERS),
                cell.among(Marked::SPAWNERS),
                cell.among(Marked::CATALYSTS),
            ];
            store::<S, 4>(sets, near, i);
        }
        self.0.spread(simd, near);
        for i in 0..Block::<S>::VECTORS {
            let (cell, [birth, survival]) =
                (Digits::<S>(load(simd, stack, i)), load(simd, verdicts, i));
            let [by_alive, by_killer, by_spawner, by_catalyst] = load(simd, near, i);
            let born = cell.is(0) & (by_spawner | (birth & (by_alive | !by_catalyst)));
            let dying = cell.is(1) & (by_killer | !survival);
            // These states take turns in pairs. Only 19 and 20 differ in more than the lowest digit.
            let blinking = cell.among(0b11 << 6 | 0b1111 << 10);
            let swapping = cell.is(19) | cell.is(20);
            let [ones, twos, fours, ..] = cell.0;
            let ones = ones ^ (born | dying | blinking | swapping);
            store::<S, 3>([ones, twos ^ swapping, fours ^ swapping], stack, i);
        }
        self.living(simd, stack, verdicts);
    }
}

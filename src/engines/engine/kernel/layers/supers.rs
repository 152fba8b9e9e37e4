//! All the states of Super. The odd ones are alive, and those from 13 up leave no trail.

use fearless_simd::prelude::*;

use super::digits::{Digits, load, store};
use super::{Near, Scheme};
use crate::engine::kernel::{Block, Stored};

/// How many sets of cells act on their neighbours: as parents, and in other ways.
const PARENTS: usize = 11;
const OTHERS: usize = 6;

#[derive(Clone, Copy)]
pub struct Super(pub Near);

impl Scheme for Super {
    type Room = [Stored; PARENTS + OTHERS];

    #[inline(always)]
    fn living<S: Simd>(self, _: S, stack: &[Stored], living: &mut [Stored]) {
        living[0] = stack[0];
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
            let others =
                [cell.0[0], cell.is(6), cell.is(14), cell.is(18), cell.is(20), cell.is(22)];
            store::<S, PARENTS>(parents(&cell), near, i);
            store::<S, OTHERS>(others, &mut near[PARENTS..], i);
        }
        self.0.spread(simd, near);
        for i in 0..Block::<S>::VECTORS {
            let (cell, [favoured]) = (Digits::<S>(load(simd, stack, i)), load(simd, verdicts, i));
            let [by_alive, by_wall, by_14, by_18, by_20, by_22] = load(simd, &near[PARENTS..], i);
            let (mut next, alive, high) = (cell, cell.0[0], from_13(&cell));

            next.put(cell.is(14), 0);
            next.put(cell.is(16) & (by_alive | by_14), 14);
            next.put(cell.is(18) & by_22, 22);
            next.put(cell.is(22) & by_20, 20);
            next.put((cell.is(20) & by_18) | (cell.is(24) & (by_alive | by_14 | by_18)), 18);

            let born = favoured & !(alive | cell.is(6));
            let newborn = newborn(simd, load(simd, near, i));
            for (digit, new) in next.0.iter_mut().zip(newborn) {
                *digit = (*digit & !born) | (new & born);
            }
            next.put(born & cell.is(4), 3);
            next.put(born & cell.is(8), 7);

            let dying = alive & (!favoured | by_wall);
            next.put(dying & cell.is(1), 2);
            next.put(dying & (cell.is(3) | cell.is(5)), 4);
            next.put(dying & cell.is(7), 8);
            next.put(dying & cell.is(9), 10);
            next.put(dying & cell.is(11), 12);
            next.put((dying & high) | (by_wall & (high | cell.is(7) | cell.is(8))), 0);

            store::<S, 5>(next.0, stack, i);
            store::<S, 1>([next.0[0]], verdicts, i);
        }
    }
}

/// The cells in state 13 or above.
#[inline(always)]
fn from_13<S: Simd>(cell: &Digits<S>) -> S::u32s {
    let [ones, twos, fours, eights, sixteens] = cell.0;
    sixteens | (eights & fours & (twos | ones))
}

/// The kinds of living cell that [`newborn`] tells apart. The seven that leave no trail differ in
/// their middle three digits, so six sets show whether a cell's neighbours are all of one colour.
#[inline(always)]
fn parents<S: Simd>(cell: &Digits<S>) -> [S::u32s; PARENTS] {
    let [alive, twos, fours, eights, _] = cell.0;
    let traceless = alive & from_13(cell);
    [
        cell.is(1) | cell.is(5),
        cell.is(3),
        cell.is(7),
        cell.is(9),
        cell.is(11),
        traceless & twos,
        traceless & !twos,
        traceless & fours,
        traceless & !fours,
        traceless & eights,
        traceless & !eights,
    ]
}

/// The state that a cell would be born in, given the [`parents`] that it has beside it.
#[inline(always)]
fn newborn<S: Simd>(simd: S, beside: [S::u32s; PARENTS]) -> [S::u32s; 5] {
    let [plain, by_3, by_7, by_9, by_11, twos, no_twos, fours, no_fours, eights, no_eights] =
        beside;
    let traceless = twos | no_twos;
    let mixed = (twos & no_twos) | (fours & no_fours) | (eights & no_eights);
    let inherits = traceless & !(mixed | plain | by_7 | by_9 | by_11);
    let is_9_or_11 = (by_9 ^ by_11) & !(plain | by_3 | traceless);
    let is_13 = (traceless | by_7) & !(inherits | plain | by_3 | by_9 | by_11);
    [
        S::u32s::splat(simd, !0),
        (inherits & twos) | (is_9_or_11 & by_11),
        (inherits & fours) | is_13,
        (inherits & eights) | is_9_or_11 | is_13,
        inherits & !(fours & eights),
    ]
}

//! The states of History, which are also the first seven of Super. The odd ones are alive, so the
//! lowest digit is the plane of living cells.

use fearless_simd::Simd;

use super::digits::{load, store};
use super::{Near, Scheme};
use crate::engine::kernel::{Block, Stored};

/// States 0, 1 and 2: a cell that has lived stays in the trail while it is dead.
#[derive(Clone, Copy)]
pub struct Trail;

impl Scheme for Trail {
    type Room = ();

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
        _: &mut Self::Room,
    ) {
        for i in 0..Block::<S>::VECTORS {
            let ([alive, trail], [lives]) = (load(simd, stack, i), load(simd, verdicts, i));
            store::<S, 2>([lives, (alive | trail) & !lives], stack, i);
        }
    }
}

/// States 0 to 6. A wall, state 6, never changes, and kills the living cells beside it.
///
/// ```text
/// on dying   001 → 010    011 → 100    101 → 100
/// at birth   000 → 001    010 → 001    100 → 011
/// ```
#[derive(Clone, Copy)]
pub struct History(pub Near);

impl Scheme for History {
    type Room = [Stored; 1];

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
        by_walls: &mut Self::Room,
    ) {
        for i in 0..Block::<S>::VECTORS {
            let [_, twos, fours] = load(simd, stack, i);
            store::<S, 1>([twos & fours], by_walls, i);
        }
        self.0.spread(simd, by_walls);
        for i in 0..Block::<S>::VECTORS {
            let [alive, twos, fours] = load(simd, stack, i);
            let ([favoured], [by_wall]) = (load(simd, verdicts, i), load(simd, by_walls, i));
            let lives = favoured & !((twos & fours) | (alive & by_wall));
            let (dying, born, same) = (alive & !lives, lives & !alive, !(alive ^ lives));
            let marked = twos | fours;
            let next_twos = (same & twos) | (dying & !marked) | (born & fours);
            store::<S, 3>([lives, next_twos, (same & fours) | (dying & marked)], stack, i);
            store::<S, 1>([lives], verdicts, i);
        }
    }
}

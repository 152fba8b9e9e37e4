//! The kernel for any rule: isotropic, MAP, hexagonal and von Neumann.
//!
//! A rule is its nearest totalistic rule, with exceptions. Knowing the count makes an exception
//! cheap to spot: with two live neighbours, "north and south are alive" says it all, and with six,
//! "north and south are dead". So no test looks at more than four neighbours.

use fearless_simd::Simd;
use fearless_simd::prelude::*;

use super::adder::{Count, RowSums, add2, add3};
use super::{Block, Cpu, Kernel, SIDE, Totalistic};
use crate::pattern::set_bits;
use crate::rule::{Neighbourhood, Transitions};

/// The bit of the cell itself in [`Transitions`].
const CENTRE: u16 = 1 << 4;

/// The working memory is a list of vectors, in which a *plane* is a run that holds one bit for
/// each cell of the block. It starts with three strips: the block shifted left, as it is, and
/// shifted right, each with one more vector at both ends. A strip read from its first, second or
/// third vector is the plane of a neighbour above, beside or below.
type Plane = u8;

/// Where the planes lie, for blocks of this many vectors. After the strips come the count's three
/// lower digits, each followed by its complement, and then the dead cells.
#[derive(Clone, Copy)]
struct Layout(usize);

impl Layout {
    /// The plane of the cell that has this bit in [`Transitions`].
    const fn cell(self, bit: usize) -> usize {
        bit % 3 * (self.0 + 2) + 2 - bit / 3
    }

    const fn digit(self, n: usize, is_set: bool) -> usize {
        3 * (self.0 + 2) + (2 * n + !is_set as usize) * self.0
    }

    const fn dead(self) -> usize {
        self.digit(3, true)
    }
}

pub struct Circuit {
    neighbourhood: Neighbourhood,
    base: Totalistic,
    exceptions: Vec<Exceptions>,
}

/// Blocks with one count of neighbours on which the base rule is wrong.
struct Exceptions {
    /// All of these hold: the count, and perhaps the state of the cell.
    guard: [Plane; 4],
    /// Whether the tests look for dead neighbours rather than live ones.
    are_of_dead: bool,
    /// One of these lists of neighbours is all alive, or all dead. Short lists repeat a plane.
    pairs: Vec<[Plane; 2]>,
    triples: Vec<[Plane; 3]>,
    fours: Vec<[Plane; 4]>,
}

impl Exceptions {
    /// The exceptions `wrong`, which are arrangements of `count` neighbours, out of `all` such.
    fn new(
        count: u32,
        state: Option<bool>,
        mut wrong: Vec<u16>,
        all: &[u16],
        neighbours: u16,
        at: Layout,
    ) -> Self {
        let digit = |n: usize| at.digit(n, count >> n & 1 == 1);
        let state =
            state.map_or(digit(0), |is_alive| if is_alive { at.cell(4) } else { at.dead() });
        let guard = [digit(0), digit(1), digit(2), state].map(|plane| plane as Plane);
        let are_of_dead = count * 2 > neighbours.count_ones();
        let telling = |block: u16| if are_of_dead { !block & neighbours } else { block };
        let right: Vec<u16> = all.iter().copied().filter(|block| !wrong.contains(block)).collect();
        let mut exceptions =
            Self { guard, are_of_dead, pairs: vec![], triples: vec![], fours: vec![] };
        while let Some(&first) = wrong.first() {
            // The fewest of its neighbours that rule out every block that is right.
            let passes = |test: u16, block: u16| telling(block) & test == test;
            let tests = (1..512)
                .filter(|&test| passes(test, first) && !right.iter().any(|&b| passes(test, b)));
            let test = tests.min_by_key(|test| test.count_ones()).unwrap_or(telling(first));
            wrong.retain(|&block| !passes(test, block));
            let planes: Vec<Plane> =
                set_bits(test.into()).map(|bit| at.cell(bit as usize) as Plane).collect();
            let cycled = |i: usize| planes[i % planes.len()];
            match planes.len() {
                ..=2 => exceptions.pairs.push(std::array::from_fn(cycled)),
                3 => exceptions.triples.push(std::array::from_fn(cycled)),
                _ => exceptions.fours.push(std::array::from_fn(cycled)),
            }
        }
        exceptions
    }
}

impl Circuit {
    pub fn new(table: &Transitions, neighbourhood: Neighbourhood, cpu: &Cpu) -> Self {
        let neighbours = neighbourhood.mask();
        let (mut outcomes, mut exceptions) = ([0; 9], Vec::new());
        for (count, outcome) in (0..).zip(&mut outcomes) {
            let all: Vec<u16> =
                (0..512).filter(|b| b & !neighbours == 0 && b.count_ones() == count).collect();
            let [if_dead, if_alive] = [(0, 1), (CENTRE, 2)].map(|(centre, bit)| {
                let (lives, dies): (Vec<u16>, Vec<u16>) =
                    all.iter().partition(|&b| table.next(b | centre));
                if lives.len() > dies.len() {
                    *outcome |= bit;
                    dies
                } else {
                    lives
                }
            });
            let cases = if if_dead == if_alive {
                vec![(None, if_dead)]
            } else {
                vec![(Some(false), if_dead), (Some(true), if_alive)]
            };
            // Counts of 0 and 8 have one arrangement each, so three digits tell the others apart.
            for (state, wrong) in cases.into_iter().filter(|(_, wrong)| !wrong.is_empty()) {
                exceptions.push(Exceptions::new(
                    count,
                    state,
                    wrong,
                    &all,
                    neighbours,
                    Layout(cpu.vectors()),
                ));
            }
        }
        Self { neighbourhood, base: Totalistic::new(outcomes), exceptions }
    }

    /// The rule as a totalistic one on all eight neighbours, if it is that.
    pub fn as_totalistic(&self) -> Option<Totalistic> {
        (self.exceptions.is_empty() && self.neighbourhood == Neighbourhood::Moore)
            .then_some(self.base)
    }

    #[inline(always)]
    fn evaluate<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S> {
        let (vectors, at) = (Block::<S>::VECTORS, Memory::<S>::AT);
        let mut memory = Memory::<S>(simd, [0; MEMORY]);
        memory.set_strips(0, block.above(0));
        memory.set_strips(vectors + 1, block.below(vectors - 1));
        for i in 0..vectors {
            memory.set_strips(i + 1, block.0[i]);
            memory.set(at.dead() + i, !block.0[i]);
        }
        let (mut next, factors) = (*block, Totalistic::planes(simd, block));
        if self.neighbourhood == Neighbourhood::Moore {
            let sums = RowSums::new(block);
            for i in 0..vectors {
                next.0[i] =
                    self.base.apply(&factors, i, memory.set_count(i, &sums.count(block, i)));
            }
        } else {
            let diagonal = S::u32s::splat(
                simd,
                if self.neighbourhood == Neighbourhood::Hexagonal { !0 } else { 0 },
            );
            for i in 0..vectors {
                let (nw, se) =
                    (memory.get(at.cell(8) + i) & diagonal, memory.get(at.cell(0) + i) & diagonal);
                let above = add3::<S>(nw, memory.get(at.cell(7) + i), memory.get(at.cell(5) + i));
                let below = add3::<S>(memory.get(at.cell(3) + i), memory.get(at.cell(1) + i), se);
                let ((ones, carry), none) = (add2::<S>(above.0, below.0), factors[0].0[0]);
                let count = Count::<S> { ones, twos: [above.1, below.1, carry, none] };
                next.0[i] = self.base.apply(&factors, i, memory.set_count(i, &count));
            }
        }
        for exceptions in &self.exceptions {
            let found = if exceptions.are_of_dead {
                memory.any::<true>(simd, exceptions)
            } else {
                memory.any::<false>(simd, exceptions)
            };
            let guard = memory.all::<false, 4>(simd, &exceptions.guard);
            for i in 0..vectors {
                next.0[i] ^= found.0[i] & guard.0[i];
            }
        }
        next
    }
}

/// Enough rows for the planes at any vector width: ten blocks, and six vectors of at most 16 rows.
const MEMORY: usize = 10 * SIDE + 6 * 16;

#[repr(align(64))]
struct Memory<S>(S, [u32; MEMORY]);

impl<S: Simd> Memory<S> {
    const AT: Layout = Layout(Block::<S>::VECTORS);

    #[inline(always)]
    fn get(&self, at: usize) -> S::u32s {
        S::u32s::from_slice(self.0, &self.1[at * Block::<S>::LANES..][..Block::<S>::LANES])
    }

    #[inline(always)]
    fn set(&mut self, at: usize, vector: S::u32s) {
        vector.store_slice(&mut self.1[at * Block::<S>::LANES..][..Block::<S>::LANES]);
    }

    #[inline(always)]
    fn set_strips(&mut self, i: usize, rows: S::u32s) {
        self.set(Self::AT.cell(6) + i, rows >> 1);
        self.set(Self::AT.cell(7) + i, rows);
        self.set(Self::AT.cell(8) + i, rows << 1);
    }

    #[inline(always)]
    fn set_count(&mut self, i: usize, count: &Count<S>) -> [S::u32s; 4] {
        let digits = count.digits();
        for (n, &digit) in digits[..3].iter().enumerate() {
            self.set(Self::AT.digit(n, true) + i, digit);
            self.set(Self::AT.digit(n, false) + i, !digit);
        }
        digits
    }

    /// Where all of `planes` are set. With `DUAL`, and and or change places.
    #[inline(always)]
    fn all<const DUAL: bool, const N: usize>(&self, simd: S, planes: &[Plane; N]) -> Block<S> {
        let mut all = Block::splat(simd, if DUAL { 0 } else { !0 });
        for &plane in planes {
            let plane = usize::from(plane).min(Self::AT.dead());
            for i in 0..Block::<S>::VECTORS {
                all.0[i] = if DUAL {
                    all.0[i] | self.get(plane + i)
                } else {
                    all.0[i] & self.get(plane + i)
                };
            }
        }
        all
    }

    /// Where one of the tests passes. A test for dead cells is the dual of one for live cells,
    /// with the answer turned round.
    #[inline(always)]
    fn any<const DUAL: bool>(&self, simd: S, exceptions: &Exceptions) -> Block<S> {
        let mut any = Block::splat(simd, if DUAL { !0 } else { 0 });
        self.add::<DUAL, 2>(simd, &exceptions.pairs, &mut any);
        self.add::<DUAL, 3>(simd, &exceptions.triples, &mut any);
        self.add::<DUAL, 4>(simd, &exceptions.fours, &mut any);
        for i in 0..Block::<S>::VECTORS {
            any.0[i] = if DUAL { !any.0[i] } else { any.0[i] };
        }
        any
    }

    #[inline(always)]
    fn add<const DUAL: bool, const N: usize>(
        &self,
        simd: S,
        tests: &[[Plane; N]],
        any: &mut Block<S>,
    ) {
        for test in tests {
            let all = self.all::<DUAL, N>(simd, test);
            for i in 0..Block::<S>::VECTORS {
                any.0[i] = if DUAL { any.0[i] & all.0[i] } else { any.0[i] | all.0[i] };
            }
        }
    }
}

impl Kernel for Circuit {
    // One copy serves every caller: this kernel works through memory anyway.
    #[inline(never)]
    fn step<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S> {
        simd.vectorize(
            #[inline(always)]
            || self.evaluate(simd, block),
        )
    }
}

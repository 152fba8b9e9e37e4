//! The kernels for Generations, History, Super and Investigator.
//!
//! Their cells come as *stacks*: a block for each binary digit of the state, lowest first. In each
//! of these rules a two-state rule gives its verdict on a plane of living cells, which the usual
//! kernel does. A [`Scheme`] then works out the new states from that verdict and the old ones.

mod ageing;
mod digits;
mod history;
mod investigator;
mod near;
mod supers;

use bytemuck::Zeroable;
use fearless_simd::Simd;

use self::ageing::Ageing;
use self::history::{History, Trail};
use self::investigator::{Investigator, Unmarked};
use self::near::Near;
use self::supers::Super;
use super::{Job, Kernels, SIDE, Stored};
use crate::pattern::set_bits;
use crate::rule::{Law, Marks, Rule};

/// The blocks that go through the two-state kernel together.
const BATCH: usize = 16;

/// What a rule does beyond its two-state rule.
#[derive(Clone, Copy)]
pub enum Layers {
    /// With its highest state.
    Generations(u8),
    Marked(Marks, Near),
}

/// The logic for some of a rule's states, which never lead to any others.
trait Scheme: Copy {
    /// On how many planes of each stack it needs the two-state rule's verdict.
    const VERDICTS: usize = 1;

    /// The blocks that a step works in. They are cleared once for a batch, not for each step.
    type Room: Zeroable;

    /// Fills `living` with those planes.
    fn living<S: Simd>(self, simd: S, stack: &[Stored], living: &mut [Stored]);

    /// Advances `stack` by one generation, and replaces the `verdicts` with its living planes.
    fn step<S: Simd>(
        self,
        simd: S,
        stack: &mut [Stored],
        verdicts: &mut [Stored],
        room: &mut Self::Room,
    );
}

impl Layers {
    pub fn of(rule: &Rule) -> Option<Self> {
        match rule.law() {
            Law::Generations(law) => Some(Self::Generations((law.states() - 1) as u8)),
            Law::Marked(law) => Some(Self::Marked(law.marks(), Near::new(rule.neighbourhood()))),
            _ => None,
        }
    }

    pub fn depth(self) -> usize {
        match self {
            Self::Generations(last) => last.ilog2() as usize + 1,
            Self::Marked(marks, _) => (marks.states() - 1).ilog2() as usize + 1,
        }
    }

    pub fn common_depth(self) -> usize {
        match self {
            Self::Generations(_) => self.depth(),
            Self::Marked(Marks::History | Marks::Super, _) => 2,
            Self::Marked(Marks::Investigator, _) => 1,
        }
    }

    pub fn is_common(self, stack: &[Stored]) -> bool {
        match self {
            Self::Generations(_) => true,
            Self::Marked(Marks::History | Marks::Super, _) => is_below_ones::<2>(stack),
            Self::Marked(Marks::Investigator, _) => stack[1..].iter().all(Stored::is_empty),
        }
    }

    pub fn felt_depth(self, depth: usize) -> usize {
        if matches!(self, Self::Marked(..)) && depth == 2 { 1 } else { depth }
    }

    /// About how many operations it adds for each vector, in the common states.
    pub fn cost(self) -> usize {
        match self {
            Self::Generations(_) => 7 * self.depth(),
            Self::Marked(..) => 4 * self.common_depth(),
        }
    }

    pub fn advance(self, kernels: &Kernels, blocks: &mut [Stored], depth: usize, generations: u32) {
        // Investigator needs two verdicts on each.
        let is_double = matches!(self, Self::Marked(Marks::Investigator, _));
        let size = if is_double { BATCH / 2 } else { BATCH };
        for blocks in blocks.chunks_mut(size * depth) {
            let all = (1 << (blocks.len() / depth)) - 1;
            let batch = &mut Batch { kernels, blocks, depth, generations };
            let common = match self {
                Self::Marked(..) if depth > self.common_depth() => {
                    batch.choose(all, |stack| self.is_common(stack))
                }
                _ => all,
            };
            match self {
                Self::Generations(last) => match depth {
                    2 => batch.run(all, Ageing::<2> { last }),
                    3 => batch.run(all, Ageing::<3> { last }),
                    4 => batch.run(all, Ageing::<4> { last }),
                    5 => batch.run(all, Ageing::<5> { last }),
                    6 => batch.run(all, Ageing::<6> { last }),
                    7 => batch.run(all, Ageing::<7> { last }),
                    _ => batch.run(all, Ageing::<8> { last }),
                },
                Self::Marked(Marks::Investigator, near) => {
                    batch.run(common, Unmarked);
                    batch.run(all - common, Investigator(near));
                }
                Self::Marked(marks, near) => {
                    let is_super = |stack: &[Stored]| !is_below_ones::<3>(stack);
                    let coloured = if marks == Marks::Super {
                        batch.choose(all - common, is_super)
                    } else {
                        0
                    };
                    batch.run(common, Trail);
                    batch.run(all - common - coloured, History(near));
                    batch.run(coloured, Super(near));
                }
            }
        }
    }
}

/// Whether every state is less than the one that is written as `N` ones: 3 or 7.
fn is_below_ones<const N: usize>(stack: &[Stored]) -> bool {
    let Some((low, high)) = stack.split_first_chunk::<N>() else { return true };
    let ones = |row: usize| low.iter().fold(!0, |all, block| all & block.0[row]);
    (0..SIDE).fold(0, |any, row| any | ones(row)) == 0 && high.iter().all(Stored::is_empty)
}

/// A few stacks. A set of them is a word with a bit for each.
struct Batch<'a> {
    kernels: &'a Kernels,
    blocks: &'a mut [Stored],
    depth: usize,
    generations: u32,
}

impl Batch<'_> {
    fn choose(&self, among: u64, is_wanted: impl Fn(&[Stored]) -> bool) -> u64 {
        let stack = |i: u32| &self.blocks[i as usize * self.depth..][..self.depth];
        set_bits(among).fold(0, |chosen, i| chosen | u64::from(is_wanted(stack(i))) << i)
    }

    fn run(&mut self, stacks: u64, scheme: impl Scheme) {
        if stacks != 0 {
            let Self { kernels, depth, generations, .. } = *self;
            let batch = Batch { kernels, blocks: self.blocks, depth, generations };
            kernels.cpu.run(Advance { batch, stacks, scheme });
        }
    }
}

struct Advance<'a, T> {
    batch: Batch<'a>,
    stacks: u64,
    scheme: T,
}

impl<T: Scheme> Job for Advance<'_, T> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { batch: Batch { kernels, blocks, depth, generations }, stacks, scheme } = self;
        let (mut living, mut room) = ([Stored::EMPTY; BATCH], T::Room::zeroed());
        let living = &mut living[..stacks.count_ones() as usize * T::VERDICTS];
        for (n, i) in set_bits(stacks).enumerate() {
            scheme.living(simd, &blocks[i as usize * depth..], &mut living[n * T::VERDICTS..]);
        }
        for _ in 0..generations {
            // None of these rules tells odd generations from even ones.
            kernels.advance(living, 1, false);
            for (n, i) in set_bits(stacks).enumerate() {
                let verdicts = &mut living[n * T::VERDICTS..];
                scheme.step(simd, &mut blocks[i as usize * depth..], verdicts, &mut room);
            }
        }
    }
}

#[cfg(all(test, feature = "states"))]
mod tests;

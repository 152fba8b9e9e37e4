//! Kernels that are written out by hand.

use fearless_simd::Simd;

use super::{Block, Cpu, Job, Stored};

pub trait Formula {
    /// The next generation.
    fn step<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S>;
}

/// Advances each of `blocks`, with the two formulas in turn.
pub fn advance<F: Formula>(cpu: &Cpu, formulas: [&F; 2], blocks: &mut [Stored], generations: u32) {
    cpu.run(Advance { formulas, blocks, generations });
}

struct Advance<'a, F> {
    formulas: [&'a F; 2],
    blocks: &'a mut [Stored],
    generations: u32,
}

impl<F: Formula> Job for Advance<'_, F> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        // Narrow vectors cannot keep a block in registers anyway, and run faster if they do not try.
        let at_once = if Block::<S>::VECTORS > 4 { 1 } else { self.generations.max(1) };
        for first in (0..self.generations).step_by(at_once as usize) {
            for stored in &mut *self.blocks {
                let mut block = Block::load(simd, stored);
                for generation in first..first + at_once {
                    block = self.formulas[generation as usize % 2].step(simd, &block);
                }
                block.store(stored);
            }
        }
    }
}

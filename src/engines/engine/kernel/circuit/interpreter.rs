//! Running a program one instruction at a time, each on a whole block.

use std::cell::RefCell;

use fearless_simd::prelude::*;

use super::inputs::{self, FEATURES, FIXED_NODES};
use super::operation::Operation;
use super::program::Program;
use crate::engine::kernel::{Block, Cpu, Job, SIDE, Stored};

thread_local! {
    /// A list of vectors, in which each node has a block's worth. It starts with zeros. Then each
    /// feature has a *strip*, with one more vector at both ends: read from its first, second or
    /// third vector, it is the feature of the rows above, beside or below. Then come the gates.
    static MEMORY: RefCell<Vec<Stored>> = const { RefCell::new(Vec::new()) };
}

/// The blocks of memory before the gates. A strip fits in two, even with the widest vectors.
const FIRST_GATE: usize = 1 + 2 * FEATURES;

/// A program whose nodes are offsets in [`MEMORY`], in rows.
pub struct Interpreter(Program);

impl Interpreter {
    pub fn new(mut program: Program, cpu: &Cpu) -> Self {
        let offset = |node: usize| match node {
            0 => 0,
            1..FIXED_NODES => {
                let (row, feature) = inputs::place(node);
                strip(feature) + row * SIDE / cpu.vectors()
            }
            _ => (FIRST_GATE + node - FIXED_NODES) * SIDE,
        };
        program.instructions.iter_mut().for_each(|(_, operands)| *operands = operands.map(offset));
        program.output = offset(program.output);
        Self(program)
    }

    #[inline(never)]
    pub fn step(&self, cpu: &Cpu, blocks: &mut [Stored]) {
        MEMORY.with_borrow_mut(|memory| {
            let size = FIRST_GATE + self.0.instructions.len();
            if memory.len() < size {
                memory.resize(size, Stored::EMPTY);
            }
            cpu.run(Step { interpreter: self, blocks, memory: bytemuck::cast_slice_mut(memory) });
        });
    }

    #[inline(always)]
    fn run<S: Simd>(&self, simd: S, block: &Block<S>, memory: &mut [u32]) -> Block<S> {
        let (vectors, lanes) = (Block::<S>::VECTORS, Block::<S>::LANES);
        let strips = &mut memory[..FIRST_GATE * SIDE];
        for i in 0..vectors + 2 {
            let rows = if i == 0 {
                block.above(0)
            } else if i > vectors {
                block.below(vectors - 1)
            } else {
                block.0[i - 1]
            };
            let features = inputs::features([rows << 1, rows, rows >> 1], Operation::apply);
            for (feature, vector) in features.into_iter().enumerate() {
                vector.store_slice(&mut strips[strip(feature) + i * lanes..][..lanes]);
            }
        }
        for (gate, &(operation, [a, b])) in (FIRST_GATE..).zip(&self.0.instructions) {
            let (mut a, b) = (load(simd, memory, a), load(simd, memory, b));
            for i in 0..vectors {
                a.0[i] = operation.apply(a.0[i], b.0[i]);
            }
            a.store_rows(&mut memory[gate * SIDE..][..SIDE]);
        }
        load(simd, memory, self.0.output)
    }
}

struct Step<'a> {
    interpreter: &'a Interpreter,
    blocks: &'a mut [Stored],
    memory: &'a mut [u32],
}

impl Job for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        for stored in self.blocks {
            self.interpreter.run(simd, &Block::load(simd, stored), self.memory).store(stored);
        }
    }
}

const fn strip(feature: usize) -> usize {
    (1 + 2 * feature) * SIDE
}

#[inline(always)]
fn load<S: Simd>(simd: S, memory: &[u32], offset: usize) -> Block<S> {
    Block::load_rows(simd, &memory[offset..][..SIDE])
}

//! Steps as x86-64 machine code: a System V function `f(blocks, count, scratch)`, which runs them on
//! each of at least one block.

mod code;
mod fuse;
mod registers;

use std::mem::MaybeUninit;

use memmap2::{Mmap, MmapMut};

use self::code::Width;
use self::registers::SCRATCH_BYTES;
use super::steps::Steps;
use crate::engine::kernel::circuit::program::Program;
use crate::engine::kernel::{Cpu, Stored};

type Scratch = [Stored; SCRATCH_BYTES / size_of::<Stored>()];

/// Pages that were written once, and can now only be read and run.
pub struct Compiled {
    pages: Mmap,
    /// The steps for a block.
    pub cost: usize,
}

fn width_of(cpu: &Cpu) -> Option<Width> {
    cpu.level.as_avx512().map(|_| Width::Avx512).or(cpu.level.as_avx2().map(|_| Width::Avx2))
}

impl Compiled {
    pub fn suits(cpu: &Cpu) -> bool {
        width_of(cpu).is_some()
    }

    /// `None` without AVX2, or if the system will not let a program run code that it made.
    pub fn new(program: &Program, cpu: &Cpu) -> Option<Self> {
        let width = width_of(cpu)?;
        let mut steps = Steps::new(program, width.vectors());
        if width == Width::Avx512 {
            fuse::fuse(&mut steps);
        }
        let code = registers::encode(&steps, width)?;
        let mut pages = MmapMut::map_anon(code.len()).ok()?;
        pages.copy_from_slice(&code);
        Some(Self { pages: pages.make_exec().ok()?, cost: steps.in_order().len() })
    }

    pub fn step(&self, blocks: &mut [Stored]) {
        if blocks.is_empty() {
            return;
        }
        let mut scratch = MaybeUninit::<Scratch>::uninit();
        // SAFETY: the pages hold a function of this type, for instructions that the processor has.
        // It reads only what it has written of `scratch`, and touches nothing else but the blocks
        // and registers that this convention leaves to the caller to save.
        unsafe {
            let step: extern "sysv64" fn(*mut Stored, usize, *mut Scratch) =
                std::mem::transmute(self.pages.as_ptr());
            step(blocks.as_mut_ptr(), blocks.len(), scratch.as_mut_ptr());
        }
    }
}

//! One generation of a [`Block`], computed for all of its cells at once with bitwise logic.
//!
//! Both engines rest on this. A rule is compiled to the cheapest of three kernels.

mod adder;
mod block;
mod circuit;
mod life;
#[cfg(not(target_arch = "wasm32"))]
mod totalistic;

use std::sync::{Arc, Mutex, PoisonError};

use fearless_simd::Simd;

pub use block::{Block, Cpu, SIDE, Stored};
use circuit::Circuit;
use life::Life;
#[cfg(not(target_arch = "wasm32"))]
use totalistic::Totalistic;

use crate::rule::{Rule, Transitions};

/// A rule as bitwise logic.
pub trait Kernel: Sync {
    /// The next generation. Cells on the block's edge come out wrong.
    fn step<S: Simd>(&self, simd: S, block: &Block<S>) -> Block<S>;
}

/// Work to be compiled once for each kernel and each set of instructions.
pub trait Job {
    type Output;

    /// Must be `#[inline(always)]`, to take on the instructions of `simd`. `kernels` holds the
    /// kernel for the first generation, then that for the second; they repeat from there.
    fn run<S: Simd, K: Kernel>(self, simd: S, kernels: [&K; 2]) -> Self::Output;
}

/// A compiled rule: the kernels for even and for odd generations, which differ in some B0 rules.
pub enum Kernels {
    Life,
    /// Faster than an interpreted circuit, but slower than a compiled one.
    #[cfg(not(target_arch = "wasm32"))]
    Totalistic([Totalistic; 2]),
    Circuit([Arc<Circuit>; 2]),
}

impl Kernels {
    pub fn new(rule: &Rule, cpu: &Cpu) -> Self {
        let tables = [false, true].map(|odd| rule.transitions(odd));
        if tables == [Transitions::LIFE; 2] {
            return Self::Life;
        }
        #[cfg(not(target_arch = "wasm32"))]
        if let [Some(even), Some(odd)] = tables.each_ref().map(Totalistic::new) {
            return Self::Totalistic([even, odd]);
        }
        Self::Circuit(tables.each_ref().map(|table| circuit(table, rule, cpu)))
    }

    /// Runs `job` on cells that start at an odd or an even generation.
    #[inline]
    pub fn run<J: Job>(&self, cpu: &Cpu, odd: bool, job: J) -> J::Output {
        fn in_order<K>([even, other]: &[K; 2], odd: bool) -> [&K; 2] {
            if odd { [other, even] } else { [even, other] }
        }
        match self {
            Self::Life => run(cpu, [&Life; 2], job),
            #[cfg(not(target_arch = "wasm32"))]
            Self::Totalistic(kernels) => run(cpu, in_order(kernels, odd), job),
            Self::Circuit(kernels) => run(cpu, in_order(kernels, odd).map(Arc::as_ref), job),
        }
    }
}

/// The circuit for a table. Designing one takes milliseconds, and analysis makes thousands of
/// universes under one rule, so the last few are kept.
#[inline(never)]
fn circuit(table: &Transitions, rule: &Rule, cpu: &Cpu) -> Arc<Circuit> {
    const KEPT: usize = 8;
    type Key = (Transitions, usize);
    static RECENT: Mutex<Vec<(Key, Arc<Circuit>)>> = Mutex::new(Vec::new());
    let mut recent = RECENT.lock().unwrap_or_else(PoisonError::into_inner);
    let key = (*table, cpu.vectors());
    if let Some((_, circuit)) = recent.iter().find(|(known, _)| *known == key) {
        return circuit.clone();
    }
    let circuit = Arc::new(Circuit::new(table, rule.neighbourhood(), cpu));
    recent.truncate(KEPT - 1);
    recent.insert(0, (key, circuit.clone()));
    circuit
}

#[inline(never)]
fn run<K: Kernel, J: Job>(cpu: &Cpu, kernels: [&K; 2], job: J) -> J::Output {
    fn with<S: Simd, K: Kernel, J: Job>(simd: S, kernels: [&K; 2], job: J) -> J::Output {
        simd.vectorize(
            #[inline(always)]
            || job.run(simd, kernels),
        )
    }
    // SSE4 has nothing for these kernels that SSE2 lacks, and each level is a copy to compile.
    #[cfg(target_arch = "x86_64")]
    return match (cpu.level.as_avx512(), cpu.level.as_avx2(), cpu.level.as_sse2()) {
        (Some(simd), _, _) => with(simd, kernels, job),
        (_, Some(simd), _) => with(simd, kernels, job),
        (_, _, simd) => with(simd.expect("every x86-64 processor has SSE2"), kernels, job),
    };
    #[cfg(not(target_arch = "x86_64"))]
    fearless_simd::dispatch!(cpu.level, simd => with(simd, kernels, job))
}

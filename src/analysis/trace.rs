//! The population along a stretch of time, for the generations that nobody watched.

use num_bigint::BigUint;

use crate::engine::Budget;
use crate::universe::{Progress, Universe};

/// Up to this many generations are all counted.
const COUNTED_IN_FULL: u32 = 8192;
/// Of more, every 2^n-th is counted, which HashLife is quickest at: at least half this many.
const SAMPLE_BITS: u64 = 11;
const MEMORY_LIMIT: usize = 128 << 20;

/// A replay that counts as it goes.
pub struct Trace {
    /// Each universe holds until the generation of the next one. The present one is last.
    stretches: Vec<Universe>,
    next: BigUint,
    end: BigUint,
    stride: BigUint,
    /// Generations, in order, with their populations.
    pub samples: Vec<(BigUint, BigUint)>,
}

impl Trace {
    /// Prepares to run to `end`. `stretches` are the start and then each edit, in order of time.
    pub fn new(mut stretches: Vec<Universe>, end: BigUint) -> Self {
        stretches.reverse();
        stretches.iter_mut().for_each(|universe| universe.set_memory_limit(MEMORY_LIMIT));
        let next = stretches.last().map_or(&end, Universe::generation).min(&end).clone();
        let span = &end - &next;
        let skip = if span <= COUNTED_IN_FULL.into() { 0 } else { span.bits() - SAMPLE_BITS };
        Self { stretches, next, end, stride: BigUint::from(1u8) << skip, samples: Vec::new() }
    }

    /// Adds samples, and says whether there will be no more. Running out of memory ends it early.
    pub fn run(&mut self, budget: &Budget) -> bool {
        while self.next <= self.end {
            while matches!(&self.stretches[..], [.., edit, _] if *edit.generation() <= self.next) {
                self.stretches.pop();
            }
            let Some(universe) = self.stretches.last_mut() else { break };
            match universe.advance(&self.next, budget) {
                Ok(Progress::Done) => self.samples.push((self.next.clone(), universe.population())),
                Ok(Progress::Yielded) => return false,
                Err(_) => break,
            }
            self.next += &self.stride;
            if budget.is_spent() {
                return false;
            }
        }
        true
    }
}

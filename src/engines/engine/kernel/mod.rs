//! The next generations of a block of 32×32 cells, computed for all of them at once with bitwise
//! logic. Each generation spoils one more cell from every edge.
//!
//! Both engines rest on this. They gather a batch of blocks, have it advanced, and then read it.
//! A rule is compiled to the cheapest of three kernels, and [`layers`] adds its further states.

mod adder;
mod block;
mod circuit;
mod formula;
mod layers;
mod life;
#[cfg(not(target_arch = "wasm32"))]
mod totalistic;

use std::sync::{Arc, Mutex, PoisonError};

pub use block::{Block, Cpu, Job, SIDE, Stored};
use boundless_model::STATES;
use circuit::Circuit;
#[cfg(feature = "states")]
pub use circuit::{Logic, Operation};
pub use layers::Layers;
use life::Life;
#[cfg(not(target_arch = "wasm32"))]
use totalistic::Totalistic;

use crate::rule::{Rule, Transitions};

/// A compiled rule, with the vector instructions that it was compiled for.
pub struct Kernels {
    pair: Pair,
    layers: Option<Layers>,
    cpu: Cpu,
}

/// The kernels for even and for odd generations, which differ in some B0 rules.
enum Pair {
    Life,
    #[cfg(not(target_arch = "wasm32"))]
    Totalistic([Totalistic; 2]),
    Circuit([Arc<Circuit>; 2]),
}

impl Kernels {
    /// The fastest kernels for `rule` that need no more than the instructions of `cpu`.
    pub fn new(rule: &Rule, &cpu: &Cpu) -> Self {
        let tables = [false, true].map(|odd| rule.transitions(odd));
        let layers = Layers::of(rule);
        if tables == [Transitions::LIFE; 2] {
            return Self { pair: Pair::Life, layers, cpu };
        }
        // It is faster than a circuit that is interpreted.
        #[cfg(not(target_arch = "wasm32"))]
        if let [Some(even), Some(odd)] = tables.each_ref().map(Totalistic::new)
            && !Circuit::compiles_for(&cpu)
        {
            return Self { pair: Pair::Totalistic([even, odd]), layers, cpu };
        }
        let pair = Pair::Circuit(tables.each_ref().map(|table| circuit(table, rule, &cpu)));
        Self { pair, layers, cpu }
    }

    pub fn cpu(&self) -> &Cpu {
        &self.cpu
    }

    #[inline]
    pub fn layers(&self) -> Option<Layers> {
        self.layers.filter(|_| STATES)
    }

    /// The blocks in a *stack*: one for each binary digit of a state, lowest first.
    #[inline]
    pub fn depth(&self) -> usize {
        self.layers().map_or(1, Layers::depth)
    }

    /// The digits of the *common* states: those that come of a soup of states 0 and 1.
    #[inline]
    pub fn common_depth(&self) -> usize {
        self.layers().map_or(1, Layers::common_depth)
    }

    /// How many digits of a stack of this depth act on other cells. A trail does not.
    #[inline]
    pub fn felt_depth(&self, depth: usize) -> usize {
        self.layers().map_or(1, |layers| layers.felt_depth(depth))
    }

    /// Whether a stack holds only common states.
    #[inline]
    pub fn is_common(&self, stack: &[Stored]) -> bool {
        self.layers().is_none_or(|layers| layers.is_common(stack))
    }

    /// About how many vector operations a generation of a block takes. Processors do half as
    /// many at once of the widest, so those count twice.
    pub fn cost(&self) -> usize {
        let operations = match &self.pair {
            Pair::Life => 21 * self.cpu.vectors(),
            #[cfg(not(target_arch = "wasm32"))]
            Pair::Totalistic(_) => 42 * self.cpu.vectors(),
            Pair::Circuit([even, odd]) => (even.cost + odd.cost) / 2,
        };
        let operations = operations + self.layers().map_or(0, Layers::cost) * self.cpu.vectors();
        if self.cpu.vectors() == 2 { 2 * operations } else { operations }
    }

    /// Advances each of the stacks that lie end to end in `blocks`. They have the full
    /// [depth](Self::depth), or else only common states and the [depth of those](Self::common_depth).
    #[inline]
    pub fn advance_stacks(&self, blocks: &mut [Stored], depth: usize, generations: u32, odd: bool) {
        match self.layers() {
            Some(layers) if depth > 1 => layers.advance(self, blocks, depth, generations),
            _ => self.advance(blocks, generations, odd),
        }
    }

    /// Advances each of `blocks` under the two-state rule, from an odd or an even generation.
    #[inline(never)]
    pub fn advance(&self, blocks: &mut [Stored], generations: u32, odd: bool) {
        let (first, cpu) = (usize::from(odd), &self.cpu);
        match &self.pair {
            Pair::Life => formula::advance(cpu, [&Life; 2], blocks, generations),
            #[cfg(not(target_arch = "wasm32"))]
            Pair::Totalistic(pair) => {
                formula::advance(cpu, [&pair[first], &pair[1 - first]], blocks, generations);
            }
            Pair::Circuit(pair) => {
                for generation in first..first + generations as usize {
                    pair[generation % 2].step(cpu, blocks);
                }
            }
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

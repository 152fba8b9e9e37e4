//! The kernel for any rule: a logic circuit that is designed for it on the spot.
//!
//! [`draft`] makes a circuit that is right, and [`shrink`] makes it small. Life needs 12 gates on
//! top of its [`inputs`], other totalistic rules about 18, and most isotropic rules 20 to 60.
//! In a browser, and on x86-64 with AVX2, the circuit is then compiled to machine code. Elsewhere
//! it is interpreted.

mod compiled;
mod draft;
mod inputs;
mod interpreter;
#[cfg(feature = "states")]
mod logic;
mod network;
mod operation;
mod program;
mod search;
mod shrink;
mod truth;

use self::compiled::Compiled;
use self::inputs::FEATURES;
use self::interpreter::Interpreter;
#[cfg(feature = "states")]
pub use self::logic::Logic;
use self::network::Network;
#[cfg(feature = "states")]
pub use self::operation::Operation;
use self::program::Program;
use self::truth::Truth;
use super::{Cpu, Stored};
use crate::rule::{Neighbourhood, Transitions};

/// How many times as long a gate takes when it is interpreted.
const INTERPRETER_COST: usize = 4;

pub struct Circuit {
    compiled: Option<Compiled>,
    interpreter: Interpreter,
    /// About how many vector operations a block takes.
    pub cost: usize,
}

impl Circuit {
    pub fn new(table: &Transitions, neighbourhood: Neighbourhood, cpu: &Cpu) -> Self {
        let program = Program::new(&design(table, neighbourhood));
        let compiled = Compiled::new(&program, cpu);
        let interpreted =
            (program.instructions.len() + FEATURES) * cpu.vectors() * INTERPRETER_COST;
        let cost = compiled.as_ref().map_or(interpreted, |compiled| compiled.cost);
        Self { compiled, interpreter: Interpreter::new(program, cpu), cost }
    }

    /// Whether circuits can be compiled for these instructions.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn compiles_for(cpu: &Cpu) -> bool {
        Compiled::suits(cpu)
    }

    /// Advances each of `blocks` by one generation.
    pub fn step(&self, cpu: &Cpu, blocks: &mut [Stored]) {
        match &self.compiled {
            Some(compiled) => compiled.step(blocks),
            None => self.interpreter.step(cpu, blocks),
        }
    }
}

fn design(table: &Transitions, neighbourhood: Neighbourhood) -> Network {
    shrink::shrink(&draft::draft(Truth::of(&|cells| table.next(cells)), neighbourhood))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::Rule;

    fn gates(rule: &str) -> usize {
        let rule: Rule = rule.parse().unwrap();
        let table = rule.transitions(false);
        let network = design(&table, rule.neighbourhood());
        assert!(network.truth(network.output) == Truth::of(&|cells| table.next(cells)), "{rule}");
        network.gates.len()
    }

    #[test]
    fn circuits_are_right_and_small() {
        for (rule, most) in [
            ("B/S", 0),
            ("B/S012345678", 0),
            ("B1357/S1357", 2),
            ("B36/S23", 18),
            ("B3678/S34678", 22),
            ("B2/S34H", 24),
            ("B2/S013V", 14),
            ("B3/S2-i34q", 28),
            ("B2-a/S12", 30),
            ("B3-cnqy/S23-k4r", 45),
            ("B34kz5e7c8/S23-a4ityz5k", 70),
            ("B2ikn3aijn4ciqz5ceky6a/S01c2-kn3ejnr4aqtw5-in6ck7e", 150),
        ] {
            assert!(gates(rule) <= most, "{rule} takes {} gates", gates(rule));
        }
    }
}

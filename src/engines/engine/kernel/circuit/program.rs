//! A network as instructions that processors have.

use super::inputs::FIXED_NODES;
use super::network::{Network, Signal};
use super::operation::Operation;

/// Instruction `i` writes node `FIXED_NODES + i`, from earlier nodes. Node 0 is all zeros.
pub struct Program {
    pub instructions: Vec<(Operation, [usize; 2])>,
    pub output: usize,
}

impl Program {
    /// Each node holds whichever of its gate's output and the inverse is false in empty space,
    /// since that is all that these operations can make. A rule's own output is false there too:
    /// see [`crate::rule::Rule::transitions`].
    pub fn new(network: &Network) -> Self {
        debug_assert_eq!(network.first_gate(), FIXED_NODES);
        let is_inverse = |signal: Signal| network.truth(signal).holds_in_empty_space();
        debug_assert!(!is_inverse(network.output));
        let instructions = network.gates.iter().map(|gate| {
            let [a, b] = gate.operands.map(Signal::node);
            match gate.operands.map(is_inverse) {
                _ if gate.is_xor => (Operation::Xor, [a, b]),
                [false, false] => (Operation::And, [a, b]),
                [false, true] => (Operation::AndNot, [a, b]),
                [true, false] => (Operation::AndNot, [b, a]),
                [true, true] => (Operation::Or, [a, b]),
            }
        });
        Self { instructions: instructions.collect(), output: network.output.node() }
    }
}

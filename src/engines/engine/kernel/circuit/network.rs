//! A network of and-gates and exclusive-or gates, with the truth table of each.
//!
//! Inverting a signal is free, because the processor's or and and-not absorb it.

use std::ops::Not;

use super::truth::Truth;

/// The output of a node, or its inverse. The nodes are a constant, the inputs, and then the gates.
#[derive(Clone, Copy, PartialEq)]
pub struct Signal(u16);

impl Signal {
    pub const NEVER: Self = Self(0);

    pub fn of(node: usize) -> Self {
        Self(node as u16 * 2)
    }

    pub fn node(self) -> usize {
        usize::from(self.0 / 2)
    }

    pub fn is_inverted(self) -> bool {
        self.0 & 1 == 1
    }

    pub fn inverted_if(self, condition: bool) -> Self {
        Self(self.0 ^ u16::from(condition))
    }
}

impl Not for Signal {
    type Output = Self;

    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

#[derive(Clone, Copy)]
pub struct Gate {
    /// Exclusive-or, or else and.
    pub is_xor: bool,
    pub operands: [Signal; 2],
}

impl Gate {
    /// The gate's output, given that of each node.
    #[inline(always)]
    pub fn truth(&self, nodes: &[Truth]) -> Truth {
        let operand = |signal: Signal| nodes[signal.node()].inverted_if(signal.is_inverted());
        let (a, b) = (operand(self.operands[0]), operand(self.operands[1]));
        if self.is_xor { a ^ b } else { a & b }
    }
}

/// Each gate comes after the nodes that it reads.
#[derive(Clone)]
pub struct Network {
    /// The truth table of each node.
    pub truths: Vec<Truth>,
    pub gates: Vec<Gate>,
    pub output: Signal,
}

impl Network {
    pub fn new(inputs: &[Truth]) -> Self {
        Self { truths: [&[Truth::NEVER], inputs].concat(), gates: vec![], output: Signal::NEVER }
    }

    /// The node of the first gate.
    pub fn first_gate(&self) -> usize {
        self.truths.len() - self.gates.len()
    }

    #[inline(always)]
    pub fn truth(&self, signal: Signal) -> Truth {
        self.truths[signal.node()].inverted_if(signal.is_inverted())
    }

    pub fn and(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Gate { is_xor: false, operands: [a, b] })
    }

    pub fn or(&mut self, a: Signal, b: Signal) -> Signal {
        !self.and(!a, !b)
    }

    pub fn xor(&mut self, a: Signal, b: Signal) -> Signal {
        self.add(Gate { is_xor: true, operands: [a, b] })
    }

    #[inline(never)]
    fn add(&mut self, gate: Gate) -> Signal {
        self.truths.push(gate.truth(&self.truths));
        self.gates.push(gate);
        Signal::of(self.truths.len() - 1)
    }

    /// Drops all but this many nodes.
    pub fn truncate(&mut self, nodes: usize) {
        self.gates.truncate(nodes - self.first_gate());
        self.truths.truncate(nodes);
    }

    /// Becomes a copy of the gates that the output of `source` needs, once its node `old` has given
    /// way to `new`, which must not depend on it. Both networks have the same inputs.
    pub fn copy(&mut self, source: &Self, old: usize, new: Signal) {
        let first = source.first_gate();
        self.truncate(first);
        let mut copies: Vec<_> =
            (0..source.truths.len()).map(|i| (i < first).then_some(Signal::of(i))).collect();
        self.output = self.copy_signal(source, source.output, (old, new), &mut copies);
    }

    fn copy_signal(
        &mut self,
        source: &Self,
        signal: Signal,
        change @ (old, new): (usize, Signal),
        copies: &mut [Option<Signal>],
    ) -> Signal {
        let signal =
            if signal.node() == old { new.inverted_if(signal.is_inverted()) } else { signal };
        let copy = copies[signal.node()].unwrap_or_else(|| {
            let mut gate = source.gates[signal.node() - source.first_gate()];
            for operand in &mut gate.operands {
                *operand = self.copy_signal(source, *operand, change, copies);
            }
            self.add(gate)
        });
        copies[signal.node()] = Some(copy);
        copy.inverted_if(signal.is_inverted())
    }
}

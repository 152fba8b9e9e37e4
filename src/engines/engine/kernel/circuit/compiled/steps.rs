//! A program unrolled over a whole block: a list of vector instructions with no loop or branch.

use crate::engine::kernel::circuit::inputs::{self, FEATURES};
use crate::engine::kernel::circuit::operation::Operation;
use crate::engine::kernel::circuit::program::Program;

/// The result of the step at this place in the list.
pub type Value = usize;

#[derive(Clone, Copy)]
pub enum Step {
    Zero,
    /// Reads this vector of the block.
    Load(usize),
    /// Gives each lane the row of the lane before it.
    FromLaneBefore(Value),
    FromLaneAfter(Value),
    ShiftLeft(Value),
    ShiftRight(Value),
    Gate(Operation, [Value; 2]),
    /// Any function of three bits a, b and c, given as bit 4a + 2b + c of a table.
    #[cfg(target_arch = "x86_64")]
    Table(u8, [Value; 3]),
    /// Writes this vector of the block.
    Store(usize, Value),
}

impl Step {
    pub fn operands(&self) -> &[Value] {
        use Step::*;
        match self {
            Zero | Load(_) => &[],
            FromLaneBefore(a) | FromLaneAfter(a) | ShiftLeft(a) | ShiftRight(a) | Store(_, a) => {
                std::slice::from_ref(a)
            }
            Gate(_, operands) => operands,
            #[cfg(target_arch = "x86_64")]
            Table(_, operands) => operands,
        }
    }
}

pub struct Steps {
    /// Each comes after those that it reads. Some are not needed.
    pub all: Vec<Step>,
    /// The steps that must be taken, in this order.
    goals: Vec<Value>,
}

impl Steps {
    /// The steps that run `program` on a block of this many vectors.
    pub fn new(program: &Program, vectors: usize) -> Self {
        let mut steps = Self { all: Vec::new(), goals: Vec::new() };
        let zero = steps.add(Step::Zero);
        let mut rows: Vec<_> = (0..vectors).map(|i| steps.add(Step::Load(i))).collect();
        rows.push(steps.add(Step::FromLaneAfter(rows[0])));
        rows.insert(0, steps.add(Step::FromLaneBefore(rows[vectors - 1])));
        // The block is written in place, so each vector is stored only after its last reader.
        steps.goals.push(rows[vectors + 1]);
        let features: Vec<_> = rows.into_iter().map(|row| steps.features(row)).collect();
        let mut waiting = None;
        for (i, three_rows) in features.windows(3).enumerate() {
            let mut nodes = [&[zero], three_rows.as_flattened()].concat();
            for &(operation, [a, b]) in &program.instructions {
                nodes.push(steps.add(Step::Gate(operation, [nodes[a], nodes[b]])));
            }
            let store = steps.add(Step::Store(i, nodes[program.output]));
            steps.goals.push(nodes[program.output]);
            steps.goals.extend(waiting.replace(store));
        }
        steps.goals.extend(waiting);
        steps
    }

    /// The steps that are needed. Each comes as late as it can, so that few results wait in
    /// registers.
    pub fn in_order(&self) -> Vec<(Value, Step)> {
        let (mut order, mut is_listed) = (Vec::new(), vec![false; self.all.len()]);
        self.goals.iter().for_each(|&goal| self.list(goal, &mut order, &mut is_listed));
        order
    }

    fn list(&self, value: Value, order: &mut Vec<(Value, Step)>, is_listed: &mut [bool]) {
        if !std::mem::replace(&mut is_listed[value], true) {
            let step = self.all[value];
            step.operands().iter().for_each(|&operand| self.list(operand, order, is_listed));
            order.push((value, step));
        }
    }

    #[inline(never)]
    fn add(&mut self, step: Step) -> Value {
        self.all.push(step);
        self.all.len() - 1
    }

    fn features(&mut self, centre: Value) -> [Value; FEATURES] {
        let (west, east) = (self.add(Step::ShiftLeft(centre)), self.add(Step::ShiftRight(centre)));
        inputs::features([west, centre, east], |gate, a, b| self.add(Step::Gate(gate, [a, b])))
    }
}

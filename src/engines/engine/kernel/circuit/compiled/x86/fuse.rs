//! Joining gates into [tables](Step::Table), which AVX-512 looks up as fast as it runs one gate.
//!
//! A *cut* of a gate is a set of values from which it follows. Each gate takes the cut of at most
//! three that looks cheapest, and the gates inside that cut are dropped unless something else
//! reads them.

use crate::engine::kernel::circuit::compiled::steps::{Step, Steps, Value};

/// The tables of the three operands themselves.
const OPERANDS: [u8; 3] = [0xf0, 0xcc, 0xaa];

pub fn fuse(steps: &mut Steps) {
    let (order, count) = (steps.in_order(), steps.all.len());
    let mut readers = vec![0.0f32; count];
    order.iter().flat_map(|(_, step)| step.operands()).for_each(|&value| readers[value] += 1.0);
    // Each reader of a value is charged an equal share of the steps that it takes.
    let mut shares = vec![0.0f32; count];
    let mut cuts: Vec<Vec<Vec<Value>>> = (0..count).map(|value| vec![vec![value]]).collect();
    let gates = steps.all.clone();
    for (value, step) in order {
        let Step::Gate(_, [a, b]) = step else { continue };
        let pairs = cuts[a].iter().flat_map(|a| cuts[b].iter().map(move |b| union(a, b)));
        let mut found: Vec<_> = pairs.filter(|cut| cut.len() <= OPERANDS.len()).collect();
        let cost = |cut: &[Value]| cut.iter().map(|&value| shares[value]).sum::<f32>();
        found.sort_by(|a, b| cost(a).total_cmp(&cost(b)).then_with(|| a.cmp(b)));
        found.dedup();
        let best = &found[0];
        if *best != union(&[a], &[b]) {
            let operands = std::array::from_fn(|i| best[i % best.len()]);
            steps.all[value] = Step::Table(table(&gates, value, &operands), operands);
        }
        shares[value] = (1.0 + cost(best)) / readers[value];
        cuts[value].extend(found);
    }
}

fn union(a: &[Value], b: &[Value]) -> Vec<Value> {
    let mut both = [a, b].concat();
    both.sort_unstable();
    both.dedup();
    both
}

/// The table of `value`, as a function of one of its cuts.
fn table(gates: &[Step], value: Value, cut: &[Value; 3]) -> u8 {
    match (cut.iter().position(|&operand| operand == value), gates[value]) {
        (Some(i), _) => OPERANDS[i],
        (None, Step::Gate(operation, [a, b])) => {
            operation.apply(table(gates, a, cut), table(gates, b, cut))
        }
        (None, _) => unreachable!("only gates lie inside a cut"),
    }
}

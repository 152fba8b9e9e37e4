//! Choosing an instruction and registers for each step.
//!
//! When all registers are taken, the value that is needed furthest ahead moves to the scratch
//! memory, from where most instructions can read it as it lies.

use super::code::Operand::{Memory, Register};
use super::code::*;
use crate::engine::kernel::circuit::compiled::steps::{Step, Steps, Value};
use crate::engine::kernel::circuit::operation::Operation;

/// The scratch memory that a function may use.
pub const SCRATCH_BYTES: usize = 4096;

/// `None` if the steps need more scratch memory than there is.
pub fn encode(steps: &Steps, width: Width) -> Option<Vec<u8>> {
    let (order, mut uses) = (steps.in_order(), vec![Vec::new(); steps.all.len()]);
    for (time, (_, step)) in order.iter().enumerate().rev() {
        step.operands().iter().for_each(|&operand| uses[operand].push(time));
    }
    let mut writer = Writer {
        code: Code::new(width),
        uses,
        registers: vec![None; width.registers()],
        copies: vec![None; steps.all.len()],
        free_scratch: (0..SCRATCH_BYTES / width.bytes()).rev().collect(),
    };
    for (value, step) in order {
        writer.write(value, step)?;
    }
    Some(writer.code.finish())
}

struct Writer {
    code: Code,
    /// The times at which each value will still be read, the next one last.
    uses: Vec<Vec<usize>>,
    registers: Vec<Option<Value>>,
    /// Where in memory each value is, if it is.
    copies: Vec<Option<Operand>>,
    free_scratch: Vec<usize>,
}

impl Writer {
    fn write(&mut self, value: Value, step: Step) -> Option<()> {
        match step {
            Step::Zero => {
                let result = self.take_register(value)?;
                self.code.put(VPXOR, result, result, Register(result));
            }
            Step::Load(vector) => self.copies[value] = Some(Memory(BLOCK, vector)),
            Step::FromLaneBefore(rows) => self.write_rotation(value, rows, true)?,
            Step::FromLaneAfter(rows) => self.write_rotation(value, rows, false)?,
            Step::ShiftLeft(rows) | Step::ShiftRight(rows) => {
                let source = self.fetch(rows)?;
                self.release(rows);
                let result = self.take_register(value)?;
                match step {
                    Step::ShiftLeft(_) => {
                        _ = self.code.put(VPADDD, result, source, Register(source))
                    }
                    _ => self.code.put(VPSHIFTD, RIGHT, result, Register(source)).with(1),
                }
            }
            Step::Gate(operation, operands) => self.write_gate(value, operation, operands)?,
            Step::Table(table, operands) => self.write_table(value, table, operands)?,
            Step::Store(vector, rows) => {
                let source = self.fetch(rows)?;
                self.code.put(VMOVDQA_STORE, source, 0, Memory(BLOCK, vector));
                self.release(rows);
            }
        }
        Some(())
    }

    fn write_rotation(&mut self, value: Value, rows: Value, is_from_before: bool) -> Option<()> {
        let (source, result) = (self.fetch(rows)?, self.take_register(value)?);
        if self.code.width == Width::Avx512 {
            let lanes = if is_from_before { 15 } else { 1 };
            self.code.put(VALIGND, result, source, Register(source)).with(lanes);
        } else {
            // Each half of the result is cut from the two halves of the rows, put end to end.
            self.code.put(VPERM2I128, result, source, Register(source)).with(SWAP_HALVES);
            let (high, low, bytes) =
                if is_from_before { (source, result, 12) } else { (result, source, 4) };
            self.code.put(VPALIGNR, result, high, Register(low)).with(bytes);
        }
        self.release(rows);
        Some(())
    }

    /// The instruction writes over its first operand, so that is one that nothing else will read,
    /// or else a copy.
    fn write_table(&mut self, value: Value, mut table: u8, mut operands: [Value; 3]) -> Option<()> {
        let spent = operands.iter().position(|&operand| self.uses[operand].len() == 1);
        for _ in 0..spent.unwrap_or(0) {
            operands.rotate_left(1);
            table = (0..8).map(|bits| (table >> (bits >> 1 | bits << 2 & 4) & 1) << bits).sum();
        }
        let [a, b, c] = operands;
        let (mut result, b, c) = (self.fetch(a)?, self.fetch(b)?, self.fetch(c)?);
        if spent.is_none() {
            let original = std::mem::replace(&mut result, self.take_register(value)?);
            self.code.put(VMOVDQA_LOAD, result, 0, Register(original));
        }
        self.code.put(VPTERNLOGD, result, b, Register(c)).with(table);
        operands.into_iter().for_each(|operand| self.release(operand));
        self.registers[usize::from(result)] = Some(value);
        Some(())
    }

    fn write_gate(&mut self, value: Value, operation: Operation, [a, b]: [Value; 2]) -> Option<()> {
        let opcode = match operation {
            Operation::And => VPAND,
            Operation::AndNot => VPANDN,
            Operation::Or => VPOR,
            Operation::Xor => VPXOR,
        };
        // Only the second operand may be in memory.
        let is_swapped = opcode == VPANDN || self.register_of(a).is_none();
        let [a, b] = if is_swapped { [b, a] } else { [a, b] };
        let first = self.fetch(a)?;
        let second = self.register_of(b).map(Register).or(self.copies[b])?;
        // A scratch vector that `b` gives up must not be written before it has been read.
        self.release(a);
        let is_in_memory = matches!(second, Memory(..));
        if !is_in_memory {
            self.release(b);
        }
        let result = self.take_register(value)?;
        self.code.put(opcode, result, first, second);
        if is_in_memory {
            self.release(b);
        }
        Some(())
    }

    fn register_of(&self, value: Value) -> Option<u8> {
        self.registers.iter().position(|held| *held == Some(value)).map(|register| register as u8)
    }

    /// The register that holds `value`, which is loaded if need be.
    fn fetch(&mut self, value: Value) -> Option<u8> {
        self.register_of(value).or_else(|| {
            let register = self.take_register(value)?;
            self.code.put(VMOVDQA_LOAD, register, 0, self.copies[value]?);
            Some(register)
        })
    }

    /// Gives `value` a register that is free, or else the one that can be spared for longest.
    fn take_register(&mut self, value: Value) -> Option<u8> {
        let next_use = |held: Option<Value>| held.and_then(|held| self.uses[held].last().copied());
        let register =
            (0..self.registers.len()).max_by_key(|&i| next_use(self.registers[i]).unwrap_or(!0))?;
        let old = self.registers[register].replace(value);
        if let Some(old) = old.filter(|&old| self.copies[old].is_none()) {
            let copy = Memory(SCRATCH, self.free_scratch.pop()?);
            self.code.put(VMOVDQA_STORE, register as u8, 0, copy);
            self.copies[old] = Some(copy);
        }
        Some(register as u8)
    }

    /// Notes that `value` has been read, and frees its places if that was the last time.
    fn release(&mut self, value: Value) {
        self.uses[value].pop();
        if self.uses[value].is_empty() {
            if let Some(register) = self.register_of(value) {
                self.registers[usize::from(register)] = None;
            }
            if let Some(Memory(SCRATCH, vector)) = self.copies[value] {
                self.free_scratch.push(vector);
            }
        }
    }
}

//! Steps as a WebAssembly module.
//!
//! The module imports `a.m`, a memory, and exports `f(blocks, count)`, which runs the steps
//! on each of at least one block. An encoding library would be larger than
//! all of this file, and the embed must be small.

use super::steps::{Step, Steps, Value};
use crate::engine::kernel::Stored;
use crate::engine::kernel::circuit::operation::Operation;

const LOCAL_GET: u8 = 0x20;
const LOCAL_SET: u8 = 0x21;
const LOCAL_TEE: u8 = 0x22;
const LOOP: [u8; 2] = [0x03, 0x40];
const REPEAT_IF: [u8; 2] = [0x0d, 0];
const I32_ADD: u8 = 0x6a;
const I32_SUB: u8 = 0x6b;
const I32_CONST: u8 = 0x41;
const END: u8 = 0x0b;
const V128: u8 = 0x7b;
/// The prefix of each vector instruction.
const SIMD: u8 = 0xfd;
const LOAD: u8 = 0x00;
const STORE: u8 = 0x0b;
/// Alignment to 2^4 bytes.
const ALIGNED: u8 = 4;
/// Doubling shifts left, and a processor has more units that add than that shift.
const ADD: [u8; 3] = [SIMD, 0xae, 1];
const SHIFT_RIGHT: [u8; 5] = [I32_CONST, 1, SIMD, 0xad, 1];
const SHUFFLE: u8 = 0x0d;

/// The locals are the two parameters, and then one for each value, which starts as zero.
const BLOCK: u8 = 0;
const COUNT: u8 = 1;
const PARAMETERS: usize = 2;

/// Everything before the code.
const HEAD: &[u8] = b"\0asm\x01\0\0\0\
    \x01\x06\x01\x60\x02\x7f\x7f\0\
    \x02\x08\x01\x01a\x01m\x02\0\0\
    \x03\x02\x01\0\
    \x07\x05\x01\x01f\0\0";
const CODE_SECTION: u8 = 10;

pub fn encode(steps: &Steps) -> Vec<u8> {
    let mut code = [&[1][..], &number(steps.all.len()), &[V128], &LOOP].concat();
    for (value, step) in steps.in_order() {
        write(&mut code, value, step);
    }
    code.extend([LOCAL_GET, BLOCK, I32_CONST]);
    code.extend(number(size_of::<Stored>()));
    code.extend([I32_ADD, LOCAL_SET, BLOCK]);
    code.extend([LOCAL_GET, COUNT, I32_CONST, 1, I32_SUB, LOCAL_TEE, COUNT]);
    code.extend(REPEAT_IF);
    code.extend([END, END]);
    [HEAD, &[CODE_SECTION], &sized(&[&[1], &sized(&[&code])])].concat()
}

fn write(code: &mut Vec<u8>, value: Value, step: Step) {
    let local = |opcode: u8, value: Value| [&[opcode][..], &number(PARAMETERS + value)].concat();
    let rotate = |rows: Value, lanes: u8| {
        let bytes: [u8; 16] = std::array::from_fn(|i| (i as u8 + 4 * lanes) % 16);
        [&local(LOCAL_GET, rows)[..], &[SIMD, SHUFFLE], &bytes].concat()
    };
    let operands = step.operands().iter().flat_map(|&operand| local(LOCAL_GET, operand));
    let instruction = match step {
        Step::Zero => return,
        Step::Load(vector) => vec![LOCAL_GET, BLOCK, SIMD, LOAD, ALIGNED, 16 * vector as u8],
        Step::FromLaneBefore(rows) => rotate(rows, 3),
        Step::FromLaneAfter(rows) => rotate(rows, 1),
        Step::ShiftLeft(rows) => [&local(LOCAL_GET, rows)[..], &ADD].concat(),
        Step::ShiftRight(_) => SHIFT_RIGHT.into(),
        Step::Gate(Operation::And, _) => vec![SIMD, 0x4e],
        Step::Gate(Operation::AndNot, _) => vec![SIMD, 0x4f],
        Step::Gate(Operation::Or, _) => vec![SIMD, 0x50],
        Step::Gate(Operation::Xor, _) => vec![SIMD, 0x51],
        Step::Store(vector, _) => {
            let store = [SIMD, STORE, ALIGNED, 16 * vector as u8];
            return code.extend([LOCAL_GET, BLOCK].into_iter().chain(operands).chain(store));
        }
    };
    code.extend(operands.chain(instruction).chain(local(LOCAL_SET, value)));
}

/// A number in LEB128, padded to three bytes, which is enough for any rule.
fn number(value: usize) -> [u8; 3] {
    [value as u8 | 0x80, (value >> 7) as u8 | 0x80, (value >> 14) as u8]
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let whole = parts.concat();
    [&number(whole.len())[..], &whole].concat()
}

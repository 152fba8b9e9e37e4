//! A program as a WebAssembly module, with no loop or branch in it.
//!
//! The module imports `a.m`, a memory, and exports `f(from, to)`, which reads the block at one
//! address and writes its next generation at the other. An encoding library would be larger than
//! all of this file, and the embed must be small.

use super::inputs::{self, FEATURES, FIXED_NODES};
use super::operation::Operation;
use super::program::Program;

/// The vectors in a block.
const VECTORS: usize = 8;

const LOCAL_GET: u8 = 0x20;
const LOCAL_SET: u8 = 0x21;
const I32_CONST: u8 = 0x41;
const END: u8 = 0x0b;
const V128: u8 = 0x7b;
/// The prefix of each vector instruction.
const SIMD: u8 = 0xfd;
const LOAD: u8 = 0x00;
const STORE: u8 = 0x0b;
/// Alignment to 2^4 bytes.
const ALIGNED: u8 = 4;
const SHIFT_LEFT: [u8; 5] = [I32_CONST, 1, SIMD, 0xab, 1];
const SHIFT_RIGHT: [u8; 5] = [I32_CONST, 1, SIMD, 0xad, 1];
const SHUFFLE: u8 = 0x0d;

/// The locals: the two parameters, one that stays zero, and then one for each value.
const FROM: usize = 0;
const TO: usize = 1;
const ZERO: usize = 2;

/// Everything before the code.
const HEAD: &[u8] = b"\0asm\x01\0\0\0\
    \x01\x06\x01\x60\x02\x7f\x7f\0\
    \x02\x08\x01\x01a\x01m\x02\0\0\
    \x03\x02\x01\0\
    \x07\x05\x01\x01f\0\0";
const CODE_SECTION: u8 = 10;

pub fn encode(program: &Program) -> Vec<u8> {
    let mut body = Body { code: Vec::new(), last_local: ZERO };
    // The browser drops the features that nothing reads.
    let mut rows = Vec::from([body.features(VECTORS - 1, 3), body.features(0, 0)]);
    for i in 0..VECTORS {
        rows.push(body.features((i + 1) % VECTORS, (i + 1) / VECTORS));
        let mut locals = Vec::from([ZERO]);
        locals.extend(rows[i..].as_flattened());
        debug_assert_eq!(locals.len(), FIXED_NODES);
        for &(operation, [a, b]) in &program.instructions {
            locals.push(body.operate(operation, locals[a], locals[b]));
        }
        body.get(TO).get(locals[program.output]).put(&[SIMD, STORE, ALIGNED, 16 * i as u8]);
    }
    body.put(&[END]);
    let declarations = [&[1][..], &number(body.last_local - TO), &[V128]].concat();
    let function = sized(&[&declarations, &body.code]);
    [HEAD, &[CODE_SECTION], &sized(&[&[1], &function])].concat()
}

/// A number in LEB128, padded to three bytes, which is enough for any rule.
fn number(value: usize) -> [u8; 3] {
    [value as u8 | 0x80, (value >> 7) as u8 | 0x80, (value >> 14) as u8]
}

fn sized(parts: &[&[u8]]) -> Vec<u8> {
    let whole = parts.concat();
    [&number(whole.len())[..], &whole].concat()
}

struct Body {
    code: Vec<u8>,
    last_local: usize,
}

impl Body {
    #[inline(never)]
    fn put(&mut self, bytes: &[u8]) -> &mut Self {
        self.code.extend_from_slice(bytes);
        self
    }

    #[inline(never)]
    fn get(&mut self, local: usize) -> &mut Self {
        self.put(&[LOCAL_GET]).put(&number(local))
    }

    /// Moves the top of the stack to a new local.
    #[inline(never)]
    fn keep(&mut self) -> usize {
        self.last_local += 1;
        let local = self.last_local;
        self.put(&[LOCAL_SET]).put(&number(local));
        local
    }

    #[inline(never)]
    fn operate(&mut self, operation: Operation, a: usize, b: usize) -> usize {
        let opcode = match operation {
            Operation::And => 0x4e,
            Operation::AndNot => 0x4f,
            Operation::Or => 0x50,
            Operation::Xor => 0x51,
        };
        self.get(a).get(b).put(&[SIMD, opcode]).keep()
    }

    /// The features of a vector, with its lanes rotated down by `turn`.
    #[inline(never)]
    fn features(&mut self, vector: usize, turn: usize) -> [usize; FEATURES] {
        let mut centre = self.get(FROM).put(&[SIMD, LOAD, ALIGNED, 16 * vector as u8]).keep();
        if turn > 0 {
            let bytes: [u8; 16] = std::array::from_fn(|i| ((i + 4 * turn) % 16) as u8);
            centre = self.get(centre).get(centre).put(&[SIMD, SHUFFLE]).put(&bytes).keep();
        }
        let west = self.get(centre).put(&SHIFT_LEFT).keep();
        let east = self.get(centre).put(&SHIFT_RIGHT).keep();
        inputs::features([west, centre, east], |operation, a, b| self.operate(operation, a, b))
    }
}

//! The bytes of the few x86-64 instructions that a circuit needs.

use crate::engine::kernel::Stored;

/// The registers that hold the two addresses: rdi and rdx.
pub const BLOCK: u8 = 7;
pub const SCRATCH: u8 = 2;
/// `sub rdi, -128`, `dec rsi`, and the start of `jnz`.
const NEXT_BLOCK: [u8; 9] = [0x48, 0x83, 0xef, 0x80, 0x48, 0xff, 0xce, 0x0f, 0x85];
/// `vzeroupper`, which keeps the caller's older instructions fast, and `ret`.
const RETURN: [u8; 4] = [0xc5, 0xf8, 0x77, 0xc3];

/// An instruction, as the number of its opcode map and its opcode there.
pub type Opcode = (u8, u8);
pub const VMOVDQA_LOAD: Opcode = (1, 0x6f);
pub const VMOVDQA_STORE: Opcode = (1, 0x7f);
pub const VPADDD: Opcode = (1, 0xfe);
pub const VPAND: Opcode = (1, 0xdb);
/// Not the first operand, and the second.
pub const VPANDN: Opcode = (1, 0xdf);
pub const VPOR: Opcode = (1, 0xeb);
pub const VPXOR: Opcode = (1, 0xef);
/// Shifts by a constant. The field for a register says which way.
pub const VPSHIFTD: Opcode = (1, 0x72);
pub const RIGHT: u8 = 2;
/// These two are for AVX2 alone…
pub const VPALIGNR: Opcode = (3, 0x0f);
pub const VPERM2I128: Opcode = (3, 0x46);
pub const SWAP_HALVES: u8 = 1;
/// …and these for AVX-512.
pub const VALIGND: Opcode = (3, 0x03);
pub const VPTERNLOGD: Opcode = (3, 0x25);

#[derive(Clone, Copy, PartialEq)]
pub enum Width {
    Avx2,
    Avx512,
}

impl Width {
    pub fn bytes(self) -> usize {
        if self == Self::Avx2 { 32 } else { 64 }
    }

    pub fn registers(self) -> usize {
        if self == Self::Avx2 { 16 } else { 32 }
    }

    /// The vectors in a block.
    pub fn vectors(self) -> usize {
        size_of::<Stored>() / self.bytes()
    }
}

#[derive(Clone, Copy)]
pub enum Operand {
    Register(u8),
    /// A vector at the address in an argument.
    Memory(u8, usize),
}

/// The body of a loop over blocks.
pub struct Code {
    pub width: Width,
    bytes: Vec<u8>,
}

impl Code {
    pub fn new(width: Width) -> Self {
        Self { width, bytes: Vec::new() }
    }

    /// Writes an instruction on registers `r` and `v` and on `operand`, whose register is `b`. The
    /// prefix holds its bits of those inverted, and has capitals here for their fifth bits.
    ///
    /// ```text
    /// AVX2     11000100  r1b000mm  0vvvv101            opcode  ddrrrbbb  offset, if dd is 10
    /// AVX-512  01100010  rBbR00mm  0vvvv101  0100V000  opcode  ddrrrbbb  offset, if dd is 10
    /// ```
    pub fn put(&mut self, (map, opcode): Opcode, r: u8, v: u8, operand: Operand) -> &mut Self {
        let (mode, b) = match operand {
            Operand::Register(register) => (0b11, register),
            Operand::Memory(address, _) => (0b10, address),
        };
        let first = (!r & 8) << 4 | (!b & 0b11000) << 2 | map;
        let second = (!v & 15) << 3 | 0b101;
        match self.width {
            Width::Avx2 => self.bytes.extend([0xc4, first, second]),
            Width::Avx512 => {
                self.bytes.extend([0x62, first | !r & 16, second, 0x40 | (!v & 16) >> 1]);
            }
        }
        self.bytes.extend([opcode, mode << 6 | (r & 7) << 3 | b & 7]);
        if let Operand::Memory(_, vector) = operand {
            self.bytes.extend(((vector * self.width.bytes()) as u32).to_le_bytes());
        }
        self
    }

    /// Ends the last instruction with a constant.
    pub fn with(&mut self, constant: u8) {
        self.bytes.push(constant);
    }

    /// The whole function.
    pub fn finish(self) -> Vec<u8> {
        let to_start = -((self.bytes.len() + NEXT_BLOCK.len() + size_of::<i32>()) as i32);
        [&self.bytes[..], &NEXT_BLOCK, &to_start.to_le_bytes(), &RETURN].concat()
    }
}

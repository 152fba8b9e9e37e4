//! The bitwise operations that every vector unit has.

use std::ops::{BitAnd, BitOr, BitXor, Not};

#[derive(Clone, Copy)]
pub enum Operation {
    And,
    Or,
    Xor,
    /// The first operand, and not the second.
    AndNot,
}

impl Operation {
    #[inline(always)]
    pub fn apply<T>(self, a: T, b: T) -> T
    where
        T: BitAnd<Output = T> + BitOr<Output = T> + BitXor<Output = T> + Not<Output = T>,
    {
        match self {
            Self::And => a & b,
            Self::Or => a | b,
            Self::Xor => a ^ b,
            Self::AndNot => a & !b,
        }
    }
}

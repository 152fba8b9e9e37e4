//! Functions of a 3×3 block of cells, as truth tables.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// One bit for each of the 512 blocks, which are numbered as in [`crate::rule::Transitions`].
#[derive(Clone, Copy, PartialEq)]
#[repr(align(64))]
pub struct Truth([u64; 8]);

impl Truth {
    pub const NEVER: Self = Self([0; 8]);

    pub fn of(holds: &dyn Fn(u16) -> bool) -> Self {
        let mut words = [0; 8];
        for cells in 0..512 {
            words[usize::from(cells / 64)] |= u64::from(holds(cells)) << (cells % 64);
        }
        Self(words)
    }

    #[inline(always)]
    pub fn is_never(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    pub fn holds_in_empty_space(self) -> bool {
        self.0[0] & 1 == 1
    }

    pub fn count(self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    #[inline(always)]
    pub fn inverted_if(self, condition: bool) -> Self {
        self ^ Self([u64::from(condition).wrapping_neg(); 8])
    }

    /// A hash that goes through exclusive-or: that of `a ^ b` is that of `a` ^ that of `b`.
    #[inline(always)]
    pub fn digest(self) -> u64 {
        self.0.iter().fold(0, |digest, word| digest.rotate_left(23) ^ word)
    }
}

macro_rules! bitwise {
    ($($operator:ident $method:ident),*) => {$(
        impl $operator for Truth {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|i| self.0[i].$method(other.0[i])))
            }
        }
    )*};
}
bitwise!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl Not for Truth {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.inverted_if(true)
    }
}

/// A function that matters on only some blocks.
#[derive(Clone, Copy)]
pub struct Target {
    /// Where it must be true.
    pub on: Truth,
    /// Where it must be false.
    pub off: Truth,
}

impl Target {
    pub fn new(truth: Truth, matters: Truth) -> Self {
        Self { on: truth & matters, off: !truth & matters }
    }

    pub fn matters(&self) -> Truth {
        self.on | self.off
    }

    pub fn inverted_if(&self, condition: bool) -> Self {
        if condition { Self { on: self.off, off: self.on } } else { *self }
    }

    /// What is left to get right when only `part` matters.
    pub fn within(&self, part: Truth) -> Self {
        Self { on: self.on & part, off: self.off & part }
    }

    /// Where `guess` is wrong.
    pub fn error_of(&self, guess: Truth) -> Self {
        Self::new(self.on ^ guess, self.matters())
    }
}

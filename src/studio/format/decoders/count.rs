//! The count before a cell or a row's end in RLE, which may have hundreds of digits.

use num_bigint::BigInt;

use crate::format::error::too_large;
use crate::format::limits::MAX_BITS;
use crate::format::text::integer;
use crate::problem::{Code, Problem};

/// The digits so far.
#[derive(Default)]
pub(super) struct Count {
    /// Their value, up to nine digits. Past that they are all in `far`.
    pub near: u32,
    far: String,
}

impl Count {
    pub fn is_started(&self) -> bool {
        self.near != 0
    }

    #[inline]
    pub fn push(&mut self, digit: u8) -> Result<(), Problem> {
        if self.near < 100_000_000 {
            self.near = self.near * 10 + u32::from(digit - b'0');
            return Ok(());
        }
        if self.far.is_empty() {
            self.far = self.near.to_string();
        }
        self.far.push(digit.into());
        match self.far.len() as u64 > MAX_BITS {
            true => Err(too_large(Code::RUN_COUNT)),
            false => Ok(()),
        }
    }

    /// The count, which is 1 if there is none. `None` if it is for [`Self::take_far`].
    #[inline]
    pub fn take(&mut self) -> Option<u32> {
        let count = std::mem::take(&mut self.near).max(1);
        self.far.is_empty().then_some(count)
    }

    pub fn take_far(&mut self) -> Result<BigInt, Problem> {
        // A run may cross the whole universe, from the limit on one side to that on the other.
        let digits = std::mem::take(&mut self.far);
        let (tens, units) = digits.split_at(digits.len() - 1);
        Ok(integer(tens, Code::RUN_COUNT)? * 10u8 + (units.as_bytes()[0] - b'0'))
    }
}

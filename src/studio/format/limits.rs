//! The limits that reading and writing share.

use num_bigint::BigInt;

use crate::pattern::LIMIT_BITS;

/// The longest line that is written, wherever a line can be broken.
pub(super) const LINE_WIDTH: usize = 70;
/// The most bytes of text that are handled between two pauses.
pub(super) const PIECE: usize = 16 << 10;
/// The size of the largest file that is read, after unpacking, or written.
pub const MAX_FILE_BYTES: usize = 512 << 20;
/// The most patterns that are offered of one text.
pub(super) const MOST_CHOICES: usize = 10_000;
/// The most rule files that one text or archive may hold, and the most bytes that they may add up to.
pub(super) const MOST_RULE_FILES: usize = 2000;
pub(super) const MOST_RULE_BYTES: usize = 64 << 20;
pub(super) const MAX_BITS: u64 = LIMIT_BITS as u64;

/// Whether a generation or a coordinate is no further from zero than 2^[`MAX_BITS`].
pub(super) fn is_within_limit(number: &BigInt) -> bool {
    let bits = number.bits();
    bits <= MAX_BITS || (bits == MAX_BITS + 1 && number.trailing_zeros() == Some(MAX_BITS))
}

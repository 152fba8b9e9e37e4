//! Pattern files: RLE, plaintext, Life 1.05, Life 1.06, dblife and macrocell.
//!
//! Reading goes by content and forgives what happens to text on its way through editors, forums
//! and mail. It gives the right pattern or names the cause, and whatever it drops or doubts
//! becomes a [`Warning`]. What is written reads back the same, here and in Golly.

mod coordinates;
mod detect;
mod error;
#[cfg(not(target_arch = "wasm32"))]
mod gzip;
mod header;
mod macrocell;
mod notes;
mod output;
mod pen;
mod reader;
mod rle;
mod rows;
mod runs;
mod text;
mod writers;

use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

pub use error::{Cause, ReadError, UnknownFormat, Warning, WriteError};
#[cfg(not(target_arch = "wasm32"))]
pub use gzip::gunzip;
pub use reader::{ReadOptions, confine, decode, read, read_with};
pub use writers::{caveat, encode, write};

use crate::pattern::{LIMIT_BITS, Pattern};
use crate::rule::Rule;

/// The size of the largest file that is read, after unpacking, or written.
pub const MAX_FILE_BYTES: usize = 512 << 20;
const MAX_BITS: u64 = LIMIT_BITS as u64;

/// Whether a generation or a coordinate is no further from zero than 2^[`MAX_BITS`].
fn is_within_limit(number: &BigInt) -> bool {
    let bits = number.bits();
    bits <= MAX_BITS || (bits == MAX_BITS + 1 && number.trailing_zeros() == Some(MAX_BITS))
}

/// Everything that a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The live cells.
    pub pattern: Pattern,
    /// The rule, which is Life if the file names none.
    pub rule: Rule,
    /// The generation that the cells belong to.
    pub generation: BigUint,
    /// What the file says about itself.
    pub description: Description,
}

impl Document {
    /// A document with an empty description.
    pub fn new(pattern: Pattern, rule: Rule, generation: BigUint) -> Self {
        Self { pattern, rule, generation, description: Description::default() }
    }
}

/// The words that come with a pattern. They are plain text from outside, never markup.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Description {
    /// The pattern's name, or nothing.
    pub name: String,
    /// Who found or built it, or nothing.
    pub author: String,
    /// The comments, line by line.
    pub comments: Vec<String>,
}

/// A file that was read.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Loaded {
    /// What it holds.
    pub document: Document,
    /// What was dropped or doubtful.
    pub warnings: Vec<Warning>,
}

/// A format that can be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// Run-length encoding, with Golly's extension for position and generation.
    Rle,
    /// Plaintext: a picture in `.` and `O`.
    Cells,
    /// Life 1.05: blocks of `.` and `*`, each with its position.
    Life105,
    /// Life 1.06: the coordinates of each cell.
    Life106,
    /// Golly's quadtree, which holds huge regular patterns in little space.
    Macrocell,
}

impl FromStr for Format {
    type Err = UnknownFormat;

    /// Takes `rle`, `cells`, `life105`, `life106` or `mc`.
    fn from_str(name: &str) -> Result<Self, UnknownFormat> {
        match name {
            "rle" => Ok(Self::Rle),
            "cells" => Ok(Self::Cells),
            "life105" => Ok(Self::Life105),
            "life106" => Ok(Self::Life106),
            "mc" => Ok(Self::Macrocell),
            _ => Err(UnknownFormat(crate::rule::excerpt(name))),
        }
    }
}

#[cfg(test)]
mod tests {
    mod reading;
    mod writing;
}

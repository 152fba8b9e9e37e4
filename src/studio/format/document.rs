//! What a file holds, and the choices in reading and writing one.

use std::str::FromStr;

use num_bigint::BigUint;

use super::error::{UnknownFormat, Warning};
use crate::pattern::Pattern;
use crate::rule::{Rule, Rulebook};

/// Everything that a pattern file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Document {
    /// The cells.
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
    /// A name for each pattern, if the file holds more than one. See [`ReadOptions::choice`].
    pub choices: Vec<String>,
    /// The text of each rule file that came with the pattern.
    #[doc(hidden)]
    pub rule_files: Vec<String>,
    /// Where the rows began, in a format that has rows. A script's camera depends on it.
    #[cfg(feature = "studio")]
    pub(crate) corner: Option<crate::pattern::Point>,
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

/// Settings for reading.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct ReadOptions {
    /// The rule to use, as if the file gave it in place of its own.
    pub rule: Option<Rule>,
    /// The rule of a file that names none, in place of Life.
    #[doc(hidden)]
    pub default_rule: Option<Rule>,
    /// The most bytes that the cells may take, as counted from their nodes, so that it holds without
    /// a counting allocator too. The default is 1 GiB.
    pub memory_limit: usize,
    /// Whether a History or Super rule keeps its name and all its states.
    pub marks: bool,
    /// The rule files that a pattern may name. One that comes with the pattern is preferred.
    pub book: Rulebook,
    /// Which pattern to open, counted from 0, of a text or a zip archive that holds several. Without
    /// it the first is opened, with a warning.
    pub choice: Option<usize>,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self {
            rule: None,
            default_rule: None,
            memory_limit: 1 << 30,
            marks: false,
            book: Rulebook::new(),
            choice: None,
        }
    }
}

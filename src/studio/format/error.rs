//! What reading and writing have to tell the user. Quoted text has been made safe to print.

use std::fmt;

use num_bigint::BigUint;

use crate::rule::RuleError;

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, counted from 1, unless the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong. Only its message is stable.
    #[doc(hidden)]
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Cause {
    #[error("the file is empty")]
    Empty,
    #[error("this is {0}, not a pattern in RLE, plaintext, Life 1.05, Life 1.06 or macrocell")]
    Foreign(&'static str),
    #[error("no pattern was found in the text that starts \"{0}\"")]
    NoPattern(String),
    #[error("the gzip data is damaged or cut short")]
    Gzip,
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error("\"{0}\" does not belong among the cells")]
    Unexpected(String),
    #[error("the cells have more than two states, but the rule has only two")]
    ManyStates,
    #[error("{0}")]
    Malformed(&'static str),
    #[error("the file is larger than the limit of 512 MiB")]
    TooLarge,
    #[error("{0} is past the limit of 2^1000")]
    OutOfRange(&'static str),
    #[error("the pattern needs more than the memory limit of {0} MiB")]
    Memory(usize),
}

impl Cause {
    pub(super) fn at(self, line: usize) -> ReadError {
        ReadError { line: Some(line), cause: self }
    }
}

impl From<Cause> for ReadError {
    fn from(cause: Cause) -> Self {
        Self { line: None, cause }
    }
}

impl fmt::Display for ReadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.cause.fmt(f)
    }
}

impl std::error::Error for ReadError {}

/// Something in a file that was dropped or is doubtful. A lone number is a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum Warning {
    #[error("line {0}: more cells, or a second pattern, start here and were left out")]
    SecondPattern(usize),
    #[error("line {0}: the file seems to be cut short here, so cells may be missing")]
    CutShort(usize),
    #[error("line {0}: this line could not be understood and was left out")]
    Ignored(usize),
    #[error("line {0}: the spacing is uneven, so check that the cells are where they belong")]
    UnevenSpacing(usize),
    #[error("line {0}: the cells use several letters, which were all taken as alive")]
    MixedLetters(usize),
    #[error("line {0}: there is no proper header, so the rule was taken from this line")]
    GuessedRule(usize),
    #[error("line {0}: this comment mentions a rule, but the file sets none, so it runs as Life")]
    UnusedRule(usize),
    #[error("cells outside the bounded grid were dropped: {0} in all")]
    OutsideGrid(BigUint),
    #[error(
        "the marks of this History or Super rule were dropped: odd states are alive, the rest dead"
    )]
    MarksDropped,
    #[error("the comments are too long, and only their start was kept")]
    LongComments,
    #[error("the generation is negative, and was taken as 0")]
    NegativeGeneration,
    #[error("cells in state 6, which kills what touches it, were dropped, so the run will differ")]
    BoundaryDropped,
    #[error(
        "line {0}: nothing says that these numbers are cells, but each pair was taken as x and y"
    )]
    GuessedCoordinates(usize),
}

/// Why a pattern could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum WriteError {
    #[error(
        "the file would pass the limit of 512 MiB; macrocell (.mc) holds large patterns in far less"
    )]
    TooLarge,
    #[error("there is not enough memory to write the file; macrocell (.mc) may take far less")]
    Memory,
}

/// A name that is not one of the formats.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{0}\" is not a format; use rle, cells, life105, life106 or mc")]
pub struct UnknownFormat(pub(super) String);

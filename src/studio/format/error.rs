//! The public forms of what reading and writing have to tell the user. Each is worded as a
//! [`Problem`]. Quoted text has been made safe to print.

use num_bigint::BigUint;

use crate::problem::{Code, Problem};

/// Why a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Problem { line: self.line, ..self.cause.clone() })]
#[non_exhaustive]
pub struct ReadError {
    /// The line at fault, counted from 1, unless the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong. Only its message is stable.
    #[doc(hidden)]
    pub cause: Problem,
}

impl ReadError {
    pub(super) fn new(mut cause: Problem) -> Self {
        Self { line: cause.line.take(), cause }
    }
}

/// That a file breaks its format's grammar in this way.
pub(super) fn malformed(reason: Code) -> Problem {
    Code::MALFORMED_PATTERN.with_phrase("reason", reason)
}

/// That a file is of this kind, which holds no pattern that can be read.
pub(super) fn foreign(kind: Code) -> Problem {
    Code::FOREIGN_FILE.with_phrase("kind", kind)
}

/// That a number of this kind is past the limit.
pub(super) fn too_large(number: Code) -> Problem {
    Code::NUMBER_TOO_LARGE.with_phrase("number", number)
}

/// That a cell is in this state, and the rule has only so many.
pub(super) fn lacking(state: usize, states: u16) -> Problem {
    Code::TOO_MANY_STATES.with("state", state).with("last", usize::from(states) - 1)
}

/// That this text stands among the cells.
pub(super) fn unexpected(text: &str) -> Problem {
    Code::UNEXPECTED_TEXT.with("text", crate::rule::excerpt(text))
}

/// Something in a file that was dropped or is doubtful. A lone number is a line.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Problem::from(self))]
#[non_exhaustive]
pub enum Warning {
    /// More cells, or a second pattern, were left out.
    SecondPattern(usize),
    /// The file seems to end too soon.
    CutShort(usize),
    /// A line was not understood.
    Ignored(usize),
    /// The cells' spacing is uneven.
    UnevenSpacing(usize),
    /// Several letters were all taken as alive.
    MixedLetters(usize),
    /// The rule was taken from a line that is no proper header.
    GuessedRule(usize),
    /// A comment mentions a rule that the file does not set.
    UnusedRule(usize),
    /// This many cells lay outside the bounded grid.
    OutsideGrid(BigUint),
    /// A History or Super rule's further states were reduced to two.
    MarksDropped,
    /// Only the start of the comments was kept.
    LongComments,
    /// A negative generation was taken as 0.
    NegativeGeneration,
    /// Cells in a History rule's state 6 were dropped, which changes the run.
    BoundaryDropped,
    /// Bare pairs of numbers were taken as cells.
    GuessedCoordinates(usize),
    /// A zip archive holds several patterns, and the first was opened.
    SeveralPatterns {
        /// How many it holds.
        count: usize,
    },
    /// An MCell file has cells in states that its rule lacks, which were taken as state 1.
    StatesReplaced {
        /// The highest such state.
        state: u8,
    },
    /// This many cells were cleared or given another state, to fit another rule.
    #[doc(hidden)]
    StatesChanged(BigUint),
    /// The comments hold a script, which was not asked for.
    #[doc(hidden)]
    ScriptIgnored,
    /// These commands of a script had no effect.
    #[doc(hidden)]
    #[cfg(feature = "studio")]
    CommandsIgnored(String),
    /// Some of a script was past its limits.
    #[doc(hidden)]
    #[cfg(feature = "studio")]
    LongScript,
    /// The text is a script for Golly, and only the cells of a pattern in it were read.
    #[doc(hidden)]
    #[cfg(feature = "studio")]
    GollyScript,
}

#[doc(hidden)]
impl From<&Warning> for Problem {
    fn from(warning: &Warning) -> Self {
        let (code, line) = match *warning {
            Warning::SecondPattern(line) => (Code::SECOND_PATTERN, Some(line)),
            Warning::CutShort(line) => (Code::CUT_SHORT, Some(line)),
            Warning::Ignored(line) => (Code::IGNORED_LINE, Some(line)),
            Warning::UnevenSpacing(line) => (Code::UNEVEN_SPACING, Some(line)),
            Warning::MixedLetters(line) => (Code::MIXED_LETTERS, Some(line)),
            Warning::GuessedRule(line) => (Code::GUESSED_RULE, Some(line)),
            Warning::UnusedRule(line) => (Code::UNUSED_RULE, Some(line)),
            Warning::GuessedCoordinates(line) => (Code::GUESSED_COORDINATES, Some(line)),
            Warning::MarksDropped => (Code::MARKS_DROPPED, None),
            Warning::LongComments => (Code::LONG_COMMENTS, None),
            Warning::NegativeGeneration => (Code::NEGATIVE_GENERATION, None),
            Warning::BoundaryDropped => (Code::BOUNDARY_DROPPED, None),
            Warning::ScriptIgnored => (Code::SCRIPT_IGNORED, None),
            #[cfg(feature = "studio")]
            Warning::LongScript => (Code::LONG_SCRIPT, None),
            #[cfg(feature = "studio")]
            Warning::GollyScript => (Code::GOLLY_SCRIPT, None),
            #[cfg(feature = "studio")]
            Warning::CommandsIgnored(ref names) => {
                return Code::COMMANDS_IGNORED.with("commands", names);
            }
            Warning::OutsideGrid(ref count) => return Code::OUTSIDE_GRID.with("count", count),
            _ if !crate::STATES => (Code::NEEDS_STATES, None),
            Warning::SeveralPatterns { count } => {
                return Code::SEVERAL_PATTERNS.with("count", count);
            }
            Warning::StatesReplaced { state } => return Code::STATES_REPLACED.with("state", state),
            Warning::StatesChanged(ref count) => return Code::STATES_CHANGED.with("count", count),
        };
        Self { line, ..code.into() }
    }
}

/// Why a pattern could not be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", Problem::from(*self))]
#[non_exhaustive]
pub enum WriteError {
    /// The file would pass the limit of 512 MiB.
    TooLarge,
    /// There is not enough memory to hold it.
    Memory,
}

#[doc(hidden)]
impl From<WriteError> for Problem {
    fn from(error: WriteError) -> Self {
        match error {
            WriteError::TooLarge => Code::EXPORT_TOO_LARGE.into(),
            WriteError::Memory => Code::EXPORT_MEMORY_LIMIT.into(),
        }
    }
}

/// A name that is not one of the formats.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.problem(&[]))]
pub struct UnknownFormat(pub(super) String);

impl UnknownFormat {
    /// The problem, for a caller that takes `more` names besides the formats' own.
    #[doc(hidden)]
    pub fn problem(&self, more: &[&str]) -> Problem {
        let mut names = ["rle", "cells", "life105", "life106", "mc"].iter().chain(more);
        let last = names.next_back().unwrap_or(&"");
        let mut others = String::new();
        for name in names {
            others += if others.is_empty() { "" } else { ", " };
            others += name;
        }
        Code::UNKNOWN_FORMAT.with("name", &self.0).with("others", others).with("last", last)
    }
}

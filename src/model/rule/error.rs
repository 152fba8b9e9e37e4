//! Why a text is not a rule: as a [`Problem`] inside Boundless, and as a [`RuleError`] for the
//! crate's users, whose variants hold their reasons in English.

use super::{Shared, excerpt, file, resolve};
use crate::STATES;
use crate::problem::{Code, Problem};

/// Why a text is not a rule that can run. Each variant holds the text, made safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_english())]
#[non_exhaustive]
pub enum RuleError {
    /// There is no text.
    Empty,
    /// No longer given: Generations rules run.
    Generations(String),
    /// No longer given: Larger than Life rules run.
    LargerThanLife(String),
    /// A name that is not known, so presumably that of a rule file.
    Table(String),
    /// A rule string with a mistake in it, and the mistake.
    Invalid(String, &'static str),
    /// A rule string with a mistake after the colon, and the mistake.
    Grid(String, &'static str),
    /// A rule in a notation that cannot be run, and what kind of rule it is.
    Unsupported(String, &'static str),
}

impl RuleError {
    fn in_english(&self) -> Problem {
        match self {
            Self::Empty => Code::EMPTY_RULE.into(),
            Self::Generations(rule) => Code::GENERATIONS_RULE.with("rule", rule),
            Self::LargerThanLife(rule) => Code::LARGER_THAN_LIFE_RULE.with("rule", rule),
            Self::Table(rule) => unknown(rule).with("rule", rule),
            Self::Unsupported(rule, kind) => {
                Code::UNSUPPORTED_RULE.with("rule", rule).with("kind", kind)
            }
            Self::Invalid(rule, why) => Code::INVALID_RULE.with("rule", rule).with("reason", why),
            Self::Grid(rule, why) => Code::INVALID_GRID.with("rule", rule).with("reason", why),
        }
    }
}

/// That no file is at hand for a rule. Its `name` is the file's, which a host may go and fetch.
fn unknown(text: &str) -> Problem {
    let name = resolve::compact(text.split(':').next().unwrap_or(text));
    Code::UNKNOWN_RULE.with("name", file::file_name(&name).unwrap_or_else(|| excerpt(&name)))
}

/// Why a parser did not take a text. It does not yet quote the text.
pub(super) enum Refusal {
    Empty,
    /// It is for the parser of Generations rules.
    Generations,
    /// It is for the parser of long-range rules.
    Range,
    /// It is for the parser of hexagonal rules with letters.
    HexagonalLetters,
    /// It is in no notation, so it may be a name.
    Name,
    /// It is in this notation, which cannot be run.
    Foreign(Code),
    Invalid(Code),
    Grid(Code),
    /// It names a rule file, which has this problem.
    File(Shared<Problem>),
}

impl Refusal {
    pub(super) fn problem(self, text: &str) -> Problem {
        let problem = match self {
            Self::Empty => return Code::EMPTY_RULE.into(),
            Self::File(problem) => return Problem::clone(&problem),
            Self::Invalid(reason) => Code::INVALID_RULE.with_phrase("reason", reason),
            Self::Grid(reason) => Code::INVALID_GRID.with_phrase("reason", reason),
            _ if !STATES => return Code::NEEDS_STATES.into(),
            Self::Foreign(kind) => Code::UNSUPPORTED_RULE.with_phrase("kind", kind),
            _ => unknown(text),
        };
        problem.with("rule", excerpt(text))
    }

    pub(super) fn error(self, text: &str) -> RuleError {
        let text = excerpt(text);
        match self {
            Self::Empty => RuleError::Empty,
            Self::Invalid(reason) => RuleError::Invalid(text, reason.english()),
            Self::Grid(reason) => RuleError::Grid(text, reason.english()),
            Self::Foreign(kind) => RuleError::Unsupported(text, kind.english()),
            _ => RuleError::Table(text),
        }
    }
}

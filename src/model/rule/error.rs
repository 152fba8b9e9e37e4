//! Why a text is not a rule: as a [`Problem`] inside Boundless, and as a [`RuleError`] for the
//! crate's users, whose variants hold their reasons in English.

use super::excerpt;
use crate::problem::{Code, Problem};

/// Why a text is not a rule that can run. Each variant holds the text, made safe to print.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.in_english())]
#[non_exhaustive]
pub enum RuleError {
    /// There is no text.
    Empty,
    /// A rule in which cells fade through several states.
    Generations(String),
    /// A rule with a range of more than one cell.
    LargerThanLife(String),
    /// A name that is not one of the presets, so presumably a rule table.
    Table(String),
    /// A rule string with a mistake in it, and the mistake.
    Invalid(String, &'static str),
    /// A rule string with a mistake after the colon, and the mistake.
    Grid(String, &'static str),
}

impl RuleError {
    fn in_english(&self) -> Problem {
        match self {
            Self::Empty => Code::EMPTY_RULE.into(),
            Self::Generations(rule) => Code::GENERATIONS_RULE.with("rule", rule),
            Self::LargerThanLife(rule) => Code::LARGER_THAN_LIFE_RULE.with("rule", rule),
            Self::Table(rule) => Code::UNKNOWN_RULE.with("rule", rule),
            Self::Invalid(rule, why) => Code::INVALID_RULE.with("rule", rule).with("reason", why),
            Self::Grid(rule, why) => Code::INVALID_GRID.with("rule", rule).with("reason", why),
        }
    }
}

/// What the parser found wrong. It does not yet quote the text.
pub(super) enum Refusal {
    Empty,
    Generations,
    LargerThanLife,
    Table,
    Invalid(Code),
    Grid(Code),
}

impl Refusal {
    pub(super) fn problem(self, text: &str) -> Problem {
        let problem = match self {
            Self::Empty => return Code::EMPTY_RULE.into(),
            Self::Generations => Code::GENERATIONS_RULE.into(),
            Self::LargerThanLife => Code::LARGER_THAN_LIFE_RULE.into(),
            Self::Table => Code::UNKNOWN_RULE.into(),
            Self::Invalid(reason) => Code::INVALID_RULE.with_phrase("reason", reason),
            Self::Grid(reason) => Code::INVALID_GRID.with_phrase("reason", reason),
        };
        problem.with("rule", excerpt(text))
    }

    pub(super) fn error(self, text: &str) -> RuleError {
        let text = excerpt(text);
        match self {
            Self::Empty => RuleError::Empty,
            Self::Generations => RuleError::Generations(text),
            Self::LargerThanLife => RuleError::LargerThanLife(text),
            Self::Table => RuleError::Table(text),
            Self::Invalid(reason) => RuleError::Invalid(text, reason.english()),
            Self::Grid(reason) => RuleError::Grid(text, reason.english()),
        }
    }
}

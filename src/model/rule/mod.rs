//! Rules and bounded grids, with the meaning that Golly's manual gives them.
//!
//! A rule is a [`Law`] and perhaps a grid. Its canonical spelling parses back to an equal rule,
//! given the text of its file if it came from one. [`Rule::next`] defines what every law means.

mod binary;
mod book;
mod error;
mod file;
mod gate;
mod generations;
mod grid;
mod hensel;
mod hexagonal;
mod law;
mod look;
mod map;
mod marked;
mod names;
mod notation;
mod range;
mod resolve;
mod sameness;
mod transitions;
mod tree;

use std::fmt;
use std::str::FromStr;

use crate::problem::Problem;
pub use binary::Binary;
pub use book::Rulebook;
use error::Refusal;
pub use error::RuleError;
pub use file::LONGEST_RULE_FILE;
use gate::Gate;
pub use gate::Shared;
pub use generations::Generations;
pub use grid::{Grid, Shape};
pub use law::{Lattice, Law};
pub use look::{Colouring, IconSet, IconShape, Icons, Look, Rgb, StateName};
pub use marked::{Marked, Marks};
pub use range::{LongRange, RangeKind, Sums};
pub use transitions::{CENTRE, Neighbourhood, Transitions};
pub use tree::Tree;

/// A rule, and the bounded grid that it runs on, if any.
///
/// ```
/// # use boundless_model::rule::Rule;
/// let rule: Rule = "highlife:t30".parse().unwrap();
/// assert_eq!(rule.to_string(), "B36/S23:T30,30");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    law: Law,
    grid: Option<Grid>,
}

impl Rule {
    /// The rule's common name, whatever its grid.
    pub fn name(&self) -> Option<&'static str> {
        names::name(&self.law.to_string())
    }
}

/// What the engines and the readers need, which is no part of the stable interface.
#[doc(hidden)]
impl Rule {
    /// The bounded grid, or `None` on the infinite plane.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The same rule on the infinite plane.
    pub fn unbounded(&self) -> Self {
        Self { grid: None, ..self.clone() }
    }

    /// The same law, with its file, on the grid that `suffix` spells after a colon.
    pub fn on_grid(&self, suffix: &str) -> Result<Self, Problem> {
        let rule = resolve::on_grid(self.law.clone(), &resolve::compact(suffix));
        rule.map_err(|refusal| refusal.problem(&format!("{}:{suffix}", self.law)))
    }

    /// As `str::parse`, but its error can be worded in any language.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::resolve(text, &Rulebook::new(), false)
    }

    /// Parses a rule, and tells whether it was a History or Super rule, whose files mark cells
    /// with further states.
    pub fn parse_marked(text: &str) -> Result<(Self, bool), Problem> {
        Self::resolve_marked(text, &Rulebook::new(), false)
    }

    /// Parses a rule that may be the name of a file in `book`. Without `marks`, a History or Super
    /// rule gives the two-state rule under it.
    pub fn resolve(text: &str, book: &Rulebook, marks: bool) -> Result<Self, Problem> {
        Self::resolve_marked(text, book, marks).map(|(rule, _)| rule)
    }

    /// As [`Self::resolve`], and tells whether the text named marks that the rule does not keep.
    /// That is so even with `marks` if the two-state rule cannot carry them.
    pub fn resolve_marked(
        text: &str,
        book: &Rulebook,
        marks: bool,
    ) -> Result<(Self, bool), Problem> {
        resolve::rule(text, book, marks).map_err(|refusal| refusal.problem(text))
    }
}

/// The start of a text that came from outside, without control characters, to quote in a message.
pub fn excerpt(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut characters = text.trim().chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = characters.by_ref().take(LONGEST).collect();
    if characters.next().is_some() {
        start.push('…');
    }
    start
}

impl Default for Rule {
    /// Conway's Life, B3/S23, on the infinite plane.
    fn default() -> Self {
        Self { law: Law::Binary(Binary::LIFE), grid: None }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let parsed = resolve::rule(text, &Rulebook::new(), false);
        parsed.map(|(rule, _)| rule).map_err(|refusal| refusal.error(text))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.law, f)?;
        self.grid.map_or(Ok(()), |grid| write!(f, ":{grid}"))
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Rule({self})")
    }
}

#[cfg(test)]
mod tests;

//! Two-state rules and bounded grids, with the meaning that Golly's manual gives them.
//!
//! Whatever its spelling, a rule is held as one table of the 512 neighbourhoods. The canonical
//! spelling is worked out from that table, so it parses back to an equal rule.

mod error;
mod grid;
mod hensel;
mod map;
mod names;
mod notation;
mod transitions;

use std::fmt;
use std::str::FromStr;

use crate::problem::Problem;
use error::Refusal;
pub use error::RuleError;
pub use grid::{Grid, Shape};
use names::PRESETS;
pub use transitions::{CENTRE, Neighbourhood, Transitions};

/// A two-state rule, and the bounded grid that it runs on, if any.
///
/// ```
/// # use boundless_model::rule::Rule;
/// let rule: Rule = "highlife:t30".parse().unwrap();
/// assert_eq!(rule.to_string(), "B36/S23:T30,30");
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Rule {
    table: Transitions,
    family: Family,
    grid: Option<Grid>,
}

/// What the spelling needs to know besides the table.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Family {
    Planar(Neighbourhood),
    Wolfram(u8),
}

impl Rule {
    /// The rule's common name, whatever its grid.
    pub fn name(&self) -> Option<&'static str> {
        let spelling = Self { grid: None, ..*self }.to_string();
        PRESETS.iter().find(|preset| preset.rule == spelling).map(|preset| preset.name)
    }
}

/// What the engines and the readers need, which is no part of the stable interface.
#[doc(hidden)]
impl Rule {
    /// The table that takes a generation of this parity to the next.
    ///
    /// B0 rules are emulated as in Golly, by storing a generation inverted whenever its
    /// background is alive. So an empty neighbourhood always stays dead.
    pub fn transitions(&self, odd_generation: bool) -> Transitions {
        let table = self.table;
        let inverse = |cells: u16| table.next(cells ^ 511);
        match (table.next(0), table.next(511)) {
            (false, _) => table,
            (true, true) => Transitions::from_fn(|cells| !inverse(cells)),
            (true, false) if odd_generation => Transitions::from_fn(inverse),
            (true, false) => Transitions::from_fn(|cells| !table.next(cells)),
        }
    }

    /// Whether even and odd generations have different tables: B0 with a flashing background.
    pub fn alternates(&self) -> bool {
        self.table.next(0) && !self.table.next(511)
    }

    /// The neighbours that the rule counts.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match self.family {
            Family::Planar(neighbourhood) => neighbourhood,
            Family::Wolfram(_) => Neighbourhood::Moore,
        }
    }

    /// The bounded grid, or `None` on the infinite plane.
    pub fn grid(&self) -> Option<Grid> {
        self.grid
    }

    /// The same rule on the infinite plane.
    #[doc(hidden)]
    pub fn unbounded(&self) -> Self {
        Self { grid: None, ..self.clone() }
    }

    /// As `str::parse`, but its error can be worded in any language.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        Self::parse_marked(text).map(|(rule, _)| rule)
    }

    /// Parses a rule, and tells whether it was a History or Super rule, whose files mark cells
    /// with further states.
    pub fn parse_marked(text: &str) -> Result<(Self, bool), Problem> {
        parse_rule(text).map_err(|refusal| refusal.problem(text))
    }
}

fn parse_rule(text: &str) -> Result<(Rule, bool), Refusal> {
    let compact: String = text.chars().filter(|c| !c.is_whitespace()).collect();
    if compact.is_empty() {
        return Err(Refusal::Empty);
    }
    let (body, suffix) = compact.split_once(':').unwrap_or((&compact, ""));
    let unmarked = names::without_marks(body);
    let (table, family) = parse_body(unmarked.unwrap_or(body))?;
    let grid = Grid::parse(suffix).map_err(Refusal::Grid)?;
    Ok((Rule { table, family, grid }, unmarked.is_some()))
}

fn parse_body(body: &str) -> Result<(Transitions, Family), Refusal> {
    let body = names::spelling(body).unwrap_or(body);
    if let Some(parsed) = notation::parse_wolfram(body) {
        return parsed.map(|(table, number)| (table, Family::Wolfram(number)));
    }
    let (table, neighbourhood) = map::parse(body).unwrap_or_else(|| notation::parse(body))?;
    Ok((table, Family::Planar(neighbourhood)))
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
        Self { table: Transitions::LIFE, family: Family::Planar(Neighbourhood::Moore), grid: None }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_rule(text).map(|(rule, _)| rule).map_err(|refusal| refusal.error(text))
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.family {
            Family::Wolfram(number) => write!(f, "W{number}")?,
            Family::Planar(neighbourhood) => f.write_str(
                &notation::spell(self.table, neighbourhood)
                    .unwrap_or_else(|| map::spell(self.table, neighbourhood)),
            )?,
        }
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

//! What makes one search differ from another: its rule, its symmetry and its seed.

use std::fmt;

use boundless_model::problem::{Code, Problem};
use boundless_model::rule::{Rule, Rulebook, excerpt};
use boundless_studio::analysis::parts::{Cell, Extent};

use crate::Symmetry;

const LONGEST_SEED: usize = 200;

/// An endless row of soups, numbered from 0.
#[derive(Clone)]
pub struct Plan {
    pub(crate) rule: Rule,
    pub(crate) symmetry: Symmetry,
    pub(crate) seed: String,
}

impl Plan {
    /// Refuses a rule in which objects cannot be told apart.
    pub fn new(rule: &str, symmetry: &str, seed: &str) -> Result<Self, Problem> {
        Self::with_book(rule, &Rulebook::new(), symmetry, seed)
    }

    /// The rule may be a file in `book`. It is then known by the rulestring that does the same, so
    /// that neither a report nor a soup needs the file.
    pub fn with_book(
        text: &str,
        book: &Rulebook,
        symmetry: &str,
        seed: &str,
    ) -> Result<Self, Problem> {
        let rule = Rule::resolve(text, book, false)?.without_file();
        if rule.states() > 2 || rule.grid().is_some() {
            return Err(Code::UNSEARCHABLE_RULE.with("rule", excerpt(text)));
        }
        if seed.chars().count() > LONGEST_SEED || seed.contains(char::is_control) {
            return Err(Code::INVALID_SEED.with("most", LONGEST_SEED));
        }
        Ok(Self { rule, symmetry: Symmetry::named(symmetry)?, seed: seed.into() })
    }

    /// The rule's canonical spelling, the symmetry's name, and the seed.
    pub fn parts(&self) -> (String, &str, &str) {
        (self.rule.to_string(), self.symmetry.name, &self.seed)
    }

    /// Fails unless both have the same soups under the same rule.
    pub fn check_same(&self, other: &Self) -> Result<(), Problem> {
        if self.rule == other.rule
            && self.symmetry.name == other.symmetry.name
            && self.seed == other.seed
        {
            return Ok(());
        }
        Err(Code::MISMATCHED_REPORTS.with("one", self).with("other", other))
    }

    /// A soup's name: the text whose hash it is.
    pub(crate) fn name(&self, soup: u64) -> String {
        format!("{}{soup}", self.seed)
    }

    /// The number of the soup of this name.
    pub(crate) fn number(&self, name: &str) -> Option<u64> {
        name.strip_prefix(&self.seed)?.parse().ok().filter(|&soup| self.name(soup) == name)
    }

    pub(crate) fn cells(&self, soup: u64) -> Vec<Cell> {
        self.symmetry.soup(&self.name(soup))
    }

    /// The soup of this name, as a file. It lies where the search ran it.
    pub fn rle(&self, name: &str) -> String {
        let cells = self.symmetry.soup(name);
        let extent =
            Extent::of(cells.iter().copied()).unwrap_or(Extent { min: (0, 0), max: (0, 0) });
        let (Extent { min, max }, (width, height)) = (extent, extent.size());
        let letter = |cell| if cells.contains(&cell) { 'o' } else { 'b' };
        let row = |y| (min.0..=max.0).map(|x| letter((x, y))).collect::<String>();
        let rows = (min.1..=max.1).map(row).collect::<Vec<_>>().join("$\n");
        let header = format!("x = {width}, y = {height}, rule = {}", self.rule);
        format!("#CXRLE Pos={},{}\n{header}\n{rows}!\n", min.0, min.1)
    }
}

impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} \"{}\"", self.rule, self.symmetry.name, self.seed)
    }
}

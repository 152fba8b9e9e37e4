//! From a rule's text to its law and grid.
//!
//! As in Golly, a notation comes first, with `Life` as its only name. Then comes a rule file of
//! that name, and only then a built-in rule or a common name.

use super::{
    Binary, Grid, Law, LongRange, Marked, Marks, Refusal, Rule, Rulebook, Shared, generations,
    hexagonal, map, names, tree,
};
use crate::STATES;
use crate::problem::Code;

/// A text without its white space, which never matters.
pub(super) fn compact(text: &str) -> String {
    text.chars().filter(|c| !c.is_whitespace()).collect()
}

/// The rule, and whether the text named marks that the rule does not keep.
pub(super) fn rule(text: &str, book: &Rulebook, marks: bool) -> Result<(Rule, bool), Refusal> {
    let compact = compact(text);
    if compact.is_empty() {
        return Err(Refusal::Empty);
    }
    let (body, suffix) = compact.split_once(':').unwrap_or((&compact, ""));
    let (law, is_unmarked) =
        if STATES { any_law(body, book, marks)? } else { binary_law(body, marks)? };
    Ok((on_grid(law, suffix)?, is_unmarked))
}

/// A law on the grid that follows a rule's colon.
pub(super) fn on_grid(law: Law, suffix: &str) -> Result<Rule, Refusal> {
    let grid = match (&law, Grid::parse(suffix).map_err(Refusal::Grid)?) {
        (Law::Range(law), Some(grid)) => Some(grid.for_range(law.range()).map_err(Refusal::Grid)?),
        (_, grid) => grid,
    };
    Ok(Rule { law, grid })
}

fn split_marks(body: &str) -> (&str, Option<Marks>) {
    let split = Marks::ALL.into_iter().find_map(|marks| Some((marks.strip(body)?, Some(marks))));
    split.unwrap_or((body, None))
}

/// All that a build without the feature `states` can parse.
pub(super) fn binary_law(body: &str, keeps_marks: bool) -> Result<(Law, bool), Refusal> {
    let (base, marks) = split_marks(body);
    if marks.is_some_and(|marks| keeps_marks || marks == Marks::Investigator) {
        return Err(Refusal::Name);
    }
    Ok((Law::Binary(Binary::parse(names::preset(base).unwrap_or(base))?), marks.is_some()))
}

fn any_law(body: &str, book: &Rulebook, keeps_marks: bool) -> Result<(Law, bool), Refusal> {
    let (base, marks) = split_marks(body);
    let plain = if base.eq_ignore_ascii_case("Life") { "B3/S23" } else { base };
    let law = match spelled(plain) {
        Ok(law) => law,
        Err(refusal) => {
            let filed = book.tree(body).map_err(|problem| Refusal::File(Shared::new(problem)))?;
            if let Some(tree) = filed.or_else(|| tree::built_in(body)) {
                return Ok((Law::Tree(Shared::new(tree)), false));
            }
            match (names::spelling(base), book.recased(body)) {
                (Some(spelling), _) => spelled(&spelling)?,
                (_, Some(name)) if name != body => return any_law(name, book, keeps_marks),
                _ => return Err(foreign(base).map_or(refusal, Refusal::Foreign)),
            }
        }
    };
    let Some(marks) = marks else { return Ok((law, false)) };
    let Law::Binary(binary) = law else { return Err(Refusal::Invalid(Code::UNMARKABLE)) };
    let binary = if map::is_meant(base) { map::reordered(binary) } else { binary };
    match (marks, Marked::new(binary, marks)) {
        (Marks::Investigator, None) => Err(Refusal::Invalid(Code::UNMARKABLE)),
        (_, Some(marked)) if keeps_marks || marks == Marks::Investigator => {
            Ok((Law::Marked(marked), false))
        }
        _ => Ok((law, true)),
    }
}

/// The law that a text spells out, in any notation.
fn spelled(text: &str) -> Result<Law, Refusal> {
    match Binary::parse(text) {
        Err(Refusal::Generations) => generations::parse(text),
        Err(Refusal::Range) => LongRange::parse(text).map(|law| Law::Range(Shared::new(law))),
        Err(Refusal::HexagonalLetters) => hexagonal::parse(text).map(Law::Binary),
        parsed => parsed.map(Law::Binary),
    }
}

/// The name of the notation, if it is one that cannot be run.
fn foreign(text: &str) -> Option<Code> {
    let text = text.to_ascii_lowercase();
    let lists = |prefix, fewest| {
        text.strip_prefix(prefix).is_some_and(|list: &str| {
            let is_number = |item: &str| item.parse::<u8>().is_ok();
            list.split([',', ';']).filter(|item| is_number(item)).count() >= fewest
        })
    };
    if text.contains('|') {
        Some(Code::ALTERNATING_RULE)
    } else if lists("m", 8) {
        Some(Code::MARGOLUS_RULE)
    } else if lists("2pca4", 8) {
        Some(Code::PARTITIONED_RULE)
    } else {
        (text.starts_with("3d") && text.contains('/')).then_some(Code::THREE_DIMENSIONAL_RULE)
    }
}

//! The patterns of a text that holds several, such as a forum post.
//!
//! Each is passed over without being decoded, so one that cannot be opened hides none of the others.
//! What lies between two patterns belongs to the second.

use super::apgcode::Apgcode;
use super::find::{self, Start};
use super::header::Header;
use super::limits::MOST_CHOICES;
use super::syntax::{self, Kind, cells_of, five_numbers};
use super::text::{Line, Lines, after, is_comment, pair, piece};
use super::{digits, rare, rule_text};
use crate::problem::{Code, Problem};
use crate::rule::excerpt;
use crate::task::Stint;

/// A name for each pattern, if there is more than one.
pub(super) async fn names(lines: Lines<'_>) -> Vec<String> {
    let names: Vec<_> = all(lines).await.into_iter().map(|(name, _)| name).collect();
    if names.len() > 1 { names } else { Vec::new() }
}

/// The names, and the text from the end of the pattern before the chosen one.
pub(super) async fn choose(
    lines: Lines<'_>,
    choice: usize,
) -> Result<(Vec<String>, Lines<'_>), Problem> {
    let (names, starts): (Vec<_>, Vec<_>) = all(lines).await.into_iter().unzip();
    let lines =
        starts.into_iter().nth(choice).ok_or_else(|| missing(choice, names.len().max(1)))?;
    Ok((names, lines))
}

/// That a file with `count` patterns has none of this index.
pub(super) fn missing(choice: usize, count: usize) -> Problem {
    Code::NO_SUCH_PATTERN.with("number", choice.saturating_add(1)).with("count", count)
}

async fn all(mut lines: Lines<'_>) -> Vec<(String, Lines<'_>)> {
    let mut found = Vec::new();
    let mut next = find::first_pattern(lines.clone()).await;
    let is_rare = next.is_none();
    while found.len() < MOST_CHOICES {
        if is_rare {
            next = rare::first(lines.clone()).await.ok().flatten();
        } else if !found.is_empty() {
            next = find::first_pattern(lines.clone()).await;
        }
        let Some(start) = next.take().filter(|start| start.is_certain) else { break };
        found.push((name(lines.clone(), &start).await, lines));
        lines = pass(start).await;
    }
    found
}

/// The name that the pattern is given, or else the last words before it, or else its first line.
async fn name(mut lines: Lines<'_>, start: &Start<'_>) -> String {
    let first = start.lines.peek().map_or("", |line| line.content());
    if start.kind == Kind::Apgcode {
        return Apgcode::first_in(first).map_or_else(String::new, |code| excerpt(code.whole));
    }
    let (mut words, mut stint) = (first, Stint::default());
    // Macrocell and MCell have their comments after their first line.
    let has_comments = matches!(start.kind, Kind::Macrocell | Kind::MCell);
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        stint.spend(line.effort()).await;
        let text = line.content();
        let is_own = line.number == start.lines.number || (has_comments && is_comment(text));
        if line.number >= start.lines.number && !is_own {
            break;
        }
        let bare = ["#C ", "#D ", "!", "#"].iter().find_map(|tag| after(text, tag)).unwrap_or(text);
        let name = after(text, "#N ").or(after(bare.trim_ascii_start(), "Name:"));
        if let Some(name) = name.filter(|name| !name.trim_ascii().is_empty()) {
            return excerpt(name);
        } else if rule_text::starts(text) {
            lines = rule_text::pass(here).await;
        } else if line.number < start.lines.number && is_caption(text, bare) {
            words = bare.trim_end_matches(':');
        }
    }
    excerpt(words)
}

/// Whether a line says something, unlike a setting or the label that a forum puts over code.
fn is_caption(text: &str, bare: &str) -> bool {
    const OTHERS: [&str; 8] = ["Code:", "Select all", "#CXRLE", "#Life", "#O ", "#R ", "#P ", "<"];
    bare.chars().filter(|c| c.is_alphabetic()).nth(1).is_some()
        && !bare.trim_ascii_start().starts_with("[[")
        && !OTHERS.iter().any(|other| after(text, other).is_some())
}

/// What a line is to the pattern that comes before it.
enum Part<'a> {
    Cells,
    /// A comment or a gap, which is inside the pattern if more cells follow.
    Filling,
    /// Its last cells, and the rest of the line.
    Last(&'a str),
    Outside,
}

/// What follows a pattern.
async fn pass(Start { kind, mut lines, .. }: Start<'_>) -> Lines<'_> {
    let (mut rest, mut has_cells, mut stint) = (None, false, Stint::default());
    if kind == Kind::Digits {
        let mut grid = digits::Grid::new(lines);
        for (line, _) in grid.by_ref() {
            stint.spend(4 * line.effort()).await;
        }
        return grid.rest;
    }
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        stint.spend(2 * line.effort()).await;
        match part(kind, line, has_cells) {
            Part::Last(after) => return here.starting_at(after),
            Part::Outside if rest.is_some() => break,
            Part::Cells => (rest, has_cells) = (Some(lines.clone()), true),
            _ => rest = rest.or(Some(lines.clone())),
        }
    }
    rest.unwrap_or(lines)
}

fn part(kind: Kind, line: Line<'_>, has_cells: bool) -> Part<'_> {
    let text = line.content();
    let is_title = syntax::is_title(text) || after(text, "#MCell").is_some();
    let is_blank = piece(line.raw).trim_matches([' ', '\t', '>']).is_empty();
    let is_cells = match kind {
        Kind::Rle => return rle_part(line, has_cells),
        Kind::Apgcode => {
            let code = Apgcode::first_in(line.whole()).map_or(line.whole(), |code| code.whole);
            return Part::Last(&line.starting_at(code)[code.len()..]);
        }
        Kind::Digits => false,
        Kind::Rows => syntax::is_row(text) || syntax::placement(text).is_some(),
        Kind::Coordinates => pair(text).is_some(),
        Kind::Macrocell => syntax::is_leaf(text) || five_numbers(text).is_some(),
        Kind::MCell => text == "#L" || text.starts_with("#L "),
    };
    match is_cells {
        true => Part::Cells,
        false if is_blank || (is_comment(text) && !is_title) => Part::Filling,
        false => Part::Outside,
    }
}

fn rle_part(line: Line<'_>, has_cells: bool) -> Part<'_> {
    let text = line.content();
    let header = Header::parse(text);
    let text = header.map_or(text, |header| header.rest);
    let cells = cells_of(text);
    if header.is_some() && has_cells {
        Part::Outside
    } else if text.is_empty()
        || text.starts_with('#')
        || (!has_cells && cells == "!" && text != "!")
    {
        Part::Filling
    } else if !syntax::is_rle(cells) && !syntax::is_states(cells) {
        if has_cells { Part::Outside } else { Part::Filling }
    } else if cells.len() < text.len() && !cells.ends_with('!') {
        Part::Cells
    } else {
        line.starting_at(text).split_once('!').map_or(Part::Cells, |(_, rest)| Part::Last(rest))
    }
}

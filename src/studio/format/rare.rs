//! Finding what is too like prose or other data to be looked for first: apgcodes, grids of 0 and 1,
//! and RLE with states that has no header.

use super::apgcode::Apgcode;
use super::error::foreign;
use super::find::Start;
use super::syntax::{Kind, cells_of, is_states};
use super::text::{Lines, is_comment};
use super::{digits, rule_text};
use crate::problem::{Code, Problem};
use crate::task::Stint;

/// The start of the pattern in `lines`, given the one that was `found` in the usual formats.
pub(super) async fn reconsider<'a>(
    found: Option<Start<'a>>,
    lines: Lines<'a>,
) -> Result<Option<Start<'a>>, Problem> {
    let Some(found) = found else { return first(lines).await };
    if found.kind == Kind::Rle || found.kind == Kind::Rows {
        // Some lines of runs with states pass for the start of another pattern.
        if let Some(lines) = unheaded(lines, found.lines.number).await {
            return Ok(Some(Start { kind: Kind::Rle, lines, is_certain: true }));
        }
    }
    Ok(Some(found))
}

/// The first pattern of a rare kind. Fails at a rule file, whose table could pass for a grid.
pub(super) async fn first(mut lines: Lines<'_>) -> Result<Option<Start<'_>>, Problem> {
    let (all, mut has_prose, mut stint) = (lines.clone(), false, Stint::default());
    loop {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        stint.spend(4 * line.effort()).await;
        let text = line.content();
        let start = |kind| Ok(Some(Start { kind, lines: here.clone(), is_certain: true }));
        if rule_text::is_part(text) {
            return Err(foreign(Code::RULE_TABLE).at(line.number));
        } else if text.is_empty() || is_comment(text) {
            continue;
        } else if Apgcode::first_in(text).is_some() {
            return start(Kind::Apgcode);
        }
        let (mut grid, mut rows, mut width, mut has_live) =
            (digits::Grid::new(here.clone()), 0, 0, false);
        for (line, sample) in grid.by_ref() {
            (rows, width) = (rows + sample.rows, width.max(sample.width));
            has_live |= sample.has_live;
            // A lone `100` is a number, and so are `10` and `11` under a heading.
            let is_row = !has_prose && width > 2 && text.len() > width;
            if has_live && (is_row || (rows > 1 && width > 1 + usize::from(has_prose))) {
                return start(Kind::Digits);
            }
            stint.spend(4 * line.effort()).await;
        }
        if rows > 0 {
            lines = grid.rest;
        }
        has_prose = true;
    }
    let lines = unheaded(all, usize::MAX).await;
    Ok(lines.map(|lines| Start { kind: Kind::Rle, lines, is_certain: true }))
}

/// The first lines of RLE with states and no header, if they start no later than the line `last`.
async fn unheaded(mut lines: Lines<'_>, last: usize) -> Option<Lines<'_>> {
    let (mut start, mut has_state, mut stint) = (None, false, Stint::default());
    while lines.number <= last || start.is_some() {
        let here = lines.clone();
        let line = lines.next()?;
        stint.spend(line.effort()).await;
        let cells = cells_of(line.content());
        if matches!(cells, "" | "!") || cells.contains(' ') || !is_states(cells) {
            (start, has_state) = (None, false);
            continue;
        }
        let is_lettered = cells.contains(|c| matches!(c, 'A'..='N' | 'P'..='X'));
        let is_counted = cells.contains(|c: char| c == '.' || c.is_ascii_digit());
        has_state |= is_lettered && is_counted && (cells.len() > 20 || cells.contains('$'));
        let first = start.take().unwrap_or(here);
        // A price such as `A$5` has no dot, and does not end the runs.
        if has_state && cells.contains('$') && cells.contains(['.', '!']) {
            return Some(first);
        }
        // A word above the cells is not the first of them.
        start = Some(first).filter(|_| has_state && !cells.ends_with('!'));
    }
    None
}

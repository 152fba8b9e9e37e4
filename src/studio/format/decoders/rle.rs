//! Reading RLE: its header, and which of the lines after it are cells.
//!
//! Any letter may stand for a live cell, and the closing `!` may be missing, so each line is told
//! apart from prose before its [`Runs`] are decoded.

use super::runs::Runs;
use super::source::{Body, Source};
use crate::STATES;
use crate::format::error::{Warning, malformed, unexpected};
use crate::format::header::Header;
use crate::format::syntax::{cells_of, is_rle, is_row, is_symbol, resembles_states, until_end};
use crate::format::text::{Lines, NEARBY};
use crate::pattern::Point;
use crate::problem::{Code, Problem};
use crate::rule::Grid;

/// Programs break lines at about 70 characters, so one that is shorter than this was not wrapped.
pub const WRAPPED: usize = 60;

/// Reads the cells that follow `header`.
pub async fn read(
    source: &mut Source<'_>,
    header: Option<Header<'_>>,
    grid: Option<Grid>,
    mut runs: impl Runs,
) -> Result<Body, Problem> {
    let size = header.and_then(|header| header.width.zip(header.height));
    let centred = grid.zip(size).map(|(grid, size)| corner_on_grid(grid, size));
    let corner = source.metadata.position.clone().or(centred);
    runs.start(&corner.clone().unwrap_or_default());

    let first = source.lines.number;
    let Ending { last, is_ended, is_doubtful } = read_lines(source, &mut runs).await?;
    let has_all_rows = size.is_some_and(|(_, height)| runs.rows() >= height.saturating_sub(1));
    let is_complete = has_all_rows && !runs.is_mid_run() && !is_doubtful;
    let pattern = runs.finish().await?;
    if !is_ended && pattern.is_empty() {
        let cause = malformed(Code::HEADER_WITHOUT_CELLS);
        return Err(cause.at(last.unwrap_or(first.saturating_sub(1).max(1))));
    }
    if let Some(last) = last.filter(|_| !is_ended && !is_complete) {
        source.metadata.warn(Warning::CutShort(last));
    }
    Ok(Body { pattern, is_placed: corner.is_some() })
}

/// Reads the header, which may be spread over lines, and the comments that follow it.
pub async fn read_header<'a>(source: &mut Source<'a>) -> Result<Option<Header<'a>>, Problem> {
    let mut all: Option<Header> = None;
    while let Some(line) = source.lines.peek() {
        let text = line.content();
        if let Some(header) = Header::parse(text) {
            let known = all.get_or_insert(header);
            known.width = header.width.or(known.width);
            known.height = header.height.or(known.height);
            let rule = header.rule.map(|rule| (line.completing(rule), line.number));
            source.metadata.rule = rule.or(source.metadata.rule);
            if !header.rest.is_empty() {
                source.lines = source.lines.starting_at(header.rest);
                break;
            }
        } else if is_preamble(text, all) {
            source.metadata.take(line)?;
        } else {
            break;
        }
        source.lines.next();
        source.pace(line).await;
    }
    Ok(all)
}

/// Whether a line after the header comes before the cells.
fn is_preamble(text: &str, header: Option<Header>) -> bool {
    let promises_cells = header.is_some_and(|header| header.width > Some(0));
    match text.as_bytes() {
        [] => true,
        [b'#', ..] => !is_row(text),
        [b'!', _, ..] => promises_cells,
        // The rest of a header that mail has wrapped.
        _ => text.contains(['/', '=']) && !text.contains(['$', '!']),
    }
}

/// Golly centres a pattern by its header, and starts at the grid's corner if that cannot be right.
fn corner_on_grid(grid: Grid, (width, height): (i64, i64)) -> Point {
    let (columns, rows) = (i64::from(grid.width()), i64::from(grid.height()));
    let fits = |size: i64, side: i64| size > 0 && (size <= side || side == 0);
    match fits(width, columns) && fits(height, rows) {
        true => Point::new(-(width / 2), -(height / 2)),
        false => Point::new(-(columns / 2), -(rows / 2)),
    }
}

/// How the cells ended.
struct Ending {
    /// The last line that held cells.
    last: Option<usize>,
    /// Whether the `!` was met.
    is_ended: bool,
    /// Whether that line was broken off, or could have been prose.
    is_doubtful: bool,
}

async fn read_lines<R: Runs>(source: &mut Source<'_>, runs: &mut R) -> Result<Ending, Problem> {
    let (mut last, mut is_doubtful) = (None, false);
    // The last cells that were read, and the line up to which words are known to be cells too.
    let (mut previous, mut cells_until) = ("", 0);
    loop {
        let here = source.lines.clone();
        let Some(line) = source.lines.next() else { break };
        source.pace(line).await;
        let content = line.content();
        let mut text = content;
        // A long line is read as several, which all have its number.
        let is_same_line = last == Some(line.number);
        if text.is_empty() {
            continue;
        }
        if !R::is_plain(text) {
            if text.starts_with('#') {
                source.metadata.take_remark(line);
                continue;
            }
            text = cells_of(text);
            if !runs.accepts(text, last.is_none()) {
                if is_same_line || (Header::parse(content).is_none() && is_damaged(text)) {
                    return Err(damage(text).at(line.number));
                } else if last.is_none() {
                    source.metadata.take_remark(line);
                    continue;
                }
                source.lines = here;
                break;
            }
        }
        let is_words = last.is_some() && !is_same_line && is_words(text, previous);
        let is_wrapped = previous.len() >= WRAPPED && last == Some(line.number - 1);
        let goes_on = is_wrapped || previous.ends_with('$') || runs.is_mid_run();
        if is_words && !goes_on && line.number > cells_until {
            let Some(next) = next_cells(source.lines.clone(), runs, previous) else {
                source.metadata.warn(Warning::Ignored(line.number));
                break;
            };
            cells_until = next;
        }
        is_doubtful = is_words || (here.ends_abruptly() && source.lines.is_empty());
        (last, previous) = (Some(line.number), text);
        let mut bytes = text.as_bytes();
        while !bytes.is_empty() {
            bytes = runs.feed(bytes).map_err(|cause| cause.at(line.number))?;
            if runs.is_tired() {
                runs.rest().await.map_err(|cause| cause.at(line.number))?;
            }
        }
        if let Some(warning) = runs.warning(line.number) {
            source.metadata.warn(warning);
        }
        if text.ends_with('!') {
            let rest = content[text.len()..].trim_start_matches(['!', '"', '\'', '`', '.']);
            if !line.starting_at(rest).is_empty() {
                source.lines = here.starting_at(rest);
            }
            return Ok(Ending { last, is_ended: true, is_doubtful });
        }
        if line.is_long() && text.len() == content.len() && text.len() < line.whole().len() {
            source.lines = here.starting_at(&line.whole()[text.len()..]);
        }
    }
    Ok(Ending { last, is_ended: false, is_doubtful })
}

/// Whether a line that can be cells reads as prose too, as `bob`, `2 bob`, `***` and `Boo!` do.
fn is_words(text: &str, cells: &str) -> bool {
    let is_run = |pair: &[u8]| pair[0].is_ascii_digit() && !matches!(pair[1], b'0'..=b'9' | b' ');
    let has_capital = |text: &str| text.contains(|c: char| c.is_ascii_uppercase());
    !text.as_bytes().windows(2).any(is_run)
        && !text.contains('$')
        && (!text.ends_with('!') || (has_capital(text) && !has_capital(cells)))
}

/// The line at which beyond doubt the cells go on, if only words and comments come before it.
fn next_cells(lines: Lines, runs: &impl Runs, cells: &str) -> Option<usize> {
    let (mut number, mut bytes) = (lines.number, 0);
    for text in lines.nearby() {
        bytes += text.len() + 1;
        let text = until_end(text);
        if !text.starts_with('#') {
            if !runs.accepts(text, false) {
                return None;
            } else if !is_words(text, cells) {
                return Some(number);
            }
        }
        number += 1;
    }
    // No prose goes on for so long in the letters of cells.
    (bytes >= NEARBY).then_some(number)
}

/// Whether a line that is not cells was meant to be.
fn is_damaged(text: &str) -> bool {
    let word = text.split([' ', '\t']).next().unwrap_or(text);
    let usual = word.bytes().filter(|byte| b"bo$0123456789".contains(byte)).count();
    word.contains(|c: char| c == '$' || c.is_ascii_digit())
        && word.contains(['b', 'o'])
        && 3 * usual >= 2 * word.chars().count()
        || (STATES && resembles_states(word))
}

fn damage(text: &str) -> Problem {
    let symbol = text.matches(|c: char| !c.is_ascii() || !is_symbol(c as u8)).next();
    let word = text.split_ascii_whitespace().find(|word| !is_rle(word));
    unexpected(symbol.or(word).unwrap_or(text))
}

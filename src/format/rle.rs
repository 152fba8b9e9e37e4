//! Reading RLE: its header, and which of the lines after it are cells.
//!
//! Any letter may stand for a live cell, and the closing `!` may be missing, so each line is told
//! apart from prose before its [`Runs`] are decoded.

use super::detect::is_picture;
use super::header::Header;
use super::pen::Pen;
use super::reader::{Body, Reader};
use super::runs::Runs;
use super::text::Lines;
use super::{Cause, ReadError, Warning, rows};
use crate::pattern::Point;
use crate::rule::{Grid, excerpt};

/// Programs break lines at about 70 characters, so one that is shorter than this was not wrapped.
const WRAPPED: usize = 60;

/// The cells of a line: all up to and with its first `!`.
fn until_end(text: &str) -> &str {
    text.find('!').map_or(text, |end| &text[..=end])
}

/// Whether a line has only what programs write. This is nearly every line, so it is branch-free.
fn is_plain(text: &str) -> bool {
    let is_plain = |c: u8| c.is_ascii_digit() | (c == b'b') | (c == b'o') | (c == b'$');
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"$!.* \t".contains(&byte)
}

/// The set of the letters in `text` that are rare in RLE, whatever their case.
fn rare_letters(text: &str) -> u32 {
    let letters =
        text.bytes().filter(|byte| byte.is_ascii_alphabetic() && !b"bBoOA".contains(byte));
    letters.fold(0, |set, letter| set | 1 << (letter & 31))
}

/// Whether a text can be RLE even though no header says so.
pub(super) fn is_strict(text: &str) -> bool {
    let cells = until_end(text);
    let has_row_end = cells.contains('$') && !cells.contains(' ');
    !matches!(cells, "" | "!")
        && cells.bytes().all(is_symbol)
        && rare_letters(cells).count_ones() <= u32::from(has_row_end)
}

/// Whether a text is plausible as the start of RLE that has no header.
pub(super) fn is_bare(text: &str) -> bool {
    let cells = until_end(text);
    let has_marks = cells.contains(|c: char| c == '$' || c.is_ascii_digit());
    let has_live = cells.contains(|c: char| c == '*' || (c.is_ascii_alphabetic() && c != 'b'));
    // A price such as `A$5`, or a variable such as `$o`, has one `$` and no `o` before it.
    let currency = cells.rfind('$').map(|last| &cells[..last]);
    let is_price = !cells.ends_with('!')
        && currency.is_some_and(|sign| sign.len() <= 1 && !sign.contains(['o', '$']));
    let is_word = !has_marks && !is_plain(cells.trim_end_matches('!'));
    is_strict(cells) && has_live && !is_price && !is_word
}

/// Whether a text that follows a header is cells rather than prose.
pub(super) fn is_cells(text: &str) -> bool {
    let cells = until_end(text);
    let rare = rare_letters(cells).count_ones();
    let is_spaced = cells.contains([' ', '\t']);
    let is_counted = |pair: &[u8]| pair[0].is_ascii_digit() && !b" \t".contains(&pair[1]);
    let has_marks = cells.contains('$') || cells.as_bytes().windows(2).any(is_counted);
    cells.bytes().all(is_symbol) && (rare == 0 || (has_marks && (rare == 1 || !is_spaced)))
}

pub(super) fn read(reader: &mut Reader) -> Result<Body, ReadError> {
    let header = read_headers(reader)?;
    if header.is_some() && is_picture(reader.lines.clone(), 2) {
        return rows::read(reader);
    }
    let (rule, is_marked) = reader.rule()?;
    let size = header.and_then(|header| header.width.zip(header.height));
    let centred = rule.grid().zip(size).map(|(grid, size)| corner_on_grid(grid, size));
    let corner = reader.notes.position.clone().or(centred);
    let mut runs = Runs::new(Pen::new(reader.options.memory_limit), is_marked);
    runs.pen.start_block(&corner.clone().unwrap_or_default());

    let first = reader.lines.number;
    let Ending { last, is_ended, is_doubtful } = read_lines(reader, &mut runs)?;
    let has_all_rows = size.is_some_and(|(_, height)| runs.rows >= height.saturating_sub(1));
    let is_complete = has_all_rows && !runs.is_mid_run() && !is_doubtful;
    let pattern = runs.pen.finish()?;
    if !is_ended && pattern.is_empty() {
        let cause = Cause::Malformed("the header is not followed by cells");
        return Err(cause.at(last.unwrap_or(first.saturating_sub(1).max(1))));
    }
    if let Some(last) = last.filter(|_| !is_ended && !is_complete) {
        reader.notes.warn(Warning::CutShort(last));
    }
    Ok(Body { pattern, is_placed: corner.is_some() })
}

/// Reads the header, which may be spread over lines, and the comments that follow it.
fn read_headers<'a>(reader: &mut Reader<'a>) -> Result<Option<Header<'a>>, ReadError> {
    let mut all: Option<Header> = None;
    while let Some(line) = reader.lines.peek() {
        let text = line.content();
        if let Some(header) = Header::parse(text) {
            let known = all.get_or_insert(header);
            known.width = header.width.or(known.width);
            known.height = header.height.or(known.height);
            reader.notes.rule = header.rule.map(|rule| (rule, line.number)).or(reader.notes.rule);
            if !header.rest.is_empty() {
                reader.lines = reader.lines.starting_at(header.rest);
                break;
            }
        } else if is_preamble(text, all) {
            reader.notes.take(line)?;
        } else {
            break;
        }
        reader.lines.next();
    }
    Ok(all)
}

/// Whether a line after the header comes before the cells.
fn is_preamble(text: &str, header: Option<Header>) -> bool {
    let promises_cells = header.is_some_and(|header| header.width > Some(0));
    match text.as_bytes() {
        [] => true,
        [b'#', ..] => !rows::is_row(text),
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

fn read_lines(reader: &mut Reader, runs: &mut Runs) -> Result<Ending, ReadError> {
    let (mut last, mut is_doubtful) = (None, false);
    // The last cells that were read, and the line up to which words are known to be cells too.
    let (mut previous, mut cells_until) = ("", 0);
    loop {
        let here = reader.lines.clone();
        let Some(line) = reader.lines.next() else { break };
        let mut text = line.content();
        if text.is_empty() {
            continue;
        }
        if !is_plain(text) {
            if text.starts_with('#') {
                reader.notes.take_remark(line);
                continue;
            }
            text = until_end(text);
            for remark in [" #", " //"] {
                text = text.split_once(remark).map_or(text, |(cells, _)| cells);
            }
            if !accepts(runs, text, last.is_none()) {
                if Header::parse(line.content()).is_none() && is_damaged(text) {
                    return Err(damage(text).at(line.number));
                } else if last.is_none() {
                    reader.notes.take_remark(line);
                    continue;
                }
                reader.lines = here;
                break;
            }
        }
        let is_words = last.is_some() && is_words(text, previous);
        let is_wrapped = previous.len() >= WRAPPED && last == Some(line.number - 1);
        let goes_on = is_wrapped || previous.ends_with('$') || runs.is_mid_run();
        if is_words && !goes_on && line.number > cells_until {
            let Some(next) = next_cells(reader.lines.clone(), runs, previous) else {
                reader.notes.warn(Warning::Ignored(line.number));
                break;
            };
            cells_until = next;
        }
        is_doubtful = is_words || (here.ends_abruptly() && reader.lines.is_empty());
        (last, previous) = (Some(line.number), text);
        runs.feed(text.as_bytes()).map_err(|cause| cause.at(line.number))?;
        if runs.live_letters.count_ones() > 1 {
            reader.notes.warn(Warning::MixedLetters(line.number));
        }
        if text.ends_with('!') {
            let rest = line.content()[text.len()..].trim_start_matches(['!', '"', '\'', '`', '.']);
            if !rest.is_empty() {
                reader.lines = here.starting_at(rest);
            }
            return Ok(Ending { last, is_ended: true, is_doubtful });
        }
    }
    Ok(Ending { last, is_ended: false, is_doubtful })
}

/// Whether a line can be more cells. Rare letters need no further proof once they are in use.
fn accepts(runs: &Runs, text: &str, is_first: bool) -> bool {
    let new = rare_letters(text) & !runs.letters;
    let is_whole = is_first && text.ends_with('!') && new.count_ones() == 1;
    let is_states = runs.is_marked && !text.contains(|c: char| matches!(c, ' ' | 'a'..='n'));
    is_cells(text) || (text.bytes().all(is_symbol) && (new == 0 || is_whole || is_states))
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
fn next_cells(lines: Lines, runs: &Runs, cells: &str) -> Option<usize> {
    lines
        .map(|line| (line.number, until_end(line.content())))
        .filter(|(_, text)| !text.starts_with('#'))
        .take_while(|(_, text)| accepts(runs, text, false))
        .find_map(|(number, text)| (!is_words(text, cells)).then_some(number))
}

/// Whether a line that is not cells was meant to be.
fn is_damaged(text: &str) -> bool {
    let word = text.split([' ', '\t']).next().unwrap_or(text);
    let usual = word.bytes().filter(|byte| b"bo$0123456789".contains(byte)).count();
    word.contains(|c: char| c == '$' || c.is_ascii_digit())
        && word.contains(['b', 'o'])
        && 3 * usual >= 2 * word.chars().count()
}

fn damage(text: &str) -> Cause {
    let symbol = text.matches(|c: char| !c.is_ascii() || !is_symbol(c as u8)).next();
    let word = text.split_ascii_whitespace().find(|word| !is_cells(word));
    Cause::Unexpected(excerpt(symbol.or(word).unwrap_or(text)))
}

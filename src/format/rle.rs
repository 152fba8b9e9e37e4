//! Reading RLE: `b` is a dead cell, `o` a live one, `$` ends a row and `!` the pattern, and a
//! count before any of them repeats it.
//!
//! Since other letters may stand for a live cell, each line is first told apart from prose.

use super::detect::is_picture;
use super::header::Header;
use super::pen::{Pen, SHORT_RUN};
use super::reader::{Body, Reader};
use super::text::integer;
use super::{Cause, MAX_BITS, ReadError, Warning, rows};
use crate::pattern::Point;
use crate::rule::{Grid, excerpt};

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
    let (last, is_ended) = read_lines(reader, &mut runs)?;
    let is_complete = size.is_some_and(|(_, height)| runs.rows >= height - 1)
        && runs.digits.is_empty()
        && runs.count == 0
        && !runs.ends_abruptly;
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

/// Gives the last line that held cells, and whether the `!` was met.
fn read_lines(reader: &mut Reader, runs: &mut Runs) -> Result<(Option<usize>, bool), ReadError> {
    let mut last = None;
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
            if !runs.accepts(text, last.is_none()) {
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
        last = Some(line.number);
        runs.ends_abruptly = here.ends_abruptly() && reader.lines.is_empty();
        runs.feed(text.as_bytes()).map_err(|cause| cause.at(line.number))?;
        if runs.live_letters.count_ones() > 1 {
            reader.notes.warn(Warning::MixedLetters(line.number));
        }
        if text.ends_with('!') {
            let rest = line.content()[text.len()..].trim_start_matches(['!', '"', '\'', '`', '.']);
            if !rest.is_empty() {
                reader.lines = here.starting_at(rest);
            }
            return Ok((last, true));
        }
    }
    Ok((last, false))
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

/// The state of decoding, which carries over line breaks.
struct Runs {
    pen: Pen,
    /// The count so far; from nine digits on it is in `digits` instead.
    count: u32,
    digits: String,
    /// Row ends so far, up to the largest `i64`.
    rows: i64,
    ends_abruptly: bool,
    is_marked: bool,
    /// Sets of letters, a bit each: all that were met, those taken as alive, and the capitals that
    /// name a state in the notation for many states.
    letters: u32,
    live_letters: u32,
    states: u32,
    has_dots: bool,
}

impl Runs {
    fn new(pen: Pen, is_marked: bool) -> Self {
        Self {
            pen,
            count: 0,
            digits: String::new(),
            rows: 0,
            ends_abruptly: false,
            is_marked,
            letters: 0,
            live_letters: 0,
            states: 0,
            has_dots: false,
        }
    }

    /// Whether a line is more cells. Rare letters need no further proof once they are in use.
    fn accepts(&self, text: &str, is_first: bool) -> bool {
        let new = rare_letters(text) & !self.letters;
        let is_whole = is_first && text.ends_with('!') && new.count_ones() == 1;
        let is_states = self.is_marked && !text.contains(|c: char| matches!(c, ' ' | 'a'..='n'));
        is_cells(text) || (text.bytes().all(is_symbol) && (new == 0 || is_whole || is_states))
    }

    fn feed(&mut self, bytes: &[u8]) -> Result<(), Cause> {
        let mut count = self.count;
        for (place, &byte) in bytes.iter().enumerate() {
            let (digit, alive) = (byte.wrapping_sub(b'0'), byte == b'o');
            let is_digit = digit < 10;
            if (is_digit | alive | (byte == b'b')) & (count < SHORT_RUN) {
                // Digits and cells alternate at random, so a digit is a run of no length, not a branch.
                let keep = u32::from(is_digit).wrapping_neg();
                self.pen.short_run(count.max(1) & !keep, alive);
                count = (count * 10 + u32::from(digit)) & keep;
            } else {
                self.count = count;
                self.symbol(byte, bytes.get(place + 1).copied())?;
                count = self.count;
            }
        }
        self.count = count;
        self.pen.check_memory()
    }

    #[inline(never)]
    fn symbol(&mut self, byte: u8, next: Option<u8>) -> Result<(), Cause> {
        let alive = match byte {
            b'0'..=b'9' => return self.digit(byte),
            b' ' | b'\t' | b'!' => return Ok(()),
            b'$' | b'b' => false,
            b'o' | b'*' => true,
            b'.' => {
                self.has_dots = true;
                false
            }
            // A prefix adds a multiple of 24 to the state, which leaves it odd or even.
            b'p'..=b'y' if self.is_marked && next.is_none_or(|next| next.is_ascii_uppercase()) => {
                return Ok(());
            }
            _ => self.letter(byte),
        };
        let is_multistate = self.has_dots || self.states & 1 << 1 != 0;
        let has_b = self.states & 1 << 2 != 0;
        if (has_b && is_multistate) || (self.states & !(1 << 2)).count_ones() > 1 {
            return Err(Cause::ManyStates);
        }
        let count = std::mem::take(&mut self.count).max(1);
        if !self.digits.is_empty() {
            self.far(byte, alive)?;
        } else if byte == b'$' {
            self.rows = self.rows.saturating_add(count.into());
            self.pen.next_rows(count);
        } else {
            self.pen.run(count, alive);
        }
        self.pen.check_memory()
    }

    fn digit(&mut self, digit: u8) -> Result<(), Cause> {
        if self.count < 100_000_000 {
            self.count = self.count * 10 + u32::from(digit - b'0');
            return Ok(());
        }
        if self.digits.is_empty() {
            self.digits = self.count.to_string();
        }
        self.digits.push(digit.into());
        match self.digits.len() as u64 > MAX_BITS {
            true => Err(Cause::OutOfRange("a run count")),
            false => Ok(()),
        }
    }

    fn far(&mut self, byte: u8, alive: bool) -> Result<(), Cause> {
        // A run may cross the whole universe, from the limit on one side to that on the other.
        let digits = std::mem::take(&mut self.digits);
        let (tens, units) = digits.split_at(digits.len() - 1);
        let count = integer(tens, "a run count")? * 10u8 + (units.as_bytes()[0] - b'0');
        if byte == b'$' {
            self.rows = self.rows.saturating_add(digits.parse().unwrap_or(i64::MAX));
            self.pen.far_rows(&count);
        } else {
            self.pen.far_run(&count, alive);
        }
        self.pen.check_range()
    }

    /// Whether a letter other than `b` and `o` is a live cell.
    fn letter(&mut self, letter: u8) -> bool {
        let bit = 1 << (letter & 31);
        self.letters |= bit;
        if self.is_marked {
            return letter.is_ascii_lowercase() || letter & 1 == 1;
        }
        if matches!(letter, b'A'..=b'N' | b'P'..=b'W') {
            self.states |= bit;
        }
        if letter != b'B' {
            self.live_letters |= bit;
        }
        letter != b'B'
    }
}

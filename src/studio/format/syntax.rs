//! What a line looks like: RLE, a row of a picture, a node of a tree, or none of these. Finding a
//! pattern and decoding it both go by these tests, so they agree on where cells start and end.

use super::text::{Lines, after, is_comment, pair, piece, point};
use crate::pattern::Point;
use crate::problem::Problem;

/// The kinds of body.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    /// Starts with an RLE header, or is RLE without one.
    Rle,
    /// A picture: plaintext, Life 1.05 or dblife.
    Rows,
    /// Life 1.06.
    Coordinates,
    Macrocell,
    MCell,
    /// One of Catagolue's codes, such as `xq4_153`.
    Apgcode,
    /// A grid of 0 and 1.
    Digits,
}

/// The cells of a line: all up to and with its first `!`.
pub(super) fn until_end(text: &str) -> &str {
    text.find('!').map_or(text, |end| &text[..=end])
}

/// [`until_end`], without a remark that follows the cells.
pub(super) fn cells_of(text: &str) -> &str {
    let mut text = until_end(text);
    for remark in [" #", " //"] {
        text = text.split_once(remark).map_or(text, |(cells, _)| cells);
    }
    text
}

/// Whether a line has only what programs write. This is nearly every line, so it is branch-free.
pub(super) fn is_plain(text: &str) -> bool {
    let is_plain = |c: u8| c.is_ascii_digit() | (c == b'b') | (c == b'o') | (c == b'$');
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// [`is_plain`] for RLE with more than two states.
pub(super) fn is_plain_states(text: &str) -> bool {
    let is_plain =
        |c: u8| c.is_ascii_digit() | matches!(c, b'A'..=b'X') | (c == b'.') | (c == b'$');
    text.bytes().fold(true, |all, byte| all & is_plain(byte))
}

/// Whether a text has only the symbols of RLE with more than two states.
pub(super) fn is_states(text: &str) -> bool {
    let bytes = text.as_bytes();
    bytes.iter().enumerate().all(|(place, byte)| match byte {
        b'p'..=b'y' => bytes.get(place + 1).is_none_or(u8::is_ascii_uppercase),
        _ => matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'.' | b'b' | b'o' | b'$' | b'!' | b' '),
    })
}

/// Whether a word looks like damaged RLE with more than two states.
pub(super) fn resembles_states(word: &str) -> bool {
    let is_usual =
        |byte: &u8| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'p'..=b'y' | b'.' | b'$');
    let is_counted = |pair: &[u8]| pair[0].is_ascii_digit() && pair[1].is_ascii_uppercase();
    (word.contains('$') || (word.len() > 20 && word.as_bytes().windows(2).any(is_counted)))
        && word.contains(|c: char| c.is_ascii_uppercase())
        && word.contains(['.', '!'])
        && 5 * word.bytes().filter(is_usual).count() >= 4 * word.chars().count()
}

pub(super) fn is_symbol(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || b"$!.* \t".contains(&byte)
}

/// The set of the letters in `text` that are rare in RLE, whatever their case.
pub(super) fn rare_letters(text: &str) -> u32 {
    let letters =
        text.bytes().filter(|byte| byte.is_ascii_alphabetic() && !b"bBoOA".contains(byte));
    letters.fold(0, |set, letter| set | 1 << (letter & 31))
}

/// Whether a text can be RLE even though no header says so.
pub(super) fn is_strict_rle(text: &str) -> bool {
    let cells = until_end(text);
    let has_row_end = cells.contains('$') && !cells.contains(' ');
    !matches!(cells, "" | "!")
        && cells.bytes().all(is_symbol)
        && rare_letters(cells).count_ones() <= u32::from(has_row_end)
}

/// Whether a text is plausible as the start of RLE that has no header.
pub(super) fn is_bare_rle(text: &str) -> bool {
    let cells = until_end(text);
    let has_marks = cells.contains(|c: char| c == '$' || c.is_ascii_digit());
    let has_live = cells.contains(|c: char| c == '*' || (c.is_ascii_alphabetic() && c != 'b'));
    // A price such as `A$5`, or a variable such as `$o`, has one `$` and no `o` before it.
    let currency = cells.rfind('$').map(|last| &cells[..last]);
    let is_price = !cells.ends_with('!')
        && currency.is_some_and(|sign| sign.len() <= 1 && !sign.contains(['o', '$']));
    let is_word = !has_marks && !is_plain(cells.trim_end_matches('!'));
    is_strict_rle(cells) && has_live && !is_price && !is_word
}

/// Whether a text that follows a header is cells rather than prose.
pub(super) fn is_rle(text: &str) -> bool {
    let cells = until_end(text);
    let rare = rare_letters(cells).count_ones();
    let is_spaced = cells.contains([' ', '\t']);
    let is_counted = |pair: &[u8]| pair[0].is_ascii_digit() && !b" \t".contains(&pair[1]);
    let has_marks = cells.contains('$') || cells.as_bytes().windows(2).any(is_counted);
    cells.bytes().all(is_symbol) && (rare == 0 || (has_marks && (rare == 1 || !is_spaced)))
}

pub(super) fn is_dead(byte: u8) -> bool {
    matches!(byte, b'.' | b'_' | b'-')
}

/// Whether a byte of a row is a live cell.
pub(super) fn is_live(byte: u8) -> bool {
    matches!(byte, b'*' | b'#' | b'@') || (byte.is_ascii_alphabetic() && byte & !32 != b'B')
}

/// Whether a line's content is a row of a picture.
pub(super) fn is_row(text: &str) -> bool {
    let is_usual = |c: u8| (c == b'.') | (c == b'O') | (c == b'*');
    if text.bytes().fold(!text.is_empty(), |all, byte| all & is_usual(byte)) {
        return true;
    }
    // Any one letter may stand for a live cell, but a word has several.
    let (mut rare, mut is_counted) = (None, false);
    for byte in text.bytes() {
        let fits = match byte {
            b'.' | b'O' | b'o' | b'*' | b'0'..=b'9' => true,
            _ if is_counted => false,
            b' ' | b'\t' | b'_' | b'-' => true,
            _ => is_live(byte) && *rare.get_or_insert(byte) == byte,
        };
        if !fits {
            return false;
        }
        is_counted = byte.is_ascii_digit();
    }
    let is_mixed = rare.is_some() && text.contains(['O', 'o', '*', '0']);
    let is_marked = matches!(rare, Some(b'X' | b'x' | b'@')) && text.contains('.');
    !text.is_empty() && !is_counted && (!is_mixed || is_marked)
}

/// Where a line puts the next block: `#P x y` in Life 1.05, or cursor moves such as `5k10h@!` in
/// dblife. A bare `#P` is the origin.
pub(super) fn placement(text: &str) -> Option<Result<Point, Problem>> {
    if let Some(place) = after(text, "#P") {
        return if place.is_empty() { Some(Ok(Point::default())) } else { pair(place).map(point) };
    }
    let (mut x, mut y) = (0i64, 0i64);
    for step in text.strip_suffix("@!")?.split_inclusive(['h', 'j', 'k', 'l']) {
        let (count, direction) = step.split_at_checked(step.len() - 1)?;
        let count = i64::from(count.parse::<i32>().ok()?);
        match direction {
            "h" => x -= count,
            "l" => x += count,
            "k" => y -= count,
            "j" => y += count,
            _ => return None,
        }
    }
    Some(Ok(Point::new(x, y)))
}

/// Whether a line starts another pattern, although it is a comment.
pub(super) fn is_title(text: &str) -> bool {
    after(text, "!Name").or(after(text, "#Life")).is_some()
}

pub(super) fn is_leaf(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| b".*$".contains(&byte))
}

pub(super) fn five_numbers(text: &str) -> Option<[usize; 5]> {
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

/// Whether these lines are a tree that has lost its `[M2]`. The first node needs at most four leaves.
pub(super) fn is_bare_macrocell(lines: Lines) -> bool {
    let mut lines = lines.map(|line| line.content()).take(5).peekable();
    let is_leaf = |text: &&str| text.ends_with('$') && is_leaf(text);
    lines.peek().is_some_and(is_leaf)
        && lines.find(|text| !is_leaf(text)).and_then(five_numbers).is_some()
}

/// Whether the lines start with at least `least` rows of a picture, and do not go on as RLE.
pub(super) fn is_picture(lines: Lines, least: usize) -> bool {
    let mut count = 0;
    for text in lines.nearby().skip_while(|text| text.is_empty()) {
        if !is_row(text) {
            return count >= least && !(is_strict_rle(text) && text.contains(['$', 'b']));
        }
        count += 1;
    }
    count >= least
}

/// Whether a line that was passed over looks like damaged cells more than like prose.
pub(super) fn resembles_cells(text: &str) -> bool {
    let count = |set: &[u8]| text.bytes().filter(|byte| set.contains(byte)).count();
    !is_comment(text)
        && text.len() >= 3
        && count(b"oO*") > 0
        && count(b"$.0123456789O") > 0
        && 10 * count(b"boO*.$!0123456789") >= 7 * text.len()
}

/// Whether a line is part of a script that is not marked as a comment, as in a forum post. It may
/// hold RLE, which is no pattern of its own. `is_open` carries that on from one line to the next.
pub(super) fn is_script(text: &str, is_open: &mut bool) -> bool {
    let is_script = *is_open || matches!(text.as_bytes(), b"[[" | [b'[', b'[', b' ', ..]);
    *is_open = is_script && !text.ends_with(']');
    is_script
}

/// Whether a line begins a post's block of code: with a tag, a fence, or a forum's label.
pub(super) fn opens_code(text: &str) -> bool {
    const STARTS: [&str; 4] = ["```", "~~~", "Code: Select all", "Select all"];
    let text = piece(text).trim_start_matches([' ', '\t', '>']);
    let has_tag = text.split('[').skip(1).any(|rest| after(rest, "code]").is_some());
    !is_comment(text) && (has_tag || STARTS.iter().any(|start| after(text, start).is_some()))
}

/// Whether a line is marked as a comment, or has some of a script. `in_brackets` carries on from one
/// line to the next.
pub(super) fn is_remark(text: &str, in_brackets: &mut bool) -> bool {
    let (opening, closing) = (text.rfind("[["), text.rfind("]]"));
    let is_remark = *in_brackets || opening.is_some() || is_comment(text);
    if opening.or(closing).is_some() {
        *in_brackets = opening > closing;
    }
    is_remark
}

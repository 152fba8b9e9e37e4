//! Reading the formats that are pictures, with a line of text for each row: plaintext, Life 1.05
//! (blocks of rows, each placed by `#P x y`) and dblife (rows that may hold counts).

use super::notes::point;
use super::pen::Pen;
use super::reader::{Body, Reader};
use super::text::{Line, Lines, after, is_comment, pair};
use super::{Cause, ReadError, Warning, detect};
use crate::pattern::Point;
use crate::rule::excerpt;

fn is_dead(byte: u8) -> bool {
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
pub(super) fn placement(text: &str) -> Option<Result<Point, Cause>> {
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

/// How white space is used in a picture.
struct Layout {
    /// With dots for dead cells, white space is only decoration. Without, it is the dead cells.
    has_dots: bool,
    /// The indentation that all rows share.
    indent: usize,
    /// The number of the first line after the picture.
    end: usize,
    /// Whether there are several rows, and a blank line after each, as some sites paste them.
    is_double_spaced: bool,
    /// Whether `#` is the live cell. If another symbol is, a line of nothing but `#` is a comment.
    is_in_hashes: bool,
}

fn is_hashes(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte == b'#')
}

fn indent(line: Line) -> usize {
    line.content().as_ptr().addr().saturating_sub(line.raw.as_ptr().addr())
}

/// Whether a line starts another pattern, although it is a comment.
fn is_title(text: &str) -> bool {
    after(text, "!Name").or(after(text, "#Life")).is_some()
}

impl Layout {
    fn survey(lines: Lines, is_in_hashes: bool) -> Result<Self, ReadError> {
        let mut layout = Self {
            has_dots: false,
            indent: usize::MAX,
            end: lines.number,
            is_double_spaced: false,
            is_in_hashes,
        };
        let (mut rows, mut spaced_rows) = (0, 0);
        let (mut is_adjacent, mut least_indent) = (true, usize::MAX);
        for line in lines.clone().filter(|line| is_in_hashes || !is_hashes(line.content())) {
            let text = line.content();
            if is_row(text) {
                if is_in_hashes && text.bytes().any(|byte| byte != b'#' && is_live(byte)) {
                    return Self::survey(lines, false);
                }
                least_indent = least_indent.min(indent(line));
                // A `#` by itself is a row only if the picture goes on after it.
                if text == "#" && !is_adjacent {
                    continue;
                }
                rows += 1;
                spaced_rows += usize::from(!is_adjacent);
                layout.is_double_spaced = rows >= 3 && spaced_rows == rows - 1;
                layout.has_dots |= text.bytes().any(is_dead);
                layout.indent = least_indent;
                (layout.end, is_adjacent) = (line.number + 1, true);
            } else if line.raw.trim_matches([' ', '\t', '>']).is_empty() {
                is_adjacent = false;
            } else if is_adjacent && detect::resembles_cells(text) && placement(text).is_none() {
                return Err(Cause::Unexpected(excerpt(text)).at(line.number));
            } else if is_title(text) || !(is_comment(text) || placement(text).is_some()) {
                break;
            }
        }
        Ok(layout)
    }
}

pub(super) fn read(reader: &mut Reader) -> Result<Body, ReadError> {
    let layout = Layout::survey(reader.lines.clone(), true)?;
    if layout.is_double_spaced {
        reader.notes.warn(Warning::UnevenSpacing(reader.lines.number + 1));
    }
    let mut pen = Pen::new(reader.options.memory_limit);
    pen.start_block(&reader.notes.position.clone().unwrap_or_default());
    let (mut has_blocks, mut blank) = (false, None);
    while reader.lines.number < layout.end
        && let Some(line) = reader.lines.next()
    {
        let text = line.content();
        if text.is_empty() && has_blocks {
            // Golly passes over a blank line in a block, but its writer may have meant an empty row.
            blank = Some(line.number);
        } else if text.is_empty() {
            pen.next_rows(1);
        } else if is_row(text) && (layout.is_in_hashes || !is_hashes(text)) {
            if let Some(blank) = blank.take() {
                reader.notes.warn(Warning::UnevenSpacing(blank));
            }
            let is_even = row(&mut pen, line, &layout).map_err(|cause| cause.at(line.number))?;
            if !is_even {
                reader.notes.warn(Warning::UnevenSpacing(line.number));
            }
        } else if let Some(corner) = placement(text) {
            pen.start_block(&corner.map_err(|cause| cause.at(line.number))?);
            (has_blocks, blank) = (true, None);
        } else if after(text, "#P ").is_some() {
            return Err(Cause::Malformed("#P must be followed by two integers").at(line.number));
        } else {
            reader.notes.take(line)?;
        }
    }
    if let Some(line) = reader.lines.peek().filter(|line| after(line.content(), "#P").is_some()) {
        reader.notes.warn(Warning::CutShort(line.number));
    }
    Ok(Body { pattern: pen.finish()?, is_placed: has_blocks || reader.notes.position.is_some() })
}

/// Draws one row, and tells whether its white space is beyond doubt.
fn row(pen: &mut Pen, line: Line, layout: &Layout) -> Result<bool, Cause> {
    let (text, extra_indent) = (line.content(), indent(line) - layout.indent);
    if !layout.has_dots {
        pen.run(extra_indent as u32, false);
    }
    let (mut count, mut spaces) = (0u32, 0);
    for byte in text.bytes() {
        match byte {
            b'.' | b'O' | b'*' if count == 0 => pen.short_run(1, byte != b'.'),
            b'0'..=b'9' => {
                let more = count.checked_mul(10).and_then(|c| c.checked_add(u32::from(byte & 15)));
                count = more.ok_or(Cause::Malformed("a count in a row is limited to 2^32"))?;
                if count == 0 {
                    return Err(Cause::Unexpected("0".into()));
                }
            }
            b' ' | b'\t' if layout.has_dots => spaces += 1,
            _ => {
                pen.run(std::mem::take(&mut count).max(1), is_live(byte));
                pen.check_memory()?;
            }
        }
    }
    pen.next_rows(1);
    pen.check_memory()?;
    Ok(match layout.has_dots {
        true => extra_indent == 0 && (spaces == 0 || 2 * spaces + 1 == text.len()),
        false => !line.raw.trim_ascii_end()[layout.indent..].contains('\t'),
    })
}

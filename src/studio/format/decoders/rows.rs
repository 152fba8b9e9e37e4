//! Reading the formats that are pictures, with a line of text for each row: plaintext, Life 1.05
//! (blocks of rows, each placed by `#P x y`) and dblife (rows that may hold counts).

use super::pen::Pen;
use super::source::{Body, Source};
use crate::format::error::{Warning, malformed, unexpected};
use crate::format::syntax::{is_dead, is_live, is_row, is_title, placement, resembles_cells};
use crate::format::text::{Line, Lines, after, is_comment, piece};
use crate::problem::{Code, Problem};
use crate::task::Stint;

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

impl Layout {
    /// `None` if the picture was taken to be in `#`, and is not.
    async fn survey(lines: Lines<'_>, is_in_hashes: bool) -> Result<Option<Self>, Problem> {
        let mut layout = Self {
            has_dots: false,
            indent: usize::MAX,
            end: lines.number,
            is_double_spaced: false,
            is_in_hashes,
        };
        let (mut rows, mut spaced_rows) = (0, 0);
        let (mut is_adjacent, mut least_indent) = (true, usize::MAX);
        let mut stint = Stint::default();
        for line in lines {
            stint.spend(line.effort()).await;
            let text = line.content();
            if !is_in_hashes && is_hashes(text) {
                continue;
            } else if is_row(text) {
                if is_in_hashes && text.bytes().any(|byte| byte != b'#' && is_live(byte)) {
                    return Ok(None);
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
            } else if piece(line.raw).trim_matches([' ', '\t', '>']).is_empty() {
                is_adjacent = false;
            } else if is_adjacent && resembles_cells(text) && placement(text).is_none() {
                return Err(unexpected(text).at(line.number));
            } else if is_title(text) || !(is_comment(text) || placement(text).is_some()) {
                break;
            }
        }
        Ok(Some(layout))
    }
}

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let mut is_in_hashes = true;
    let layout = loop {
        match Layout::survey(source.lines.clone(), is_in_hashes).await? {
            Some(layout) => break layout,
            None => is_in_hashes = false,
        }
    };
    if layout.is_double_spaced {
        source.metadata.warn(Warning::UnevenSpacing(source.lines.number + 1));
    }
    let mut pen = Pen::new(source.options.memory_limit);
    pen.start_block(&source.metadata.position.clone().unwrap_or_default());
    let (mut has_blocks, mut blank) = (false, None);
    while source.lines.number < layout.end
        && let Some(line) = source.lines.next()
    {
        source.pace(line).await;
        let text = line.content();
        if text.is_empty() && has_blocks {
            // Golly passes over a blank line in a block, but its writer may have meant an empty row.
            blank = Some(line.number);
        } else if text.is_empty() {
            pen.next_rows(1);
        } else if is_row(text) && (layout.is_in_hashes || !is_hashes(text)) {
            if let Some(blank) = blank.take() {
                source.metadata.warn(Warning::UnevenSpacing(blank));
            }
            let is_even = row(&mut pen, line, &layout).await;
            if !is_even.map_err(|cause| cause.at(line.number))? {
                source.metadata.warn(Warning::UnevenSpacing(line.number));
            }
        } else if let Some(corner) = placement(text) {
            pen.start_block(&corner.map_err(|cause| cause.at(line.number))?);
            (has_blocks, blank) = (true, None);
        } else if after(text, "#P ").is_some() {
            return Err(malformed(Code::POSITION_SYNTAX).at(line.number));
        } else {
            source.metadata.take(line)?;
        }
        if pen.is_tired() {
            pen.rest().await.map_err(|cause| cause.at(line.number))?;
        }
    }
    if let Some(line) = source.lines.peek().filter(|line| after(line.content(), "#P").is_some()) {
        source.metadata.warn(Warning::CutShort(line.number));
    }
    let is_placed = has_blocks || source.metadata.position.is_some();
    Ok(Body { pattern: pen.finish().await?, is_placed })
}

/// Draws one row, and tells whether its white space is beyond doubt.
async fn row(pen: &mut Pen, line: Line<'_>, layout: &Layout) -> Result<bool, Problem> {
    let (text, extra_indent) = (line.whole(), indent(line) - layout.indent);
    if !layout.has_dots {
        pen.run(extra_indent as u32, false);
    }
    let (mut rest, mut spaces) = (text, 0);
    let mut has_tabs = line.raw[layout.indent..indent(line)].contains('\t');
    while !rest.is_empty() {
        let part = piece(rest);
        if rest.len() < text.len() && !is_row(part) {
            return Err(unexpected(part.trim_start_matches(['.', 'O', '*'])));
        }
        rest = &rest[part.len()..];
        has_tabs |= !layout.has_dots && part.contains('\t');
        let mut bytes = part.as_bytes();
        while !bytes.is_empty() {
            bytes = cells(pen, bytes, layout, &mut spaces)?;
            if pen.is_tired() {
                pen.rest().await?;
            }
        }
    }
    pen.next_rows(1);
    Ok(match layout.has_dots {
        true => extra_indent == 0 && (spaces == 0 || 2 * spaces + 1 == text.len()),
        false => !has_tabs,
    })
}

/// Draws the cells of `bytes` until the pen is tired, and gives those that are left.
fn cells<'a>(
    pen: &mut Pen,
    bytes: &'a [u8],
    layout: &Layout,
    spaces: &mut usize,
) -> Result<&'a [u8], Problem> {
    let mut count = 0u32;
    for (place, &byte) in bytes.iter().enumerate() {
        match byte {
            b'.' | b'O' | b'*' if count == 0 => pen.short_run(1, byte != b'.'),
            b'0'..=b'9' => {
                let more = count.checked_mul(10).and_then(|c| c.checked_add(u32::from(byte & 15)));
                count = more.ok_or_else(|| malformed(Code::ROW_COUNT_LIMIT))?;
                if count == 0 {
                    return Err(unexpected("0"));
                }
            }
            b' ' | b'\t' if layout.has_dots => *spaces += 1,
            _ => {
                pen.run(std::mem::take(&mut count).max(1), is_live(byte));
                if pen.is_tired() {
                    return Ok(&bytes[place + 1..]);
                }
            }
        }
    }
    Ok(&[])
}

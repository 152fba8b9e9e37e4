//! Writing each format. A file that would pass the limit is refused before it is made, wherever
//! the population or the bounds already prove it.

use std::fmt::{Display, Write};

use num_bigint::BigInt;
use num_traits::{ToPrimitive, Zero};

use super::output::{LINE_WIDTH, Output, for_each_strip};
use super::{Document, Format, WriteError, macrocell};
use crate::pattern::{Leaf, Op, Pattern, Point, Rect, set_bits};
use crate::rule::Rule;
use crate::task::complete;

/// The text of a file that holds the document.
pub fn write(document: &Document, format: Format) -> Result<String, WriteError> {
    complete(encode(document, format))
}

/// [`write()`] as work that can stop.
pub async fn encode(document: &Document, format: Format) -> Result<String, WriteError> {
    let mut output = Output::default();
    let bounds = document.pattern.bounds().unwrap_or_else(|| Rect::new(0, 0, 0, 0));
    match format {
        Format::Rle => rle(document, &bounds, &mut output),
        Format::Cells => plaintext(document, &bounds, &mut output),
        Format::Life105 => life105(document, &bounds, &mut output),
        Format::Life106 => life106(document, &mut output),
        Format::Macrocell => macrocell(document, &mut output),
    }?;
    output.reserve(0)?;
    Ok(output.text)
}

/// What other programs will get wrong when they open the document in this format, if anything.
pub fn caveat(document: &Document, format: Format) -> Option<&'static str> {
    let is_odd = document.rule.alternates() && document.generation.bit(0);
    let is_far = document.pattern.level() > 32;
    match format {
        Format::Macrocell => None,
        Format::Cells if document.rule != Rule::default() => {
            Some("plaintext keeps the rule only as a comment, which other programs ignore")
        }
        Format::Life105 | Format::Life106 if is_odd => {
            Some("other programs will miss the generation, which this B0 rule depends on")
        }
        _ if is_far && format != Format::Cells => {
            Some("Golly reads coordinates past 2^31 only from macrocell (.mc)")
        }
        _ => None,
    }
}

/// The description, in a format that has only comments for it.
fn describe(document: &Document, prefix: &str, output: &mut Output) {
    output.field(&format!("{prefix}Name: "), &document.description.name);
    output.field(&format!("{prefix}Author: "), &document.description.author);
    output.comments(prefix, &document.description.comments);
}

fn generation(document: &Document, prefix: &str, output: &mut Output) {
    if !document.generation.is_zero() {
        output.line(format_args!("{prefix}{}", document.generation));
    }
}

/// The pattern with the top left of its bounds at the origin.
fn at_origin(pattern: &Pattern, bounds: &Rect) -> Pattern {
    pattern.translated(&Point::new(-&bounds.x, -&bounds.y))
}

fn macrocell(document: &Document, output: &mut Output) -> Result<(), WriteError> {
    output.line(format_args!("[M2] (boundless {})", env!("CARGO_PKG_VERSION")));
    output.line(format_args!("#R {}", document.rule));
    generation(document, "#G ", output);
    describe(document, "#C ", output);
    macrocell::write_tree(&document.pattern, output)
}

fn rle(document: &Document, bounds: &Rect, output: &mut Output) -> Result<(), WriteError> {
    let Document { pattern, rule, generation, description } = document;
    let Rect { x, y, width, height } = bounds;
    // The cells that differ from their left neighbour are where runs start and end. Walking those
    // costs what the file will hold, however long the runs are.
    let edges = pattern.combined(&pattern.translated(&Point::new(1, 0)), Op::Xor);
    Output::expect(&edges.population())?;

    if !generation.is_zero() {
        output.line(format_args!("#CXRLE Pos={x},{y} Gen={generation}"));
    } else if !x.is_zero() || !y.is_zero() || rule.grid().is_some() {
        output.line(format_args!("#CXRLE Pos={x},{y}"));
    }
    output.field("#N ", &description.name);
    output.field("#O ", &description.author);
    output.comments("#C ", &description.comments);
    output.line(format_args!("x = {width}, y = {height}, rule = {rule}"));

    let mut runs = Runs { line_start: output.text.len(), output };
    let mut last_row = y.clone();
    for_each_strip(&edges, &mut |top, strip| {
        let lefts: Vec<BigInt> = strip.iter().map(|(left, _)| left - x).collect();
        let near: Vec<Option<i32>> = lefts.iter().map(BigInt::to_i32).collect();
        for row in 0..Leaf::SIZE {
            let cells = strip.iter().enumerate().flat_map(|(i, (_, node))| {
                set_bits(node.as_leaf().0[row].into()).map(move |bit| (Some(i), i64::from(bit)))
            });
            let (mut from, mut alive) = ((None, 0), false);
            for to in cells {
                if from.0.is_none() {
                    let this_row = top + row;
                    runs.far(&(&this_row - &last_row), '$')?;
                    last_row = this_row;
                }
                let (tag, bits) = (if alive { 'o' } else { 'b' }, to.1 - from.1);
                let [start, end] = [from.0, to.0].map(|i| i.map_or(Some(0), |i: usize| near[i]));
                if let Some((start, end)) = start.zip(end) {
                    runs.near(i64::from(end) - i64::from(start) + bits, tag)?;
                } else {
                    let [start, end] =
                        [from.0, to.0].map(|i| i.map_or(&BigInt::ZERO, |i| &lefts[i]));
                    runs.far(&(end - start + bits), tag)?;
                }
                (from, alive) = (to, !alive);
            }
        }
        Ok(())
    })?;
    runs.near(1, '!')?;
    output.text.push('\n');
    Ok(())
}

/// Writes runs, breaking lines between them.
struct Runs<'a> {
    output: &'a mut Output,
    line_start: usize,
}

impl Runs<'_> {
    fn near(&mut self, count: i64, tag: char) -> Result<(), WriteError> {
        let start = self.output.text.len();
        match count {
            0 => return Ok(()),
            1 => {}
            2..10 => self.output.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.output.text, "{count}"),
        }
        self.end_run(start, tag)
    }

    fn far(&mut self, count: &BigInt, tag: char) -> Result<(), WriteError> {
        if let Some(count) = count.to_i64() {
            return self.near(count, tag);
        }
        let start = self.output.text.len();
        _ = write!(self.output.text, "{count}");
        self.end_run(start, tag)
    }

    fn end_run(&mut self, start: usize, tag: char) -> Result<(), WriteError> {
        self.output.text.push(tag);
        if self.output.text.len() - self.line_start > LINE_WIDTH && start > self.line_start {
            self.output.text.insert(start, '\n');
            self.line_start = start + 1;
            self.output.reserve(0)?;
        }
        Ok(())
    }
}

fn plaintext(document: &Document, bounds: &Rect, output: &mut Output) -> Result<(), WriteError> {
    let side = |side: &BigInt| side.to_usize().map(|side| side.max(1)).ok_or(WriteError::TooLarge);
    let (width, height) = (side(&bounds.width)?, side(&bounds.height)?);
    let stride = width.saturating_add(1);
    // Even without a name, this line tells readers the format.
    if document.description.name.trim().is_empty() {
        output.line("!Name:");
    }
    describe(document, "!", output);
    if document.rule != Rule::default() {
        output.line(format_args!("!Rule: {}", document.rule));
    }
    generation(document, "!Generation: ", output);
    if document.rule.grid().is_some() {
        output.line(format_args!("!Position: {},{}", bounds.x, bounds.y));
    }
    output.reserve(stride.saturating_mul(height))?;

    let mut bytes = std::mem::take(&mut output.text).into_bytes();
    let start = bytes.len();
    bytes.resize(start + stride * height, b'.');
    bytes[start..].chunks_mut(stride).for_each(|row| row[width] = b'\n');
    for_each_strip(&document.pattern, &mut |top, strip| {
        let top = (top - &bounds.y).to_i64().unwrap_or(0);
        for (left, node) in strip {
            let left = (left - &bounds.x).to_i64().unwrap_or(0);
            for (x, y) in node.as_leaf().cells() {
                bytes[start + (top + y) as usize * stride + (left + x) as usize] = b'O';
            }
        }
        Ok(())
    })?;
    output.text = String::from_utf8(bytes).unwrap_or_default();
    Ok(())
}

fn life_header(document: &Document, version: impl Display, output: &mut Output) {
    output.line(format_args!("#Life {version}"));
    describe(document, "#D ", output);
    generation(document, "#D Generation: ", output);
    if document.rule != Rule::default() {
        // The format's own notation is survival/birth, which can spell only the plain rules.
        let rule = document.rule.to_string();
        let halves = rule.strip_prefix('B').and_then(|rule| rule.split_once("/S"));
        let is_plain = |half: &str| half.bytes().all(|byte| byte.is_ascii_digit());
        match halves.filter(|(birth, survival)| is_plain(birth) && is_plain(survival)) {
            Some((birth, survival)) => output.line(format_args!("#R {survival}/{birth}")),
            None => output.line(format_args!("#R {rule}")),
        }
    }
}

fn life105(document: &Document, bounds: &Rect, output: &mut Output) -> Result<(), WriteError> {
    /// A block is four leaves wide, so that its rows fit a line and a word.
    const BLOCK_LEVEL: u32 = Leaf::LEVEL + 2;
    Output::expect(&document.pattern.population())?;
    life_header(document, "1.05", output);
    if document.rule == Rule::default() {
        output.line("#N");
    }
    // Where the last block's next row would be. A block that starts there needs no `#P`.
    let mut next: Option<Point> = None;
    for_each_strip(&at_origin(&document.pattern, bounds), &mut |top, strip| {
        for block in strip.chunk_by(|(a, _), (b, _)| a >> BLOCK_LEVEL == b >> BLOCK_LEVEL) {
            let left = &block[0].0 >> BLOCK_LEVEL << BLOCK_LEVEL;
            let mut rows = [0u64; Leaf::SIZE];
            for (x, node) in block {
                let shift = (x - &left).to_u32().unwrap_or(0);
                (0..Leaf::SIZE).for_each(|y| rows[y] |= u64::from(node.as_leaf().0[y]) << shift);
            }
            let first = rows.iter().position(|&row| row != 0).unwrap_or(0);
            let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
            let corner = Point::new(left + &bounds.x, top + &bounds.y + first);
            if next.as_ref() != Some(&corner) {
                output.line(format_args!("#P {} {}", corner.x, corner.y));
            }
            for row in &rows[first..=last] {
                let cell = |x| if row >> x & 1 == 1 { '*' } else { '.' };
                output.text.extend((0..64 - (row | 1).leading_zeros()).map(cell).chain(['\n']));
            }
            next = Some(Point::new(corner.x, corner.y + (last + 1 - first)));
            output.reserve(0)?;
        }
        Ok(())
    })
}

fn life106(document: &Document, output: &mut Output) -> Result<(), WriteError> {
    // Two coordinates that tell n cells apart have about as many digits as n, for most of them.
    let population = document.pattern.population();
    Output::expect(&(&population * (population.bits() * 3 / 10).max(4)))?;
    life_header(document, "1.06", output);
    for_each_strip(&document.pattern, &mut |top, strip| {
        for row in 0..Leaf::SIZE {
            let y = (top + row).to_string();
            for (left, node) in strip {
                for bit in set_bits(node.as_leaf().0[row].into()) {
                    match left.to_i32() {
                        Some(left) => output.line(format_args!("{} {y}", left + bit as i32)),
                        None => output.line(format_args!("{} {y}", left + bit)),
                    }
                    output.reserve(0)?;
                }
            }
        }
        Ok(())
    })
}

//! Writing RLE, from the edges of the runs: the cells that differ from their left neighbour.

use std::fmt::Write;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::output::Output;
use crate::format::error::WriteError;
use crate::format::limits::LINE_WIDTH;
use crate::pattern::{Leaf, Op, Pattern, Point, Rect, Strips, set_bits};

pub async fn write(
    pattern: &Pattern,
    bounds: &Rect,
    output: &mut Output<'_>,
) -> Result<(), WriteError> {
    // Shared nodes can hold runs that are far too long to walk along. Then the edges are made as a
    // pattern, which costs what the file will hold. Other patterns are spared that copy.
    let nodes = pattern.nodes_not_in(&Pattern::new()).await;
    let mut edges = None;
    if pattern.weight() > 256.0 * nodes as f64 {
        let moved = pattern.translate(&Point::new(1, 0)).await;
        Output::expect(&edges.insert(pattern.combine(&moved, Op::Xor).await).population())?;
    }
    let mut strips = Strips::new(edges.as_ref().unwrap_or(pattern).live());
    let mut runs = Runs { line_start: output.length(), output };
    let mut last_row = bounds.y.clone();
    while let Some(strip) = strips.next().await {
        for row in 0..Leaf::SIZE {
            // The last edge: the x of its leaf, and its place in that.
            let (mut from, mut is_started, mut alive) = ((&bounds.x, 0), false, false);
            for (i, (left, node)) in strip.squares.iter().enumerate() {
                let cells = u64::from(node.as_leaf().0[row]);
                let mut bits = cells;
                if edges.is_none() {
                    // A run that goes on into the next leaf has no edge between the two.
                    let goes_on = cells >> 15 == 1
                        && strip.squares.get(i + 1).is_some_and(|(next, node)| {
                            node.as_leaf().0[row] & 1 == 1 && near_gap(left, next) == Some(16)
                        });
                    bits = cells ^ (cells << 1 | u64::from(alive)) ^ u64::from(goes_on) << 16;
                }
                if bits != 0 && !std::mem::replace(&mut is_started, true) {
                    let this_row = &strip.top + row;
                    runs.far(&(&this_row - &last_row), '$');
                    last_row = this_row;
                }
                for (count, bit) in set_bits(bits).map(i64::from).enumerate() {
                    let (tag, length) = (if alive { 'o' } else { 'b' }, bit - from.1);
                    match if count == 0 { near_gap(from.0, left) } else { Some(0) } {
                        Some(gap) => runs.near(gap + length, tag),
                        None => runs.far(&(left - from.0 + length), tag),
                    }
                    (from, alive) = ((left, bit), !alive);
                }
                runs.output.spend(1)?.await;
            }
        }
    }
    runs.near(1, '!');
    output.text.push('\n');
    Ok(())
}

/// `to` − `from`, if that is small.
fn near_gap(from: &BigInt, to: &BigInt) -> Option<i64> {
    if let (Some(from), Some(to)) = (from.to_i32(), to.to_i32()) {
        return Some(i64::from(to) - i64::from(from));
    }
    (to - from).to_i32().map(i64::from)
}

/// Writes runs, breaking lines between them.
struct Runs<'a, 'b> {
    output: &'a mut Output<'b>,
    /// In the whole file.
    line_start: usize,
}

impl Runs<'_, '_> {
    fn near(&mut self, count: i64, tag: char) {
        let start = self.output.text.len();
        match count {
            0 => return,
            1 => {}
            2..10 => self.output.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.output.text, "{count}"),
        }
        self.end_run(start, tag);
    }

    fn far(&mut self, count: &BigInt, tag: char) {
        if let Some(count) = count.to_i64() {
            return self.near(count, tag);
        }
        let start = self.output.text.len();
        _ = write!(self.output.text, "{count}");
        self.end_run(start, tag);
    }

    /// Ends the run that begins at `start` in the output's text.
    fn end_run(&mut self, start: usize, tag: char) {
        self.output.text.push(tag);
        let (run, line) = (self.output.text.len() - start, self.output.length() - self.line_start);
        if line > LINE_WIDTH && line > run {
            self.output.text.insert(start, '\n');
            self.line_start = self.output.length() - run;
        }
    }
}

//! Writing RLE, from the edges of the runs: the cells that differ from their left neighbour.

use std::fmt::Write;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::output::Output;
use crate::format::error::WriteError;
use crate::format::limits::LINE_WIDTH;
use crate::pattern::{Leaf, MAX_DIGITS, Op, Pattern, Point, Rect, Strip, Strips, set_bits};
use crate::task::reserve;

/// Writes `b` and `o`, or with `HAS_STATES` a dot and capitals.
pub async fn write<const HAS_STATES: bool>(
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
    let walked = edges.as_ref().unwrap_or(pattern);
    let mut strips = Strips::new(walked.live());
    let mut digits = HAS_STATES.then(|| Digits::new(walked));
    let mut runs = Runs::<HAS_STATES> { line_start: output.length(), output };
    let mut last_row = bounds.y.clone();
    while let Some(strip) = strips.next().await {
        let stacks = match &mut digits {
            Some(digits) if HAS_STATES => digits.under(&strip).await,
            _ => Vec::new(),
        };
        for row in 0..Leaf::SIZE {
            // The last edge: the x of its leaf, and its place in that.
            let (mut from, mut is_started, mut state) = ((&bounds.x, 0), false, 0u8);
            for (i, (left, node)) in strip.squares.iter().enumerate() {
                let cells = u64::from(node.as_leaf().0[row]);
                // A run that goes on into the next leaf has no edge between the two.
                let goes_on = edges.is_none()
                    && cells >> 15 == 1
                    && strip.squares.get(i + 1).is_some_and(|(next, node)| {
                        node.as_leaf().0[row] & 1 == 1 && near_gap(left, next) == Some(16)
                    });
                let changes = |cells: u64, before: u8| match edges {
                    None => {
                        (cells ^ (cells << 1 | u64::from(before & 1))) & !(u64::from(goes_on) << 16)
                    }
                    Some(_) => cells,
                };
                // Where each binary digit of the state changes.
                let flips: [u64; MAX_DIGITS] = std::array::from_fn(|digit| match HAS_STATES {
                    true if cells != 0 => changes(stacks[i][digit].0[row].into(), state >> digit),
                    _ => 0,
                });
                let bits = match HAS_STATES {
                    true => flips.iter().fold(0, |all, flips| all | flips),
                    false => changes(cells, state),
                };
                if bits != 0 && !std::mem::replace(&mut is_started, true) {
                    let this_row = &strip.top + row;
                    runs.far(&(&this_row - &last_row), Tag::Sign('$'));
                    last_row = this_row;
                }
                for (count, bit) in set_bits(bits).map(i64::from).enumerate() {
                    let (tag, length) = (Tag::State(state), bit - from.1);
                    match if count == 0 { near_gap(from.0, left) } else { Some(0) } {
                        Some(gap) => runs.near(gap + length, tag),
                        None => runs.far(&(left - from.0 + length), tag),
                    }
                    let flip = |flipped: u8, flips: &u64| flipped << 1 | (flips >> bit) as u8 & 1;
                    state ^= if HAS_STATES { flips.iter().rev().fold(0, flip) } else { 1 };
                    from = (left, bit);
                }
                runs.output.spend(1)?.await;
            }
        }
    }
    runs.near(1, Tag::Sign('!'));
    output.text.push('\n');
    Ok(())
}

/// Walks the planes of a pattern's digits, in step with a walk of its live cells.
struct Digits<'a>(Vec<(Strips<'a>, Option<Strip<'a>>)>);

impl<'a> Digits<'a> {
    fn new(pattern: &'a Pattern) -> Self {
        Self(pattern.digits().iter().map(|digit| (Strips::new(digit), None)).collect())
    }

    /// The leaf of each digit, for each square of the next strip of live cells.
    async fn under(&mut self, live: &Strip<'_>) -> Vec<[&'a Leaf; MAX_DIGITS]> {
        reserve(live.squares.len() * size_of::<[&Leaf; MAX_DIGITS]>()).await;
        let mut stacks = vec![[&Leaf::EMPTY; MAX_DIGITS]; live.squares.len()];
        for (digit, (strips, ahead)) in self.0.iter_mut().enumerate() {
            if ahead.is_none() {
                *ahead = strips.next().await;
            }
            let Some(strip) = ahead.take_if(|strip| strip.top == live.top) else { continue };
            let mut places = live.squares.iter().zip(&mut stacks);
            for (left, node) in strip.squares {
                if let Some((_, stack)) = places.find(|((live_left, _), _)| *live_left == left) {
                    stack[digit] = node.as_leaf();
                }
            }
        }
        stacks
    }
}

/// What a run repeats.
#[derive(Clone, Copy)]
enum Tag {
    State(u8),
    Sign(char),
}

/// `to` − `from`, if that is small.
fn near_gap(from: &BigInt, to: &BigInt) -> Option<i64> {
    if let (Some(from), Some(to)) = (from.to_i32(), to.to_i32()) {
        return Some(i64::from(to) - i64::from(from));
    }
    (to - from).to_i32().map(i64::from)
}

/// Writes runs, breaking lines between them.
struct Runs<'a, 'b, const HAS_STATES: bool> {
    output: &'a mut Output<'b>,
    /// In the whole file.
    line_start: usize,
}

impl<const HAS_STATES: bool> Runs<'_, '_, HAS_STATES> {
    fn near(&mut self, count: i64, tag: Tag) {
        let start = self.output.text.len();
        match count {
            0 => return,
            1 => {}
            2..10 => self.output.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.output.text, "{count}"),
        }
        self.end_run(start, tag);
    }

    fn far(&mut self, count: &BigInt, tag: Tag) {
        if let Some(count) = count.to_i64() {
            return self.near(count, tag);
        }
        let start = self.output.text.len();
        _ = write!(self.output.text, "{count}");
        self.end_run(start, tag);
    }

    /// Ends the run that begins at `start` in the output's text.
    fn end_run(&mut self, start: usize, tag: Tag) {
        let letter = match tag {
            Tag::Sign(sign) => sign,
            Tag::State(state) if !HAS_STATES => {
                if state == 0 {
                    'b'
                } else {
                    'o'
                }
            }
            Tag::State(0) => '.',
            Tag::State(state) => {
                let (prefix, letter) = ((state - 1) / 24, (state - 1) % 24);
                if prefix > 0 {
                    self.output.text.push(char::from(b'o' + prefix));
                }
                char::from(b'A' + letter)
            }
        };
        self.output.text.push(letter);
        let (run, line) = (self.output.text.len() - start, self.output.length() - self.line_start);
        if line > LINE_WIDTH && line > run {
            self.output.text.insert(start, '\n');
            self.line_start = self.output.length() - run;
        }
    }
}

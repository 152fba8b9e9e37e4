//! A rectangle of cells in the processor's memory, laid out as the card has them.
//!
//! A row is `stride` words for each binary digit of the states, and its bits past the width are 0.
//! Patterns go in and out a square at a time, so that either can stop.

use std::ops::Range;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::recipe::{Ends, Recipe};
use super::shader::layers;
use crate::pattern::{Leaf, Node, Op, Pattern, Plane, Point, Rect};
use crate::task::{Budget, Halt};

/// The level of those squares.
const SQUARE: u32 = 9;
/// The shader's positions are signed, and reach a little outside.
const LONGEST_SIDE: u32 = 1 << 30;

/// Where a field lies, and how large it is.
#[derive(Clone)]
pub struct Frame {
    pub origin: Point,
    pub width: u32,
    pub height: u32,
    pub planes: usize,
}

impl Frame {
    /// The whole of a grid, or else `bounds` with room to grow. `None` if a side would be too long.
    pub fn round(bounds: &Rect, [across, down]: [Ends; 2], recipe: &Recipe) -> Option<Self> {
        let least_margin = BigInt::from((4 * recipe.rule.range()).max(128));
        let span = |ends, start: &BigInt, length: &BigInt| {
            let (start, length) = match ends {
                Ends::Walled(side) | Ends::Joined(side) => (-BigInt::from(side / 2), side.into()),
                Ends::Open => {
                    let margin = (length / 16u8).max(least_margin.clone());
                    // On whole words, so that a move to another frame shifts no bits.
                    let first: BigInt = (start - &margin) >> 5 << 5;
                    let length = (start + length + margin - &first + 31) >> 5 << 5;
                    (first, length)
                }
            };
            Some((start, BigInt::to_u32(&length).filter(|&side| side <= LONGEST_SIDE)?))
        };
        let (x, width) = span(across, &bounds.x, &bounds.width)?;
        let (y, height) = span(down, &bounds.y, &bounds.height)?;
        Some(Self { origin: Point { x, y }, width, height, planes: recipe.planes })
    }

    pub fn stride(&self) -> u32 {
        self.width.div_ceil(32)
    }

    /// The words in one row, with all its digits.
    pub fn row_words(&self) -> usize {
        self.stride() as usize * self.planes
    }

    pub fn words(&self) -> u64 {
        self.row_words() as u64 * u64::from(self.height)
    }

    /// The most nodes that its cells have as a pattern.
    pub fn nodes(&self) -> u64 {
        self.words() / self.planes as u64 / 6 * layers(self.planes) as u64
    }

    pub fn all(&self) -> Area {
        [0..self.width, 0..self.height]
    }

    /// The part of `rect` that lies inside.
    pub fn area_of(&self, rect: &Rect) -> Area {
        let span = |start: BigInt, length: &BigInt, side: u32| {
            let within = |at: BigInt| at.max(BigInt::ZERO).to_u32().map_or(side, |at| at.min(side));
            within(start.clone())..within(start + length)
        };
        [
            span(&rect.x - &self.origin.x, &rect.width, self.width),
            span(&rect.y - &self.origin.y, &rect.height, self.height),
        ]
    }

    pub fn rect_of(&self, [columns, rows]: &Area) -> Rect {
        let Point { x, y } = &self.origin;
        Rect::new(x + columns.start, y + rows.start, columns.len(), rows.len())
    }

    /// The squares that meet `area`, but for the first `done`: each one's column and row among
    /// squares, and its top left cell.
    fn squares(&self, area: &Area, done: usize) -> impl Iterator<Item = (Point, [i64; 2])> + use<> {
        let origin = self.origin.clone();
        let [(left, across), (top, down)] =
            [(&origin.x, &area[0]), (&origin.y, &area[1])].map(|(origin, span)| {
                let lead = crate::pattern::low_bits(&(origin + span.start), SQUARE);
                let count = ((span.len() as u64) + lead as u64).div_ceil(1 << SQUARE);
                (i64::from(span.start) - lead, if span.is_empty() { 0 } else { count as i64 })
            });
        (done as i64..across * down).map(move |i| {
            let (x, y) = (left + ((i % across) << SQUARE), top + ((i / across) << SQUARE));
            (Point::new((&origin.x + x) >> SQUARE, (&origin.y + y) >> SQUARE), [x, y])
        })
    }
}

/// Some columns and rows of a frame.
pub type Area = [Range<u32>; 2];

/// How many cells are not in state 0, and where.
#[derive(Clone, PartialEq)]
pub struct Tally {
    pub population: u64,
    pub area: Area,
}

pub struct Field {
    pub frame: Frame,
    pub words: Vec<u32>,
}

/// A pattern in the making: the cells of the squares that are done.
#[derive(Default)]
pub struct Export {
    pub cells: Pattern,
    done: usize,
}

impl Field {
    /// One with no live cell, if the system has room for it.
    pub fn new(frame: Frame) -> Option<Self> {
        let words = bytemuck::try_zeroed_vec(frame.words().try_into().ok()?).ok()?;
        Some(Self { frame, words })
    }

    /// A word of one digit, or of their union if `layer` is past them. Cells outside are dead.
    #[inline]
    pub fn word(&self, layer: usize, column: i64, y: i64) -> u32 {
        let (stride, planes) = (self.frame.stride() as usize, self.frame.planes);
        if column as u64 >= stride as u64 || y as u64 >= self.frame.height.into() {
            return 0;
        }
        let digit = |plane| self.words[(y as usize * planes + plane) * stride + column as usize];
        if layer < planes { digit(layer) } else { (0..planes).fold(0, |all, i| all | digit(i)) }
    }

    pub fn tally(&self) -> Tally {
        let (mut population, mut top, mut bottom) = (0, u32::MAX, 0);
        let stride = self.frame.stride() as usize;
        let (mut line, mut shadow) = (vec![0; stride], vec![0u32; stride]);
        for (y, row) in (0..).zip(self.words.chunks(self.frame.row_words())) {
            line.fill(0);
            for digit in row.chunks(stride) {
                line.iter_mut().zip(digit).for_each(|(all, word)| *all |= word);
            }
            let cells: u32 = line.iter().map(|word| word.count_ones()).sum();
            if cells > 0 {
                shadow.iter_mut().zip(&line).for_each(|(all, word)| *all |= word);
                (population, top, bottom) = (population + u64::from(cells), top.min(y), y + 1);
            }
        }
        let lit = || (0..).step_by(32).zip(&shadow).filter(|(_, word)| **word != 0);
        let left = lit().next().map_or(0, |(x, word)| x + word.trailing_zeros());
        let right = lit().last().map_or(0, |(x, word)| x + word.ilog2() + 1);
        Tally { population, area: [left..right, top.min(bottom)..bottom] }
    }

    /// Flips `cells`, which lie in `area`, from the square `done` on.
    pub fn flip(
        &mut self,
        cells: &Pattern,
        area: &Area,
        done: &mut usize,
        budget: &Budget,
    ) -> Result<(), Halt> {
        for (square, corner) in self.frame.squares(area, *done) {
            for (plane, digit) in cells.digits().iter().take(self.frame.planes).enumerate() {
                self.flip_node(plane, &digit.node_at(SQUARE, &square.x, &square.y), SQUARE, corner);
            }
            *done += 1;
            if budget.is_spent() {
                return Err(Halt::Yielded);
            }
        }
        Ok(())
    }

    fn flip_node(&mut self, plane: usize, node: &Node, level: u32, [x, y]: [i64; 2]) {
        if node.is_empty() {
            return;
        }
        if level > Leaf::LEVEL {
            for (i, child) in (0..).zip(node.children()) {
                let corner = [x + ((i % 2) << (level - 1)), y + ((i / 2) << (level - 1))];
                self.flip_node(plane, child, level - 1, corner);
            }
            return;
        }
        let (stride, planes) = (i64::from(self.frame.stride()), self.frame.planes as i64);
        for (y, &line) in (y..).zip(&node.as_leaf().0) {
            let (at, cells) = ((y * planes + plane as i64) * stride + (x >> 5), u64::from(line));
            let cells = cells << (x & 31);
            // A leaf may reach outside, where it is empty.
            for (at, cells) in [(at, cells as u32), (at + 1, (cells >> 32) as u32)] {
                if cells != 0 {
                    self.words[at as usize] ^= cells;
                }
            }
        }
    }

    /// Works towards having all the cells as a pattern.
    pub fn export(&self, export: &mut Export, budget: &Budget) -> Result<Pattern, Halt> {
        for (square, corner) in self.frame.squares(&self.frame.all(), export.done) {
            export.cells = export.cells.combined(&self.square(&square, corner), Op::Or);
            export.done += 1;
            if budget.is_spent() {
                return Err(Halt::Yielded);
            }
        }
        Ok(std::mem::take(export).cells)
    }

    pub fn within(&self, mask: &Pattern) -> Pattern {
        let (Some(bounds), mut cells) = (mask.bounds(), Pattern::new()) else {
            return Pattern::new();
        };
        for (square, corner) in self.frame.squares(&self.frame.area_of(&bounds), 0) {
            if !mask.live().node_at(SQUARE, &square.x, &square.y).is_empty() {
                cells = cells.combined(&self.square(&square, corner), Op::Or);
            }
        }
        cells.combined(mask, Op::And)
    }

    fn square(&self, square: &Point, corner: [i64; 2]) -> Pattern {
        let plane = |layer| {
            Plane::from_node(self.node(layer, SQUARE, corner), SQUARE, &square.x, &square.y)
        };
        match self.frame.planes {
            1 => plane(0).into(),
            planes => Pattern::from_planes(plane(planes), (0..planes).map(plane).collect()),
        }
    }

    fn node(&self, layer: usize, level: u32, [x, y]: [i64; 2]) -> Node {
        let (half, Frame { width, height, .. }) = (1i64 << (level - 1), &self.frame);
        if x + 2 * half <= 0 || y + 2 * half <= 0 || x >= (*width).into() || y >= (*height).into() {
            return Node::EMPTY;
        }
        if level > Leaf::LEVEL + 1 {
            let corners = [[x, y], [x + half, y], [x, y + half], [x + half, y + half]];
            return Node::branch(corners.map(|corner| self.node(layer, level - 1, corner)));
        }
        let rows: [u32; 32] = std::array::from_fn(|row| {
            let [low, high] = [0, 1].map(|next| self.word(layer, (x >> 5) + next, y + row as i64));
            ((u64::from(high) << 32 | u64::from(low)) >> (x & 31)) as u32
        });
        Node::branch(std::array::from_fn(|i| {
            let line = |row: usize| (rows[i / 2 * 16 + row] >> (i % 2 * 16)) as u16;
            Node::leaf(Leaf(std::array::from_fn(line)))
        }))
    }

    /// Copies a row of `area` from a field whose origin differs by whole words.
    pub fn copy_row(&mut self, old: &Self, [columns, _]: &Area, y: u32) {
        let offset = |from: &BigInt, to: &BigInt| (from - to).to_i64().expect("the frames overlap");
        let shift = offset(&old.frame.origin.x, &self.frame.origin.x) / 32;
        let row = i64::from(y) + offset(&old.frame.origin.y, &self.frame.origin.y);
        let (first, end) = (columns.start as usize / 32, columns.end.div_ceil(32) as usize);
        let [from, to] = [&old.frame, &self.frame].map(|frame| frame.stride() as usize);
        for plane in 0..self.frame.planes {
            let line = &old.words[(y as usize * self.frame.planes + plane) * from..][first..end];
            let at =
                (row as usize * self.frame.planes + plane) * to + (first as i64 + shift) as usize;
            self.words[at..][..line.len()].copy_from_slice(line);
        }
    }
}

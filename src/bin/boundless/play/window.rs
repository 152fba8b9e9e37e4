//! The part of the universe that `play` shows: a bounded grid whole, and otherwise the live cells.
//! The window moves only when they are about to leave it, so that their own motion can be seen.

use std::ops::Range;

use boundless_engines::raster::Viewport;
use boundless_life::{BigInt, Rect, Universe};

/// The smallest window, where there is room for it.
const SMALLEST: (u32, u32) = (40, 20);
/// A grid is followed like the plane if it is this many times larger than the room.
const VAST: i64 = 64;

#[derive(Default)]
pub struct Window {
    /// A character is 2^`scale` cells wide and high.
    scale: u32,
    axes: [Axis; 2],
}

/// The window's first block and number of blocks, one way.
#[derive(Default)]
struct Axis {
    start: BigInt,
    length: u32,
}

/// The cells that must be seen, one way.
struct Span {
    first: BigInt,
    last: BigInt,
    /// Whether they are the side of a grid, and so need no margin.
    is_grid: bool,
}

impl Span {
    fn new(side: Option<Range<i64>>, start: &BigInt, length: &BigInt, room: u32) -> Self {
        match side.filter(|side| side.end - side.start <= VAST * i64::from(room)) {
            Some(side) => {
                Self { first: side.start.into(), last: (side.end - 1).into(), is_grid: true }
            }
            None => Self { first: start.clone(), last: start + length - 1u8, is_grid: false },
        }
    }

    fn blocks(&self, scale: u32) -> u32 {
        u32::try_from((&self.last >> scale) - (&self.first >> scale) + 1u8).unwrap_or(u32::MAX)
    }
}

impl Axis {
    fn follow(&mut self, span: &Span, scale: u32, smallest: u32, room: u32) {
        let (first, blocks) = (&span.first >> scale, span.blocks(scale));
        let is_inside = first > self.start && &first + blocks < &self.start + self.length;
        if span.is_grid || !is_inside || self.length > room {
            let roomy = (blocks + 8).max(smallest).max(self.length).min(room);
            self.length = if span.is_grid { blocks } else { roomy };
            self.start = first - self.length.saturating_sub(blocks) / 2;
        }
    }
}

impl Window {
    pub fn scale(&self) -> u32 {
        self.scale
    }

    /// The rows of states that show the universe in at most `room` columns and rows.
    pub fn rows(&mut self, universe: &Universe, room: (u32, u32)) -> Vec<Vec<u8>> {
        // Cells on both sides of an axis fall in two blocks at any scale.
        let room = (room.0.max(2), room.1.max(2));
        let grid = universe.rule().grid();
        let cells = universe.bounds().unwrap_or_else(|| {
            let [x, y] =
                self.axes.each_ref().map(|axis| (&axis.start + axis.length / 2) << self.scale);
            Rect::new(x, y, 1, 1)
        });
        let across =
            Span::new(grid.and_then(|grid| grid.columns()), &cells.x, &cells.width, room.0);
        let down = Span::new(grid.and_then(|grid| grid.rows()), &cells.y, &cells.height, room.1);
        // Zooming in waits for room to spare, so that a pulsing pattern does not make it flicker.
        let fits = |scale: u32| {
            let spare = if scale < self.scale && !(across.is_grid && down.is_grid) { 2 } else { 1 };
            across.blocks(scale) <= (room.0 / spare).max(2)
                && down.blocks(scale) <= (room.1 / spare).max(2)
        };
        self.scale = (0..2000).find(|&scale| fits(scale)).unwrap_or(0);
        let [columns, rows] = &mut self.axes;
        columns.follow(&across, self.scale, SMALLEST.0, room.0);
        rows.follow(&down, self.scale, SMALLEST.1, room.1);

        let (x, y, scale) = (columns.start.clone(), rows.start.clone(), self.scale);
        let viewport = Viewport { x, y, scale, width: columns.length, height: rows.length };
        let mut frame = Vec::new();
        let kind = universe.draw(&viewport, &mut frame);
        let state = |x, y| kind.pixel(&frame, viewport.width, x, y).1;
        (0..viewport.height).map(|y| (0..viewport.width).map(|x| state(x, y)).collect()).collect()
    }
}

//! A frame being drawn, from blocks of cells at any alignment.

use super::Viewport;
use crate::pattern::shade;

/// The largest scale at which a pixel's population can be added up in the frame's own byte.
const FINE: u32 = 3;

/// Collects blocks that do not overlap into a frame. Positions count from the viewport's top left.
pub struct Canvas<'a> {
    frame: &'a mut [u8],
    scale: u32,
    width: i64,
    height: i64,
    stride: usize,
    /// The population of each pixel, at scales above [`FINE`]. Empty until a block is added.
    counts: Vec<u32>,
}

impl<'a> Canvas<'a> {
    /// Makes `frame` an empty frame of the viewport's size.
    pub fn new(viewport: &Viewport, frame: &'a mut Vec<u8>) -> Self {
        let stride = viewport.stride();
        frame.clear();
        frame.resize(stride * viewport.height as usize, 0);
        let (width, height) = (viewport.width.into(), viewport.height.into());
        Self { frame, scale: viewport.scale, width, height, stride, counts: Vec::new() }
    }

    /// Adds rows of cells, the lowest bit of the first at cell (`x`, `y`). The scale is below 64.
    pub fn block(&mut self, x: i64, y: i64, rows: &[u32]) {
        match self.scale {
            0 => self.bits(x, y, rows),
            1 => self.squares::<1>(x, y, rows),
            2 => self.squares::<2>(x, y, rows),
            scale => {
                let (last_x, last_y) = (x + 31, y + rows.len() as i64 - 1);
                if x >> scale == last_x >> scale && y >> scale == last_y >> scale {
                    let population = rows.iter().map(|row| row.count_ones()).sum();
                    self.count(x >> scale, y >> scale, population);
                } else {
                    self.squares::<FINE>(x, y, rows);
                }
            }
        }
    }

    /// Completes the frame.
    pub fn finish(self) {
        for (pixel, &count) in self.frame.iter_mut().zip(&self.counts) {
            if count > 0 {
                *pixel = shade(count.into(), self.scale);
            }
        }
    }

    /// Sets a whole pixel, at a scale above 0.
    pub(super) fn pixel(&mut self, x: i64, y: i64, population: f64) {
        if self.holds(x, y, 1) {
            self.frame[y as usize * self.stride + x as usize] = shade(population, self.scale);
        }
    }

    /// Sets 4×4 whole pixels, at a scale above 0. The frame [holds](Self::holds) them.
    #[inline(always)]
    pub(super) fn patch(&mut self, x: i64, y: i64, shades: [[u8; 4]; 4]) {
        for (y, row) in (y as usize..).zip(shades) {
            self.frame[y * self.stride + x as usize..][..4].copy_from_slice(&row);
        }
    }

    /// Copies a square of pixels, at a scale above 0. The frame [holds](Self::holds) both.
    pub(super) fn copy(&mut self, from: (i64, i64), to: (i64, i64), size: usize) {
        let [from, to] = [from, to].map(|(x, y)| y as usize * self.stride + x as usize);
        for offset in (0..size).map(|row| row * self.stride) {
            self.frame.copy_within(from + offset..from + offset + size, to + offset);
        }
    }

    /// Whether a square of pixels lies wholly in the frame.
    pub(super) fn holds(&self, x: i64, y: i64, size: i64) -> bool {
        x >= 0 && y >= 0 && x + size <= self.width && y + size <= self.height
    }

    /// Whether a square of pixels lies partly in the frame.
    pub(super) fn meets(&self, x: i64, y: i64, size: i64) -> bool {
        x + size > 0 && y + size > 0 && x < self.width && y < self.height
    }

    fn bits(&mut self, x: i64, y: i64, rows: &[u32]) {
        if x <= -32 || x >= self.width {
            return;
        }
        let visible = u64::MAX >> (64 - (self.width - x).min(32));
        let (first, cut) = (x.max(0) as usize, (-x).max(0));
        for (y, &row) in (y..).zip(rows).filter(|(y, _)| (0..self.height).contains(y)) {
            let bits = (u64::from(row) & visible) >> cut << (first % 8);
            let line = &mut self.frame[y as usize * self.stride..][first / 8..self.stride];
            for (byte, bits) in line.iter_mut().zip(&bits.to_le_bytes()[..5]) {
                *byte |= bits;
            }
        }
    }

    /// Counts the cells in aligned squares of side 2^`S` ≤ 8, a row of squares at a time.
    ///
    /// Neighbouring bits are added in place until each field of 2^`S` bits holds its own count.
    /// Fields are then dealt into words in which each has a byte, and room for the rows below:
    ///
    /// ```text
    /// cells    1101 0100 0011 1111      (S = 2)
    /// fields     3    1    2    4
    /// sums[0]    3         2            even squares
    /// sums[1]         1         4       odd squares
    /// ```
    fn squares<const S: u32>(&mut self, x: i64, mut y: i64, mut rows: &[u32]) {
        const HALVES: [u64; 3] =
            [0x5555_5555_5555_5555, 0x3333_3333_3333_3333, 0x0f0f_0f0f_0f0f_0f0f];
        let (side, per_byte) = (1usize << S, 8usize >> S);
        let field = 0x0101_0101_0101_0101 * ((1u64 << side) - 1);
        let shift = x & (side as i64 - 1);
        while !rows.is_empty() {
            let (group, rest) = rows.split_at(rows.len().min(side - (y as usize & (side - 1))));
            let (mut sums, mut any) = ([0u64; 4], 0);
            for &row in group {
                let mut fields = u64::from(row) << shift;
                any |= fields;
                for (step, half) in HALVES[..S as usize].iter().enumerate() {
                    fields = (fields & half) + (fields >> (1 << step) & half);
                }
                for (i, sum) in sums[..per_byte].iter_mut().enumerate() {
                    *sum += fields >> (i * side) & field;
                }
            }
            let coarser = self.scale - S;
            for i in 0..(64 - any.leading_zeros() as usize).div_ceil(side) {
                let population = (sums[i % per_byte] >> (i / per_byte * 8)) as u8;
                self.count(((x >> S) + i as i64) >> coarser, y >> self.scale, population.into());
            }
            y += group.len() as i64;
            rows = rest;
        }
    }

    /// Adds live cells to a pixel, at a scale above 0.
    #[inline(always)]
    pub(crate) fn count(&mut self, x: i64, y: i64, population: u32) {
        if x as u64 >= self.width as u64 || y as u64 >= self.height as u64 {
            return;
        }
        let at = y as usize * self.stride + x as usize;
        if self.scale <= FINE {
            let sum = u32::from(self.frame[at]) + (population << (8 - 2 * self.scale));
            self.frame[at] = sum.min(255) as u8;
        } else {
            if self.counts.is_empty() {
                self.counts = vec![0; self.frame.len()];
            }
            self.counts[at] = self.counts[at].saturating_add(population);
        }
    }
}

//! A copy of the cells that a visit reads: those that it computes, and a margin round them.

use fearless_simd::prelude::*;

use super::edges::Edges;
use super::map::{Area, ChunkMap, RUN, allocate};
use super::visit::{LARGEST_SIDE, Layout};
use crate::engine::kernel::Job;
use crate::engine::{Cpu, Halt};

/// Stands for every row of a chunk that does not exist.
static BLANK: [u8; LARGEST_SIDE + RUN] = [0; LARGEST_SIDE + RUN];

pub struct Window {
    /// Rows that are `stride` apart. What lies beyond the area last copied means nothing.
    pub cells: Vec<u8>,
    pub stride: usize,
    layout: Layout,
}

impl Window {
    pub fn new(layout: Layout) -> Self {
        let stride = (layout.side + 2 * layout.margin).next_multiple_of(RUN) + RUN;
        Self { cells: Vec::new(), stride, layout }
    }

    pub fn memory_bytes(&self) -> usize {
        self.stride * (self.layout.side + 2 * self.layout.margin)
    }

    pub fn allocate(&mut self) -> Result<(), Halt> {
        let length = self.memory_bytes();
        allocate(&mut self.cells, length)
    }

    /// Copies `area` and its margin from a generation of this parity, and tells the effort.
    pub fn fill(
        &mut self,
        cpu: &Cpu,
        map: &ChunkMap,
        odd: bool,
        edges: &Edges,
        area: Area,
    ) -> usize {
        let area = area.widened(self.layout.margin as i64);
        cpu.run(Fill { window: self, map, odd, edges, area });
        edges.ring(area, |(x, y), (from_x, from_y)| {
            let cells = map.cells(map.place_of(from_x, from_y), odd);
            let state = cells.map_or(0, |cells| cells[map.index_of(from_x, from_y)]);
            let at = (y - area.top) as usize * self.stride + (x - area.left) as usize;
            self.cells[at] = state.min(self.layout.most) & self.layout.mask;
        });
        area.cells() as usize / 8
    }
}

struct Fill<'a> {
    window: &'a mut Window,
    map: &'a ChunkMap,
    odd: bool,
    edges: &'a Edges,
    area: Area,
}

impl Job for Fill<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { window, map, odd, edges, area } = self;
        let (lanes, stride) = (S::u8s::LEN, window.stride);
        let most = S::u8s::splat(simd, window.layout.most);
        let mask = S::u8s::splat(simd, window.layout.mask);
        for rows in edges.down(area) {
            // Whole vectors are copied. Each piece covers what the one to its left wrote too much.
            for columns in edges.across(area) {
                let found = columns.source.zip(rows.source).and_then(|(x, y)| {
                    Some((&map.cells(map.place_of(x, y), odd)?[map.index_of(x, y)..], map.side))
                });
                let (from, step) = found.unwrap_or((&BLANK, 0));
                let to = &mut window.cells[rows.offset * stride + columns.offset..];
                // Most pieces are margins, for which a loop along each row would be the most work.
                if columns.length <= lanes {
                    for y in 0..rows.length {
                        let cells = S::u8s::from_slice(simd, &from[y * step..y * step + lanes]);
                        (cells.min(most) & mask)
                            .store_slice(&mut to[y * stride..y * stride + lanes]);
                    }
                    continue;
                }
                let length = columns.length.next_multiple_of(lanes);
                for y in 0..rows.length {
                    let from = from[y * step..][..length].chunks_exact(lanes);
                    for (from, to) in from.zip(to[y * stride..][..length].chunks_exact_mut(lanes)) {
                        (S::u8s::from_slice(simd, from).min(most) & mask).store_slice(to);
                    }
                }
            }
        }
    }
}

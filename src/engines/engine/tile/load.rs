//! Putting cells into the tiles: a whole pattern, a little at a time, or an edit at once.

use std::ops::RangeInclusive;

use boundless_model::STATES;
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::map::{CORE, CORE_BITS, DEEPEST, Errand, Index, MARGIN, SECTOR, TileMap};
use super::read::HalfVisit;
use super::visit::{directions, touched};
use super::{Stage, Tiles};
use crate::engine::kernel::Stored;
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, Leaves, Pattern, Plane, Point, set_bits};

/// Leaves taken in between looks at the clock.
const BATCH: usize = 512;
/// More tiles than one leaf can make, with its ghosts.
const TILES_A_LEAF: usize = 32;

/// The leaves of a plane, at the engine's positions.
pub struct Walk {
    leaves: Leaves,
    offset: [i64; 2],
}

impl Walk {
    pub fn next(&mut self) -> Option<(i64, i64, Leaf)> {
        let (x, y, leaf) = self.leaves.next()?;
        Some((x + self.offset[0], y + self.offset[1], leaf))
    }
}

/// What is left to write of each digit of a pattern.
pub type Walks = [Option<Walk>; DEEPEST];

/// A load that is under way.
pub struct Load {
    pattern: Pattern,
    walks: Walks,
    /// About how many tiles it all takes.
    tiles: usize,
}

/// Why cells are written, which decides where they go.
#[derive(Clone, Copy, PartialEq)]
pub enum Writer {
    Load,
    Edit,
    Pass,
}

impl Tiles {
    pub(super) fn start_loading(&mut self, pattern: Pattern, tiles: usize) {
        let walks = self.walks(&pattern).expect("a pattern that is not vast lies near the origin");
        self.stage = Stage::Loading(Box::new(Load { pattern, walks, tiles }));
    }

    pub(super) fn finish_loading(&mut self, given: &Resources) -> Result<(), Halt> {
        let Stage::Loading(mut load) = std::mem::replace(&mut self.stage, Stage::Ready) else {
            return Ok(());
        };
        let room = self.map.reserve(load.tiles.saturating_sub(self.map.len()), given);
        let outcome = room.and_then(|()| self.write_all(&mut load.walks, Writer::Load, given));
        if outcome.is_err() {
            self.stage = Stage::Loading(load);
        } else if self.is_shallow() && !self.map.is_all_common() {
            // State 3 has no more digits than a trail, so only the load could find it.
            self.map = TileMap::new(self.kernels.depth(), self.map.upper_nodes);
            self.start_loading(load.pattern, load.tiles);
        }
        outcome
    }

    /// Puts the origin near `pattern`. It stays at 0 on an axis where the cells are, as it must on
    /// one that ends.
    pub(super) fn centre_on(&mut self, pattern: &Pattern) {
        let nearest = |at: BigInt| (at + (1i64 << (SECTOR - 1))) >> SECTOR << SECTOR;
        let bounds = (pattern.level() > SECTOR).then(|| pattern.bounds()).flatten();
        self.origin =
            bounds.map_or(Point::default(), |at| Point::new(nearest(at.x), nearest(at.y)));
    }

    /// `None` if some of `plane` is out of the engine's reach.
    pub(super) fn walk(&self, plane: &Plane) -> Option<Walk> {
        self.walk_from(plane, -3 << 59..=1 << 60)
    }

    fn walk_from(&self, plane: &Plane, corners: RangeInclusive<i64>) -> Option<Walk> {
        let scan = plane.scan()?;
        let near = |at: BigInt| at.to_i64().filter(|at| corners.contains(at));
        let (x, y) = (&scan.origin.x - &self.origin.x, &scan.origin.y - &self.origin.y);
        let offset = if plane.is_empty() { [0; 2] } else { [near(x)?, near(y)?] };
        Some(Walk { leaves: scan.leaves(), offset })
    }

    /// `None` if some of `pattern` is out of the engine's reach.
    pub(super) fn walks(&self, pattern: &Pattern) -> Option<Walks> {
        let (live, mut walks) = (self.walk(pattern.live())?, Walks::default());
        if self.map.depth() > 1 && pattern.has_states() {
            // These lie among the live cells, so they are in reach wherever they begin.
            for (walk, digit) in walks[..self.map.depth()].iter_mut().zip(pattern.digits()) {
                *walk = self.walk_from(digit, i64::MIN..=i64::MAX);
            }
        } else {
            walks[0] = Some(live);
        }
        Some(walks)
    }

    /// Flips the cells that are left of `walks`.
    pub(super) fn write_all(
        &mut self,
        walks: &mut Walks,
        writer: Writer,
        given: &Resources,
    ) -> Result<(), Halt> {
        for (digit, walk) in walks.iter_mut().enumerate() {
            if let Some(walk) = walk {
                self.write_digit(walk, digit, writer, given)?;
            }
        }
        Ok(())
    }

    fn write_digit(
        &mut self,
        walk: &mut Walk,
        digit: usize,
        writer: Writer,
        given: &Resources,
    ) -> Result<(), Halt> {
        loop {
            for _ in 0..BATCH {
                match self.map.reserve(TILES_A_LEAF, given) {
                    // An edit cannot be left half done. The driver sees to an engine that is too large.
                    Err(halt) if writer == Writer::Load => return Err(halt),
                    _ => {}
                }
                let Some((x, y, leaf)) = walk.next() else { return Ok(()) };
                self.write(x, y, digit, &leaf, writer);
            }
            given.check_time()?;
        }
    }

    fn write(&mut self, x: i64, y: i64, digit: usize, leaf: &Leaf, writer: Writer) {
        let split = |at: i64| (at.div_euclid(CORE as i64), at.rem_euclid(CORE as i64) as usize);
        let ((column, left), (row, top)) = (split(x), split(y));
        let (upper, lower) = leaf.0.split_at(Leaf::SIZE.min(CORE - top));
        for (row, top, lines) in [(row, top, upper), (row + 1, 0, lower)] {
            for (column, cut) in [(column, 0), (column + 1, CORE)] {
                let part =
                    |line: u16| (u64::from(line) << (left + MARGIN) >> cut) as u32 & CORE_BITS;
                if part(lines.iter().fold(0, |all, line| all | line)) == 0 {
                    continue;
                }
                let (index, cpu) = (self.map.wake((column, row)), self.cpu);
                let (block, mut all, mut reached) = (self.block(index, digit, writer), 0, 0);
                for (y, &line) in (top + MARGIN..).zip(lines) {
                    block.0[cpu.position(y)] ^= part(line);
                    all |= part(line);
                    if !(2 * MARGIN..CORE).contains(&y) {
                        reached |= directions(part(line), y);
                    }
                }
                self.announce(index, reached | directions(all, CORE / 2), writer);
            }
        }
        let is_near = |border: &super::Border| {
            border.is_near((column, row)) || border.is_near((column + 1, row + 1))
        };
        if self.border.as_ref().is_some_and(is_near) {
            for (x, y) in leaf.cells().map(|(i, j)| (x + i, y + j)) {
                if self.border.as_ref().is_some_and(|border| border.is_on_rim(x, y)) {
                    self.mirror(x, y, 1 << digit, writer);
                }
            }
        }
    }

    /// Flips these digits in the ghosts of the cell at this position on the rim.
    pub(super) fn mirror(&mut self, x: i64, y: i64, digits: u8, writer: Writer) {
        let Some(border) = &self.border else { return };
        border.ghosts(x, y, &mut self.ghosts);
        while let Some((x, y)) = self.ghosts.pop() {
            let index = self.map.wake((x.div_euclid(CORE as i64), y.div_euclid(CORE as i64)));
            let [x, y] = [x, y].map(|at| at.rem_euclid(CORE as i64) as usize + MARGIN);
            let position = self.cpu.position(y);
            for digit in set_bits(if STATES { digits.into() } else { 1 }) {
                self.block(index, digit as usize, writer).0[position] ^= 1 << x;
            }
            self.announce(index, directions(1 << x, y), writer);
        }
    }

    #[inline]
    fn block(&mut self, index: Index, digit: usize, writer: Writer) -> &mut Stored {
        let block = self.map.stack(index).start + digit;
        if writer == Writer::Pass {
            return &mut self.map.next[block];
        } else if !self.is_halfway {
            return &mut self.map.current[block];
        }
        let at = self.find_edit(block).unwrap_or_else(|at| {
            self.halfway_edits.insert(at, (block, Stored::EMPTY));
            at
        });
        &mut self.halfway_edits[at].1
    }

    pub(super) fn find_edit(&self, block: usize) -> Result<usize, usize> {
        self.halfway_edits.binary_search_by_key(&block, |edit| edit.0)
    }

    /// Wakes the neighbours that see a change in a tile, which lie in these directions.
    fn announce(&mut self, index: Index, directions: u8, writer: Writer) {
        self.check_states(index, writer);
        self.map.wake_around(index, directions);
        if writer == Writer::Edit {
            self.errands.push(Errand::Redo(index));
            for direction in set_bits(directions.into()) {
                self.errands.push(Errand::Redo(self.map.links[index as usize][direction as usize]));
            }
        }
    }

    /// Makes a tile's `next` follow from the cells that are shown. The pass may have visited it
    /// before an edit, and never sees those made halfway.
    pub(super) fn redo(&mut self, index: Index) {
        let i = index as usize;
        // An edited tile is no guide to what comes two generations on, so it must not sleep yet.
        self.map.wake(self.map.places[i]);
        if self.border.is_some() {
            self.queue.push(index);
            return self.visit(self.queue.len() - 1, self.queue.len(), 1);
        }
        let (depth, stack) = (self.map.depth(), self.map.stack(index));
        let (mut cells, mut room) = (vec![Stored::EMPTY; 9 * depth], [Stored::EMPTY; DEEPEST]);
        for at in 0..9 {
            let shown = self.shown(*self.map.links[i].get(at).unwrap_or(&index), &mut room);
            cells[at * depth..][..shown.len()].copy_from_slice(shown);
        }
        self.cpu.run(HalfVisit {
            kernels: &self.kernels,
            odd: !self.odd,
            cells: &cells,
            depth,
            index: 8,
            links: &[0, 1, 2, 3, 4, 5, 6, 7],
            stack: &mut self.map.next[stack.clone()],
        });
        self.check_states(index, Writer::Pass);
        for block in stack {
            let changes = self.map.next[block].xor(&self.map.current[block]);
            self.map.wake_around(index, touched::<MARGIN>(&self.cpu, &changes));
        }
    }
}

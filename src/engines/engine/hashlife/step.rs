//! One HashLife step: the centre of a square, a power of two generations on.
//!
//! A square of level n can see 2^(n−2) generations ahead. It is cut into nine overlapping squares
//! of half its width, whose results tile its middle. A full step then repeats that with the four
//! squares that those results make; a shorter step has gone far enough, and takes their centres.
//!
//! ```text
//! ┌─┬─┬─┬─┐      ┌─┬─┬─┐      ┌─┬─┐
//! ├─┼─┼─┼─┤  9×  ├─┼─┼─┤  4×  ├─┼─┤
//! ├─┼─┼─┼─┤  →   ├─┼─┼─┤  →   └─┴─┘
//! ├─┼─┼─┼─┤      └─┴─┴─┘
//! └─┴─┴─┴─┘
//! ```
//!
//! Almost all of the time goes on cache misses. So the recursion works on a *batch* of squares of
//! one level at a time, in short loops whose misses the processor can overlap. Its stack is a list
//! of [`Frame`]s, so it can stop between any two moves, have garbage collected, and carry on.
//! A result is cached only when it is complete.

use super::buffer::Buffer;
use super::id::{EMPTY, Id};
use super::store::{MAX_RESERVATION, Store, Tag, UNPROVEN};
use crate::engine::{Halt, Resources};
use crate::pattern::block_at;

/// The most squares in a batch.
pub const WIDEST_BATCH: usize = 64;
const _: () = assert!(headroom(WIDEST_BATCH)[0] <= MAX_RESERVATION);
/// Squares worked out between looks at the clock.
const CLOCK_INTERVAL: usize = 512;

/// What a step is to find.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Goal {
    pub root: Id,
    /// At least two above both the exponent and the level of leaves.
    pub level: u32,
    /// The step is 2^`exponent` generations.
    pub exponent: u32,
    /// Whether the step starts at an odd generation, in a rule where that matters.
    pub odd: bool,
}

impl Goal {
    /// The tag of the results that are needed at `level`. Small squares always take their full
    /// step, so their results serve every step size.
    fn tag(&self, level: u32) -> Tag {
        (self.exponent.min(level - 2) * 2 + u32::from(self.odd) + 1) as Tag
    }
}

/// A request for the results of some squares of one level.
#[derive(Default)]
struct Frame {
    squares: Buffer<Id>,
    /// Those that have no result yet, each once, and marked as queued. The batch is at the end.
    unknown: Buffer<Id>,
    /// How many of those there were at first.
    wanted: usize,
    batch_start: usize,
    awaits: Awaits,
}

/// What a frame's batch has asked of the frame below.
#[derive(Clone, Copy, Default, PartialEq)]
enum Awaits {
    #[default]
    Nothing,
    Nines,
    Fours,
}

/// A step under way. Frame `d` is `d` levels below the root.
#[derive(Default)]
pub struct Stepper {
    goal: Goal,
    frames: Vec<Frame>,
    /// How many frames are in use.
    depth: usize,
    since_clock: usize,
    scratch: Scratch,
}

/// Lists that are filled and used within one move.
#[derive(Default)]
struct Scratch {
    blocks: Buffer<[Id; 4]>,
    ids: Buffer<Id>,
}

/// The most branches, and the most leaves, that one move adds.
const fn headroom(width: usize) -> [usize; 2] {
    [5 * width, 4 * width]
}

impl Stepper {
    /// The squares in hand. They and their results must outlive any collection.
    pub fn pinned(&self) -> impl Iterator<Item = Id> {
        // The frame below the deepest is closed, but its results may not have been read yet.
        let is_waiting =
            self.frames[..self.depth].last().is_some_and(|frame| frame.awaits != Awaits::Nothing);
        let frames = &self.frames[..self.depth + usize::from(is_waiting)];
        frames.iter().flat_map(|frame| frame.squares.iter().copied())
    }

    /// The exponent of the step under way, if there is one.
    pub fn exponent(&self) -> Option<u32> {
        (self.depth > 0).then_some(self.goal.exponent)
    }

    /// About how much of the step under way is done, from 0 to 1.
    pub fn share_done(&self) -> f64 {
        let frames = self.frames[..self.depth].iter().enumerate();
        frames.rev().fold(0.0, |below, (depth, frame)| {
            let is_full = self.goal.exponent + 2 >= self.goal.level - depth as u32;
            let of_batch = match frame.awaits {
                Awaits::Nothing => 0.0,
                Awaits::Nines if is_full => below / 2.0,
                Awaits::Nines => below,
                Awaits::Fours => 0.5 + below / 2.0,
            };
            let batch = frame.unknown.len().saturating_sub(frame.batch_start);
            let finished = frame.wanted - frame.unknown.len();
            (finished as f64 + batch as f64 * of_batch) / frame.wanted as f64
        })
    }

    /// Gives up the step under way. Its finished results stay cached.
    pub fn abandon(&mut self, store: &mut Store) {
        for frame in &self.frames[..std::mem::take(&mut self.depth)] {
            frame.unknown.iter().for_each(|&id| store.branches.get_mut(id).is_queued = false);
        }
    }

    /// Works towards `goal`, from where the last call stopped if that had the same goal. A batch has
    /// at most `width` squares. Narrow batches hold fewer in hand.
    pub fn run(
        &mut self,
        goal: Goal,
        store: &mut Store,
        width: usize,
        given: &Resources,
    ) -> Result<Id, Halt> {
        if self.depth == 0 || self.goal != goal {
            self.abandon(store);
            self.goal = goal;
            self.frames.resize_with(self.frames.len().max(goal.level as usize), Frame::default);
            self.frames[0].squares.sized(1)[0] = goal.root;
            self.descend(store);
        }
        while self.depth > 0 {
            if self.since_clock >= CLOCK_INTERVAL {
                self.since_clock = 0;
                given.check_time()?;
            }
            let level = goal.level + 1 - self.depth as u32;
            let [branches, leaves] = headroom(width);
            store.reserve(
                [branches, if level > store.leaf_level + 2 { 0 } else { leaves }],
                given,
            )?;
            self.make_move(store, level, width);
        }
        self.since_clock += 1;
        Ok(store.branches.get(goal.root).result)
    }

    /// Opens the next frame, whose squares are listed, unless all their results are known.
    fn descend(&mut self, store: &mut Store) {
        let tag = self.goal.tag(self.goal.level - self.depth as u32);
        let Frame { squares, unknown, wanted, awaits, .. } = &mut self.frames[self.depth];
        let (list, mut count) = (unknown.sized(squares.len()), 0);
        for &id in squares.iter() {
            let branch = store.branches.get_mut(id);
            let is_known = (branch.tag == tag) | (id == EMPTY);
            list[count] = id;
            count += usize::from(!is_known & !branch.is_queued);
            (branch.is_queued, branch.age) = (!is_known, UNPROVEN * u8::from(!is_known));
        }
        unknown.sized(count);
        (*wanted, *awaits) = (count, Awaits::Nothing);
        self.depth += usize::from(count > 0);
    }

    /// Takes the deepest frame's batch as far as it can go without help from below.
    #[inline(never)]
    fn make_move(&mut self, store: &mut Store, level: u32, width: usize) {
        let leaf_level = store.leaf_level;
        let [frame, below, ..] = &mut self.frames[self.depth - 1..] else { return };
        let (scratch, goal) = (&mut self.scratch, &self.goal);
        if frame.awaits == Awaits::Nothing {
            frame.batch_start = frame.unknown.len().saturating_sub(width);
        }
        let batch = &frame.unknown[frame.batch_start..];
        match frame.awaits {
            Awaits::Nothing if level == leaf_level + 1 => {
                for (block, &id) in scratch.blocks.sized(batch.len()).iter_mut().zip(batch) {
                    *block = store.children(id);
                }
                let generations = 1 << goal.exponent.min(level - 2);
                let centres = scratch.ids.sized(batch.len());
                store.leaves.advance(&scratch.blocks, generations, goal.odd, centres);
            }
            Awaits::Nothing => {
                scratch.cut_into_nines(store, batch, &mut below.squares);
                frame.awaits = Awaits::Nines;
                return self.descend(store);
            }
            Awaits::Nines if goal.exponent >= level - 2 => {
                scratch.overlap_results(store, &below.squares);
                store.intern_branches(&scratch.blocks, &mut below.squares);
                frame.awaits = Awaits::Fours;
                return self.descend(store);
            }
            Awaits::Nines => {
                scratch.overlap_results(store, &below.squares);
                scratch.take_centres(store, level - 2 == leaf_level, &mut below.squares);
                store.intern_branches(below.squares.as_chunks().0, &mut scratch.ids);
            }
            Awaits::Fours => {
                below.squares.iter_mut().for_each(|id| *id = store.branches.get(*id).result);
                store.intern_branches(below.squares.as_chunks().0, &mut scratch.ids);
            }
        }
        let tag = goal.tag(level);
        for (&id, &result) in batch.iter().zip(scratch.ids.iter()) {
            let branch = store.branches.get_mut(id);
            (branch.result, branch.tag, branch.is_queued) = (result, tag, false);
        }
        self.since_clock += batch.len();
        frame.unknown.sized(frame.batch_start);
        frame.awaits = Awaits::Nothing;
        self.depth -= usize::from(frame.unknown.is_empty());
    }
}

impl Scratch {
    /// Lists the nine overlapping squares of each square in `batch`.
    fn cut_into_nines(&mut self, store: &mut Store, batch: &[Id], nines: &mut Buffer<Id>) {
        let fives = self.blocks.sized(batch.len() * 5).as_chunks_mut().0;
        for (&id, blocks) in batch.iter().zip(fives) {
            let grid = store.grid(store.children(id));
            let at = |x, y| block_at(&grid, x, y);
            *blocks = [at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)];
        }
        store.intern_branches(&self.blocks, &mut self.ids);
        let (inner, nines) =
            (self.ids.as_chunks().0, nines.sized(batch.len() * 9).as_chunks_mut().0);
        for ((&id, &[n, w, c, e, s]), nine) in batch.iter().zip(inner).zip(nines) {
            let [nw, ne, sw, se] = store.children(id);
            *nine = [nw, n, ne, w, c, e, sw, s, se];
        }
    }

    /// Fills `blocks` with the four 2×2 blocks that the results of each nine squares make.
    fn overlap_results(&mut self, store: &Store, nines: &[Id]) {
        let fours = self.blocks.sized(nines.len() / 9 * 4).as_chunks_mut().0;
        for (nine, blocks) in nines.as_chunks::<9>().0.iter().zip(fours) {
            let mut results = *nine;
            for id in &mut results {
                *id = store.branches.get(*id).result;
            }
            let [nw, n, ne, w, c, e, sw, s, se] = results;
            *blocks = [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]];
        }
    }

    /// Fills `centres` with the centre of each of `blocks`.
    fn take_centres(&mut self, store: &mut Store, has_leaves: bool, centres: &mut Buffer<Id>) {
        if has_leaves {
            return store.leaves.advance(&self.blocks, 0, false, centres.sized(self.blocks.len()));
        }
        for block in self.blocks.iter_mut() {
            *block = block_at(&store.grid(*block), 1, 1);
        }
        store.intern_branches(&self.blocks, centres);
    }
}

//! The HashLife recursion: the centre of a square, a power of two generations on.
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
//! A result is cached only when it is complete. To stop, the recursion unwinds and lists the
//! squares that it was working on. While those are kept, starting again from the root finds the
//! finished results at once. No id is on the stack while garbage is collected.

use bytemuck::Zeroable;

use super::base::{self, Advance};
use super::store::{EMPTY, Id, Rows, Store, Tag};
use crate::engine::kernel::{Cpu, Kernels};
use crate::engine::{Halt, Resources};
use crate::pattern::{Leaf, block_at};

/// The level of a square of four leaves.
const BASE_LEVEL: u32 = Leaf::LEVEL + 1;
/// Squares worked out between looks at the clock and at the memory.
const BATCH: u32 = 64;
/// The most branches, and the most leaves, that working out one square adds by itself.
const BRANCHES_A_SQUARE: usize = 10;
const LEAVES_A_SQUARE: usize = 13;

/// One step of the whole universe, or an attempt at it.
pub struct Step<'a> {
    pub store: &'a mut Store,
    pub kernels: &'a Kernels,
    pub cpu: &'a Cpu,
    pub resources: &'a Resources<'a>,
    /// The step is 2^`exponent` generations.
    pub exponent: u32,
    /// Whether the step starts at an odd generation, in a rule where that matters.
    pub odd: bool,
    /// Receives the squares in hand when the step stops short.
    pub pinned: &'a mut Vec<Id>,
    pub root_level: u32,
    /// Squares left to work out before the next look at the resources.
    pub fuel: &'a mut u32,
}

impl Step<'_> {
    /// The result of `root`, which is at least two levels above both the leaves and the exponent.
    pub fn run(mut self, root: Id) -> Result<Id, Halt> {
        self.reserve()?;
        let [result] = self.results([root], self.root_level)?;
        Ok(result)
    }

    /// Makes room for a batch, and for the squares already begun, so that adding cannot fail.
    fn reserve(&mut self) -> Result<(), Halt> {
        let branches = (BATCH + self.root_level) as usize * BRANCHES_A_SQUARE;
        self.store.reserve(branches, (BATCH + 1) as usize * LEAVES_A_SQUARE, self.resources)
    }

    #[cold]
    fn refuel(&mut self) -> Result<(), Halt> {
        *self.fuel = BATCH;
        self.resources.check_time()?;
        self.reserve()
    }

    /// The tag of the results that this step needs at `level`. Small squares always take their
    /// full step, so their results serve every step size.
    #[inline(always)]
    fn tag(&self, level: u32) -> Tag {
        (self.exponent.min(level - 2) * 2 + u32::from(self.odd) + 1) as Tag
    }

    #[inline(always)]
    fn cached(&mut self, id: Id, tag: Tag) -> Option<Id> {
        let branch = self.store.branches.get_mut(id);
        let is_known = branch.tag == tag || id == EMPTY;
        branch.reused |= is_known;
        is_known.then_some(branch.result)
    }

    #[inline(always)]
    fn remember(&mut self, id: Id, tag: Tag, result: Id) {
        let branch = self.store.branches.get_mut(id);
        (branch.result, branch.tag) = (result, tag);
    }

    #[inline(always)]
    fn results<const N: usize>(&mut self, squares: [Id; N], level: u32) -> Result<[Id; N], Halt> {
        let tag = self.tag(level);
        let mut results = [EMPTY; N];
        for (result, &id) in results.iter_mut().zip(&squares) {
            *result = match self.cached(id, tag) {
                Some(known) => known,
                None => self.work_out(id, level).inspect_err(|_| self.pinned.extend(squares))?,
            };
        }
        Ok(results)
    }

    fn work_out(&mut self, id: Id, level: u32) -> Result<Id, Halt> {
        if *self.fuel == 0 {
            self.refuel()?;
        }
        *self.fuel -= 1;
        let children @ [nw, ne, sw, se] = self.store.children(id);
        let grid = self.store.grid(children);
        let at = |x, y| block_at(&grid, x, y);
        let [n, w, c, e, s] =
            self.store.branches([at(1, 0), at(0, 1), at(1, 1), at(2, 1), at(1, 2)]);
        let nine = [nw, n, ne, w, c, e, sw, s, se];
        let is_full_step = self.exponent >= level - 2;
        let quadrants = if level == BASE_LEVEL + 1 {
            let blocks = overlapping(self.base_results(nine));
            if is_full_step {
                let four = self.store.branches(blocks);
                self.base_results(four)
            } else {
                self.advance_leaves(&blocks, 0)
            }
        } else {
            let blocks = overlapping(self.results(nine, level - 1)?);
            if is_full_step {
                let four = self.store.branches(blocks);
                self.results(four, level - 1).inspect_err(|_| self.pinned.extend(nine))?
            } else {
                self.store.branches(blocks.map(|block| block_at(&self.store.grid(block), 1, 1)))
            }
        };
        let result = self.store.branch(quadrants);
        self.remember(id, self.tag(level), result);
        Ok(result)
    }

    /// The results of squares of four leaves. Those not yet known go to the kernel together.
    #[inline(always)]
    fn base_results<const N: usize>(&mut self, squares: [Id; N]) -> [Id; N] {
        let tag = self.tag(BASE_LEVEL);
        let mut results = [EMPTY; N];
        let (mut unknown, mut blocks, mut count) = ([0; N], [[EMPTY; 4]; N], 0);
        for (i, &id) in squares.iter().enumerate() {
            let known = self.cached(id, tag);
            results[i] = known.unwrap_or(EMPTY);
            (unknown[count], blocks[count]) = (i, self.store.children(id));
            count += usize::from(known.is_none());
        }
        if count > 0 {
            let generations = 1 << self.exponent.min(base::MAX_STEP);
            let leaves: [Id; N] = self.advance_leaves(&blocks[..count], generations);
            for (&i, leaf) in unknown[..count].iter().zip(leaves) {
                results[i] = leaf;
                self.remember(squares[i], tag, leaf);
            }
        }
        results
    }

    /// The centres of up to `N` blocks of leaves, some generations on.
    #[inline(always)]
    fn advance_leaves<const N: usize>(&mut self, blocks: &[[Id; 4]], generations: u32) -> [Id; N] {
        let mut centres = [Rows::zeroed(); N];
        let mut squares = [[self.store.rows(EMPTY); 4]; N];
        for (square, block) in squares.iter_mut().zip(blocks) {
            *square = block.map(|id| self.store.rows(id));
        }
        let job = Advance { squares: &squares[..blocks.len()], centres: &mut centres, generations };
        self.kernels.run(self.cpu, self.odd, job);
        let mut leaves = [EMPTY; N];
        for (leaf, rows) in leaves.iter_mut().zip(&centres[..blocks.len()]) {
            *leaf = self.store.leaf(rows);
        }
        leaves
    }
}

/// The four 2×2 blocks of a 3×3 grid.
#[inline(always)]
fn overlapping([nw, n, ne, w, c, e, sw, s, se]: [Id; 9]) -> [[Id; 4]; 4] {
    [[nw, n, w, c], [n, ne, c, e], [w, c, sw, s], [c, e, s, se]]
}

//! A decision tree as a few wide tables, which advance a row of cells at a time.
//!
//! A walk down a tree takes one look-up for each neighbour, and each waits for the one before. Here
//! several levels make one *stage*. The states that a stage reads are the digits of one number,
//! which vectors work out for the whole row, so the stage takes one look-up.
//!
//! ```text
//! tree      N ─▶ W ─▶ E ─▶ S ─▶ C ─▶ next state
//! stages    (N W E) ─────▶ (S C) ──▶ next state
//! ```

use fearless_simd::prelude::*;
use fearless_simd::u16x16;

use crate::pattern::set_bits;
use crate::rule::Tree;

/// The cells in a row of a square, and its rows.
pub const WIDTH: usize = 16;
/// The most cells that a tree reads.
const MOST_INPUTS: usize = 9;
/// A stage takes in further levels while its table stays within this many bytes.
const STAGE_BYTES: usize = 1 << 18;

/// A square's cells, row by row. A spare row takes the reads that run past the last cell.
#[repr(align(32))]
pub struct Square(pub [[u16; WIDTH]; WIDTH + 1]);

/// For each stage, the numbers that a row's cells look up, from its second cell on.
#[derive(Clone, Copy, Default)]
#[repr(align(32))]
pub struct Numbers([[u16; WIDTH]; MOST_INPUTS]);

pub struct Lookup {
    inputs: Vec<Input>,
    stages: usize,
    /// The tables of all stages but the last. An entry is where the next stage's numbers count from.
    branches: Vec<u32>,
    leaves: Vec<u8>,
}

/// A cell that is read.
struct Input {
    /// Where it lies, from the north-west neighbour.
    offset: u8,
    stage: usize,
    /// What its digit is worth.
    weight: [u16; WIDTH],
    /// All ones if it adds to the input before it, and zero if it begins a stage.
    carry: [u16; WIDTH],
}

impl Lookup {
    /// For cells that know each state by its place in `order`.
    pub fn new(tree: &Tree, order: &[u8]) -> Self {
        let (mut inputs, mut stages, mut branches) = (Vec::new(), 0, Vec::new());
        let (mut rest, mut nodes, mut answers) = (tree.inputs(), vec![tree.root()], Vec::new());
        loop {
            let count = levels(nodes.len(), order.len(), rest.len());
            for (i, &(dx, dy)) in rest[..count].iter().enumerate() {
                inputs.push(Input {
                    offset: ((dy + 1) * WIDTH as i8 + dx + 1) as u8,
                    stage: stages,
                    weight: [order.len().pow((count - 1 - i) as u32) as u16; WIDTH],
                    carry: [if i == 0 { 0 } else { !0 }; WIDTH],
                });
            }
            (rest, stages) = (&rest[count..], stages + 1);
            // Only now is it known where the answers of the stage before must lead.
            let start = if rest.is_empty() { 0 } else { branches.len() + answers.len() };
            let each = order.len().pow(count as u32) as u32;
            branches.extend(answers.iter().map(|node| start as u32 + node * each));
            for _ in 1..count {
                nodes = children(&nodes, tree.branches(), order);
            }
            if rest.is_empty() {
                let (mut leaves, places) = (children(&nodes, tree.leaves(), order), places(order));
                leaves.iter_mut().for_each(|state| *state = places[usize::from(*state)]);
                return Self { inputs, stages, branches, leaves };
            }
            answers = children(&nodes, tree.branches(), order);
            nodes = renumber(&mut answers);
        }
    }

    /// Works out the numbers for row `y`, which is neither the first nor the last.
    #[inline(always)]
    pub fn read<S: Simd>(&self, simd: S, square: &Square, y: usize, numbers: &mut Numbers) {
        let mut sums = u16x16::splat(simd, 0);
        for input in &self.inputs {
            // As a byte, it needs no check of its bounds.
            let at = input.offset.wrapping_add(((y - 1) * WIDTH) as u8);
            let states = u16x16::from_slice(simd, &square.0.as_flattened()[at.into()..][..WIDTH]);
            let [weight, carry] = [&input.weight, &input.carry];
            sums = (sums & u16x16::from_slice(simd, carry))
                + states * u16x16::from_slice(simd, weight);
            sums.store_slice(&mut numbers.0[input.stage]);
        }
    }

    /// Gives these `rows` their next states, but for `MARGIN` cells at each end.
    #[inline(never)]
    pub fn write<const MARGIN: usize>(
        &self,
        rows: u16,
        numbers: &[Numbers; WIDTH],
        square: &mut Square,
    ) {
        // With a constant number of stages, the loops unroll.
        match self.stages {
            1 => self.walk::<MARGIN>(1, rows, numbers, square),
            2 => self.walk::<MARGIN>(2, rows, numbers, square),
            3 => self.walk::<MARGIN>(3, rows, numbers, square),
            4 => self.walk::<MARGIN>(4, rows, numbers, square),
            stages => self.walk::<MARGIN>(stages, rows, numbers, square),
        }
    }

    #[inline(always)]
    fn walk<const MARGIN: usize>(
        &self,
        stages: usize,
        rows: u16,
        numbers: &[Numbers; WIDTH],
        square: &mut Square,
    ) {
        let (branches, leaves) = (&self.branches[..], &self.leaves[..]);
        for y in each_row(rows) {
            let (upper, last) = (&numbers[y].0[..stages - 1], &numbers[y].0[stages - 1]);
            for x in MARGIN..WIDTH - MARGIN {
                let mut at = 0;
                for numbers in upper {
                    at = branches[at + usize::from(numbers[x - 1])] as usize;
                }
                square.0[y][x] = leaves[at + usize::from(last[x - 1])].into();
            }
        }
    }
}

/// The rows in a set that has a bit for each.
#[inline(always)]
pub fn each_row(rows: u16) -> impl Iterator<Item = usize> {
    set_bits(rows.into()).map(|y| y as usize % WIDTH)
}

/// The place of each state in `order`.
pub fn places(order: &[u8]) -> [u8; 256] {
    let mut places = [0; 256];
    for (place, &state) in order.iter().enumerate() {
        places[usize::from(state)] = place as u8;
    }
    places
}

/// How many of the levels that are `left` go in a stage that starts with this many nodes.
fn levels(nodes: usize, states: usize, left: usize) -> usize {
    let fits = |&count: &usize| {
        let each = states.saturating_pow(count as u32);
        let entry = if count == left { size_of::<u8>() } else { size_of::<u32>() };
        each <= 1 << u16::BITS && each.saturating_mul(nodes * entry) <= STAGE_BYTES
    };
    (2..=left).rev().find(fits).unwrap_or(1)
}

/// The children of each of `nodes`, in `order`.
fn children<T: Copy>(nodes: &[u32], table: &[T], order: &[u8]) -> Vec<T> {
    let mut children = Vec::with_capacity(nodes.len() * order.len());
    for &node in nodes {
        children.extend(order.iter().map(|&state| table[node as usize + usize::from(state)]));
    }
    children
}

/// Replaces each node by its place in the list of distinct ones, which it gives.
fn renumber(nodes: &mut [u32]) -> Vec<u32> {
    let first = nodes.iter().copied().min().unwrap_or(0);
    let last = nodes.iter().copied().max().unwrap_or(0);
    let (mut distinct, mut counts) = (Vec::new(), vec![0; (last - first) as usize + 1]);
    for node in nodes {
        let count = &mut counts[(*node - first) as usize];
        if *count == 0 {
            distinct.push(*node);
            *count = distinct.len() as u32;
        }
        *node = *count - 1;
    }
    distinct
}

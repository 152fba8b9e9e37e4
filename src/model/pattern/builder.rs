//! Making a plane from cells and runs given in any order.

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use super::{Leaf, Node, Op, Plane, Point, Rect, low_bits, quadrant};
use crate::task::{Stint, complete};

/// Leaves held open for writing. Past this many they join the tree, so that building takes little
/// more memory than its result.
const OPEN_LEAVES: usize = 1 << 14;
/// The most leaves that are made into a tree between two pauses.
const BATCH: usize = 256;

/// Collects live cells into a [`Plane`]. Cells past the end of `i64` are the caller's to avoid.
///
/// Now and then a write takes tens of milliseconds, and so may [`Self::finish`]. Work that must be
/// able to stop avoids that with [`Self::settle`]: whenever it [`Self::is_crowded`], and at the end.
#[derive(Default)]
pub struct Builder {
    closed: Plane,
    open: Vec<Placed>,
    places: FxHashMap<(i64, i64), usize>,
    /// The place in `open` of the leaf written last, which is the likeliest to be written next.
    last: usize,
}

/// A leaf with its column and row among leaves.
type Placed = ((i64, i64), Leaf);

impl Builder {
    /// From this length on, a run is made of shared nodes and costs its logarithm.
    pub const LONG_RUN: u64 = 1 << 12;

    /// A builder with no live cell.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes the cell at (`x`, `y`) alive.
    #[inline]
    pub fn cell(&mut self, x: i64, y: i64) {
        *self.row(x >> 4, y) |= 1 << (x & 15);
    }

    /// Makes `length` cells alive, from (`x`, `y`) rightwards.
    #[inline]
    pub fn run(&mut self, mut x: i64, y: i64, mut length: u64) {
        if length >= Self::LONG_RUN {
            return self.plane(&Plane::filled(&Rect::new(x, y, length, 1)));
        }
        while length > 0 {
            let part = length.min(32);
            self.bits(x, y, u32::MAX >> (32 - part));
            x = x.wrapping_add(32);
            length -= part;
        }
    }

    /// Makes alive the cell at (`x` + i, `y`) for each bit i of `bits`.
    #[inline]
    pub fn bits(&mut self, x: i64, y: i64, bits: u32) {
        let (mut column, mut rest) = (x >> 4, u64::from(bits) << (x & 15));
        while rest != 0 {
            *self.row(column, y) |= rest as u16;
            column += 1;
            rest >>= 16;
        }
    }

    /// Makes alive the cells of `rows`, the lowest bit of the first being at (`x`, `y`).
    pub fn block(&mut self, x: i64, mut y: i64, mut rows: &[u32]) {
        while !rows.is_empty() {
            let top = (y & 15) as usize;
            let (band, rest) = rows.split_at(rows.len().min(Leaf::SIZE - top));
            let any = band.iter().fold(0, |any, row| any | row);
            for column in 0..3 {
                let part = |row: u32| (u64::from(row) << (x & 15) >> (16 * column)) as u16;
                if part(any) != 0 {
                    let lines = &mut self.leaf((x >> 4) + column, y >> 4).0[top..];
                    lines.iter_mut().zip(band).for_each(|(line, &row)| *line |= part(row));
                }
            }
            (y, rows) = (y + band.len() as i64, rest);
        }
    }

    /// Makes the cells of `plane` alive.
    pub fn plane(&mut self, plane: &Plane) {
        self.closed = self.closed.combined(plane, Op::Or);
    }

    /// The plane of all the cells given.
    pub fn finish(mut self) -> Plane {
        complete(self.settle());
        self.closed
    }

    /// The leaf at this column and row of leaves, to write to.
    #[inline]
    pub fn leaf(&mut self, column: i64, row: i64) -> &mut Leaf {
        if self.open.get(self.last).is_none_or(|(place, _)| *place != (column, row)) {
            self.seek((column, row));
        }
        &mut self.open[self.last].1
    }

    #[inline]
    fn row(&mut self, column: i64, y: i64) -> &mut u16 {
        &mut self.leaf(column, y >> 4).0[(y & 15) as usize]
    }

    fn seek(&mut self, place: (i64, i64)) {
        // Each row of a dense plane crosses the same leaves as the row above, in the same order.
        self.last += 1;
        if self.open.get(self.last).is_some_and(|(next, _)| *next == place) {
            return;
        }
        if self.open.len() >= OPEN_LEAVES && !self.places.contains_key(&place) {
            complete(self.settle());
        }
        self.last = *self.places.entry(place).or_insert(self.open.len());
        if self.last == self.open.len() {
            self.open.push((place, Leaf::EMPTY));
        }
    }

    /// Whether it has room for fewer than 4,096 more leaves before it settles of its own accord.
    pub fn is_crowded(&self) -> bool {
        self.open.len() >= OPEN_LEAVES / 4 * 3
    }

    /// Makes the open leaves part of the tree.
    pub async fn settle(&mut self) {
        let reach = self.open.iter().fold(0, |all, ((x, y), _)| all | x ^ x >> 63 | y ^ y >> 63);
        let depth = 65 - reach.leading_zeros();
        for ((x, y), _) in &mut self.open {
            *x += 1 << (depth - 1);
            *y += 1 << (depth - 1);
        }
        // The leaves are halved, by rows and by columns in turn, into batches that lie apart.
        let (mut added, mut stint) = (Plane::new(), Stint::default());
        let mut batches = vec![(&mut self.open[..], 2 * depth)];
        while let Some((leaves, halvings)) = batches.pop() {
            if leaves.len() > BATCH {
                let (bit, by_row) = ((halvings - 1) / 2, halvings % 2 == 0);
                let is_first = |(x, y)| (if by_row { y } else { x }) >> bit & 1i64 == 0;
                let (first, second) = partition(leaves, is_first);
                batches.extend([(first, halvings - 1), (second, halvings - 1)]);
            } else if !leaves.is_empty() {
                let batch = Plane::from_root(tree(leaves, depth), Leaf::LEVEL + depth);
                added = added.combined(&batch, Op::Or);
                stint.spend(leaves.len() * depth as usize).await;
            }
        }
        self.closed = self.closed.combine(&added, Op::Or).await;
        self.open.clear();
        self.places.clear();
    }
}

/// The node, `depth` levels above the leaves, of leaves whose places differ only in their lowest
/// `depth` bits.
fn tree(leaves: &mut [Placed], depth: u32) -> Node {
    let Some((_, first)) = leaves.first() else { return Node::EMPTY };
    let Some(bit) = depth.checked_sub(1) else { return Node::leaf(*first) };
    let mut children = [Node::EMPTY; 4];
    let (north, south) = partition(leaves, |(_, y)| y >> bit & 1 == 0);
    for (half, is_south) in [(north, false), (south, true)] {
        let (west, east) = partition(half, |(x, _)| x >> bit & 1 == 0);
        children[quadrant(false, is_south)] = tree(west, bit);
        children[quadrant(true, is_south)] = tree(east, bit);
    }
    Node::branch(children)
}

fn partition(
    leaves: &mut [Placed],
    comes_first: impl Fn((i64, i64)) -> bool,
) -> (&mut [Placed], &mut [Placed]) {
    let mut count = 0;
    for i in 0..leaves.len() {
        if comes_first(leaves[i].0) {
            leaves.swap(count, i);
            count += 1;
        }
    }
    leaves.split_at_mut(count)
}

impl FromIterator<Point> for Plane {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        const SECTOR: u32 = 60;
        // Points are gathered by sector, within which they fit a machine word.
        let mut sectors: FxHashMap<(BigInt, BigInt), Builder> = FxHashMap::default();
        for Point { x, y } in points {
            let builder = sectors.entry((&x >> SECTOR, &y >> SECTOR)).or_default();
            builder.cell(low_bits(&x, SECTOR), low_bits(&y, SECTOR));
        }
        sectors.into_iter().fold(Self::new(), |all, ((x, y), builder)| {
            all.combined(
                &builder.finish().translated(&Point::new(x << SECTOR, y << SECTOR)),
                Op::Or,
            )
        })
    }
}

impl FromIterator<(i64, i64)> for Plane {
    fn from_iter<I: IntoIterator<Item = (i64, i64)>>(cells: I) -> Self {
        let mut builder = Builder::new();
        cells.into_iter().for_each(|(x, y)| builder.cell(x, y));
        builder.finish()
    }
}

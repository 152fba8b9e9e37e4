//! Leaves with a byte for each cell, for a rule that is a decision tree.

use bytemuck::Zeroable;

use super::{BaseCase, Digits, Squares};
use crate::engine::hashlife::arena::{Key, mix};
use crate::pattern::set_bits;
use crate::raster::spread;
use crate::rule::{Shared, Tree};

#[derive(Clone, Copy, Zeroable)]
pub struct Rows<const SIZE: usize>([[u8; SIZE]; SIZE]);

impl<const SIZE: usize> Rows<SIZE> {
    #[inline(always)]
    fn words(&self) -> impl Iterator<Item = u64> {
        self.0.as_flattened().as_chunks().0.iter().map(|&word| u64::from_le_bytes(word))
    }
}

impl<const SIZE: usize> Key for Rows<SIZE> {
    #[inline(always)]
    fn hash(&self) -> u64 {
        let add =
            |sum: u64, word: u64| (sum.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        mix(self.words().fold(0, add))
    }

    #[inline(always)]
    fn is(&self, other: &Self) -> bool {
        self.words().zip(other.words()).fold(0, |any, (a, b)| any | a ^ b) == 0
    }
}

pub struct Bytes<const SIZE: usize> {
    tree: Shared<Tree>,
}

impl<const SIZE: usize> Bytes<SIZE> {
    pub fn new(tree: Shared<Tree>) -> Self {
        Self { tree }
    }

    fn run<const N: usize>(&self, squares: Squares<Rows<SIZE>>, centres: &mut Vec<Rows<SIZE>>) {
        let side = 2 * SIZE;
        let words = side * side / 64;
        let (root, branches, leaves) = (self.tree.root(), self.tree.branches(), self.tree.leaves());
        let offsets: [usize; N] = std::array::from_fn(|i| {
            let (dx, dy) = self.tree.inputs()[i];
            (32 + dx as isize + dy as isize * side as isize) as usize
        });
        let mut masks = [[0u64; 4]; 4];
        for (g, mask) in masks.iter_mut().enumerate().take(squares.generations as usize) {
            let margin = SIZE / 2 - squares.generations as usize + g + 1;
            let row = ((1u64 << (side - 2 * margin)) - 1) << margin;
            for y in margin..side - margin {
                mask[y * side / 64] |= row << (y * side % 64);
            }
        }
        let mut cells = [0u8; 320];
        let mut next = [0u8; 256];
        for ids in squares.ids {
            for (q, &id) in ids.iter().enumerate() {
                let leaf = squares.leaf(id);
                for y in 0..SIZE {
                    next[(q / 2 * SIZE + y) * side + q % 2 * SIZE..][..SIZE]
                        .copy_from_slice(&leaf.0[y]);
                }
            }
            let mut changed = [0u64; 4];
            for (i, &word) in next[..side * side].as_chunks::<8>().0.iter().enumerate() {
                let word = u64::from_le_bytes(word);
                let tops = ((word & 0x7f7f_7f7f_7f7f_7f7f) + 0x7f7f_7f7f_7f7f_7f7f | word) >> 7
                    & 0x0101_0101_0101_0101;
                changed[i / 8] |= tops.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (i % 8 * 8);
            }
            for mask in &masks[..squares.generations as usize] {
                cells[32..][..side * side].copy_from_slice(&next[..side * side]);
                let views: [&[u8; 256]; N] = offsets.map(|at| cells[at..].first_chunk().unwrap());
                let wide = changed.map(|w| w | w << 1 | w >> 1);
                let tall = if N == 5 { changed } else { wide };
                for w in 0..words {
                    let mut awake = wide[w] | tall[w] << side | tall[w] >> side;
                    if w > 0 {
                        awake |= tall[w - 1] >> (64 - side)
                    }
                    if w + 1 < words {
                        awake |= tall[w + 1] << (64 - side)
                    }
                    let mut any = 0;
                    for bit in set_bits(awake & mask[w]) {
                        let i = (w * 64 + bit as usize) & 255;
                        let mut at = root as usize;
                        for view in &views[..N - 1] {
                            at = branches[at + usize::from(view[i])] as usize;
                        }
                        let state = leaves[at + usize::from(views[N - 1][i])];
                        any |= u64::from(state != next[i]) << bit;
                        next[i] = state;
                    }
                    changed[w] = any;
                }
            }
            centres.push(Rows(std::array::from_fn(|y| {
                *next[(y + SIZE / 2) * side + SIZE / 2..].first_chunk().unwrap()
            })));
        }
    }
}

impl<const SIZE: usize> BaseCase for Bytes<SIZE> {
    type Leaf = Rows<SIZE>;
    const LEVEL: u32 = SIZE.ilog2();

    fn depth(&self) -> usize {
        (self.tree.states() - 1).ilog2() as usize + 1
    }

    fn leaf(&self, digits: &Digits, [x, y]: [usize; 2]) -> Self::Leaf {
        let last = (self.tree.states() - 1) as u8;
        Rows(std::array::from_fn(|row| {
            let mut word = 0;
            for (place, digit) in digits[..self.depth()].iter().enumerate() {
                word |= spread((digit.0[y + row] >> x) as u8) << place;
            }
            std::array::from_fn(|i| word.to_le_bytes()[i].min(last))
        }))
    }

    fn paint(&self, leaf: &Self::Leaf, digits: &mut Digits, [x, y]: [usize; 2]) {
        for (row, cells) in leaf.0.iter().enumerate() {
            let word = u64::from_le_bytes(std::array::from_fn(|i| *cells.get(i).unwrap_or(&0)));
            for (place, digit) in digits[..self.depth()].iter_mut().enumerate() {
                let bits = (word >> place & 0x0101_0101_0101_0101)
                    .wrapping_mul(0x0102_0408_1020_4080)
                    >> 56;
                digit.0[y + row] |= (bits as u16) << x;
            }
        }
    }

    fn advance(&mut self, squares: Squares<Self::Leaf>, centres: &mut Vec<Self::Leaf>) {
        match self.tree.inputs().len() {
            3 => self.run::<3>(squares, centres),
            5 => self.run::<5>(squares, centres),
            7 => self.run::<7>(squares, centres),
            _ => self.run::<9>(squares, centres),
        }
    }
}

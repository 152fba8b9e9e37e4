//! The nodes of a macrocell file, as one plane. Where the cells have states, that is the cells whose
//! state has any binary digit of a mask.

use crate::format::error::{malformed, too_large};
use crate::format::limits::MAX_BITS;
use crate::pattern::{Leaf, Node, Plane, Point, set_bits};
use crate::problem::{Code, Problem};
use crate::task::pause;

/// The level of a line in `.`, `*` and `$`.
pub(super) const LEAF_LEVEL: u32 = 3;
/// The level of the root that holds every coordinate within the limit.
const MAX_LEVEL: u32 = MAX_BITS as u32 + 2;
const PAGE: usize = 4096;

/// A node of the file.
#[derive(Default)]
pub(super) struct Entry {
    level: u32,
    pub is_used: bool,
    /// Up to [`LEAF_LEVEL`], the cells, with a byte for each row. Above it, `node` holds them.
    bits: u64,
    node: Node,
}

impl Entry {
    pub fn leaf(text: &str) -> Result<Self, Problem> {
        let (mut bits, mut x, mut y) = (0, 0, 0);
        for byte in text.bytes() {
            match byte {
                b'$' => (x, y) = (0, y + 1),
                b'.' => x += 1,
                b'*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
                _ => return Err(malformed(Code::LEAF_SYNTAX)),
            }
        }
        Ok(Self::of_bits(bits))
    }

    pub fn of_bits(bits: u64) -> Self {
        Self { level: LEAF_LEVEL, bits, ..Self::default() }
    }

    pub fn bits(&self) -> u64 {
        self.bits
    }

    /// The cells of a root, whose south-east quadrant starts at (0, 1).
    pub async fn placed(self) -> Plane {
        let centred = if self.level >= Plane::MIN_LEVEL {
            Plane::from_root(self.node, self.level)
        } else {
            let half = (1 << self.level) / 2;
            let small = set_bits(self.bits).map(|bit| (i64::from(bit % 8), i64::from(bit / 8)));
            self.node.as_leaf().cells().chain(small).map(|(x, y)| (x - half, y - half)).collect()
        };
        centred.translate(&Point::new(0, 1)).await
    }
}

/// A list that is kept in pages, since moving one long list to make it longer could not be
/// interrupted.
pub(super) struct Pages<T>(pub Vec<Vec<T>>);

impl<T> Pages<T> {
    pub fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * PAGE + last.len())
    }

    pub fn get(&mut self, number: usize) -> Option<&mut T> {
        self.0.get_mut(number / PAGE)?.get_mut(number % PAGE)
    }

    pub fn push(&mut self, item: T) {
        match self.0.last_mut() {
            Some(last) if last.len() < PAGE => last.push(item),
            _ => self.0.push(vec![item]),
        }
    }
}

/// The nodes by their numbers.
pub(super) type Entries = Pages<Entry>;

impl Entries {
    /// Number 0 is empty space.
    pub fn new() -> Self {
        Self(vec![vec![Entry { is_used: true, ..Entry::default() }]])
    }

    /// The node of a line that holds a level above 0 and four children.
    pub fn branch(&mut self, numbers: [usize; 5], mask: usize) -> Result<Entry, Problem> {
        let [level, children @ ..] = numbers;
        if level > MAX_LEVEL as usize {
            return Err(too_large(Code::NODE_SIZE));
        }
        let mut entry = Entry { level: level as u32, ..Entry::default() };
        // The children of a node of level 1 are states.
        let mut bits = children.map(|state| u64::from(state & mask != 0));
        let mut nodes = [Node::EMPTY; 4];
        for (i, number) in children.into_iter().enumerate() {
            if level == 1 || number == 0 {
                continue;
            }
            let child = self.get(number).ok_or_else(|| malformed(Code::NODE_ORDER))?;
            if child.level + 1 != entry.level {
                return Err(malformed(Code::NODE_LEVEL));
            }
            child.is_used = true;
            (bits[i], nodes[i]) = (child.bits, child.node.clone());
        }
        match entry.level {
            ..=LEAF_LEVEL => {
                let half = 1 << (level - 1);
                let shifts = [0, half, 8 * half, 9 * half];
                entry.bits = (0..4).fold(0, |all, i| all | bits[i] << shifts[i]);
            }
            Leaf::LEVEL => {
                let [nw, ne, sw, se] = bits.map(u64::to_le_bytes);
                let row = |y: usize| if y < 8 { [nw[y], ne[y]] } else { [sw[y - 8], se[y - 8]] };
                entry.node = Node::leaf(Leaf(std::array::from_fn(|y| u16::from_le_bytes(row(y)))));
            }
            _ => entry.node = Node::branch(nodes),
        }
        Ok(entry)
    }

    /// Frees all nodes but one, and tells whether every other was part of some node.
    pub async fn into_root(mut self, number: usize) -> (Entry, bool) {
        let used = Entry { is_used: true, ..Entry::default() };
        let root = self.get(number).map(|root| std::mem::replace(root, used)).unwrap_or_default();
        let mut is_whole = true;
        // Parents go first, so that each page frees no more than its own nodes.
        while let Some(page) = self.0.pop() {
            is_whole &= page.iter().all(|entry| entry.is_used);
            pause().await;
        }
        (root, is_whole)
    }
}

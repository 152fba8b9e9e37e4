//! Writing macrocell, in which each distinct square comes once, after its quadrants.

use std::fmt::Write;

use super::output::Output;
use crate::format::error::WriteError;
use crate::pattern::{Leaf, Memo, Node, Pattern, Point};

/// With one plane, the smallest squares are 8×8 pictures. With a plane for each of more `DIGITS`,
/// they are the states of 2×2 cells.
pub async fn write<const DIGITS: usize>(
    pattern: &Pattern,
    output: &mut Output<'_>,
) -> Result<(), WriteError> {
    // In the file, the root's south-east quadrant starts at (0, 1).
    let pattern = pattern.translate(&Point::new(0, -1)).await;
    let roots: [Node; DIGITS] = std::array::from_fn(|digit| {
        pattern.digits().get(digit).map_or(Node::EMPTY, |plane| plane.root_at(pattern.level()))
    });
    let mut lines = Lines { output, numbers: Memo::default(), count: 0 };
    let mut by_ids = Memo::<[usize; DIGITS], u32>::default();
    // The squares whose quadrants are being written, each with their numbers and how many those are.
    let mut stack = vec![(roots.each_ref(), [0; 4], 0)];
    while let Some((nodes, mut children, count)) = stack.pop() {
        let level = pattern.level() - stack.len() as u32;
        // One plane's node also comes again wherever its parent meets other nodes of the other planes.
        let may_recur = nodes.iter().any(|node| node.is_shared()) || (DIGITS > 1 && level > 5);
        let ids = nodes.map(Node::id);
        let known = if may_recur && count == 0 { by_ids.get(&ids) } else { None };
        let number = if nodes.iter().all(|node| node.is_empty()) {
            0
        } else if let Some(&number) = known {
            number
        } else if level > Leaf::LEVEL && count < 4 {
            let quadrant = nodes.map(|node| &node.children()[count]);
            stack.extend([(nodes, children, count), (quadrant, [0; 4], 0)]);
            continue;
        } else {
            if level == Leaf::LEVEL {
                children = std::array::from_fn(|i| {
                    let eighth = |node: &Node| {
                        let rows = &node.as_leaf().0[8 * (i / 2)..];
                        std::array::from_fn(|y| rows[y].to_le_bytes()[i % 2])
                    };
                    match DIGITS {
                        1 => lines.leaf(eighth(nodes[0])),
                        _ => lines.states(3, &nodes.map(|node| u64::from_le_bytes(eighth(node)))),
                    }
                });
            }
            let number = lines.node(level, children);
            if may_recur {
                by_ids.insert(ids, number);
            }
            lines.output.spend(32 * DIGITS)?.await;
            number
        };
        if let Some((_, children, count)) = stack.last_mut() {
            children[*count] = number;
            *count += 1;
        }
    }
    Ok(())
}

/// The lines that have been written.
struct Lines<'a, 'b> {
    output: &'a mut Output<'b>,
    /// By content: a node's four numbers, or the cells of the smallest square and a number that no line has.
    numbers: Memo<[u32; 4], u32>,
    count: u32,
}

impl Lines<'_, '_> {
    fn node(&mut self, level: u32, children: [u32; 4]) -> u32 {
        let [nw, ne, sw, se] = children;
        self.number(children, |text| _ = writeln!(text, "{level} {nw} {ne} {sw} {se}"))
    }

    /// The square of `level`, up to 3, in the top left of 8×8 cells. A digit has a byte for each row.
    fn states<const DIGITS: usize>(&mut self, level: u32, digits: &[u64; DIGITS]) -> u32 {
        const SQUARES: [u64; 4] = [1, 0x0303, 0x0f0f_0f0f, u64::MAX];
        if digits.iter().all(|bits| bits & SQUARES[level as usize] == 0) {
            return 0;
        }
        let half = 1 << (level - 1);
        let shifts = [0, half, 8 * half, 9 * half];
        if level > 1 {
            let children =
                shifts.map(|shift| self.states(level - 1, &digits.map(|bits| bits >> shift)));
            return self.node(level, children);
        }
        let state = |shift| {
            digits.iter().rev().fold(0, |state, bits| state << 1 | (bits >> shift) as u8 & 1)
        };
        let states @ [nw, ne, sw, se] = shifts.map(state);
        let content = [u32::from_le_bytes(states), 0, u32::MAX, 0];
        self.number(content, |text| _ = writeln!(text, "1 {nw} {ne} {sw} {se}"))
    }

    fn leaf(&mut self, rows: [u8; 8]) -> u32 {
        let bits = u64::from_le_bytes(rows);
        if bits == 0 {
            return 0;
        }
        self.number([bits as u32, (bits >> 32) as u32, u32::MAX, 0], |text| {
            let height = 8 - bits.leading_zeros() as usize / 8;
            for row in &rows[..height] {
                let cell = |x| if row >> x & 1 == 1 { '*' } else { '.' };
                text.extend((0..8 - row.leading_zeros()).map(cell).chain(['$']));
            }
            text.push('\n');
        })
    }

    /// The number of the line with this content, which is written if it is new.
    fn number(&mut self, content: [u32; 4], write: impl FnOnce(&mut String)) -> u32 {
        if let Some(&number) = self.numbers.get(&content) {
            return number;
        }
        write(&mut self.output.text);
        self.count += 1;
        self.numbers.insert(content, self.count);
        self.count
    }
}

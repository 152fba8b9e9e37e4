//! Writing macrocell, in which each distinct square comes once, after its quadrants.

use std::fmt::Write;

use super::output::Output;
use crate::format::error::WriteError;
use crate::pattern::{Leaf, Memo, Node, Pattern, Point};

pub async fn write(pattern: &Pattern, output: &mut Output<'_>) -> Result<(), WriteError> {
    // In the file, the root's south-east quadrant starts at (0, 1).
    let pattern = pattern.translate(&Point::new(0, -1)).await;
    let mut lines = Lines { output, numbers: Memo::default(), count: 0 };
    let mut by_id = Memo::<usize, u32>::default();
    // The nodes whose quadrants are being written, each with their numbers and how many those are.
    let mut stack: Vec<(&Node, [u32; 4], usize)> = vec![(pattern.live().root(), [0; 4], 0)];
    while let Some((node, mut children, count)) = stack.pop() {
        let level = pattern.level() - stack.len() as u32;
        let is_shared = node.is_shared();
        let known = if is_shared && count == 0 { by_id.get(&node.id()) } else { None };
        let number = if node.is_empty() {
            0
        } else if let Some(&number) = known {
            number
        } else if level > Leaf::LEVEL && count < 4 {
            stack.extend([(node, children, count), (&node.children()[count], [0; 4], 0)]);
            continue;
        } else {
            if level == Leaf::LEVEL {
                children = std::array::from_fn(|i| {
                    let rows = &node.as_leaf().0[8 * (i / 2)..];
                    lines.leaf(std::array::from_fn(|y| rows[y].to_le_bytes()[i % 2]))
                });
            }
            let number = lines.node(level, children);
            if is_shared {
                by_id.insert(node.id(), number);
            }
            lines.output.spend(32)?.await;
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
    /// By content: a node's four numbers, or a leaf's cells and a number that no line has.
    numbers: Memo<[u32; 4], u32>,
    count: u32,
}

impl Lines<'_, '_> {
    fn node(&mut self, level: u32, children: [u32; 4]) -> u32 {
        let [nw, ne, sw, se] = children;
        self.number(children, |text| _ = writeln!(text, "{level} {nw} {ne} {sw} {se}"))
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

//! Macrocell, Golly's quadtree: one node a line, children first, and the root last.
//!
//! A line is either an 8×8 leaf in `.`, `*` and `$`, or a level and four node numbers, where 0 is
//! empty. Files with more than two states start from 2×2 nodes of level 1, which hold states. The
//! root's south-east quadrant starts at (0, 1).

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::output::Output;
use super::reader::{Body, Reader};
use super::text::{Lines, after, is_comment, is_integer};
use super::{Cause, MAX_BITS, ReadError, Warning, WriteError};
use crate::pattern::{Leaf, Node, Pattern, Point, set_bits};

const LEAF_LEVEL: u32 = 3;
/// The level of the root that holds every coordinate within the limit.
const MAX_LEVEL: u32 = MAX_BITS as u32 + 2;

fn is_leaf(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| b".*$".contains(&byte))
}

fn is_damaged_node(text: &str) -> bool {
    text.split_ascii_whitespace().take(5).filter(|word| is_integer(word)).count() >= 3
}

fn five_numbers(text: &str) -> Option<[usize; 5]> {
    let mut words = text.split_ascii_whitespace();
    let mut numbers = [0; 5];
    for number in &mut numbers {
        *number = words.next()?.parse().ok()?;
    }
    words.next().is_none().then_some(numbers)
}

/// Whether these lines are a tree that has lost its `[M2]`. The first node needs at most four leaves.
pub(super) fn starts_without_header(lines: Lines) -> bool {
    let mut lines = lines.map(|line| line.content()).take(5).peekable();
    let is_leaf = |text: &&str| text.ends_with('$') && is_leaf(text);
    lines.peek().is_some_and(is_leaf)
        && lines.find(|text| !is_leaf(text)).and_then(five_numbers).is_some()
}

/// A node of the file.
#[derive(Default)]
struct Entry {
    level: u32,
    is_used: bool,
    /// Up to [`LEAF_LEVEL`], the cells, with a byte for each row. Above it, `node` holds them.
    bits: u64,
    node: Node,
}

pub(super) fn read(reader: &mut Reader) -> Result<Body, ReadError> {
    let limit = reader.options.memory_limit;
    let mut entries = vec![Entry::default()];
    let (mut is_marked, mut last) = (None, 0);
    loop {
        let here = reader.lines.clone();
        let Some(line) = reader.lines.next() else { break };
        let text = line.content();
        let entry = if text.starts_with(['.', '*', '$']) {
            leaf(text)
        } else if !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_digit() || b" \t-".contains(&byte))
        {
            // The rule comes first, so that one with many states is refused by its name.
            let is_marked = match is_marked {
                Some(known) => known,
                None => *is_marked.insert(reader.rule()?.1),
            };
            branch(text, &mut entries, is_marked)
        } else if text.is_empty() || is_comment(text) {
            reader.notes.take(line)?;
            continue;
        } else if entries.len() == 1 && after(text, "[M2]").is_some() {
            continue;
        } else if reader.lines.peek().is_some_and(|next| five_numbers(next.content()).is_some())
            || is_damaged_node(text)
        {
            Err(Cause::Malformed("this line is neither a macrocell leaf nor a node"))
        } else {
            reader.lines = here;
            break;
        };
        entries.push(entry.map_err(|cause| cause.at(line.number))?);
        last = line.number;
        // Moving the tree down by one row copies it.
        if entries.len() > limit / (2 * Node::BYTES) {
            return Err(Cause::Memory(limit >> 20).at(line.number));
        }
    }
    let root = entries.pop().unwrap_or_default();
    if entries.iter().skip(1).any(|entry| !entry.is_used) {
        reader.notes.warn(Warning::CutShort(last));
    }
    drop(entries);
    Ok(Body { pattern: place(root), is_placed: true })
}

fn leaf(text: &str) -> Result<Entry, Cause> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
            _ => return Err(Cause::Malformed("a macrocell leaf is 8 by 8 cells of . and *")),
        }
    }
    Ok(Entry { level: LEAF_LEVEL, bits, ..Entry::default() })
}

fn branch(text: &str, entries: &mut [Entry], is_marked: bool) -> Result<Entry, Cause> {
    let numbers = five_numbers(text).filter(|numbers| numbers[0] > 0);
    let [level, children @ ..] =
        numbers.ok_or(Cause::Malformed("a macrocell node needs a level and four node numbers"))?;
    if level > MAX_LEVEL as usize {
        return Err(Cause::OutOfRange("the size of this macrocell node"));
    }
    let mut entry = Entry { level: level as u32, ..Entry::default() };
    if level == 1 && !is_marked && children.iter().any(|&state| state > 1) {
        return Err(Cause::ManyStates);
    }
    for number in children.into_iter().filter(|&number| level > 1 && number > 0) {
        let child = entries.get_mut(number);
        let child = child.ok_or(Cause::Malformed("this node refers to one that comes after it"))?;
        if child.level + 1 != entry.level {
            return Err(Cause::Malformed("this node's children are not one level below it"));
        }
        child.is_used = true;
    }
    let bits = |child: usize| if level == 1 { child as u64 & 1 } else { entries[child].bits };
    match entry.level {
        ..=LEAF_LEVEL => {
            let half = 1 << (level - 1);
            let shifts = [0, half, 8 * half, 9 * half];
            entry.bits = (0..4).fold(0, |all, i| all | bits(children[i]) << shifts[i]);
        }
        Leaf::LEVEL => {
            let [nw, ne, sw, se] = children.map(|child| bits(child).to_le_bytes());
            let row = |y: usize| if y < 8 { [nw[y], ne[y]] } else { [sw[y - 8], se[y - 8]] };
            entry.node = Node::leaf(Leaf(std::array::from_fn(|y| u16::from_le_bytes(row(y)))));
        }
        _ => entry.node = Node::branch(children.map(|child| entries[child].node.clone())),
    }
    Ok(entry)
}

fn place(root: Entry) -> Pattern {
    if root.level >= Pattern::MIN_LEVEL {
        return Pattern::from_root(root.node, root.level).translated(&Point::new(0, 1));
    }
    let half = (1 << root.level) / 2;
    let small = set_bits(root.bits).map(|bit| (i64::from(bit % 8), i64::from(bit / 8)));
    root.node.as_leaf().cells().chain(small).map(|(x, y)| (x - half, y - half + 1)).collect()
}

/// Writes the tree, in which each distinct node comes once.
pub(super) fn write_tree(pattern: &Pattern, output: &mut Output) -> Result<(), WriteError> {
    let pattern = pattern.translated(&Point::new(0, -1));
    let mut tree = Tree { output, by_content: FxHashMap::default(), by_id: FxHashMap::default() };
    tree.node(pattern.root(), pattern.level()).map(drop)
}

struct Tree<'a> {
    output: &'a mut Output,
    /// The number of each line written. Levels need no place in the key, except the leaves'.
    by_content: FxHashMap<(bool, [u32; 4]), u32>,
    by_id: FxHashMap<usize, u32>,
}

impl Tree<'_> {
    fn node(&mut self, node: &Node, level: u32) -> Result<u32, WriteError> {
        if node.is_empty() {
            return Ok(0);
        }
        if let Some(&number) = self.by_id.get(&node.id()) {
            return Ok(number);
        }
        let mut children = [0; 4];
        for (i, child) in children.iter_mut().enumerate() {
            *child = match level {
                Leaf::LEVEL => {
                    let rows = &node.as_leaf().0[8 * (i / 2)..];
                    self.leaf(std::array::from_fn(|y| rows[y].to_le_bytes()[i % 2]))
                }
                _ => self.node(&node.children()[i], level - 1)?,
            };
        }
        let [nw, ne, sw, se] = children;
        let number = self.number((false, children), |text| {
            _ = writeln!(text, "{level} {nw} {ne} {sw} {se}");
        });
        if node.is_shared() {
            self.by_id.insert(node.id(), number);
        }
        self.output.reserve(0).map(|()| number)
    }

    fn leaf(&mut self, rows: [u8; 8]) -> u32 {
        let bits = u64::from_le_bytes(rows);
        if bits == 0 {
            return 0;
        }
        self.number((true, [bits as u32, (bits >> 32) as u32, 0, 0]), |text| {
            let height = 8 - bits.leading_zeros() as usize / 8;
            for row in &rows[..height] {
                let cell = |x| if row >> x & 1 == 1 { '*' } else { '.' };
                text.extend((0..8 - row.leading_zeros()).map(cell).chain(['$']));
            }
            text.push('\n');
        })
    }

    /// The number of the line with this content, which is written if it is new.
    fn number(&mut self, content: (bool, [u32; 4]), write: impl FnOnce(&mut String)) -> u32 {
        let next = self.by_content.len() as u32 + 1;
        *self.by_content.entry(content).or_insert_with(|| {
            write(&mut self.output.text);
            next
        })
    }
}

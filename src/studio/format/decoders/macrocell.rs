//! Reading macrocell, Golly's quadtree: one node a line, children first, and the root last.
//!
//! A line is either an 8×8 leaf in `.`, `*` and `$`, or a level and four node numbers, where 0 is
//! empty. Files with more than two states start from 2×2 nodes of level 1, which hold states. The
//! root's south-east quadrant starts at (0, 1).

use num_traits::ToPrimitive;

use super::source::{Body, Source};
use crate::format::error::{Warning, malformed, too_large};
use crate::format::limits::MAX_BITS;
use crate::format::syntax::five_numbers;
use crate::format::text::{after, is_comment, is_integer};
use crate::pattern::{Leaf, Node, Pattern, Plane, Point, set_bits};
use crate::problem::{Code, Problem};
use crate::task::pause;

const LEAF_LEVEL: u32 = 3;
/// The level of the root that holds every coordinate within the limit.
const MAX_LEVEL: u32 = MAX_BITS as u32 + 2;

fn is_damaged_node(text: &str) -> bool {
    text.split_ascii_whitespace().take(5).filter(|word| is_integer(word)).count() >= 3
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

/// The nodes by their numbers. They are kept in pages, since moving one long list to make it longer
/// could not be interrupted.
struct Entries(Vec<Vec<Entry>>);

impl Entries {
    const PAGE: usize = 4096;

    fn len(&self) -> usize {
        self.0.last().map_or(0, |last| (self.0.len() - 1) * Self::PAGE + last.len())
    }

    fn get(&mut self, number: usize) -> Option<&mut Entry> {
        self.0.get_mut(number / Self::PAGE)?.get_mut(number % Self::PAGE)
    }

    fn push(&mut self, entry: Entry) {
        match self.0.last_mut() {
            Some(last) if last.len() < Self::PAGE => last.push(entry),
            _ => self.0.push(vec![entry]),
        }
    }
}

/// Golly's timeline: `#FRAMES count start base^exponent`, then `#FRAME index node` for each frame.
#[derive(Default)]
struct Timeline {
    /// The index and the node of the frame that is at the file's generation.
    index: Option<u64>,
    root: Option<usize>,
}

impl Timeline {
    /// Takes in what follows `#FRAME` on a line. `None` if it is only a comment.
    fn take(&mut self, text: &str, generation: Option<u64>, entries: &mut Entries) -> Option<()> {
        let mut words = text.split([' ', '^']);
        let is_heading = words.next()? == "S";
        let mut number = || words.next()?.parse::<u64>().ok();
        if is_heading {
            let (_count, start, base, exponent) = (number()?, number()?, number()?, number()?);
            let elapsed = generation.and_then(|now| now.checked_sub(start));
            let step = base.checked_pow(exponent as u32).filter(|&step| step > 0);
            let whole = elapsed.zip(step).filter(|(elapsed, step)| elapsed % step == 0);
            self.index = whole.map(|(elapsed, step)| elapsed / step);
        } else {
            let (index, node) = (number()?, number()? as usize);
            entries.get(node)?.is_used = true;
            if Some(index) == self.index {
                self.root = Some(node);
            }
        }
        Some(())
    }
}

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let limit = source.options.memory_limit;
    let mut entries = Entries(vec![vec![Entry { is_used: true, ..Entry::default() }]]);
    let (mut is_marked, mut last, mut timeline) = (None, 0, Timeline::default());
    loop {
        let here = source.lines.clone();
        let Some(line) = source.lines.next() else { break };
        source.pace(line).await;
        let text = line.content();
        let entry = if text.starts_with(['.', '*', '$']) {
            leaf(text)
        } else if !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_digit() || b" \t-".contains(&byte))
        {
            // The rule comes first, so that one with many states is refused by its name.
            let is_marked = match is_marked {
                Some(known) => known,
                None => *is_marked.insert(source.rule()?.1),
            };
            let numbers = five_numbers(text);
            if is_marked && numbers.is_some_and(|numbers| numbers[0] == 1 && numbers.contains(&6)) {
                source.metadata.warn(Warning::BoundaryDropped);
            }
            branch(numbers, &mut entries, is_marked)
        } else if let Some(frame) = text.strip_prefix("#FRAME")
            && timeline.take(frame, source.metadata.generation.to_u64(), &mut entries).is_some()
        {
            continue;
        } else if text.is_empty() || is_comment(text) {
            source.metadata.take(line)?;
            continue;
        } else if entries.len() == 1 && after(text, "[M2]").is_some() {
            continue;
        } else if source.lines.peek().is_some_and(|next| five_numbers(next.content()).is_some())
            || is_damaged_node(text)
        {
            Err(malformed(Code::NEITHER_LEAF_NOR_NODE))
        } else {
            source.lines = here;
            break;
        };
        entries.push(entry.map_err(|cause| cause.at(line.number))?);
        last = line.number;
        // Moving the tree down by one row copies it.
        if entries.len() > limit / (2 * Node::BYTES) {
            return Err(Problem::memory_limit(limit).at(line.number));
        }
    }
    let root = entries.get(timeline.root.unwrap_or(entries.len() - 1));
    let used = Entry { is_used: true, ..Entry::default() };
    let root = root.map(|root| std::mem::replace(root, used)).unwrap_or_default();
    // Parents go first, so that each page frees no more than its own nodes.
    while let Some(page) = entries.0.pop() {
        if page.iter().any(|entry| !entry.is_used) {
            source.metadata.warn(Warning::CutShort(last));
        }
        pause().await;
    }
    Ok(Body { pattern: centred(root).translate(&Point::new(0, 1)).await, is_placed: true })
}

fn leaf(text: &str) -> Result<Entry, Problem> {
    let (mut bits, mut x, mut y) = (0, 0, 0);
    for byte in text.bytes() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (bits, x) = (bits | 1 << (8 * y + x), x + 1),
            _ => return Err(malformed(Code::LEAF_SYNTAX)),
        }
    }
    Ok(Entry { level: LEAF_LEVEL, bits, ..Entry::default() })
}

fn branch(
    numbers: Option<[usize; 5]>,
    entries: &mut Entries,
    is_marked: bool,
) -> Result<Entry, Problem> {
    let numbers = numbers.filter(|numbers| numbers[0] > 0);
    let [level, children @ ..] = numbers.ok_or_else(|| malformed(Code::NODE_SYNTAX))?;
    if level > MAX_LEVEL as usize {
        return Err(too_large(Code::NODE_SIZE));
    }
    let mut entry = Entry { level: level as u32, ..Entry::default() };
    if level == 1 && !is_marked && children.iter().any(|&state| state > 1) {
        return Err(Code::TOO_MANY_STATES.into());
    }
    // The children of a node of level 1 are states, of which the odd ones are alive.
    let (mut bits, mut nodes) = (children.map(|state| state as u64 & 1), [Node::EMPTY; 4]);
    for (i, number) in children.into_iter().enumerate() {
        if level == 1 || number == 0 {
            continue;
        }
        let child = entries.get(number);
        let child = child.ok_or_else(|| malformed(Code::NODE_ORDER))?;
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

fn centred(root: Entry) -> Pattern {
    if root.level >= Plane::MIN_LEVEL {
        return Plane::from_root(root.node, root.level).into();
    }
    let half = (1 << root.level) / 2;
    let small = set_bits(root.bits).map(|bit| (i64::from(bit % 8), i64::from(bit / 8)));
    root.node.as_leaf().cells().chain(small).map(|(x, y)| (x - half, y - half)).collect()
}

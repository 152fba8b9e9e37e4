//! Reading macrocell, Golly's quadtree: one node a line, children first, and the root last.
//!
//! A line is either an 8×8 leaf in `.`, `*` and `$`, or a level and four node numbers, where 0 is
//! empty. Files with more than two states start from 2×2 nodes of level 1, which hold states. The
//! root's south-east quadrant starts at (0, 1).

use num_traits::ToPrimitive;

use super::nodes::{Entries, Entry, Pages};
use super::source::{Body, Source};
use crate::STATES;
use crate::format::error::{Warning, lacking, malformed};
use crate::format::rule_text;
use crate::format::syntax::five_numbers;
use crate::format::text::{after, is_comment, is_integer};
use crate::pattern::{Node, Pattern, Plane};
use crate::problem::{Code, Problem};
use crate::task::{pause, with_states};

fn is_damaged_node(text: &str) -> bool {
    text.split_ascii_whitespace().take(5).filter(|word| is_integer(word)).count() >= 3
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

/// What the rule makes of the states in the file.
#[derive(Clone, Copy)]
struct States {
    count: u16,
    /// Whether they are marks, of which only the lowest binary digit is kept.
    are_dropped: bool,
}

/// The file's lines, kept to make a plane of each binary digit of the states.
struct Record {
    /// A node's five numbers, or a 0 and the two halves of a leaf.
    lines: Pages<[u32; 5]>,
    /// The binary digits that some state has.
    digits: usize,
}

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let limit = source.options.memory_limit;
    let (mut entries, mut record) =
        (Entries::new(), Record { lines: Pages(Vec::new()), digits: 0 });
    let (mut states, mut last, mut timeline) = (None, 0, Timeline::default());
    loop {
        let here = source.lines.clone();
        let Some(line) = source.lines.next() else { break };
        source.pace(line).await;
        let text = line.content();
        let entry = if text.starts_with(['.', '*', '$']) {
            Entry::leaf(text).inspect(|leaf| record.leaf(leaf, states))
        } else if !text.is_empty()
            && text.bytes().all(|byte| byte.is_ascii_digit() || b" \t-".contains(&byte))
        {
            // The rule comes first, so that one that is unknown is refused by its name.
            let states = match states {
                Some(known) => known,
                None => {
                    if STATES {
                        with_states(source.prepare_rule()).await?;
                    }
                    let (rule, are_dropped) = source.rule()?;
                    *states.insert(States { count: rule.states(), are_dropped })
                }
            };
            let numbers = five_numbers(text).filter(|numbers| numbers[0] > 0);
            let numbers = numbers.ok_or_else(|| malformed(Code::NODE_SYNTAX).at(line.number))?;
            if let [1, cells @ ..] = numbers {
                let highest = cells.into_iter().fold(0, usize::max);
                if states.are_dropped && cells.contains(&6) {
                    source.metadata.warn(Warning::BoundaryDropped);
                } else if !states.are_dropped && highest >= states.count.into() {
                    return Err(lacking(highest, states.count).at(line.number));
                }
            }
            record.node(numbers, states);
            entries.branch(numbers, 1)
        } else if let Some(frame) = text.strip_prefix("#FRAME")
            && timeline.take(frame, source.metadata.generation.to_u64(), &mut entries).is_some()
        {
            continue;
        } else if STATES && rule_text::carried(line).is_some() {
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
    let number = timeline.root.unwrap_or(entries.len() - 1);
    let (root, is_whole) = entries.into_root(number).await;
    if !is_whole {
        source.metadata.warn(Warning::CutShort(last));
    }
    let odd = root.placed().await;
    if STATES && record.digits > 1 {
        return Ok(Body {
            pattern: with_states(record.pattern(odd, number, limit)).await?,
            is_placed: true,
        });
    }
    Ok(Body { pattern: odd.into(), is_placed: true })
}

impl States {
    fn are_kept(self) -> bool {
        STATES && self.count > 2 && !self.are_dropped
    }
}

impl Record {
    /// Until the first node, it is not known whether there are states.
    fn leaf(&mut self, leaf: &Entry, states: Option<States>) {
        if STATES && states.is_none_or(States::are_kept) {
            self.lines.push([0, leaf.bits() as u32, (leaf.bits() >> 32) as u32, 0, 0]);
        }
    }

    fn node(&mut self, numbers: [usize; 5], states: States) {
        if states.are_kept() {
            self.lines.push(numbers.map(|number| number as u32));
            if let [1, nw, ne, sw, se] = numbers {
                self.digits |= nw | ne | sw | se;
            }
        }
    }

    /// The cells under the node `root`, given those whose state is odd.
    async fn pattern(self, odd: Plane, root: usize, limit: usize) -> Result<Pattern, Problem> {
        let (mut nodes, mut digits) = (odd.nodes_not_in(&Plane::new()).await, vec![odd]);
        for place in 1..=self.digits.ilog2() {
            let plane = self.plane(1 << place, root).await?;
            nodes += plane.nodes_not_in(&Plane::new()).await;
            if nodes > limit / Node::BYTES {
                return Err(Problem::memory_limit(limit));
            }
            digits.push(plane);
        }
        Ok(Pattern::from_planes(self.plane(self.digits | 1, root).await?, digits))
    }

    async fn plane(&self, mask: usize, root: usize) -> Result<Plane, Problem> {
        let mut entries = Entries::new();
        for page in &self.lines.0 {
            for &numbers in page {
                let entry = match numbers {
                    [0, ..] if mask & 1 == 0 => Entry::of_bits(0),
                    [0, low, high, ..] => Entry::of_bits(u64::from(high) << 32 | u64::from(low)),
                    _ => entries.branch(numbers.map(|number| number as usize), mask)?,
                };
                entries.push(entry);
            }
            pause().await;
        }
        Ok(entries.into_root(root).await.0.placed().await)
    }
}

//! The @TREE section of a rule file: a decision tree, with a node on each line.
//!
//! A line gives the node's height, from 1, and then its children: states at height 1, and higher up
//! the numbers of earlier lines, counted from 0. The last line is the root.

use super::Fault;
use super::nodes::{EIGHT, FOUR, Inputs, Nodes};
use crate::problem::Code;
use crate::task::Stint;

#[derive(Default)]
struct Listing {
    states: usize,
    inputs: Inputs,
    promised: Option<usize>,
    /// By height, from the leaves up.
    levels: [Vec<u32>; 9],
    /// Each line's height, and its number among the nodes of that height.
    nodes: Vec<(usize, u32)>,
}

pub(super) async fn parse(lines: impl Iterator<Item = (usize, &str)>) -> Result<Nodes, Fault> {
    let (mut listing, mut stint) = (Listing::default(), Stint::default());
    for (number, line) in lines {
        stint.spend(1 + line.len() / 16).await;
        let line = line.split('#').next().unwrap_or(line).trim();
        let read = match line.split_once('=') {
            _ if line.is_empty() => Ok(()),
            Some((key, value)) => listing.set(key.trim(), value.trim()),
            None => listing.add(line),
        };
        read.map_err(|reason| Fault::Line(number, reason.into()))?;
    }
    let Listing { states, inputs, promised, levels, nodes } = listing;
    let ends_at_root = nodes.last().is_some_and(|&(height, _)| height == inputs.len());
    if !ends_at_root || promised.is_some_and(|count| count != nodes.len()) {
        return Err(Fault::Whole(Code::TREE_END));
    }
    Ok(Nodes::merged(states, inputs, levels.into_iter().take(inputs.len()).rev().collect()).await)
}

/// The section for a tree that reads its cells in the order of a @TREE, and has no unused node.
pub(super) fn write(nodes: &Nodes) -> String {
    let Nodes { states, inputs, branches, leaves, .. } = nodes;
    let (first_branch, count) = (leaves.len() / states, (leaves.len() + branches.len()) / states);
    let (mut heights, mut lines) = (vec![inputs.len(); count], Vec::new());
    for number in (0..count).rev() {
        let (height, mut line) = (heights[number], heights[number].to_string());
        for place in number * states..(number + 1) * states {
            let child = match place.checked_sub(leaves.len()) {
                None => usize::from(leaves[place]),
                Some(place) => {
                    let child = branches[place] as usize / states
                        + if height > 2 { first_branch } else { 0 };
                    heights[child] = height - 1;
                    child
                }
            };
            line += &format!(" {child}");
        }
        lines.push(line);
    }
    lines.reverse();
    let (neighbours, lines) = (inputs.len() - 1, lines.join("\n"));
    format!("@TREE\nnum_states={states}\nnum_neighbors={neighbours}\nnum_nodes={count}\n{lines}\n")
}

impl Listing {
    fn set(&mut self, key: &str, value: &str) -> Result<(), Code> {
        match (key, value.parse()) {
            _ if !self.nodes.is_empty() => return Err(Code::TREE_HEADER),
            ("num_states", Ok(states @ 2..=256)) => self.states = states,
            ("num_states", _) => return Err(Code::STATE_COUNT),
            ("num_neighbors", Ok(4)) => self.inputs = FOUR,
            ("num_neighbors", Ok(8)) => self.inputs = EIGHT,
            ("num_nodes", Ok(count)) => self.promised = Some(count),
            _ => return Err(Code::TREE_HEADER),
        }
        Ok(())
    }

    fn add(&mut self, line: &str) -> Result<(), Code> {
        if self.states == 0 || self.inputs.is_empty() {
            return Err(Code::TREE_HEADER);
        }
        let mut numbers = line.split_ascii_whitespace().map(|word| word.parse::<usize>().ok());
        let height = numbers.next().flatten().filter(|h| (1..=self.inputs.len()).contains(h));
        let height = height.ok_or(Code::TREE_NODE)?;
        let level = &mut self.levels[height - 1];
        let start = level.len();
        for number in numbers {
            let child = number.and_then(|number| match self.nodes.get(number) {
                _ if height == 1 => (number < self.states).then_some(number as u32),
                Some(&(below, child)) if below + 1 == height => Some(child),
                _ => None,
            });
            level.push(child.ok_or(Code::TREE_NODE)?);
        }
        if level.len() - start != self.states {
            return Err(Code::TREE_NODE);
        }
        self.nodes.push((height, (start / self.states) as u32));
        Ok(())
    }
}

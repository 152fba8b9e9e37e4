//! The nodes of a decision tree, and how equal ones are merged.

use std::hash::Hash;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::task::{Stint, complete};

/// Values, each with the number that it got when it was first met.
pub(super) type Numbered<T> = IndexSet<T, FxBuildHasher>;

/// The offsets of the cells that a tree reads, in order.
pub(super) type Inputs = &'static [(i8, i8)];

/// The order of a @TREE with four neighbours: N, W, E, S and the cell itself.
pub(super) const FOUR: Inputs = &[(0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];
/// With eight, the corners come before those.
pub(super) const EIGHT: Inputs =
    &[(-1, -1), (1, -1), (-1, 1), (1, 1), (0, -1), (-1, 0), (1, 0), (0, 1), (0, 0)];

/// A decision tree in flat arrays. A node is known by the place of its first child.
#[derive(PartialEq, Eq)]
pub struct Nodes {
    pub(super) states: usize,
    pub(super) inputs: Inputs,
    pub(super) root: u32,
    pub(super) branches: Vec<u32>,
    pub(super) leaves: Vec<u8>,
}

impl Nodes {
    /// Merges equal nodes, from the leaves up. Each level lists the children of all its nodes, by
    /// their numbers in the next level, and the last lists states. The root is the first level's last.
    pub(super) async fn merged(states: usize, inputs: Inputs, levels: Vec<Vec<u32>>) -> Self {
        let (mut branches, mut leaves, mut stint) = (Vec::new(), Vec::new(), Stint::default());
        let mut below: Vec<u32> = (0..states as u32).collect();
        for (height, mut level) in levels.into_iter().rev().enumerate() {
            let (mut seen, mut places) = (FxHashMap::default(), Vec::new());
            for node in level.chunks_mut(states) {
                for child in node.iter_mut() {
                    *child = below[*child as usize];
                }
                let node = &*node;
                let place = seen.entry(node).or_insert_with(|| {
                    if height == 0 {
                        leaves.extend(node.iter().map(|&state| state as u8));
                        leaves.len() - states
                    } else {
                        branches.extend_from_slice(node);
                        branches.len() - states
                    }
                });
                places.push(*place as u32);
                stint.spend(1 + states / 32).await;
            }
            below = places;
        }
        branches.shrink_to_fit();
        leaves.shrink_to_fit();
        Self { states, inputs, root: below.last().copied().unwrap_or(0), branches, leaves }
    }

    /// The tree of a rule that takes a `note` of what matters about each input in turn, and then
    /// can `decide` from its notes. The fewer the distinct notes, the quicker this is.
    pub(super) fn of<Notes: Copy + Default + Eq + Hash>(
        states: usize,
        inputs: Inputs,
        note: impl Fn(Notes, (i8, i8), u8) -> Notes,
        decide: impl Fn(Notes) -> u8,
    ) -> Self {
        let (mut levels, mut known) = (Vec::new(), Numbered::from_iter([Notes::default()]));
        for (depth, &offset) in inputs.iter().enumerate() {
            let (mut level, mut next) = (Vec::new(), Numbered::default());
            for &notes in &known {
                // Neighbouring states often give the same notes.
                let mut last = None;
                for state in 0..states {
                    let notes = note(notes, offset, state as u8);
                    let child = match last {
                        Some((same, child)) if same == notes => child,
                        _ if depth + 1 == inputs.len() => decide(notes).into(),
                        _ => next.insert_full(notes).0 as u32,
                    };
                    level.push(child);
                    last = Some((notes, child));
                }
            }
            levels.push(level);
            known = next;
        }
        complete(Self::merged(states, inputs, levels))
    }

    #[inline]
    pub(super) fn next(&self, at: impl Fn(i64, i64) -> u8) -> u8 {
        let read =
            |&(dx, dy): &(i8, i8)| usize::from(at(dx.into(), dy.into())).min(self.states - 1);
        let last = self.inputs.len() - 1;
        let mut node = self.root as usize;
        for input in &self.inputs[..last] {
            node = self.branches[node + read(input)] as usize;
        }
        self.leaves[node + read(&self.inputs[last])]
    }
}

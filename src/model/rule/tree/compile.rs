//! From a table's clauses to a decision tree, a level at a time.
//!
//! A node is the list of the clauses that still fit the cells read so far, each cut down to what it
//! asks of the remaining cells. Equal lists are one node, however they were reached. So the work
//! follows the size of the tree, not the number of neighbourhoods, and `permute` needs no list of
//! the 40,320 orders of eight neighbours: a cell may just use up any one of a clause's sets.

use super::Fault;
use super::nodes::{Nodes, Numbered};
use super::table::{ANY, Clause, States, Table};
use crate::problem::Code;
use crate::task::Stint;

/// The most numbers that the nodes and their lists may hold in all, before equal nodes are merged.
const MOST_ENTRIES: usize = 1 << 24;
/// The most times that a clause may be passed on to a child, which bounds the time.
const MOST_STEPS: usize = 1 << 27;

/// What a clause becomes when the next cell is in one of some states.
type Move = (States, u32);

pub(super) async fn compile(mut table: Table) -> Result<Nodes, Fault> {
    let mut clauses = std::mem::take(&mut table.clauses);
    let mut lists = Numbered::from_iter([(0..clauses.len() as u32).collect::<Box<[u32]>>()]);
    let (mut levels, mut stint, mut entries, mut steps) = (Vec::new(), Stint::default(), 0, 0);
    let mut children = vec![Vec::new(); table.states];
    for depth in 0..table.inputs.len() {
        let (mut rests, mut moves, mut starts) = (Numbered::default(), Vec::new(), vec![0]);
        for clause in &clauses {
            add_moves(&table, depth, clause, &mut rests, &mut moves);
            starts.push(moves.len());
            stint.spend(if table.permutes { 8 } else { 1 }).await;
            if entries + moves.len() * 8 > MOST_ENTRIES {
                return Err(Fault::TooLarge(Code::TREE_LIMIT));
            }
        }
        let is_last = depth + 1 == table.inputs.len();
        let mut tidier = Tidier::new(&rests);
        let (mut level, mut next_lists) = (Vec::new(), Numbered::<Box<[u32]>>::default());
        for list in &lists {
            children.iter_mut().for_each(Vec::clear);
            for &clause in list {
                let mut passed = 1usize;
                for (states, rest) in &moves[starts[clause as usize]..starts[clause as usize + 1]] {
                    for state in members(states) {
                        children[state].push(*rest);
                        passed += 1;
                    }
                }
                steps += passed;
                stint.spend(passed.div_ceil(16)).await;
                if steps > MOST_STEPS {
                    return Err(Fault::TooLarge(Code::TREE_LIMIT));
                }
            }
            for child in &mut children {
                if is_last {
                    level.push(rests[child[0] as usize].output.into());
                    continue;
                }
                tidier.tidy(child);
                let number = next_lists.get_index_of(&child[..]).unwrap_or_else(|| {
                    entries += child.len() + 8;
                    next_lists.insert_full(child[..].into()).0
                });
                level.push(number as u32);
                stint.spend(1 + child.len() / 8).await;
            }
            entries += table.states;
            if entries > MOST_ENTRIES {
                return Err(Fault::TooLarge(Code::TREE_LIMIT));
            }
        }
        levels.push(level);
        (clauses, lists) = (rests, next_lists);
    }
    Ok(Nodes::merged(table.states, table.inputs, levels).await)
}

fn add_moves(
    table: &Table,
    depth: usize,
    clause: &Clause,
    rests: &mut Numbered<Clause>,
    moves: &mut Vec<Move>,
) {
    let remaining = table.inputs.len() - depth;
    let choices = &clause.sets[..if table.permutes && depth > 0 { remaining } else { 1 }];
    for (place, &set) in choices.iter().enumerate() {
        if choices[..place].contains(&set) {
            continue;
        }
        // A state that a narrower set takes is best spent there, which leaves the wider one free.
        let whole = table.sets[set as usize];
        let mut states = whole;
        for other in choices.iter().map(|&other| table.sets[other as usize]) {
            if other != whole && (0..4).all(|word| other[word] & !whole[word] == 0) {
                states = std::array::from_fn(|word| states[word] & !other[word]);
            }
        }
        let mut rest = *clause;
        rest.sets.copy_within(place + 1.., place);
        rest.sets[8] = ANY;
        if table.permutes {
            rest.sets[..remaining - 1].sort_unstable();
        }
        moves.push((states, rests.insert_full(rest).0 as u32));
    }
}

fn members(states: &States) -> impl Iterator<Item = usize> {
    let (mut words, mut word) = (*states, 0);
    std::iter::from_fn(move || {
        while *words.get(word)? == 0 {
            word += 1;
        }
        let bit = words[word].trailing_zeros() as usize;
        words[word] &= words[word] - 1;
        Some(word * 64 + bit)
    })
}

/// Brings lists of clauses to a standard form, so that more of those that mean the same are equal.
struct Tidier {
    outputs: Vec<u8>,
    always_fits: Vec<bool>,
    /// For each clause, the last list that held it.
    seen_in: Vec<u32>,
    lists: u32,
}

impl Tidier {
    fn new(clauses: &Numbered<Clause>) -> Self {
        Self {
            outputs: clauses.iter().map(|clause| clause.output).collect(),
            always_fits: clauses.iter().map(|clause| clause.sets == [ANY; 9]).collect(),
            seen_in: vec![0; clauses.len()],
            lists: 0,
        }
    }

    fn tidy(&mut self, list: &mut Vec<u32>) {
        let output = |clause: &u32| self.outputs[*clause as usize];
        // Every list has a clause that always fits. None after it is reached, and those just before
        // it with its output change nothing.
        let end = list.iter().position(|&clause| self.always_fits[clause as usize]).unwrap_or(0);
        let last = list[end];
        list.truncate(end);
        self.lists += 1;
        list.retain(|&clause| {
            std::mem::replace(&mut self.seen_in[clause as usize], self.lists) != self.lists
        });
        while list.pop_if(|clause| output(clause) == output(&last)).is_some() {}
        for run in list.chunk_by_mut(|a, b| output(a) == output(b)) {
            run.sort_unstable();
        }
        list.push(last);
    }
}

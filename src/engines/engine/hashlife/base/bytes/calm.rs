//! Finding a tree's *calm* states: a set such that no cell changes while it and its neighbours are
//! all in them. The ground under an ant is calm, and so is a wire with no signal on it.

use crate::rule::Tree;

/// The search stops after this many look-ups. Any calm set is correct, and a larger one is faster.
const EFFORT: usize = 1 << 16;

/// Some calm states, starting with 0.
pub fn calm_states(tree: &Tree) -> Vec<u8> {
    let (mut calm, mut effort) = (vec![0], EFFORT);
    for state in 1..tree.states() {
        calm.push(state as u8);
        // The newcomer is the likeliest to change.
        if !calm.iter().rev().all(|&centre| stays(tree, centre, &calm, &mut effort)) {
            calm.pop();
        }
    }
    calm
}

/// Whether a cell is known to stay in state `centre` among any neighbours in the states `around`.
fn stays(tree: &Tree, centre: u8, around: &[u8], effort: &mut usize) -> bool {
    let mut reached = vec![tree.root()];
    for (level, &input) in tree.inputs().iter().enumerate() {
        let states = if input == (0, 0) { &[centre] } else { around };
        let Some(left) = effort.checked_sub(reached.len() * states.len()) else { return false };
        *effort = left;
        let mut next = Vec::new();
        for node in reached {
            for &state in states {
                let at = node as usize + usize::from(state);
                if level + 1 < tree.inputs().len() {
                    next.push(tree.branches()[at]);
                } else if tree.leaves()[at] != centre {
                    return false;
                }
            }
        }
        next.sort_unstable();
        next.dedup();
        reached = next;
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Law, Rule, Rulebook};

    fn calm_in(name: &str) -> Vec<u8> {
        let rule = Rule::resolve(name, &Rulebook::new(), false).unwrap();
        let Law::Tree(tree) = rule.law() else { panic!("{name} is no tree") };
        calm_states(tree)
    }

    #[test]
    fn bare_ground_and_idle_wires_are_calm() {
        assert_eq!(calm_in("Langtons-Ant"), [0, 1]);
        assert_eq!(calm_in("WireWorld"), [0, 3]);
        assert_eq!(calm_in("JvN29"), [0, 9, 10, 11, 12, 17, 18, 19, 20, 25]);
    }
}

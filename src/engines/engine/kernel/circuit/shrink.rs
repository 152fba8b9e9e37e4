//! Making a circuit smaller, by a random walk among circuits with the same output.
//!
//! A move replaces one gate by another way to get its value from the rest of the network. The
//! replacement need only agree on the blocks where that gate affects the output. Most moves leave
//! the size as it was, but they open the way for ones that free gates.

use super::network::{Network, Signal};
use super::search::Search;
use super::truth::{Target, Truth};

/// The most [effort](Search::effort) to spend, which comes to a few milliseconds.
const MOST_EFFORT: usize = 300_000;
/// The walk ends early after this many rounds of the gates without a gain.
const PATIENCE: usize = 40;
/// After this many such rounds, one move in so many may add a gate, to get out of a dead end…
const STUCK: usize = 4;
const UPHILL_ODDS: usize = 12;
/// …while the network is less than this many gates larger than the best so far.
const SLACK: usize = 3;

/// The smallest network with the same output that the walk finds. It is the same on every run.
pub fn shrink(draft: &Network) -> Network {
    let (mut network, mut next, mut walk) = (draft.clone(), draft.clone(), Walk::default());
    network.copy(draft, 0, Signal::NEVER);
    let (mut best, mut idle_rounds, mut node) = (network.clone(), 0, 0);
    while walk.search.effort < MOST_EFFORT && idle_rounds < PATIENCE && network.gates.len() > 1 {
        let (nodes, gates) = (network.truths.len(), network.gates.len());
        if node <= network.first_gate() || node > nodes {
            (node, idle_rounds) = (nodes, idle_rounds + 1);
        }
        node -= 1;
        let is_stuck = idle_rounds > STUCK && gates < best.gates.len() + SLACK;
        let may_grow = is_stuck && walk.random(UPHILL_ODDS) == 0;
        let Some(replacement) = walk.replacement(&mut network, node, may_grow) else { continue };
        next.copy(&network, node, replacement);
        if next.gates.len() > gates + usize::from(may_grow) {
            network.truncate(nodes);
            continue;
        }
        std::mem::swap(&mut network, &mut next);
        if network.gates.len() < best.gates.len() {
            (best, idle_rounds) = (network.clone(), 0);
        }
    }
    best
}

#[derive(Default)]
struct Walk {
    search: Search,
    seed: u64,
    /// The truth table of each node, were the gate in hand to give the opposite answer.
    flipped: Vec<Truth>,
    /// How each node stands to the gate in hand.
    ties: Vec<Tie>,
}

#[derive(Clone, Copy, PartialEq)]
enum Tie {
    /// It is there for that gate alone, and would go with it.
    Serves,
    /// It is that gate, or reads it, so to read it would make a loop.
    Follows,
    None,
}

impl Walk {
    fn random(&mut self, count: usize) -> usize {
        self.seed = self.seed.wrapping_mul(0x5851_f42d_4c95_7f2d).wrapping_add(1);
        (((self.seed >> 32) * count as u64) >> 32) as usize
    }

    /// Another signal that would do for `node`, with up to two gates added to `network`.
    fn replacement(
        &mut self,
        network: &mut Network,
        node: usize,
        may_grow: bool,
    ) -> Option<Signal> {
        let (nodes, target) = (network.truths.len(), self.survey(network, node));
        let operands = network.gates[node - network.first_gate()].operands;
        match self.search.find(network, &target) {
            Some(found) if found.node() < nodes || !may_grow => return Some(found),
            _ => network.truncate(nodes),
        }
        let mut givens = Vec::from([operands[self.random(2)]]);
        givens.extend(self.search.covers.iter().filter_map(|covers| covers.first()));
        // Keeping one of the gates that would be freed may still give a new shape.
        let kept = operands[self.random(2)].node();
        if self.ties[kept] == Tie::Serves {
            self.search.nodes.push(kept);
            if let Some(found) = self.search.find(network, &target).filter(|_| !may_grow) {
                return Some(found);
            }
            network.truncate(nodes);
        }
        givens.iter().rev().find_map(|&given| self.search.find_with(network, &target, given))
    }

    /// Lists the nodes that a replacement for `node` may read, in a random order, and gives what it
    /// must meet.
    fn survey(&mut self, network: &Network, node: usize) -> Target {
        let (first, output) = (network.first_gate(), network.output.node());
        self.flipped.clone_from(&network.truths);
        self.ties.clear();
        self.ties.resize(first, Tie::None);
        self.ties.resize(network.truths.len(), Tie::Serves);
        (self.flipped[node], self.ties[node]) = (!network.truths[node], Tie::Follows);
        for (i, gate) in (first..).zip(&network.gates) {
            if gate.operands.iter().any(|operand| self.ties[operand.node()] == Tie::Follows) {
                (self.flipped[i], self.ties[i]) = (gate.truth(&self.flipped), Tie::Follows);
            }
        }
        for (i, gate) in (first..self.ties.len()).zip(&network.gates).rev() {
            for operand in gate.operands.map(Signal::node) {
                if i != node && self.ties[i] != Tie::Serves && self.ties[operand] == Tie::Serves {
                    self.ties[operand] = Tie::None;
                }
            }
        }
        self.search.nodes.clear();
        for i in 1..self.ties.len() {
            if self.ties[i] == Tie::None {
                let count = self.search.nodes.len();
                let place = self.random(count + 1);
                self.search.nodes.push(i);
                self.search.nodes.swap(place, count);
            }
        }
        self.search.effort += self.ties.len();
        Target::new(network.truths[node], self.flipped[output] ^ network.truths[output])
    }
}

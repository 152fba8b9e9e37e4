//! A first circuit for a rule: a decision tree, whose questions are mostly about counts.

use super::inputs::{self, ABOVE, BELOW, BESIDE, Feature};
use super::network::{Network, Signal};
use super::search::Search;
use super::truth::{Target, Truth};
use crate::rule::Neighbourhood;

/// A number from 0 to 3, as its ones and its twos.
type Sum = (Signal, Signal);

/// A network whose output is `rule`, with gates to spare.
pub fn draft(rule: Truth, neighbourhood: Neighbourhood) -> Network {
    let mut network = Network::new(&inputs::truths());
    add_counts(&mut network, neighbourhood);
    let target = Target::new(rule, !Truth::NEVER);
    network.output = decide(&mut network, &target, &mut Search::default());
    network
}

/// Adds the binary digits of the counts that rules are written in: all the neighbours, those at
/// the edges, and those at the corners.
fn add_counts(network: &mut Network, neighbourhood: Neighbourhood) {
    use Feature::*;
    let input = |feature: Feature, row| Signal::of(feature.node(row));
    let outer = |row| (input(OuterOnes, row), input(OuterTwos, row));
    let whole = |row| (input(Ones, row), input(Twos, row));
    let [above, below] = match neighbourhood {
        Neighbourhood::Hexagonal => [
            add2(network, input(West, ABOVE), input(Centre, ABOVE)),
            add2(network, input(East, BELOW), input(Centre, BELOW)),
        ],
        _ => [whole(ABOVE), whole(BELOW)],
    };
    let (_, carry) = add3(network, above.0, below.0, outer(BESIDE).0);
    let (partial, first_four) = add3(network, above.1, below.1, outer(BESIDE).1);
    let (_, second_four) = add2(network, partial, carry);
    add2(network, first_four, second_four);

    let upright = add2(network, input(Centre, ABOVE), input(Centre, BELOW));
    for (a, b) in [(upright, outer(BESIDE)), (outer(ABOVE), outer(BELOW))] {
        let (_, carry) = add2(network, a.0, b.0);
        let (twos, _) = add2(network, a.1, b.1);
        network.xor(twos, carry);
        network.and(!a.1, !b.1);
    }
}

fn add2(network: &mut Network, a: Signal, b: Signal) -> Sum {
    (network.xor(a, b), network.and(a, b))
}

fn add3(network: &mut Network, a: Signal, b: Signal, c: Signal) -> Sum {
    let (partial, first) = add2(network, a, b);
    let (ones, second) = add2(network, partial, c);
    (ones, network.xor(first, second))
}

/// Meets `target` with what is there, or else splits it in two.
fn decide(network: &mut Network, target: &Target, search: &mut Search) -> Signal {
    search.nodes.clear();
    search.nodes.extend(1..network.truths.len());
    search.find(network, target).unwrap_or_else(|| {
        let question = best_question(network, target);
        let [unless, when] = [!question, question].map(|case| {
            let answer = decide(network, &target.within(network.truth(case)), search);
            network.and(case, answer)
        });
        !network.and(!when, !unless)
    })
}

/// The signal that leaves the least mixed halves, by Gini's measure. It is true on the more mixed.
fn best_question(network: &Network, target: &Target) -> Signal {
    let counts = |target: &Target| [target.on.count() as f32, target.off.count() as f32];
    let ([all_on, all_off], mut best) = (counts(target), (f32::INFINITY, Signal::NEVER));
    for (node, &truth) in network.truths.iter().enumerate() {
        let [on, off] = counts(&target.within(truth));
        let mix = |on: f32, off: f32| on * off / (on + off);
        let (when, unless) = (mix(on, off), mix(all_on - on, all_off - off));
        // A question that leaves one half empty scores NaN, and is passed over.
        if when + unless < best.0 {
            best = (when + unless, Signal::of(node).inverted_if(when < unless));
        }
    }
    best.1
}

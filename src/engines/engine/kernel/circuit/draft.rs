//! A first circuit for a rule: a decision tree, whose questions are about counts and shapes.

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
    add_shapes(&mut network);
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

/// Adds what tells apart the shapes that have the same counts. None of it changes when the block is
/// turned or mirrored, so one such question does the work of up to eight about single cells.
fn add_shapes(network: &mut Network) {
    use Feature::*;
    let input = |feature: Feature, row| Signal::of(feature.node(row));
    let [[nw, n, ne], [w, _, e], [sw, s, se]] =
        [ABOVE, BESIDE, BELOW].map(|row| [West, Centre, East].map(|cell| input(cell, row)));

    // Whether the live edges, and the live corners, are two that are not opposite.
    let edges = (network.xor(n, s), input(OuterOnes, BESIDE));
    for (one_way, other_way) in [edges, (network.xor(nw, se), network.xor(ne, sw))] {
        network.and(one_way, other_way);
        network.and(!one_way, !other_way);
    }

    // Whether live edges lie beside one live corner, how many times, and whether between two.
    let outer = |row| (input(OuterOnes, row), input(OuterTwos, row));
    let sides = [
        (n, outer(ABOVE)),
        (s, outer(BELOW)),
        (w, add2(network, nw, sw)),
        (e, add2(network, ne, se)),
    ];
    let beside_one = sides.map(|(edge, corners)| network.and(edge, corners.0));
    let between_two = sides.map(|(edge, corners)| network.and(edge, corners.1));
    join_all(network, beside_one, Network::xor);
    join_all(network, beside_one, Network::or);
    join_all(network, between_two, Network::or);

    // Whether a live corner lies between two live edges.
    let [top, bottom] = [(n, nw, ne), (s, sw, se)].map(|(edge, west, east)| {
        let (left, right) = (network.and(west, w), network.and(east, e));
        let either = network.or(left, right);
        network.and(edge, either)
    });
    network.or(top, bottom);
}

fn join_all(
    network: &mut Network,
    [a, b, c, d]: [Signal; 4],
    join: fn(&mut Network, Signal, Signal) -> Signal,
) {
    let (first, second) = (join(network, a, b), join(network, c, d));
    join(network, first, second);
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
    let found = search.find(network, target).or_else(|| {
        let mut covers = search.covers.concat().into_iter();
        covers.find_map(|cover| search.find_with(network, target, cover))
    });
    found.unwrap_or_else(|| {
        let question = best_question(network, target);
        let [unless, when] = [!question, question].map(|case| {
            let answer = decide(network, &target.within(network.truth(case)), search);
            network.and(case, answer)
        });
        network.or(when, unless)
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

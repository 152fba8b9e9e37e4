//! Counting the cells in each state, without making any new node.
//!
//! The digits' trees are walked together, a level at a time. A square that comes many times is kept
//! once, with the number of its copies.

use num_bigint::BigUint;

use super::{Leaf, MAX_DIGITS, Memo, Node, Pattern};
use crate::task::{Stint, reserve};

/// The same square of each digit's plane.
type Stack<'a> = [&'a Node; MAX_DIGITS];

/// Squares of this level are counted leaf by leaf.
const COUNTED_LEVEL: u32 = Leaf::LEVEL + 2;

#[doc(hidden)]
impl Pattern {
    /// The number of cells in each state but 0 that occurs, in the order of the states.
    pub async fn count_states(&self) -> Vec<(u8, BigUint)> {
        if !self.has_states() {
            return Vec::from_iter((!self.is_empty()).then(|| (1, self.population())));
        }
        let (digits, level) = (self.digits(), self.level().max(COUNTED_LEVEL));
        let roots: [Node; MAX_DIGITS] = std::array::from_fn(|digit| {
            digits.get(digit).map_or(Node::EMPTY, |plane| plane.root_at(level))
        });
        let mut squares = vec![(roots.each_ref(), BigUint::from(1u8))];
        for _ in COUNTED_LEVEL..level {
            squares = distinct_quadrants(&squares).await;
        }
        let (mut totals, mut stint) = (vec![BigUint::ZERO; 1 << digits.len()], Stint::default());
        for (square, copies) in &squares {
            let mut counts = [0; 1 << MAX_DIGITS];
            for leaves in quadrants(*square).flat_map(quadrants) {
                let words = leaves.map(|node| node.as_leaf().words());
                count(&words[..digits.len()], [u64::MAX; 4], 0, &mut counts);
            }
            for (total, &count) in totals.iter_mut().zip(&counts).skip(1) {
                if count > 0 {
                    *total += copies * count;
                }
            }
            stint.spend(32).await;
        }
        (0..=u8::MAX).zip(totals).filter(|(_, total)| total.bits() > 0).collect()
    }
}

/// Those that hold cells.
fn quadrants(square: Stack<'_>) -> impl Iterator<Item = Stack<'_>> {
    let all = (0..4).map(move |i| square.map(|node| &node.children()[i]));
    all.filter(|quadrant| quadrant.iter().any(|node| !node.is_empty()))
}

async fn distinct_quadrants<'a>(squares: &[(Stack<'a>, BigUint)]) -> Vec<(Stack<'a>, BigUint)> {
    let (mut found, mut stint) = (Vec::<(Stack, BigUint)>::new(), Stint::default());
    let mut places = Memo::<[usize; MAX_DIGITS], usize>::default();
    for (square, copies) in squares {
        if found.len() + 4 > found.capacity() {
            reserve(2 * size_of_val(&found[..])).await;
            found.reserve(4);
        }
        for quadrant in quadrants(*square) {
            let ids = quadrant.map(Node::id);
            if let Some(&place) = places.get(&ids) {
                found[place].1 += copies;
            } else {
                places.insert(ids, found.len());
                found.push((quadrant, copies.clone()));
            }
        }
        stint.spend(8).await;
    }
    found
}

/// Adds `cells` of a leaf to `counts`. Their states start with the binary digits of `start`, and go
/// on with `digits`, of which the highest is the last.
fn count(digits: &[[u64; 4]], cells: [u64; 4], start: usize, counts: &mut [u32]) {
    if cells == [0; 4] {
        return;
    }
    let Some((highest, lower)) = digits.split_last() else {
        counts[start] += cells.iter().map(|word| word.count_ones()).sum::<u32>();
        return;
    };
    count(lower, std::array::from_fn(|i| cells[i] & !highest[i]), 2 * start, counts);
    count(lower, std::array::from_fn(|i| cells[i] & highest[i]), 2 * start + 1, counts);
}

#[cfg(all(test, feature = "states"))]
mod tests {
    use super::*;
    use crate::pattern::{Op, Plane, Rect};
    use crate::task::complete;

    #[test]
    fn the_counts_are_those_of_each_states_own_plane() {
        let mut pattern = Pattern::new();
        for state in (1..=255).step_by(23) {
            let side = 1u128 << (100 - state / 3);
            let square = Plane::filled(&Rect::new(-i64::from(state), 3, side, side));
            pattern = pattern.combined(&Pattern::in_state(square, state), Op::Or);
            let planes = complete(pattern.by_state()).into_iter();
            let expected: Vec<_> =
                planes.map(|(state, cells)| (state, cells.population())).collect();
            assert_eq!(complete(pattern.count_states()), expected);
        }
        assert_eq!(complete(Pattern::new().count_states()), []);
    }
}

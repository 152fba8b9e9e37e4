//! Turning a neighbourhood into a few terms that add up to its sum.
//!
//! Let each cell of a table hold the total of its column down to there. Then a column of equal
//! weights is the difference of two entries, and only the upper and lower outlines of a shape are
//! left as terms. A straight part of an outline is in turn the difference of two entries, in a table
//! that adds up the first table along that direction. A diamond of any size comes to eight terms:
//!
//! ```text
//!                     . . - . .
//!     . . 1 . .       . - . - .
//!     . 1 1 1 .       - . . . -
//!     1 1 1 1 1       + . . . +
//!     . 1 1 1 .       . + . + .
//!     . . 1 . .       . . + . .
//!      weights         outline
//! ```
//!
//! Whatever a table starts from cancels in each difference, and so does overflow.

use std::collections::BTreeMap;

/// The directions in which the table of columns may be added up.
pub const DIRECTIONS: [(i32, i32); 4] = [(1, 0), (1, 1), (-1, 1), (0, 1)];
/// A table takes as long to make as this many terms take to add.
const TABLE_COST: usize = 8;

/// An entry of a table, by its offset from the cell whose sum is wanted.
#[derive(Clone, Copy)]
pub struct Term {
    /// The index of the table's direction, or `None` for the table of columns.
    pub direction: Option<usize>,
    pub dx: i32,
    pub dy: i32,
}

/// The terms that have each weight. They lie no more than two cells beyond the range.
pub type Terms = BTreeMap<i32, Vec<Term>>;

/// The terms for a neighbourhood of this range, which has no weight beyond it.
pub fn terms(range: i32, weight: impl Fn(i32, i32) -> i32) -> Terms {
    let mut outline = Outline::new(range, weight);
    let few = outline.weights.iter().filter(|&&weight| weight != 0).count();
    let plain = (few < 16 * TABLE_COST).then(|| outline.clone().take_terms(usize::MAX));
    let lines = outline.take_terms(3);
    plain.filter(|plain| cost(plain) <= cost(&lines)).unwrap_or(lines)
}

/// Whether any term is in the table of this direction.
pub fn uses(terms: &Terms, direction: usize) -> bool {
    terms.values().flatten().any(|term| term.direction == Some(direction))
}

fn cost(terms: &Terms) -> usize {
    let tables = (0..DIRECTIONS.len()).filter(|&direction| uses(terms, direction)).count();
    terms.values().map(Vec::len).sum::<usize>() + tables * TABLE_COST
}

/// The weight of each entry in the table of columns, from one row above the neighbourhood.
#[derive(Clone)]
struct Outline {
    range: i32,
    weights: Vec<i16>,
}

impl Outline {
    fn new(range: i32, weight: impl Fn(i32, i32) -> i32) -> Self {
        let width = 2 * range as usize + 1;
        let mut weights = vec![0; width * (width + 1)];
        for (row, dy) in (-range..=range).enumerate() {
            for (at, dx) in (row * width..).zip(-range..=range) {
                let weight = weight(dx, dy) as i16;
                weights[at] -= weight;
                weights[at + width] = weight;
            }
        }
        Self { range, weights }
    }

    fn index(&self, dx: i32, dy: i32) -> Option<usize> {
        let range = self.range;
        (dx.abs() <= range && dy <= range)
            .then(|| ((dy + range + 1) * (2 * range + 1) + dx + range) as usize)
    }

    /// Takes the longest line of equal weights from each point in turn, if it is long enough.
    fn take_terms(&mut self, shortest: usize) -> Terms {
        let (mut terms, width) = (Terms::new(), 2 * self.range + 1);
        for at in 0..self.weights.len() {
            let weight = self.weights[at];
            if weight == 0 {
                continue;
            }
            let (dx, dy) = (at as i32 % width - self.range, at as i32 / width - self.range - 1);
            let length = |&direction: &usize| {
                let (right, down) = DIRECTIONS[direction];
                let line = (0..).map_while(|i| self.index(dx + i * right, dy + i * down));
                line.take_while(|&at| self.weights[at] == weight).count()
            };
            let direction = (0..DIRECTIONS.len()).max_by_key(length).unwrap_or(0);
            let (length, (right, down)) = (length(&direction), DIRECTIONS[direction]);
            let mut add = |weight: i16, direction, i: i32| {
                let term = Term { direction, dx: dx + i * right, dy: dy + i * down };
                terms.entry(weight.into()).or_default().push(term);
            };
            if length < shortest {
                add(weight, None, 0);
                continue;
            }
            add(weight, Some(direction), length as i32 - 1);
            add(-weight, Some(direction), -1);
            let step = (down * width + right) as usize;
            (0..length).for_each(|i| self.weights[at + i * step] = 0);
        }
        terms
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rule::{Law, Rule};

    fn count(kind: &str, radius: u32) -> usize {
        let rule: Rule = format!("R{radius},C2,S1,B1,N{kind}").parse().unwrap();
        let Law::Range(law) = rule.law() else { panic!("{rule} has no range") };
        terms(law.range() as i32, |dx, dy| law.weight(dx, dy)).values().map(Vec::len).sum()
    }

    #[test]
    fn straight_sided_shapes_take_a_few_terms_and_the_others_grow_with_the_range() {
        for kind in ["N", "H", "L", "+", "X", "*", "#", "A", "3"] {
            assert!(count(kind, 200) < 60, "{kind}: {}", count(kind, 200));
        }
        for kind in ["C", "2", "B", "D", "G"] {
            assert!(count(kind, 50) < 20 * 50, "{kind}: {}", count(kind, 50));
        }
    }
}

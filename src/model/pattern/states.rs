//! Work on a pattern that depends on its cells' states, done a whole plane at a time.

use super::{Op, Pattern, Plane};

#[doc(hidden)]
impl Pattern {
    /// The cells in each state but 0 that occurs, in the order of the states.
    pub async fn by_state(&self) -> Vec<(u8, Plane)> {
        let mut groups = vec![(0, self.live.clone())];
        for digit in self.digits().iter().rev() {
            let mut halves = Vec::new();
            for (state, cells) in groups {
                halves.push((2 * state, cells.combine(digit, Op::AndNot).await));
                halves.push((2 * state + 1, cells.combine(digit, Op::And).await));
            }
            halves.retain(|(_, cells)| !cells.is_empty());
            groups = halves;
        }
        groups
    }

    /// The cells whose state is `least` or higher, where `least` is at least 1.
    pub async fn at_least(&self, least: u16) -> Plane {
        if least >> self.digits().len() != 0 {
            return Plane::new();
        }
        // As when two numbers are compared, a higher digit overrules those below it.
        let mut cells = self.live.clone();
        for (place, digit) in self.digits().iter().enumerate() {
            let op = if least >> place & 1 == 1 { Op::And } else { Op::Or };
            cells = cells.combine(digit, op).await;
        }
        cells
    }

    /// This pattern with each state but 0 replaced by what `state_for` gives for it.
    pub async fn restated(&self, state_for: impl Fn(u8) -> u8) -> Self {
        let mut all = Self::new();
        for (state, cells) in self.by_state().await {
            all = all.combine(&Self::in_state(cells, state_for(state)), Op::Or).await;
        }
        all
    }

    pub(super) async fn combine_states(&self, other: &Self, op: Op) -> Self {
        if matches!(op, Op::And | Op::AndNot) {
            return self.map(async |plane| plane.combine(&other.live, op).await).await;
        }
        let (mut digits, nothing) = (Vec::new(), Plane::new());
        for place in 0..self.digits().len().max(other.digits().len()) {
            let [mine, theirs] = [self, other].map(|of| of.digits().get(place).unwrap_or(&nothing));
            let covered = if op == Op::Or { &other.live } else { &nothing };
            digits.push(mine.combine(covered, Op::AndNot).await.combine(theirs, op).await);
        }
        if op == Op::Or {
            return Self::from_planes(self.live.combine(&other.live, op).await, digits);
        }
        // Only under the other's cells can anything change, so the rest of `live` stays shared.
        let mut live = self.live.combine(&other.live, Op::AndNot).await;
        for digit in &digits {
            live = live.combine(&digit.combine(&other.live, Op::And).await, Op::Or).await;
        }
        Self::from_planes(live, digits)
    }
}

#[cfg(all(test, feature = "states"))]
mod tests {
    use super::*;
    use crate::pattern::Point;
    use crate::task::complete;

    /// A row of 256 cells with these states.
    fn row(state_at: impl Fn(u8) -> u8) -> Pattern {
        let put = |all: Pattern, x: u8| all.with_state([Point::new(x, -7)], state_at(x));
        (0..=255).fold(Pattern::new(), put)
    }

    #[test]
    fn combining_treats_each_cell_as_its_op_says() {
        let [a, b]: [fn(u8) -> u8; 2] = [|x| x % 7 * 40, |x| x % 5];
        for [a, b] in [[a, b], [b, a], [a, a], [|x| x % 2, b]] {
            let with = |op| row(a).combined(&row(b), op);
            assert_eq!(with(Op::Or), row(|x| if b(x) > 0 { b(x) } else { a(x) }));
            assert_eq!(with(Op::And), row(|x| if b(x) > 0 { a(x) } else { 0 }));
            assert_eq!(with(Op::AndNot), row(|x| if b(x) > 0 { 0 } else { a(x) }));
            assert_eq!(with(Op::Xor), row(|x| a(x) ^ b(x)));
        }
    }

    #[test]
    fn every_state_can_be_read_moved_found_and_replaced() {
        let all = row(|x| x);
        let moved = all.translated(&Point::new(-1000, 8));
        assert!((0..=255).all(|x| moved.state(&Point::new(i64::from(x) - 1000, 1)) == x));
        let only = |state: u8| (state, Plane::from_iter([(state.into(), -7)]));
        assert_eq!(complete(all.by_state()), (1..=255).map(only).collect::<Vec<_>>());
        for least in [1, 2, 6, 37, 255, 256] {
            let expected = row(|x| (u16::from(x) >= least).into());
            assert_eq!(complete(all.at_least(least)), *expected.live());
        }
        let odd = complete(all.restated(|state| state % 2));
        assert!(odd == row(|x| x % 2) && !odd.has_states());
    }
}

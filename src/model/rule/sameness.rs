//! Whether two rules that were defined in different ways do the same.

use super::{Law, Neighbourhood, Rule};
use crate::task::Stint;

/// Enough for 21 states with four neighbours, or 5 with eight.
const MOST_CASES: u64 = 1 << 22;
/// A cell and its neighbours, the four nearest first.
const OFFSETS: [(i64, i64); 9] =
    [(0, 0), (0, -1), (-1, 0), (1, 0), (0, 1), (-1, -1), (1, -1), (-1, 1), (1, 1)];

#[doc(hidden)]
impl Rule {
    /// Whether every cell fares alike in both, and has the same shape. It tries each case, and so
    /// says no if there are too many.
    pub async fn acts_as(&self, other: &Self) -> bool {
        let both = [self, other];
        let has_four = both.iter().all(|rule| rule.neighbourhood() == Neighbourhood::VonNeumann);
        let (states, places) = (self.states(), if has_four { 5 } else { 9 });
        let cases = u64::from(states).saturating_pow(places);
        let is_near = both.iter().all(|rule| !matches!(rule.law(), Law::Range(_)));
        if cases > MOST_CASES
            || !is_near
            || both.iter().any(|rule| rule.alternates())
            || states != other.states()
            || self.lattice() != other.lattice()
        {
            return false;
        }
        let (mut block, mut stint) = ([0; 9], Stint::default());
        let place = |dx: i64, dy: i64| (3 * dy + dx + 4) as usize;
        for _ in 0..cases {
            let [own, others] = both.map(|rule| rule.next(false, 0, 0, |x, y| block[place(x, y)]));
            if own != others {
                return false;
            }
            // The block counts up, with a digit for each cell.
            for (dx, dy) in OFFSETS {
                let digit = &mut block[place(dx, dy)];
                *digit = (*digit + 1) % states as u8;
                if *digit != 0 {
                    break;
                }
            }
            stint.spend(1).await;
        }
        true
    }
}

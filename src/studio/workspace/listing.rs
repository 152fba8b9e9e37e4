//! The cells as numbers: one by one, or counted by state.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::Workspace;
use crate::pattern::{Leaf, Pattern, Point, Rect, Strips, set_bits};
use crate::problem::{Code, Problem};
use crate::task::{Stint, reserve};

const MOST_LISTED: usize = 1 << 22;

/// Cells that are not in state 0, in reading order.
#[derive(Debug, Default)]
pub struct CellList {
    /// What their places count from.
    pub origin: Point,
    /// The column, the row and the state of each. They are whole numbers, as JavaScript holds them.
    pub cells: Vec<[f64; 3]>,
}

impl Workspace {
    /// How many cells are in each state that occurs, other than 0.
    pub async fn count_states(&self) -> Result<Vec<(u8, BigUint)>, Problem> {
        Ok(self.present().await?.pattern.count_states().await)
    }

    /// The cells in `area`, or all of them.
    pub async fn list(&self, area: Option<&Rect>) -> Result<CellList, Problem> {
        let pattern = match area {
            Some(area) => self.cells_in(&Pattern::filled(area)).await?,
            None => self.present().await?.pattern,
        };
        let Some(Rect { x, y, width, height }) = pattern.bounds() else {
            return Ok(CellList::default());
        };
        let count = pattern.weight() as usize;
        if count > MOST_LISTED || width.max(height).bits() >= f64::MANTISSA_DIGITS.into() {
            return Err(Code::TOO_MANY_CELLS.with("most", MOST_LISTED));
        }
        reserve(count * size_of::<[f64; 3]>()).await;
        let (mut cells, mut stint) = (Vec::with_capacity(count), Stint::default());
        let offset = |place: &BigInt, from: &BigInt| (place - from).to_f64().unwrap_or_default();
        let mut strips = Strips::new(pattern.live());
        while let Some(strip) = strips.next().await {
            let mut leaves = Vec::new();
            for (left, node) in &strip.squares {
                let (column, row) = (left >> Leaf::LEVEL, &strip.top >> Leaf::LEVEL);
                let digits = pattern.digits().iter();
                let digits = digits.map(|digit| digit.node_at(Leaf::LEVEL, &column, &row));
                leaves.push((offset(left, &x), node.as_leaf(), digits.collect::<Vec<_>>()));
                stint.spend(32).await;
            }
            let top = offset(&strip.top, &y);
            for j in 0..Leaf::SIZE {
                for (left, live, digits) in &leaves {
                    for i in set_bits(live.0[j].into()) {
                        let bits = digits.iter().rev().map(|digit| digit.as_leaf().0[j] >> i & 1);
                        let state = bits.fold(0, |state, bit| state << 1 | bit);
                        cells.push([left + f64::from(i), top + j as f64, state.into()]);
                    }
                    stint.spend(1).await;
                }
            }
        }
        Ok(CellList { origin: Point { x, y }, cells })
    }
}

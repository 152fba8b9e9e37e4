//! Generations kept along the way, so that going back recomputes little.
//!
//! Checkpoints are only a cache: losing one costs time and never changes a result. They are paced
//! by what they were measured to cost, and thinned so that they lie closest near the present.

use std::rc::Rc;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Still;

/// A run works this many times as long as a checkpoint takes before it makes the next.
const WORK_PER_COST: f64 = 25.0;
/// The same when going back, which is likely to be done again from nearby.
const REWORK_PER_COST: f64 = 4.0;
/// Recomputing less than this is not felt, so it needs no checkpoint.
const LEAST_WORK_SECONDS: f64 = 0.01;
/// A guess at the cost of a checkpoint, for use until one has been measured.
const SECONDS_PER_BYTE: f64 = 2e-9;
const MOST_CHECKPOINTS: usize = 200;

#[derive(Default)]
pub struct Checkpoints {
    /// In order of key, then of generation.
    list: Vec<Rc<Still>>,
    bytes: usize,
    /// Seconds of running since the last checkpoint.
    work: f64,
    /// Seconds that the next checkpoint is expected to take.
    cost: f64,
}

impl Checkpoints {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Starts the pacing afresh, for a pattern that takes `bytes`.
    pub fn expect(&mut self, bytes: usize) {
        (self.work, self.cost) = (0.0, bytes as f64 * SECONDS_PER_BYTE);
    }

    /// Notes `seconds` of running, and says whether they have paid for a checkpoint.
    pub fn earn(&mut self, seconds: f64, is_rewind: bool) -> bool {
        self.work += seconds;
        let ratio = if is_rewind { REWORK_PER_COST } else { WORK_PER_COST };
        self.work >= LEAST_WORK_SECONDS.max(self.cost * ratio)
    }

    /// Notes that a checkpoint took `seconds`.
    pub fn spend(&mut self, seconds: f64) {
        // The running mean smooths a coarse clock, and a pause that was not the checkpoint's fault.
        (self.work, self.cost) = (0.0, (self.cost + seconds) / 2.0);
    }

    /// The latest checkpoint of `key` that is not after `generation`.
    pub fn latest(&self, key: u64, generation: &BigUint) -> Option<&Rc<Still>> {
        self.list[..self.place(key, generation)].last().filter(|found| found.key == key)
    }

    pub fn insert(&mut self, checkpoint: Rc<Still>) {
        self.bytes += checkpoint.cells.bytes;
        self.list.insert(self.place(checkpoint.key, &checkpoint.generation), checkpoint);
    }

    fn place(&self, key: u64, generation: &BigUint) -> usize {
        self.list.partition_point(|found| (found.key, &found.generation) <= (key, generation))
    }

    /// Drops checkpoints until they fit `budget` bytes. Those of keys before `first_key` go first,
    /// then whichever leaves the smallest gap for its distance from `now`.
    pub fn thin(&mut self, budget: usize, first_key: u64, now: &BigUint) {
        while self.bytes > budget || self.list.len() > MOST_CHECKPOINTS {
            let least = (0..self.list.len())
                .map(|i| (i, if self.list[i].key < first_key { -1.0 } else { self.worth(i, now) }))
                .reduce(|least, other| if other.1 < least.1 { other } else { least });
            let Some((index, _)) = least else { return };
            self.bytes -= self.list.remove(index).cells.bytes;
        }
    }

    fn worth(&self, index: usize, now: &BigUint) -> f64 {
        let at = |i: usize| self.list.get(i).map(|checkpoint| &checkpoint.generation);
        let Some(after) = at(index + 1) else { return f64::MAX };
        let before = at(index.wrapping_sub(1)).unwrap_or(&BigUint::ZERO);
        // The root keeps enough far checkpoints for scrubbing across the whole timeline.
        distance(before, after) / (1.0 + distance(&self.list[index].generation, now)).sqrt()
    }
}

fn distance(a: &BigUint, b: &BigUint) -> f64 {
    (a.max(b) - a.min(b)).to_f64().unwrap_or(f64::MAX)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::history::Weighed;

    #[test]
    fn checkpoints_take_a_small_share_of_a_run_whatever_they_cost() {
        for cost in [0.0001, 0.003, 0.4] {
            let (mut checkpoints, mut spent) = (Checkpoints::default(), 0.0);
            for _ in 0..10_000 {
                if checkpoints.earn(0.008, false) {
                    checkpoints.spend(cost);
                    spent += cost;
                }
            }
            assert!(spent > 0.0 && spent < 0.05 * 80.0, "{spent} s at {cost} s each");
        }
    }

    #[test]
    fn thinning_fits_the_budget_and_keeps_the_recent_past_densest() {
        let mut checkpoints = Checkpoints::default();
        for generation in (1..=10_000u32).map(BigUint::from) {
            let cells = Weighed { bytes: 10, ..Weighed::default() };
            checkpoints.insert(Rc::new(Still { key: 1, generation: generation.clone(), cells }));
            checkpoints.thin(500, 1, &generation);
        }
        assert_eq!(checkpoints.bytes(), 500);
        let behind = |target: u32| {
            let found = checkpoints.latest(1, &target.into());
            target - found.map_or(0, |checkpoint| checkpoint.generation.to_u32().unwrap())
        };
        assert!(behind(9_999) < 20, "{}", behind(9_999));
        assert!((0..10_000).all(|target| behind(target) < 1_000));
    }
}

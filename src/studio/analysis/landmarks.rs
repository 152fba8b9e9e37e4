//! Notices that a whole pattern has come back, by comparing its cells with earlier ones.
//!
//! With more states the population says little: that of a circuit never changes. The cells are
//! compared with the start, and with the last generation that was a power of two, as in Brent's
//! method of finding a cycle.

use num_bigint::BigUint;

use super::cells::{Extent, minus, moved};
use super::lab::{Lab, State};
use crate::pattern::{Pattern, Plane};
use crate::states;

/// Taking the cells out of an engine costs about as much as this many generations.
const LOOK_COST: f64 = 8.0;

/// Earlier states that have not come back yet, each with its population.
pub struct Landmarks {
    marks: [Option<(State, BigUint)>; 2],
}

impl Landmarks {
    pub fn new(lab: &Lab) -> Self {
        Self { marks: [Some(mark(lab, lab.start.clone())), None] }
    }

    /// How long ago the lab's universe, which is at `time`, was last as it is now, if that is news.
    /// It adds what it spends to `cost`, in cells times generations.
    pub fn look(
        &mut self,
        lab: &Lab,
        time: u64,
        population: &BigUint,
        cost: &mut f64,
    ) -> Option<u64> {
        let mut period = None;
        for slot in &mut self.marks {
            let Some((then, _)) = slot.as_ref().filter(|(_, count)| count == population) else {
                continue;
            };
            *cost += LOOK_COST * then.cells.weight();
            if has_returned(lab, then, &lab.cells(), time) {
                period = Some(time - then.time);
                *slot = None;
            }
        }
        if time.is_power_of_two() {
            self.marks[1] = Some(mark(lab, State { cells: lab.cells(), time }));
        }
        period
    }
}

fn mark(lab: &Lab, state: State) -> (State, BigUint) {
    let population = states::living(&state.cells, &lab.rule).population();
    (state, population)
}

fn has_returned(lab: &Lab, then: &State, now: &Pattern, time: u64) -> bool {
    let weight = |plane: &Plane| plane.root().weight();
    if !then.cells.planes().map(weight).eq(now.planes().map(weight)) {
        return false;
    }
    let extents = Extent::of_pattern(&then.cells).zip(Extent::of_pattern(now));
    extents.is_some_and(|(from, to)| {
        let shift = minus(to.min, from.min);
        shift == minus(to.max, from.max)
            && lab.allows(shift, time - then.time)
            && moved(&then.cells, shift, 1) == *now
    })
}

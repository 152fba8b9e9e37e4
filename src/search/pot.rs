//! Runs a soup, a stride at a time, without computing the gliders that are out on their own.
//!
//! Those would be a third of the work. Each is lifted out and only moved along, and is put back
//! before anything could reach it even at the speed of light. So the cells are always exact.

use boundless_model::rule::Rule;
use boundless_studio::analysis::parts::{Cell, Extent, Orbit, minus, plus};
use rustc_hash::FxHashMap;

use crate::course::Course;
use crate::dissector::Dissector;
use crate::vessel::Vessel;

/// The generations between two looks at a soup. The commonest periods divide it.
pub const STRIDE: u64 = 12;
const GLIDER: Glider = [(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)];
const PERIOD: u64 = 4;
/// Gliders are lifted only at a range of 1.
const CONTACT: i64 = 2;
/// From a glider's first cell: its size, its flight in a stride, contact, and light in a stride.
const CLEARANCE: i64 = (2 + STRIDE / PERIOD + STRIDE) as i64 + CONTACT;

/// Past this much work a soup is set aside. Life's longest-lived known soups are well within it.
const MOST_VISITS: u64 = 1 << 23;
/// Beyond this many, gliders are left in the flask, whose work is counted.
const MOST_LIFTED: usize = 256;

/// Sorted cells.
type Glider = [Cell; 5];

pub struct Pot {
    vessel: Vessel<4>,
    /// Each glider that flies in this rule, with its first cell at the origin, and its shift.
    shifts: FxHashMap<Glider, Cell>,
    lifted: Vec<(Glider, Cell)>,
}

impl Pot {
    pub fn new(rule: &Rule) -> Self {
        let shifts = if rule.is_binary() { gliders_of(rule) } else { FxHashMap::default() };
        Self { vessel: Vessel::new(rule), shifts, lifted: Vec::new() }
    }

    pub fn fill(&mut self, soup: &[Cell]) {
        self.vessel.fill(soup, false);
        self.lifted.clear();
    }

    /// Advances by one stride.
    pub fn stir(&mut self) {
        self.vessel.advance(STRIDE);
        let Self { vessel: Vessel::Tiles(flask), shifts, lifted } = self else { return };
        lifted.retain_mut(|(glider, (x, y))| {
            let periods = (STRIDE / PERIOD) as i64;
            *glider = glider.map(|cell| plus(cell, (*x * periods, *y * periods)));
            let is_clear = flask.is_clear(glider[0], CLEARANCE);
            if !is_clear {
                flask.add(glider);
            }
            is_clear
        });
        flask.lift_lonely(|mut glider: Glider| {
            glider.sort_unstable();
            let Some(&shift) = shifts.get(&glider.map(|cell| minus(cell, glider[0]))) else {
                return false;
            };
            let own = course(&(glider, shift));
            let is_free = lifted.len() < MOST_LIFTED
                && lifted.iter().all(|other| own.last_contact(&course(other)).is_none());
            lifted.extend(is_free.then_some((glider, shift)));
            is_free
        });
    }

    pub fn population(&mut self) -> u32 {
        self.vessel.population() + (GLIDER.len() * self.lifted.len()) as u32
    }

    /// Sorted.
    pub fn cells(&mut self) -> Vec<Cell> {
        let lifted = self.lifted.iter().flat_map(|&(glider, _)| glider);
        match &mut self.vessel {
            Vessel::Tiles(flask) => flask.cells_with(lifted),
            vessel => vessel.cells(),
        }
    }

    /// Whether it is known that the cells will be the same after every stride.
    pub fn is_asleep(&self) -> bool {
        self.vessel.is_asleep() && self.lifted.is_empty()
    }

    /// Whether the soup has grown too large, or cost too much.
    pub fn has_boiled_over(&mut self) -> bool {
        self.vessel.has_spilt() || self.vessel.visits() > MOST_VISITS
    }
}

fn gliders_of(rule: &Rule) -> FxHashMap<Glider, Cell> {
    let (dissector, life) = (Dissector::new(rule), Dissector::new(&Rule::default()));
    let mut shifts = FxHashMap::default();
    for mut cells in [GLIDER.to_vec(), life.step(&GLIDER, 0)] {
        for turn in 0..8 {
            for (x, y) in &mut cells {
                (*x, *y) = if turn % 2 == 0 { (-*x, *y) } else { (*y, *x) };
            }
            cells.sort_unstable();
            // Other rules may fly the same cells in another way, which might reach farther.
            let is_as_in_life = |_: &Orbit| phases(&dissector, &cells) == phases(&life, &cells);
            if let Some(orbit) = life.orbit(&cells, PERIOD).filter(is_as_in_life) {
                shifts.insert(std::array::from_fn(|i| minus(cells[i], cells[0])), orbit.shift);
            }
        }
    }
    shifts
}

fn phases(dissector: &Dissector, cells: &[Cell]) -> Vec<Vec<Cell>> {
    let mut phases = vec![cells.to_vec()];
    for time in 0..PERIOD {
        phases.push(dissector.step(&phases[time as usize], time));
    }
    phases
}

fn course(&(glider, shift): &(Glider, Cell)) -> Course {
    let envelope = Extent { min: glider[0], max: glider[0] }.grown(3);
    Course::new(envelope, Orbit { period: PERIOD, shift }, CONTACT)
}

//! Runs a soup, a stride at a time, without computing the gliders that are out on their own.
//!
//! Those would be a third of the work. Each is lifted out and only moved along, and is put back
//! before anything could reach it even at the speed of light. So the cells are always exact.

use boundless_engines::engine::Flask;
use boundless_model::rule::Rule;
use boundless_studio::analysis::parts::{Cell, Dissector, Extent, Orbit, minus, plus};
use rustc_hash::FxHashMap;

use crate::course::Course;

/// The generations between two looks at a soup. The commonest periods divide it.
pub const STRIDE: u64 = 12;
const GLIDER: Glider = [(0, 2), (1, 0), (1, 2), (2, 1), (2, 2)];
const PERIOD: u64 = 4;
/// From a glider's first cell: its size, its flight in a stride, contact, and light in a stride.
const CLEARANCE: i64 = (2 + STRIDE / PERIOD + 2 + STRIDE) as i64;

// Past any of these a soup is set aside. Life's longest-lived known soups are well within them.
const MOST_CELLS: u32 = 1 << 16;
const MOST_TILES: usize = 1 << 14;
const MOST_VISITS: u64 = 1 << 23;
/// Beyond this many, gliders are left in the flask, whose work is counted.
const MOST_LIFTED: usize = 256;

/// Sorted cells.
type Glider = [Cell; 5];

pub struct Pot {
    flask: Flask<4>,
    /// Each glider that flies in this rule, with its first cell at the origin, and its shift.
    shifts: FxHashMap<Glider, Cell>,
    lifted: Vec<(Glider, Cell)>,
}

impl Pot {
    pub fn new(rule: &Rule) -> Self {
        let (dissector, life) = (Dissector(rule.clone()), Dissector(Rule::default()));
        let mut shifts = FxHashMap::default();
        for mut cells in [GLIDER.to_vec(), life.step(&GLIDER, 0)] {
            for turn in 0..8 {
                cells
                    .iter_mut()
                    .for_each(|(x, y)| (*x, *y) = if turn % 2 == 0 { (-*x, *y) } else { (*y, *x) });
                cells.sort_unstable();
                // Other rules may fly the same cells in another way, which might reach farther.
                let is_as_in_life = |_: &Orbit| phases(&dissector, &cells) == phases(&life, &cells);
                if let Some(orbit) = life.orbit(&cells, PERIOD).filter(is_as_in_life) {
                    shifts.insert(std::array::from_fn(|i| minus(cells[i], cells[0])), orbit.shift);
                }
            }
        }
        Self { flask: Flask::new(rule), shifts, lifted: Vec::new() }
    }

    pub fn fill(&mut self, soup: &[Cell]) {
        self.flask.fill(soup, false);
        self.lifted.clear();
    }

    /// Advances by one stride.
    pub fn stir(&mut self) {
        let Self { flask, shifts, lifted } = self;
        flask.advance(STRIDE);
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
        self.flask.population() + (GLIDER.len() * self.lifted.len()) as u32
    }

    /// Sorted.
    pub fn cells(&mut self) -> Vec<Cell> {
        self.flask.cells_with(self.lifted.iter().flat_map(|&(glider, _)| glider))
    }

    /// Whether it is known that the cells will be the same after every stride.
    pub fn is_asleep(&self) -> bool {
        self.flask.is_asleep() && self.lifted.is_empty()
    }

    /// Whether the soup has grown too large, or cost too much.
    pub fn has_boiled_over(&mut self) -> bool {
        self.population() > MOST_CELLS
            || self.flask.tiles() > MOST_TILES
            || self.flask.visits() > MOST_VISITS
    }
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
    Course::new(envelope, Orbit { period: PERIOD, shift })
}

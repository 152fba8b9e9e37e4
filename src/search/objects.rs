//! Tells whether some cells repeat when they are alone, and of which objects they then consist.
//!
//! Soups leave the same few shapes over and over, so each answer is kept. Only a success is kept,
//! and it is used only where the search for it would have succeeded again.

use std::rc::Rc;

use boundless_model::rule::Rule;
use boundless_studio::analysis::parts::{Cell, Extent, Orbit, minus, plus};
use rustc_hash::FxHashMap;

use crate::dissector::Dissector;
use crate::vessel::Vessel;

// These three bound the memory. A cell takes 16 bytes, and up to 900 while it is being separated.
/// The most cells, in all their phases, that may be followed one by one in one census.
pub const EFFORT: u64 = 1 << 19;
/// What is kept from one census to the next, in cells.
const MOST_KEPT: usize = 1 << 18;
/// The most cells that are followed together.
const LARGEST_GROUP: usize = 10_000;

/// What one entry or one phase takes besides its cells, in cells.
const OVERHEAD: usize = 8;
/// Catagolue gives an object with a longer text only its population or its period.
const LONGEST_CODE: usize = 1280;

/// An object in one phase and orientation, with its anchor at the origin.
pub struct Object {
    pub apgcode: String,
    shift: Cell,
    /// Each generation of one period.
    phases: Vec<Vec<Cell>>,
    /// The cells in all of those.
    effort: u64,
}

impl Object {
    /// Its cells at a time that may be past, and how far they must then be moved.
    pub fn at(&self, time: i64) -> (&[Cell], Cell) {
        let period = self.phases.len() as i64;
        let periods = time.div_euclid(period);
        let cells = &self.phases[time.rem_euclid(period) as usize];
        (cells, (self.shift.0 * periods, self.shift.1 * periods))
    }
}

/// Objects that repeat together, with the anchor of them all at the origin.
pub struct Group {
    pub objects: Vec<(Cell, Rc<Object>)>,
    pub orbit: Orbit,
    /// A box that holds every phase, to within a cell, if it moves steadily along.
    pub envelope: Extent,
    /// The least even multiple of its period.
    even_period: u64,
    /// Its cells times that, or the cells in all the phases of its objects if those are more.
    effort: u64,
}

pub struct Examiner {
    pub dissector: Dissector,
    pub vessel: Vessel,
    groups: FxHashMap<Vec<Cell>, Rc<Group>>,
    objects: FxHashMap<Vec<Cell>, Rc<Object>>,
    kept: usize,
    shape: Vec<Cell>,
}

impl Examiner {
    pub fn new(rule: &Rule) -> Self {
        Self {
            dissector: Dissector::new(rule),
            vessel: Vessel::new(rule),
            groups: FxHashMap::default(),
            objects: FxHashMap::default(),
            kept: 0,
            shape: Vec::new(),
        }
    }

    /// The group that the sorted `cells` are, if alone they repeat within `longest` generations.
    /// Its effort is taken from `allowance`, and must not be more.
    pub fn examine(
        &mut self,
        cells: &[Cell],
        longest: u64,
        allowance: &mut u64,
    ) -> Option<Rc<Group>> {
        let longest = longest.min(*allowance / cells.len() as u64);
        let anchor = self.dissector.anchor(cells);
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| minus(cell, anchor)));
        let group = match self.groups.get(&self.shape) {
            Some(known) if known.even_period > longest || known.effort > *allowance => return None,
            Some(known) => known.clone(),
            None => {
                if self.kept > MOST_KEPT {
                    (self.groups, self.objects, self.kept) = Default::default();
                }
                let shape = self.shape.clone();
                let group = Rc::new(self.discover(&shape, longest, *allowance)?);
                self.kept += shape.len() + OVERHEAD + 2 * group.objects.len();
                self.groups.insert(shape, group.clone());
                group
            }
        };
        *allowance -= group.effort;
        Some(group)
    }

    fn discover(&mut self, shape: &[Cell], longest: u64, allowance: u64) -> Option<Group> {
        let even_period = self.even_period(shape, longest)?;
        let orbit = self.dissector.orbit(shape, even_period)?;
        let (mut objects, mut effort) = (Vec::new(), 0);
        for cells in self.dissector.separate(shape, orbit) {
            let object = self.object(&cells, even_period, allowance - effort)?;
            effort += object.effort;
            objects.push((self.dissector.anchor(&cells), object));
        }
        let mut envelope = Extent { min: (0, 0), max: (0, 0) };
        for time in 0..orbit.period as i64 {
            let travelled = |shift: i64| (shift * time).div_euclid(orbit.period as i64);
            let frame = (travelled(orbit.shift.0), travelled(orbit.shift.1));
            for (place, object) in &objects {
                let (cells, shift) = object.at(time);
                let extent = Extent::of(cells.iter().copied())?;
                envelope = envelope.joined(extent.moved(minus(plus(*place, shift), frame)));
            }
        }
        let effort = effort.max(shape.len() as u64 * even_period);
        Some(Group { objects, orbit, envelope, even_period, effort })
    }

    /// Most shapes that are new never repeat, and a flask shows that a hundred times sooner.
    fn even_period(&mut self, shape: &[Cell], longest: u64) -> Option<u64> {
        let most = LARGEST_GROUP.min(16 * shape.len() + 64);
        self.vessel.fill(shape, false);
        for time in (2..=longest).step_by(2) {
            self.vessel.advance(2);
            let population = self.vessel.population() as usize;
            if self.vessel.is_asleep() || population > most || self.vessel.has_spilt() {
                return None;
            }
            if population == shape.len() {
                let cells = self.vessel.cells();
                let anchor = self.dissector.anchor(&cells);
                if cells.iter().map(|&cell| minus(cell, anchor)).eq(shape.iter().copied()) {
                    return Some(time);
                }
            }
        }
        None
    }

    /// The one object that `cells` are. Its period divides `period`.
    fn object(&mut self, cells: &[Cell], period: u64, allowance: u64) -> Option<Rc<Object>> {
        let anchor = self.dissector.anchor(cells);
        let shape: Vec<Cell> = cells.iter().map(|&cell| minus(cell, anchor)).collect();
        if let Some(known) = self.objects.get(&shape) {
            let fits = known.phases.len() as u64 <= period && known.effort <= allowance;
            return fits.then(|| known.clone());
        }
        let orbit = self.dissector.orbit(&shape, period)?;
        let (mut phases, mut effort) = (Vec::<Vec<Cell>>::new(), 0);
        for time in 0..orbit.period {
            let mut phase = match phases.last() {
                Some(last) => self.dissector.step(last, time - 1),
                None => shape.clone(),
            };
            effort += phase.len() as u64;
            (effort <= allowance).then_some(())?;
            phase.shrink_to_fit();
            phases.push(phase);
        }
        let mut apgcode = self.dissector.apgcode(&shape, orbit);
        if let Some((kind, _)) =
            apgcode.split_once('_').filter(|(_, text)| text.len() > LONGEST_CODE)
        {
            apgcode = format!("ov_{}", &kind[1..]);
        }
        self.kept += shape.len() + effort as usize + OVERHEAD * phases.len();
        let object = Rc::new(Object { apgcode, shift: orbit.shift, phases, effort });
        self.objects.insert(shape, object.clone());
        Some(object)
    }
}

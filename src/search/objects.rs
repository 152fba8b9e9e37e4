//! Tells whether some cells repeat when they are alone, and of which objects they then consist.
//!
//! Soups leave the same few shapes over and over, so each answer is kept. Only a success is kept,
//! and it is used only where the search for it would have succeeded again.

use std::rc::Rc;

use boundless_engines::engine::Flask;
use boundless_model::rule::Rule;
use boundless_studio::analysis::parts::{Cell, Dissector, Extent, Orbit, minus, plus};
use rustc_hash::FxHashMap;

/// The most cells times generations that may be followed one by one, in one census.
pub const EFFORT: u64 = 1 << 20;
/// What is kept from one soup to the next, in cells.
const MOST_KEPT: usize = 1 << 19;
/// What one entry or one phase takes besides its cells, in cells.
const OVERHEAD: usize = 8;
/// Catagolue gives an object with a longer text only its population or its period.
const LONGEST_CODE: usize = 1280;

/// An object in one phase and orientation, with its first cell at the origin.
pub struct Object {
    pub apgcode: String,
    shift: Cell,
    /// Each generation of one period.
    phases: Vec<Vec<Cell>>,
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

/// Objects that repeat together, with the first cell of all at the origin.
pub struct Group {
    pub objects: Vec<(Cell, Rc<Object>)>,
    pub orbit: Orbit,
    /// A box that holds every phase, to within a cell, if it moves steadily along.
    pub envelope: Extent,
    /// Its cells times the least even multiple of its period.
    pub effort: u64,
}

pub struct Examiner {
    pub dissector: Dissector,
    pub flask: Flask,
    groups: FxHashMap<Vec<Cell>, Rc<Group>>,
    objects: FxHashMap<Vec<Cell>, Rc<Object>>,
    kept: usize,
    shape: Vec<Cell>,
}

impl Examiner {
    pub fn new(rule: &Rule) -> Self {
        Self {
            dissector: Dissector(rule.clone()),
            flask: Flask::new(rule),
            groups: FxHashMap::default(),
            objects: FxHashMap::default(),
            kept: 0,
            shape: Vec::new(),
        }
    }

    /// Forgets everything, if that has become too much.
    pub fn tidy(&mut self) {
        if self.kept > MOST_KEPT {
            (self.groups, self.objects, self.kept) = Default::default();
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
        self.shape.clear();
        self.shape.extend(cells.iter().map(|&cell| minus(cell, cells[0])));
        let group = match self.groups.get(&self.shape) {
            Some(known) => (known.effort <= longest * cells.len() as u64).then(|| known.clone())?,
            None => {
                let shape = self.shape.clone();
                let group = Rc::new(self.discover(&shape, longest)?);
                self.kept += shape.len() + OVERHEAD + 2 * group.objects.len();
                self.groups.insert(shape, group.clone());
                group
            }
        };
        *allowance -= group.effort;
        Some(group)
    }

    fn discover(&mut self, shape: &[Cell], longest: u64) -> Option<Group> {
        let period = self.even_period(shape, longest)?;
        let orbit = self.dissector.orbit(shape, period)?;
        let mut objects = Vec::new();
        for cells in self.dissector.separate(shape, orbit) {
            objects.push((cells[0], self.object(&cells, period)?));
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
        Some(Group { objects, orbit, envelope, effort: shape.len() as u64 * period })
    }

    /// Most shapes that are new never repeat, and a flask shows that a hundred times sooner.
    fn even_period(&mut self, shape: &[Cell], longest: u64) -> Option<u64> {
        self.flask.fill(shape, false);
        for time in (2..=longest).step_by(2) {
            self.flask.advance(2);
            let population = self.flask.population() as usize;
            if self.flask.is_asleep() || population > 16 * shape.len() + 64 {
                return None;
            }
            if population == shape.len() {
                let cells = self.flask.cells();
                if cells.iter().map(|&cell| minus(cell, cells[0])).eq(shape.iter().copied()) {
                    return Some(time);
                }
            }
        }
        None
    }

    /// The one object that `cells` are. Its period divides `period`.
    fn object(&mut self, cells: &[Cell], period: u64) -> Option<Rc<Object>> {
        let shape: Vec<Cell> = cells.iter().map(|&cell| minus(cell, cells[0])).collect();
        if let Some(known) = self.objects.get(&shape) {
            return (known.phases.len() as u64 <= period).then(|| known.clone());
        }
        let orbit = self.dissector.orbit(&shape, period)?;
        let mut phases = vec![shape.clone()];
        for time in 1..orbit.period {
            phases.push(self.dissector.step(&phases[time as usize - 1], time - 1));
        }
        let mut apgcode = self.dissector.apgcode(&shape, orbit);
        if let Some((kind, _)) =
            apgcode.split_once('_').filter(|(_, text)| text.len() > LONGEST_CODE)
        {
            apgcode = format!("ov_{}", &kind[1..]);
        }
        self.kept += shape.len() + phases.iter().map(|phase| phase.len() + OVERHEAD).sum::<usize>();
        let object = Rc::new(Object { apgcode, shift: orbit.shift, phases });
        self.objects.insert(shape, object.clone());
        Some(object)
    }
}

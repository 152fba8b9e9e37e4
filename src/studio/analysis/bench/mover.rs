//! Parts that repeat, whose past is therefore known: where they travel, and their other phases.

use num_bigint::BigUint;

use super::Bench;
use crate::analysis::cells::{self, Cell, Extent, minus, moved, plus};
use crate::analysis::lab::{Lab, State};
use crate::analysis::speed::speed;
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::problem::{Code, Problem};
use crate::states::{WALL, has_trails};

const LONGEST_PERIOD: u64 = 1024;
/// The most cells times generations that the search for one period may cost.
const EFFORT: f64 = 4e6;
/// A part that does not repeat as a whole is split into islands, and then at gaps this wide.
const GAPS: [i64; 2] = [6, 12];

/// Cells that repeat alone, as they are at time 0.
pub(super) struct Mover {
    pub cells: Pattern,
    pub period: u64,
    pub shift: Cell,
    /// It holds every phase, if it moves steadily along.
    pub envelope: Extent,
}

/// How a part, or a piece of one, repeats.
#[derive(Clone, Debug)]
pub struct Track {
    /// The generations after which it is the same again.
    pub period: u64,
    /// How far it has moved by then.
    pub step: Point,
    /// Such as "c/4 diagonal", if it moves.
    pub speed: Option<String>,
    /// A box that holds every phase, if it moves steadily along.
    pub envelope: Rect,
    /// Its middle cell in one phase, which is the same phase for all ships of a kind and heading.
    pub middle: Point,
    /// When it is next in that phase.
    pub generation: BigUint,
}

impl Mover {
    pub async fn of(lab: &Lab, cells: Pattern) -> Option<Self> {
        let (population, mut landmark) = (cells.weight(), Pattern::new());
        let mut extents = vec![Extent::of_pattern(&cells)?];
        lab.load(&State { cells: cells.clone(), time: 0 });
        for period in 1..=LONGEST_PERIOD.min((EFFORT / population) as u64) {
            lab.advance(period).await;
            let now = lab.cells();
            let extent = Extent::of_pattern(&now)?;
            let shift = minus(extent.min, extents[0].min);
            if now.weight() == population
                && lab.allows(shift, period)
                && moved(&cells, shift, 1) == now
            {
                let mut mover = Self { cells, period, shift, envelope: extents[0] };
                for (age, extent) in (0..).zip(extents) {
                    mover.envelope = mover.envelope.joined(extent.moved(mover.way_back(age)));
                }
                return Some(mover);
            }
            // Most failures soon explode, or fall into a cycle that the start is no part of.
            if now == landmark || now.weight() > 16.0 * population + 64.0 {
                return None;
            }
            if period.is_power_of_two() {
                landmark = now;
            }
            extents.push(extent);
        }
        None
    }

    /// What undoes the steady travel of `age` generations.
    pub fn way_back(&self, age: i64) -> Cell {
        let back = |shift: i64| -(shift * age).div_euclid(self.period as i64);
        (back(self.shift.0), back(self.shift.1))
    }

    /// The cells at any time, before 0 too.
    pub async fn at(&self, lab: &Lab, time: i64) -> Pattern {
        let (start, period) = (State { cells: self.cells.clone(), time: 0 }, self.period as i64);
        let phase = lab.after(&start, time.rem_euclid(period) as u64).await;
        moved(&phase.cells, self.shift, time.div_euclid(period))
    }

    /// The cells of them all at any time, if each were alone.
    pub async fn all_at(lab: &Lab, movers: &[Self], time: i64) -> Pattern {
        let mut cells = Pattern::new();
        for mover in movers {
            cells = cells.combine(&mover.at(lab, time).await, Op::Or).await;
        }
        cells
    }

    async fn track(&self, lab: &Lab) -> Option<Track> {
        // The phase whose cells come first in order stands for the ship.
        let mut first: Option<(Vec<Cell>, u64, Cell)> = None;
        lab.load(&State { cells: self.cells.clone(), time: 0 });
        for age in 0..if self.shift == (0, 0) { 1 } else { self.period } {
            lab.advance(age).await;
            let phase = lab.cells();
            let extent = Extent::of_pattern(&phase)?;
            let cells = cells::list(lab, &phase).await?.into_iter();
            let mut shape: Vec<Cell> = cells.map(|cell| minus(cell, extent.min)).collect();
            shape.sort_unstable();
            if first.as_ref().is_none_or(|(least, ..)| shape < *least) {
                let (width, height) = extent.size();
                first = Some((shape, age, plus(extent.min, (width / 2, height / 2))));
            }
        }
        let (_, age, middle) = first?;
        let placed = |(x, y): Cell| Point::new(&lab.origin.x + x, &lab.origin.y + y);
        let Point { x, y } = placed(self.envelope.min);
        Some(Track {
            period: self.period,
            step: Point::new(self.shift.0, self.shift.1),
            speed: speed(self.shift, self.period),
            envelope: Rect { x, y, ..self.envelope.rect() },
            middle: placed(middle),
            generation: lab.generation(age),
        })
    }
}

/// Cells as one mover, or else as several.
pub(super) async fn movers(lab: &Lab, all: &Pattern) -> Option<Vec<Mover>> {
    if all.is_empty() {
        return Some(Vec::new());
    }
    if let Some(whole) = Mover::of(lab, all.clone()).await {
        return Some(vec![whole]);
    }
    'gaps: for gap in [None, Some(GAPS[0]), Some(GAPS[1])] {
        let cells = cells::list(lab, all).await?;
        let groups = match gap {
            Some(gap) => cells::clusters(lab, cells, gap).await,
            None => cells::islands(lab, cells).await,
        };
        if groups.len() < 2 {
            return None;
        }
        let mut movers = Vec::new();
        for group in groups {
            let cells = all.combine(&group.into_iter().collect(), Op::And).await;
            let Some(mover) = Mover::of(lab, cells).await else { continue 'gaps };
            movers.push(mover);
        }
        return Some(movers);
    }
    None
}

impl Bench {
    /// How `part` repeats: as a whole, or else piece by piece. It is empty if some piece does not.
    pub async fn tracks(&self, part: &Pattern) -> Vec<Track> {
        let tracks = self.study(part, self.rule.unbounded(), async |lab| {
            let mut tracks = Vec::new();
            for mover in movers(&lab, &lab.start.cells).await? {
                tracks.push(mover.track(&lab).await?);
            }
            Some(tracks)
        });
        tracks.await.unwrap_or_default()
    }

    /// `part` as it is this many generations later or earlier, if it is alone. Marks stay behind.
    pub async fn rephased(&self, part: &Pattern, by: i32) -> Result<Pattern, Problem> {
        if self.rule.alternates() && by % 2 != 0 {
            return Err(Code::ODD_ADVANCE.into());
        }
        let change = self.study(part, self.rule.unbounded(), async move |lab| {
            let distance = by.unsigned_abs().into();
            let cells;
            if by >= 0 {
                cells = lab.after(&lab.start, distance).await.cells;
            } else {
                let movers = movers(&lab, &lab.start.cells).await?;
                cells = Mover::all_at(&lab, &movers, by.into()).await;
                // Pieces that would have met on the way here have no such past.
                let past = State { cells: cells.clone(), time: 0 };
                (lab.after(&past, distance).await.cells == lab.start.cells).then_some(())?;
            }
            Some((lab.start.cells.translate(&lab.origin).await, cells.translate(&lab.origin).await))
        });
        let (old, new) = change.await.ok_or(Code::CANNOT_REWIND)?;
        Ok(if has_trails(&self.rule) { under_marks(part, &old, &new).await } else { new })
    }
}

/// `part` with the live cells `new` in place of `old`. A marked place stays marked, as it would in a
/// run, and a ship of one of Super's colours keeps that. It lays no trail.
async fn under_marks(part: &Pattern, old: &Pattern, new: &Pattern) -> Pattern {
    let (died, born) = (old.combine(new, Op::AndNot).await, new.combine(old, Op::AndNot).await);
    let lost = part.combine(&died, Op::And).await;
    let gained = part.combine(&born, Op::And).await;
    let state = lost.live().scan().and_then(|scan| {
        let (x, y) = scan.cells().next()?;
        Some(lost.state(&Point::new(&scan.origin.x + x, &scan.origin.y + y)))
    });
    let colour = state.filter(|&state| state > WALL).unwrap_or(1);
    let layers = [
        lost.restated(|state| if matches!(state, 3 | 5) { 4 } else { 0 }).await,
        Pattern::in_state(born.live().clone(), colour),
        gained.restated(|state| if state == 4 { 3 } else { 0 }).await,
    ];
    let mut cells = part.combine(&died, Op::AndNot).await;
    for layer in layers {
        cells = cells.combine(&layer, Op::Or).await;
    }
    cells
}

//! The frames of an animation: which generations they are, and their cells.

use num_bigint::BigUint;
use num_integer::Integer;
use num_traits::ToPrimitive;

use crate::engine::Intent;
use crate::format::Document;
use crate::pattern::Pattern;
use crate::story::Pastes;
use crate::task::{Budget, pause, system_clock};
use crate::universe::{AdvanceError, Progress, Universe};

/// A longer loop skips generations, if its period allows.
const MOST_LOOP_FRAMES: u32 = 600;
/// How long the engines run between two pauses.
const SLICE_SECONDS: f64 = 0.002;

/// Which generations are filmed.
pub struct Plan {
    /// How many.
    pub frames: u32,
    /// The generations from one to the next.
    pub step: BigUint,
    /// How far the camera moves over all the frames, if they are a loop.
    pub travel: Option<(i64, i64)>,
}

impl Plan {
    pub(super) fn looping(period: u32, (dx, dy): (i64, i64), step: Option<BigUint>) -> Self {
        let least = period.div_ceil(MOST_LOOP_FRAMES);
        let fitting = (least..4 * least).find(|&step| period.is_multiple_of(step)).unwrap_or(1);
        let step = step.unwrap_or(fitting.into());
        let common = step.gcd(&period.into()).to_u32().unwrap_or(1);
        // The frames come round together with the pattern after this many periods.
        let periods = (&step / common).to_i32().map(i64::from);
        let travel = periods.map(|periods| (dx * periods, dy * periods));
        Self {
            frames: period / common,
            step,
            travel: travel.or((dx == 0 && dy == 0).then_some((0, 0))),
        }
    }

    /// How far the camera has moved at a frame, in units of which a cell has `cell`.
    pub fn drift(&self, frame: u32, cell: u32) -> (i64, i64) {
        let (dx, dy) = self.travel.unwrap_or_default();
        let part = i128::from(frame) * i128::from(cell);
        let share = |whole: i64| (i128::from(whole) * part).div_euclid(self.frames.into()) as i64;
        (share(dx), share(dy))
    }
}

/// A universe that is run again and again from the first frame.
pub(super) struct Film {
    pub start: Document,
    pub universe: Universe,
    pub pastes: Pastes,
}

impl Film {
    pub fn new(start: Document, memory_limit: usize) -> Self {
        let mut universe = Universe::new(Pattern::new(), start.rule.clone(), BigUint::ZERO);
        universe.set_memory_limit(memory_limit);
        universe.set_intent(Intent::Play);
        Self { start, universe, pastes: Pastes::default() }
    }

    /// Goes back to the first frame's generation, with these cells.
    pub fn rewind(&mut self, cells: Pattern) {
        self.universe.restore(cells, self.start.rule.clone(), self.start.generation.clone());
    }

    /// Runs on until the first frame is `age` generations ago.
    pub async fn run_to(&mut self, age: BigUint) -> Result<(), AdvanceError> {
        let target = age + &self.start.generation;
        loop {
            pause().await;
            if self.pastes.advance(&mut self.universe, &target, &slice())? == Progress::Done {
                return Ok(());
            }
        }
    }

    /// The cells as they are now.
    pub async fn cells(&mut self) -> Result<Pattern, AdvanceError> {
        while self.universe.export(&slice())? == Progress::Yielded {
            pause().await;
        }
        Ok(self.universe.pattern())
    }
}

fn slice() -> Budget<'static> {
    Budget::new(&system_clock, SLICE_SECONDS)
}

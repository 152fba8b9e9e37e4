//! A card, and how much work it can be given at once.
//!
//! A submission cannot be stopped, and while it runs it may hold up the whole screen. So each is
//! sized from the ones before to take about [`SECONDS`].

use std::ops::Range;

use super::card::{Card, Pass};
use crate::problem::Problem;
use crate::task::Budget;

const SECONDS: f64 = 0.02;
/// The first quota, which suits even a card that is only software.
const LEAST_QUOTA: f64 = 32.0;

/// Why the engine stopped short.
pub enum Stop {
    Yielded,
    /// The card cannot go on, for this reason.
    Refused(Problem),
}

impl<T: Into<Problem>> From<T> for Stop {
    fn from(reason: T) -> Self {
        Self::Refused(reason.into())
    }
}

pub fn check_time(budget: &Budget) -> Result<(), Stop> {
    if budget.is_spent() { Err(Stop::Yielded) } else { Ok(()) }
}

pub struct Link {
    pub card: Box<dyn Card>,
    /// The work that a submission may have. The unit is a generation of one workgroup.
    pub quota: f64,
    /// The time that all submissions have taken.
    pub seconds: f64,
    is_busy: bool,
    /// That of the last submission, unless it is not to be timed.
    work: Option<f64>,
    /// The shortest time that any has taken, which is the host's and not the work's.
    latency: f64,
}

impl Link {
    pub fn new(card: Box<dyn Card>) -> Self {
        Self { card, quota: LEAST_QUOTA, seconds: 0.0, is_busy: true, work: None, latency: 0.1 }
    }

    /// Whether only a return to the host can bring any progress.
    pub fn is_waiting(&self) -> bool {
        self.is_busy && !self.card.can_wait()
    }

    /// Replaces the buffers. What was under way in the old ones says nothing of the pace.
    pub fn allocate(&mut self, generation: usize, report: usize) {
        self.card.allocate(generation, report);
        self.work = None;
    }

    pub fn submit(&mut self, passes: &[Pass], work: f64, buffer: u32, words: Range<usize>) {
        self.card.submit(passes, buffer, words);
        (self.is_busy, self.work) = (true, Some(work));
    }

    /// Succeeds once the card is idle.
    pub fn finish(&mut self, budget: &Budget) -> Result<(), Stop> {
        if !self.is_busy {
            return Ok(());
        }
        let patience = (budget.deadline() - budget.now()).max(0.0);
        let seconds = self.card.poll(patience)?.ok_or(Stop::Yielded)?;
        self.is_busy = false;
        if let Some(work) = self.work {
            self.seconds += seconds;
            self.learn(work, seconds);
        }
        Ok(())
    }

    fn learn(&mut self, work: f64, seconds: f64) {
        let fitting = work * SECONDS / (seconds - self.latency).max(SECONDS / 8.0);
        self.latency = self.latency.min(seconds);
        if fitting >= work {
            self.quota = self.quota.max(fitting);
        } else {
            // One slow answer may be the fault of a busy host.
            self.quota = fitting.clamp(self.quota / 4.0, self.quota).max(1.0);
        }
    }
}

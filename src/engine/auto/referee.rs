//! When to give the idle engine a trial, and what to conclude from it.
//!
//! Trials are paid from an allowance: a small share of the time that the run has taken and is
//! likely to take. They therefore cost little when the engine in charge is the right one, and come
//! soon when it would take for ever.

use super::pace::Pace;

/// The share of a run's time that trials may take.
const SHARE: f64 = 0.05;
/// The time still to come counts for at most this many times the time so far, since a forecast
/// from a short run is a poor one.
const HORIZON: f64 = 20.0;
/// The shortest time worth measuring, in seconds.
pub const SHORTEST: f64 = 0.000_25;
/// A challenger must be this much faster to take over, so that near ties do not flip back and forth.
const MARGIN: f64 = 1.15;
/// A challenger this many times too slow is given up, unless it is speeding up.
const HOPELESS: f64 = 3.0;
/// The gain in rate, over a doubling of the time, that counts as speeding up.
const PROMISING: f64 = 1.3;

#[derive(Default)]
pub struct Referee {
    /// Time spent by engines in charge.
    useful: f64,
    /// Time spent on trials.
    spent: f64,
    /// No trial starts until `useful` reaches this.
    next_trial: f64,
}

/// The standing of a trial.
pub struct Trial {
    /// The value of [`Referee::spent`] at which it must end.
    limit: f64,
    /// The challenger's time and rate when it was last judged.
    judged: (f64, f64),
}

#[derive(Debug, PartialEq)]
pub enum Verdict {
    Undecided,
    Won,
    Lost,
}

impl Referee {
    pub fn count_useful(&mut self, seconds: f64) {
        self.useful += seconds;
    }

    pub fn count_trial(&mut self, seconds: f64) {
        self.spent += seconds;
    }

    /// How long an engine may run before the referee has another look.
    pub fn slice(&self) -> f64 {
        (self.useful / 16.0).clamp(SHORTEST, 0.05)
    }

    /// Starts a trial if one is due and affordable. The run has `seconds_left` to go at its present
    /// rate, and `least_cost` estimates the shortest trial that could tell anything.
    pub fn start(&mut self, seconds_left: f64, least_cost: impl FnOnce() -> f64) -> Option<Trial> {
        let limit = SHARE * (self.useful + seconds_left.min(HORIZON * self.useful));
        if self.useful < self.next_trial || limit - self.spent < SHORTEST {
            return None;
        }
        // Even the estimate takes time.
        self.next_trial = self.useful * 1.25;
        (limit - self.spent >= least_cost()).then_some(Trial { limit, judged: (0.0, 0.0) })
    }

    /// Compares a challenger with the `rate` of the engine in charge.
    pub fn judge(&mut self, trial: &mut Trial, challenger: &Pace, rate: f64) -> Verdict {
        let (seconds, its_rate) = (challenger.seconds(), challenger.rate());
        if seconds >= SHORTEST && its_rate > rate * MARGIN {
            self.next_trial = self.useful * 2.0;
            return Verdict::Won;
        }
        let mut is_hopeless = false;
        if its_rate > 0.0 && seconds >= trial.judged.0 * 2.0 {
            is_hopeless = its_rate * HOPELESS < rate && its_rate < trial.judged.1 * PROMISING;
            trial.judged = (seconds, its_rate);
        }
        if !is_hopeless && self.spent < trial.limit {
            return Verdict::Undecided;
        }
        self.next_trial = self.useful * if is_hopeless { 4.0 } else { 2.0 };
        Verdict::Lost
    }
}

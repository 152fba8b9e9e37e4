//! Measuring how fast an engine goes.

/// A moment in a run: seconds spent stepping, and generations done.
#[derive(Clone, Copy, Default)]
struct Mark {
    seconds: f64,
    generations: f64,
}

/// An engine's recent rate. The window is the last quarter to half of the run, or the last few
/// seconds of a long one, and always starts where a generation was completed.
#[derive(Default)]
pub struct Pace {
    now: Mark,
    recent: Mark,
    start: Mark,
}

impl Pace {
    pub fn record(&mut self, seconds: f64, generations: f64) {
        self.now.seconds += seconds;
        self.now.generations += generations;
        let window = (self.now.seconds / 4.0).min(1.0);
        if generations > 0.0 && self.now.seconds - self.recent.seconds > window {
            (self.start, self.recent) = (self.recent, self.now);
        }
    }

    /// The time spent stepping.
    pub fn seconds(&self) -> f64 {
        self.now.seconds
    }

    /// Generations a second, of late.
    pub fn rate(&self) -> f64 {
        // A coarse clock may not have ticked at all.
        (self.now.generations - self.start.generations)
            / (self.now.seconds - self.start.seconds).max(1e-6)
    }
}

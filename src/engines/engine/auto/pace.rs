//! Measuring how fast an engine goes.

/// What some stepping took, and what it gave.
#[derive(Clone, Copy, Default)]
pub struct Lap {
    pub seconds: f64,
    /// As in [`Headway::work`](crate::engine::Headway::work).
    pub work: f64,
    pub generations: f64,
}

/// An engine's recent rate. The window is the last quarter to half of the run, or the last few
/// seconds of a long one.
#[derive(Default)]
pub struct Pace {
    /// The totals now, at the start of the next window, and at the start of this one.
    now: Lap,
    recent: Lap,
    start: Lap,
}

impl Pace {
    pub fn record(&mut self, lap: Lap) {
        self.now.seconds += lap.seconds;
        self.now.work += lap.work;
        self.now.generations += lap.generations;
        let window = (self.now.seconds / 4.0).min(1.0);
        if lap.generations > 0.0 && self.now.seconds - self.recent.seconds > window {
            (self.start, self.recent) = (self.recent, self.now);
        }
    }

    /// The time spent stepping.
    pub fn seconds(&self) -> f64 {
        self.now.seconds
    }

    /// Seconds a generation, of late. Infinite until there is some progress.
    pub fn cost(&self) -> f64 {
        // A coarse clock may not have ticked at all.
        (self.now.seconds - self.start.seconds).max(1e-9) / self.generations()
    }

    /// Work a generation, of late.
    pub fn work(&self) -> f64 {
        (self.now.work - self.start.work).max(1e-9) / self.generations()
    }

    fn generations(&self) -> f64 {
        (self.now.generations - self.start.generations).max(0.0)
    }
}

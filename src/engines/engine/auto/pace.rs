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
    /// The generations last recorded, if time has passed since with none.
    last_lump: f64,
    last_gain: f64,
}

impl Pace {
    pub fn record(&mut self, seconds: f64, generations: f64) {
        self.now.seconds += seconds;
        self.now.generations += generations;
        if generations > 0.0 {
            (self.last_gain, self.last_lump) = (generations, 0.0);
        } else {
            self.last_lump = self.last_gain;
        }
        let window = (self.now.seconds / 4.0).min(1.0);
        if generations > 0.0 && self.now.seconds - self.recent.seconds > window {
            (self.start, self.recent) = (self.recent, self.now);
        }
    }

    /// The time spent stepping.
    pub fn seconds(&self) -> f64 {
        self.now.seconds
    }

    /// Whether the last time recorded saw a generation done.
    pub fn has_just_gained(&self) -> bool {
        self.last_lump == 0.0 && self.last_gain > 0.0
    }

    /// Seconds a generation, of late. Infinite until a generation is done.
    pub fn cost(&self) -> f64 {
        // Generations may come in lumps, and the next lump is likely to be partly done.
        let done = self.now.generations - self.start.generations + self.last_lump;
        // A coarse clock may not have ticked at all.
        (self.now.seconds - self.start.seconds).max(1e-9) / done
    }
}

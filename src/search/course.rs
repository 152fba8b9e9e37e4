//! Whether two things that each repeat will ever come near each other.

use boundless_studio::analysis::parts::{Extent, Orbit};

/// Where some cells will be from now on.
pub struct Course {
    envelope: Extent,
    /// In cells a generation. Equal fractions give equal quotients, on every processor.
    velocity: (f64, f64),
    /// Cells farther apart than this have no neighbour in common.
    contact: i64,
    pub is_still: bool,
}

impl Course {
    /// `envelope` holds every phase, to within a cell, if it moves steadily along.
    pub fn new(envelope: Extent, Orbit { period, shift }: Orbit, contact: i64) -> Self {
        let velocity = (shift.0 as f64 / period as f64, shift.1 as f64 / period as f64);
        Self { envelope, velocity, contact, is_still: period == 1 && shift == (0, 0) }
    }

    /// Whether the two have one velocity, and are near enough to affect each other.
    pub fn keeps_company(&self, other: &Self) -> bool {
        let reach = self.contact + i64::from(self.velocity != (0.0, 0.0));
        self.velocity == other.velocity && self.envelope.grown(reach).meets(other.envelope)
    }

    /// The generations until it has gone by cells of another velocity, if it will come near them.
    pub fn last_contact(&self, other: &Self) -> Option<u64> {
        (self.velocity != other.velocity).then_some(())?;
        let (own, others) = (self.envelope.grown(self.contact + 1), other.envelope);
        let across = (
            others.min.0 - own.max.0,
            others.max.0 - own.min.0,
            self.velocity.0 - other.velocity.0,
        );
        let down = (
            others.min.1 - own.max.1,
            others.max.1 - own.min.1,
            self.velocity.1 - other.velocity.1,
        );
        let (mut from, mut until) = (0.0, f64::INFINITY);
        // On each axis they overlap while it has gained between `least` and `most` cells.
        for (least, most, speed) in [across, down] {
            if speed != 0.0 {
                let (a, b) = (least as f64 / speed, most as f64 / speed);
                (from, until) = (a.min(b).max(from), a.max(b).min(until));
            } else if least > 0 || most < 0 {
                return None;
            }
        }
        (from <= until).then_some(until as u64 + 1)
    }
}

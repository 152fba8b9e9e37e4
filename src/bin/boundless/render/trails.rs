//! A palette's ages and trails. They are kept for each pixel, and counted in frames shown.

use boundless_model::rule::Rgb;

use super::scheme::{Ramps, mix};

/// The indices of a shot's pixels that are no live cell.
const BACKGROUND: u8 = 0;
pub const LINE: u8 = 1;
/// A state may be as dim as a fresh trail, and must not be mistaken for one.
const AMONG_STATES: f32 = 0.45;

#[derive(Clone, Copy)]
enum Past {
    Empty,
    /// For so many frames.
    Alive(u8),
    Dead(u8),
}

pub struct Trails<'a> {
    ramps: &'a Ramps,
    /// Whether cells keep the colours of their states.
    has_states: bool,
    width: usize,
    pasts: Vec<Past>,
    /// Where the universe's origin was in the last frame.
    origin: (i64, i64),
}

impl<'a> Trails<'a> {
    pub fn new(ramps: &'a Ramps, has_states: bool, width: usize) -> Self {
        Self { ramps, has_states, width, pasts: Vec::new(), origin: (0, 0) }
    }

    /// Takes the next frame, in which the cells have moved to `origin`.
    pub fn advance(&mut self, indices: &[u8], origin: (i64, i64)) {
        let (width, is_first) = (self.width as i64, self.pasts.is_empty());
        let (dx, dy) = (origin.0 - self.origin.0, origin.1 - self.origin.1);
        let next = |(at, &index): (i64, &u8)| {
            let (x, y) = (at % width - dx, at / width - dy);
            let before = ((0..width).contains(&x) && y >= 0)
                .then(|| self.pasts.get((y * width + x) as usize));
            match (index > LINE, before.flatten()) {
                (true, Some(Past::Alive(age))) => Past::Alive(age.saturating_add(1)),
                (true, _) => Past::Alive(if is_first { u8::MAX } else { 0 }),
                (false, Some(Past::Alive(_))) => Past::Dead(0),
                (false, Some(Past::Dead(age))) => Past::Dead(age.saturating_add(1)),
                (false, _) => Past::Empty,
            }
        };
        (self.pasts, self.origin) = ((0..).zip(indices).map(next).collect(), origin);
    }

    /// The colour of the pixel `at`, whose index in the last frame stands for `colours[index]`.
    pub fn colour(&self, at: usize, index: u8, colours: &[Rgb]) -> Rgb {
        let plain = colours[usize::from(index)];
        let along = |ramp: &[Rgb], age: u8| ramp[usize::from(age).min(ramp.len() - 1)];
        match self.pasts[at] {
            Past::Alive(age) if !self.has_states => along(&self.ramps.alive, age),
            Past::Dead(age) if index == BACKGROUND => mix(
                plain,
                along(&self.ramps.trail, age),
                if self.has_states { AMONG_STATES } else { 1.0 },
            ),
            _ => plain,
        }
    }
}

//! A work's dyes and envelopes, as cells to colour.

use boundless_life::BigUint;
use boundless_model::pattern::Plane;
use boundless_model::rule::Rgb;
use boundless_model::task::{Budget, complete, pause, system_clock};
use boundless_studio::dye::{Dyer, is_stain};
use boundless_studio::history::{Ledger, Moment, Timeline};

use super::figures::colour;
use super::scheme::{Scheme, mix};
use crate::messages;
use crate::opened::Opened;

const SLICE_SECONDS: f64 = 0.002;
/// Dyes get this share of the memory limit.
const MEMORY_SHARES: usize = 4;
/// How much of its colour an envelope gives the background.
const ENVELOPE_STRENGTH: f32 = 0.26;
const LEAST_CONTRAST: f32 = 2.0;

pub struct Dyes {
    dyer: Dyer,
    timeline: Timeline,
    /// Once they have failed and been warned of, they are left out.
    has_failed: bool,
}

impl Dyes {
    /// `None` if the work has none. Its universe must not have run yet.
    pub fn of(opened: &mut Opened) -> Option<Self> {
        let tags = Some(opened.notes.story.tags()).filter(|tags| tags.iter().any(is_stain))?;
        let dyer = Dyer::new(&tags, opened.limit.bytes() / MEMORY_SHARES, system_clock);
        dyer.warning().inspect(|warning| messages::warn(warning));
        let present = Moment::of(&opened.universe);
        let timeline = complete(Timeline::of(&present, opened.past.take(), &Ledger::new(0)));
        Some(Self { dyer, timeline, has_failed: false })
    }

    /// The cells of each colour in a generation. Later ones cover earlier ones.
    pub async fn at(&mut self, generation: &BigUint, scheme: &Scheme) -> Vec<(Rgb, Plane)> {
        while !self.has_failed {
            pause().await;
            let budget = Budget::new(&system_clock, SLICE_SECONDS);
            match self.dyer.reach(&self.timeline, generation, &budget) {
                Ok(None) => {}
                Ok(Some(stains)) => {
                    let coloured = |(tint, plane): &(u8, Plane), strength| {
                        let own = colour(&self.dyer.colours()[usize::from(*tint) - 1]);
                        let seen =
                            scheme.standing_out(own.unwrap_or(scheme.accent), LEAST_CONTRAST);
                        (mix(scheme.background, seen, strength), plane.clone())
                    };
                    let envelopes =
                        stains.envelopes.iter().map(|stain| coloured(stain, ENVELOPE_STRENGTH));
                    return envelopes
                        .chain(stains.dyes.iter().map(|stain| coloured(stain, 1.0)))
                        .collect();
                }
                Err(problem) => {
                    messages::warn(&problem);
                    self.has_failed = true;
                }
            }
        }
        Vec::new()
    }
}

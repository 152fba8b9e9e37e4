//! Dyes, which travel with cells, and envelopes, which show where cells have been.
//!
//! The universe itself is never touched. A shadow of it follows the same timeline in a rule whose
//! states include the colours, so those depend on nothing but the timeline and the generation.
//! `docs/stories.md` says how they are handed on.

mod automaton;
mod shadow;
mod stain;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use num_bigint::BigUint;

use crate::history::{Clock, Key, Timeline};
use crate::pattern::{Op, Plane};
use crate::problem::Problem;
use crate::raster::{FrameKind, Viewport};
use crate::story::Tag;
use crate::task::{Budget, Task};
use shadow::Shadow;
use stain::Kind;
pub use stain::MOST_COLOURS;

/// What is coloured in one generation. Each plane comes with its colour's place among
/// [`Dyer::colours`], from 1.
#[derive(Debug, Default)]
pub struct Stains {
    /// Live cells.
    pub dyes: Vec<(u8, Plane)>,
    /// Empty cells.
    pub envelopes: Vec<(u8, Plane)>,
    /// The cells that hide an envelope.
    occupied: Plane,
}

type Outcome = Result<Rc<Stains>, Problem>;

enum Errand {
    UnderWay(Task<'static, Outcome>),
    Over(Outcome),
}

/// Works out the dyes and the envelopes of some tags, for any generation of any timeline.
pub struct Dyer {
    colours: Vec<String>,
    warning: Option<Problem>,
    shadows: Rc<[Shadow]>,
    /// With the ids of the timeline's first and last keys, and the generation, that it is for.
    errand: Option<((u64, u64, BigUint), Errand)>,
}

/// Whether a tag is a dye or an envelope.
pub fn is_stain(tag: &Tag) -> bool {
    Kind::of(tag).is_some()
}

impl Dyer {
    /// Tags of other kinds are ignored. It keeps within about `memory_limit` bytes.
    pub fn new(tags: &[Tag], memory_limit: usize, clock: Clock) -> Self {
        let (stains, colours, warning) = stain::read(tags);
        let shadows = [Kind::Dye, Kind::Envelope].into_iter().filter_map(|kind| {
            let own: Vec<_> = stains.iter().filter(|stain| stain.kind == kind).cloned().collect();
            let share = if own.len() == stains.len() { memory_limit } else { memory_limit / 2 };
            (!own.is_empty()).then(|| Shadow::new(kind, own, share, clock))
        });
        Self { colours, warning, shadows: shadows.collect(), errand: None }
    }

    /// The tags' colours as they are written, each once. That of a tag with none is empty.
    pub fn colours(&self) -> &[String] {
        &self.colours
    }

    /// Why a tag was left out, if one was.
    pub fn warning(&self) -> Option<&Problem> {
        self.warning.as_ref()
    }

    /// Works towards the stains at `generation`, and gives `None` if the budget runs out first. The
    /// next call may ask for anything, and builds on what it can.
    pub fn reach(
        &mut self,
        timeline: &Timeline,
        generation: &BigUint,
        budget: &Budget,
    ) -> Result<Option<Rc<Stains>>, Problem> {
        let last = timeline.last.covering(generation);
        let generation = generation.max(&last.generation).clone();
        let goal = (last.covering(&BigUint::ZERO).id, last.id, generation.clone());
        self.errand.take_if(|(old, _)| *old != goal);
        let (_, errand) = self.errand.get_or_insert_with(|| {
            (goal, Errand::UnderWay(Task::new(stains(self.shadows.clone(), last, generation))))
        });
        // The engines have a memory limit, which bounds what is made of their cells too.
        if let Errand::UnderWay(task) = errand
            && let Ok(outcome) = task.run(budget, usize::MAX)
        {
            *errand = Errand::Over(outcome);
        }
        match errand {
            Errand::UnderWay(_) => Ok(None),
            Errand::Over(outcome) => outcome.clone().map(Some),
        }
    }
}

async fn stains(shadows: Rc<[Shadow]>, last: Rc<Key>, generation: BigUint) -> Outcome {
    let mut stains = Stains::default();
    for shadow in shadows.iter() {
        let parts = shadow.reach(&last, &generation).await?;
        if shadow.kind == Kind::Dye {
            stains.dyes = parts.tinted;
            continue;
        }
        for (tint, plane) in parts.tinted {
            stains.envelopes.push((tint, plane.combine(&parts.occupied, Op::AndNot).await));
        }
        stains.occupied = parts.occupied;
    }
    Ok(stains.into())
}

impl Stains {
    /// A byte for each pixel: 0, a dye's colour, or an envelope's plus [`MOST_COLOURS`]. A pixel of
    /// many cells shows an envelope only if it is empty.
    pub fn draw(&self, viewport: &Viewport) -> Vec<u8> {
        let mut tints = vec![0; viewport.width as usize * viewport.height as usize];
        let mut frame = Vec::new();
        let mut lay = |tint: u8, plane: &Plane| {
            if !plane.is_empty() {
                viewport.draw(&plane.clone().into(), &mut frame);
                overlay(viewport, &frame, tint, &mut tints);
            }
        };
        self.envelopes.iter().for_each(|(tint, plane)| lay(MOST_COLOURS + tint, plane));
        if viewport.scale > 0 {
            lay(0, &self.occupied);
        }
        self.dyes.iter().rev().for_each(|(tint, plane)| lay(*tint, plane));
        tints
    }
}

/// Gives `tint` to each pixel that is lit in a frame of live cells.
fn overlay(viewport: &Viewport, frame: &[u8], tint: u8, tints: &mut [u8]) {
    let width = (viewport.width as usize).max(1);
    for (row, pixels) in frame.chunks(viewport.stride().max(1)).zip(tints.chunks_mut(width)) {
        if viewport.kind() == FrameKind::Density {
            for (density, pixel) in row.iter().zip(pixels) {
                *pixel = if *density == 0 { *pixel } else { tint };
            }
            continue;
        }
        for (bits, pixels) in row.iter().zip(pixels.chunks_mut(8)).filter(|(bits, _)| **bits != 0) {
            for (place, pixel) in pixels.iter_mut().enumerate() {
                *pixel = if bits >> place & 1 == 0 { *pixel } else { tint };
            }
        }
    }
}

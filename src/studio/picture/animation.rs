//! Animated GIFs, in three passes over the generations: looking for a loop, finding the area that
//! the frames cover, and drawing them.
//!
//! A pattern that repeats is filmed for exactly one loop. If it moves, the camera glides with it,
//! so the frame after the last would be the first again, pixel for pixel.

use std::cell::Cell;
use std::io::Write;

use num_bigint::BigUint;

use super::bitmap::{Layout, enclosing, framed};
use super::film::{Film, Plan};
use super::options::{Options, Picture, PictureError, Subject};
use super::reel::Reel;
use super::search::{self, Loop, find_loop};
use crate::format::Document;
use crate::pattern::{Pattern, Rect};
use crate::rule::Rule;
use crate::story::Pastes;
use crate::universe::AdvanceError;

const DEFAULT_FRAMES: u32 = 120;
/// The progress at which drawing starts.
const SURVEYED: f64 = 0.2;

/// The frames of an animation, and the area that they show.
pub struct Schedule {
    /// Their number, their spacing and the camera's move.
    pub plan: Plan,
    /// What the first frame shows.
    pub area: Rect,
    /// Whether the selection is filmed without the rest of the universe.
    pub is_alone: bool,
    film: Film,
    /// Whether the film has been wound back after the search and the survey.
    is_rolling: bool,
}

impl Schedule {
    /// Works out the frames from `start` on, which takes `progress` a fifth of the way.
    pub async fn new(
        start: Document,
        options: &Options,
        progress: &Cell<f64>,
    ) -> Result<Self, AdvanceError> {
        let mut film = Film::new(start, options.memory_limit);
        film.pastes = Pastes::of(&options.story);
        let found = match options.frames {
            Some(_) => None,
            // Cells that have come back need not do so again, if a paste is still to come.
            None if options.story.has_pastes() => None,
            None => find_loop(&mut film, options, progress).await?,
        };
        let is_selection = matches!(options.subject, Subject::Selection(_));
        let is_alone = is_selection && found.as_ref().is_some_and(|found| found.window.is_none());
        let step = options.step.clone();
        let (plan, window) = match found {
            Some(Loop { period, shift, window }) => (Plan::looping(period, shift, step), window),
            None => {
                let frames = options.frames.unwrap_or(DEFAULT_FRAMES).max(1);
                (Plan { frames, step: step.unwrap_or(1u8.into()), travel: None }, None)
            }
        };
        let area = match (window, &options.subject) {
            (Some(area), _) => area,
            (_, Subject::View(area)) => area.clone(),
            (_, Subject::Selection(area)) if plan.travel.is_none() => area.clone(),
            (_, Subject::Selection(area)) => {
                let covered = survey(&mut film, &plan, progress).await?;
                enclosing(area.clone(), framed(covered, &Rule::default()))
            }
            (_, Subject::Whole) if plan.frames == 1 => {
                framed(film.start.pattern.bounds(), &film.start.rule)
            }
            (_, Subject::Whole) => {
                framed(survey(&mut film, &plan, progress).await?, &film.start.rule)
            }
        };
        Ok(Self { plan, area, is_alone, film, is_rolling: false })
    }

    /// The generation of a frame.
    pub fn generation(&self, frame: u32) -> BigUint {
        &self.plan.step * frame + &self.film.start.generation
    }

    /// Makes the engines leave room for so many bytes of pixels, as far as they can.
    pub fn leave_room(&mut self, bytes: usize, memory_limit: usize) {
        self.film.universe.set_memory_limit(memory_limit - bytes.min(memory_limit / 2));
    }

    /// The cells of a frame. Frames must be asked for in order, and a loop goes on past its last.
    pub async fn cells(
        &mut self,
        frame: u32,
        progress: &Cell<f64>,
    ) -> Result<Pattern, AdvanceError> {
        let Self { plan, film, is_rolling, .. } = self;
        progress.set(
            SURVEYED + (1.0 - SURVEYED) * f64::from(frame % plan.frames) / f64::from(plan.frames),
        );
        if frame == 0 {
            return Ok(film.start.pattern.clone());
        } else if !std::mem::replace(is_rolling, true) {
            film.rewind(film.start.pattern.clone());
        }
        film.run_to(&plan.step * frame).await?;
        film.cells().await
    }
}

pub(super) async fn gif(
    start: Document,
    options: &Options,
    progress: &Cell<f64>,
    file: &mut dyn Write,
) -> Result<Picture, PictureError> {
    let rule = start.rule.clone();
    let mut schedule = Schedule::new(start, options, progress).await?;
    let layout = Layout::new(schedule.area.clone(), &rule, options);
    let Layout { width, height, ref palette, .. } = layout;
    schedule.leave_room(width as usize * height as usize, options.memory_limit);
    let (colours, unchanged) = (palette.bytes(), palette.unchanged());
    let mut reel = Reel::new((width, height), &colours, unchanged, options.delay, file).await?;
    for frame in 0..schedule.plan.frames {
        let cells = schedule.cells(frame, progress).await?;
        let shot = layout.shoot(&cells, schedule.plan.drift(frame, layout.cell));
        for band in layout.bands() {
            reel.add_rows(&mut shot.pixels(band).await).await?;
        }
        reel.cut(None)?;
    }
    reel.finish()?;
    let Plan { frames, travel, .. } = schedule.plan;
    Ok(Picture { frames, is_seamless: travel.is_some(), ..layout.still() })
}

/// The bounds of all the frames' cells, as the moving camera sees them.
async fn survey(
    film: &mut Film,
    plan: &Plan,
    progress: &Cell<f64>,
) -> Result<Option<Rect>, AdvanceError> {
    let mut covered = None;
    film.rewind(film.start.pattern.clone());
    for frame in 0..plan.frames {
        let share = f64::from(frame) / f64::from(plan.frames);
        progress.set(search::SHARE + (SURVEYED - search::SHARE) * share);
        film.run_to(&plan.step * frame).await?;
        let (x, y) = plan.drift(frame, 1);
        let seen = film.universe.bounds().map(|at| Rect { x: at.x - x, y: at.y - y, ..at });
        covered = seen.into_iter().chain(covered).reduce(enclosing);
    }
    Ok(covered)
}

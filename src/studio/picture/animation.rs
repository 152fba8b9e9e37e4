//! Animated GIFs, in three passes over the generations: looking for a loop, finding the area that
//! the frames cover, and drawing them.
//!
//! A pattern that repeats is filmed for exactly one loop. If it moves, the camera glides with it,
//! so the frame after the last would be the first again, pixel for pixel.

use std::cell::Cell;
use std::io::Write;

use super::bitmap::{Layout, framed};
use super::film::{Film, Plan};
use super::options::{Options, Picture, PictureError, Subject};
use super::reel::Reel;
use super::search::{self, Loop, find_loop};
use crate::format::Document;
use crate::pattern::Rect;
use crate::rule::Rule;
use crate::universe::AdvanceError;

const DEFAULT_FRAMES: u32 = 120;
/// The progress at which drawing starts.
const SURVEYED: f64 = 0.2;

pub(super) async fn gif(
    start: Document,
    options: &Options,
    progress: &Cell<f64>,
    file: &mut dyn Write,
) -> Result<Picture, PictureError> {
    let mut film = Film::new(start, options.memory_limit);
    let found = match options.frames {
        Some(_) => None,
        None => find_loop(&mut film, &options.subject, progress).await?,
    };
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
        (_, Subject::Whole) => framed(survey(&mut film, &plan, progress).await?, &film.start.rule),
    };

    let layout = Layout::new(area, &film.start.rule, options);
    film.rewind(film.start.pattern.clone());
    // The engines leave room for the frame that is on the screen, as far as they can.
    let screen = layout.width as usize * layout.height as usize;
    film.universe.set_memory_limit(options.memory_limit - screen.min(options.memory_limit / 2));
    let mut reel = Reel::new(&layout, options.delay, file).await?;
    for frame in 0..plan.frames {
        progress.set(SURVEYED + (1.0 - SURVEYED) * f64::from(frame) / f64::from(plan.frames));
        film.run_to(&plan.step * frame).await?;
        reel.add(&film.cells().await?, plan.drift(frame, layout.cell)).await?;
    }
    reel.finish()?;
    Ok(Picture { frames: plan.frames, is_seamless: plan.travel.is_some(), ..layout.still() })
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

fn enclosing(a: Rect, b: Rect) -> Rect {
    let right = (&a.x + a.width).max(&b.x + b.width);
    let bottom = (&a.y + a.height).max(&b.y + b.height);
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect { width: right - &x, height: bottom - &y, x, y }
}

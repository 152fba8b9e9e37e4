//! Looking for a loop to film: of the whole pattern, or failing that of what a window shows.

use std::cell::Cell;

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::bitmap::framed;
use super::film::Film;
use super::loop_finder::{Finding, LoopFinder};
use super::options::{Options, Subject};
use crate::pattern::{Op, Pattern, Point, Rect};
use crate::rule::Lattice;
use crate::states;
use crate::universe::AdvanceError;

const LONGEST_PERIOD: u32 = 1 << 14;
/// A search ends when the populations that it has met add up to this.
const MOST_EFFORT: f64 = 2e7;
/// Big patterns are still followed for this long, which covers most real periods.
const SHORTEST_SEARCH: u32 = 64;
/// The least room round a gun, in cells, in which its stream is seen.
const STREAM_ROOM: u8 = 12;
/// The share of a GIF's progress that the searches stand for.
pub(super) const SHARE: f64 = 0.1;

/// Cells that come back.
pub(super) struct Loop {
    pub period: u32,
    /// How far they move in a period.
    pub shift: (i64, i64),
    /// The part of the universe that repeats, if the whole does not.
    pub window: Option<Rect>,
}

/// Finds a loop, if there is one, and makes the film start with it.
pub(super) async fn find_loop(
    film: &mut Film,
    Options { subject, may_start_later, .. }: &Options,
    progress: &Cell<f64>,
) -> Result<Option<Loop>, AdvanceError> {
    let search = |begun| Search { age: 0, effort: 0.0, progress, begun };
    match whole_loop(film, subject, search(0.0)).await? {
        None if *may_start_later => window_loop(film, subject, search(SHARE / 2.0)).await,
        found => Ok(found),
    }
}

/// How far a search has come.
struct Search<'a> {
    age: u32,
    effort: f64,
    progress: &'a Cell<f64>,
    /// The progress before it.
    begun: f64,
}

impl Search<'_> {
    fn is_tired(&self) -> bool {
        self.age >= LONGEST_PERIOD || (self.effort > MOST_EFFORT && self.age >= SHORTEST_SEARCH)
    }

    /// Runs on, and tells whether the background is as it was at first. Under some B0 rules it
    /// flashes.
    async fn advance(&mut self, film: &mut Film, generations: u32) -> Result<bool, AdvanceError> {
        self.age += generations;
        film.run_to(self.age.into()).await?;
        self.effort += film.universe.population().to_f64().unwrap_or(f64::INFINITY).max(1.0);
        let share =
            (f64::from(self.age) / f64::from(LONGEST_PERIOD)).max(self.effort / MOST_EFFORT);
        self.progress.set(self.begun + share.min(1.0) * SHARE / 2.0);
        Ok(!film.start.rule.alternates() || self.age.is_multiple_of(2))
    }
}

async fn whole_loop(
    film: &mut Film,
    subject: &Subject,
    mut search: Search<'_>,
) -> Result<Option<Loop>, AdvanceError> {
    let first = match subject {
        Subject::Selection(area) => film.start.pattern.clipped(area),
        _ => film.start.pattern.clone(),
    };
    let Some(bounds) = first.bounds() else { return Ok(None) };
    let population = states::living(&first, &film.start.rule).population();
    film.rewind(first.clone());
    while !search.is_tired() {
        if !search.advance(film, 1).await? || film.universe.population() != population {
            continue;
        }
        let Some(shift) = displacement(&first, &bounds, film).await? else { continue };
        // On a bounded grid a spaceship will meet the edge, so only a return is a loop.
        if shift != (0, 0) && film.start.rule.grid().is_some() {
            continue;
        }
        if film.start.rule.lattice() == Lattice::Triangular && (shift.0 ^ shift.1) & 1 == 1 {
            continue;
        }
        // Still cells in a selection are more likely to be waiting for something than the subject.
        if search.age == 1 && shift == (0, 0) && first.weight() != film.start.pattern.weight() {
            break;
        }
        film.start.pattern = first;
        return Ok(Some(Loop { period: search.age, shift, window: None }));
    }
    Ok(None)
}

/// How far `first` has moved from its bounds, if the film shows the same shape.
async fn displacement(
    first: &Pattern,
    from: &Rect,
    film: &mut Film,
) -> Result<Option<(i64, i64)>, AdvanceError> {
    let is_alike = |to: &Rect| to.width == from.width && to.height == from.height;
    let Some(to) = film.universe.bounds().filter(is_alike) else { return Ok(None) };
    let shift = Point::new(to.x - &from.x, to.y - &from.y);
    let now = film.cells().await?;
    let is_same = first.translate(&shift).await.combine(&now, Op::Xor).await.is_empty();
    Ok(shift.x.to_i64().zip(shift.y.to_i64()).filter(|_| is_same))
}

async fn window_loop(
    film: &mut Film,
    subject: &Subject,
    mut search: Search<'_>,
) -> Result<Option<Loop>, AdvanceError> {
    let area = match subject {
        Subject::View(area) | Subject::Selection(area) => area.clone(),
        Subject::Whole => framed(film.start.pattern.bounds().map(roomy), &film.start.rule),
    };
    let (mut finder, mut wait) = (LoopFinder::new(area, &film.start.pattern), 1);
    film.rewind(film.start.pattern.clone());
    while !search.is_tired() {
        if !search.advance(film, std::mem::replace(&mut wait, 1)).await? {
            continue;
        }
        let cells = film.cells().await?;
        match finder.look(&cells, search.age).await {
            Finding::Wait(generations) => wait = generations,
            Finding::Nothing => break,
            Finding::Loop(period) => {
                film.start.pattern = cells;
                film.start.generation += search.age;
                return Ok(Some(Loop { period, shift: (0, 0), window: Some(finder.area) }));
            }
        }
    }
    Ok(None)
}

/// The bounds, with room for the other phases and for some of a stream.
fn roomy(Rect { x, y, width, height }: Rect) -> Rect {
    let room: BigInt = ((&width).max(&height) / 8u8).max(STREAM_ROOM.into());
    Rect { x: x - &room, y: y - &room, width: width + 2 * &room, height: height + 2 * &room }
}

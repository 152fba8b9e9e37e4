//! Animated GIFs, in three passes over the generations: looking for a loop, finding the area that
//! the frames cover, and drawing them.
//!
//! A pattern that repeats is filmed for exactly one loop. If it moves, the camera glides with it,
//! so the frame after the last would be the first again, pixel for pixel. Failing that, a
//! [`Window`] looks for a loop in just the part that is shown.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::bitmap::{Layout, UNCHANGED};
use super::window::{Finding, Window};
use super::{Options, Picture, PictureError, Subject, framed};
use crate::engine::Budget;
use crate::format::{Document, MAX_FILE_BYTES};
use crate::pattern::{Pattern, Point, Rect};
use crate::universe::{Progress, Universe};

const DEFAULT_FRAMES: u32 = 120;
/// A longer loop skips generations, if its period allows.
const MOST_LOOP_FRAMES: u32 = 600;
const LONGEST_PERIOD: u32 = 1 << 14;
/// The search for a loop ends when the populations that it has met add up to this.
const SEARCH_EFFORT: f64 = 2e7;
/// Big patterns are still followed for this long, which covers most real periods.
const SHORTEST_SEARCH: u32 = 64;
/// The least room round a gun, in cells, in which its stream is seen.
const STREAM_ROOM: u8 = 12;

pub(super) struct Animation {
    options: Options,
    /// The cells of the first frame.
    start: Document,
    universe: Universe,
    pass: Pass,
    /// The frame that the pass has come to, and the plan for it. A search has a frame a generation.
    frame: u32,
    plan: Plan,
}

enum Pass {
    /// Holds the cells that may repeat, their bounds and number, and the effort so far.
    Search(Pattern, Option<Rect>, BigUint, f64),
    /// Holds the effort so far.
    Watch(Window, f64),
    /// Holds the area that the frames so far need.
    Survey(Option<Rect>),
    Draw(Box<Reel>),
}

struct Plan {
    frames: u32,
    step: BigUint,
    /// How far the camera moves over all the frames, if they are a loop.
    travel: Option<(i64, i64)>,
}

impl Animation {
    pub fn new(start: Document, options: Options) -> Self {
        let alone = match &options.subject {
            Subject::Selection(area) if options.frames.is_none() => start.pattern.clipped(area),
            _ => start.pattern.clone(),
        };
        let mut universe =
            Universe::new(alone.clone(), start.rule.clone(), start.generation.clone());
        universe.set_memory_limit(options.memory_limit);
        let (bounds, population) = (alone.bounds(), alone.population());
        let pass = Pass::Search(alone, bounds, population, 0.0);
        let plan = Plan { frames: LONGEST_PERIOD, step: 1u8.into(), travel: None };
        let mut animation = Self { options, start, universe, pass, frame: 1, plan };
        if animation.options.frames.is_some() {
            animation.plan_film();
        }
        animation
    }

    pub fn run(&mut self, budget: &Budget) -> Result<Option<Picture>, PictureError> {
        loop {
            let target = &self.start.generation + &self.plan.step * self.frame;
            if self.universe.advance(&target, budget)? == Progress::Yielded {
                return Ok(None);
            }
            match &mut self.pass {
                Pass::Search(..) => self.search(),
                Pass::Watch(..) => self.watch()?,
                Pass::Survey(_) => self.survey()?,
                Pass::Draw(reel) => {
                    let drift = self.plan.drift(self.frame, reel.layout.cell);
                    reel.add(&self.universe.pattern(), drift)?;
                    self.frame += 1;
                    if self.frame == self.plan.frames {
                        return reel.finish(&self.plan).map(Some);
                    }
                }
            }
            if budget.is_spent() {
                return Ok(None);
            }
        }
    }

    pub fn progress(&self) -> f64 {
        let share = f64::from(self.frame) / f64::from(self.plan.frames);
        let searched = |effort: f64| share.max(effort / SEARCH_EFFORT).min(1.0);
        match self.pass {
            Pass::Search(.., effort) => 0.05 * searched(effort),
            Pass::Watch(_, effort) => 0.05 + 0.05 * searched(effort),
            Pass::Survey(_) => 0.1 + 0.1 * share,
            Pass::Draw(_) => 0.2 + 0.8 * share,
        }
    }

    /// Whether the background is as it was at the start. Under some B0 rules it flashes.
    fn is_in_phase(&self) -> bool {
        !self.start.rule.alternates() || self.frame.is_even()
    }

    fn search(&mut self) {
        let is_in_phase = self.is_in_phase();
        let Pass::Search(first, bounds, population, effort) = &mut self.pass else { return };
        let (rule, now) = (&self.start.rule, self.universe.population());
        let is_tired = tires(effort, &now, self.frame);
        let shift = (is_in_phase && now == *population)
            .then(|| displacement(first, bounds.as_ref()?, &self.universe))
            .flatten()
            // On a bounded grid a spaceship will meet the edge, so only a return is a loop.
            .filter(|&shift| shift == (0, 0) || rule.grid().is_none());
        // Still cells in a selection are more likely to be waiting for something than the subject.
        let is_waiting = self.frame == 1 && shift == Some((0, 0)) && *first != self.start.pattern;
        match shift {
            Some(shift) if !is_waiting => {
                self.start.pattern = first.clone();
                self.plan = Plan::looping(self.frame, shift, self.options.step.clone());
                self.begin_survey();
            }
            None if !is_tired => self.frame += 1,
            _ => self.begin_watch(),
        }
    }

    fn begin_watch(&mut self) {
        let area = match &self.options.subject {
            Subject::View(area) | Subject::Selection(area) => area.clone(),
            Subject::Whole => framed(self.start.pattern.bounds().map(roomy), &self.start.rule),
        };
        self.begin(Pass::Watch(Window::new(area, &self.start.pattern), 0.0));
        self.frame = 1;
    }

    fn watch(&mut self) -> Result<(), PictureError> {
        let is_in_phase = self.is_in_phase();
        let Pass::Watch(window, effort) = &mut self.pass else { return Ok(()) };
        let is_tired = tires(effort, &self.universe.population(), self.frame);
        let finding = match is_in_phase {
            true => window.look(&self.universe.pattern(), self.frame),
            false => Finding::Wait(1),
        };
        match finding {
            Finding::Loop(period) => {
                let area = window.area.clone();
                self.start.pattern = self.universe.pattern();
                self.start.generation += self.frame;
                self.plan = Plan::looping(period, (0, 0), self.options.step.clone());
                self.begin_drawing(area)?;
            }
            Finding::Wait(generations) if !is_tired => self.frame += generations,
            _ => self.plan_film(),
        }
        Ok(())
    }

    fn plan_film(&mut self) {
        let frames = self.options.frames.unwrap_or(DEFAULT_FRAMES).max(1);
        let step = self.options.step.clone().unwrap_or(1u8.into());
        self.plan = Plan { frames, step, travel: None };
        self.begin_survey();
    }

    fn begin_survey(&mut self) {
        self.begin(Pass::Survey(None));
    }

    fn begin(&mut self, pass: Pass) {
        let Document { pattern, rule, generation, .. } = self.start.clone();
        self.universe.restore(pattern, rule, generation);
        (self.pass, self.frame) = (pass, 0);
    }

    fn survey(&mut self) -> Result<(), PictureError> {
        let Pass::Survey(covered) = &mut self.pass else { return Ok(()) };
        let area = match &self.options.subject {
            Subject::View(area) => area.clone(),
            Subject::Selection(area) if self.plan.travel.is_none() => area.clone(),
            subject => {
                let (x, y) = self.plan.drift(self.frame, 1);
                let seen = self.universe.bounds().map(|at| Rect { x: at.x - x, y: at.y - y, ..at });
                *covered = seen.into_iter().chain(covered.take()).reduce(enclosing);
                self.frame += 1;
                if self.frame < self.plan.frames {
                    return Ok(());
                }
                match (subject, covered.take()) {
                    (Subject::Selection(area), seen) => {
                        enclosing(area.clone(), framed(seen, &Default::default()))
                    }
                    (_, seen) => framed(seen, &self.start.rule),
                }
            }
        };
        self.begin_drawing(area)
    }

    fn begin_drawing(&mut self, area: Rect) -> Result<(), PictureError> {
        let reel = Reel::new(Layout::new(area, &self.options), self.options.delay)?;
        self.begin(Pass::Draw(Box::new(reel)));
        Ok(())
    }
}

/// Adds a generation's population to a search's effort, and says whether the search should end.
fn tires(effort: &mut f64, population: &BigUint, age: u32) -> bool {
    *effort += population.to_f64().unwrap_or(f64::INFINITY).max(1.0);
    age >= LONGEST_PERIOD || (*effort > SEARCH_EFFORT && age >= SHORTEST_SEARCH)
}

/// The bounds, with room for the other phases and for some of a stream.
fn roomy(Rect { x, y, width, height }: Rect) -> Rect {
    let room: BigInt = ((&width).max(&height) / 8u8).max(STREAM_ROOM.into());
    Rect { x: x - &room, y: y - &room, width: width + 2 * &room, height: height + 2 * &room }
}

/// How far `first` has moved, if the universe holds the same shape.
fn displacement(first: &Pattern, from: &Rect, universe: &Universe) -> Option<(i64, i64)> {
    let to = universe.bounds().filter(|to| to.width == from.width && to.height == from.height)?;
    let shift = Point::new(to.x - &from.x, to.y - &from.y);
    (first.translated(&shift) == universe.pattern())
        .then(|| shift.x.to_i64().zip(shift.y.to_i64()))?
}

fn enclosing(a: Rect, b: Rect) -> Rect {
    let right = (&a.x + a.width).max(&b.x + b.width);
    let bottom = (&a.y + a.height).max(&b.y + b.height);
    let (x, y) = (a.x.min(b.x), a.y.min(b.y));
    Rect { width: right - &x, height: bottom - &y, x, y }
}

impl Plan {
    fn looping(period: u32, (dx, dy): (i64, i64), step: Option<BigUint>) -> Self {
        let least = period.div_ceil(MOST_LOOP_FRAMES);
        let fitting = (least..4 * least).find(|&step| period.is_multiple_of(step)).unwrap_or(1);
        let step = step.unwrap_or(fitting.into());
        let common = step.gcd(&period.into()).to_u32().unwrap_or(1);
        // The frames come round together with the pattern after this many periods.
        let periods = (&step / common).to_i32().map(i64::from);
        let travel = periods.map(|periods| (dx * periods, dy * periods));
        Self {
            frames: period / common,
            step,
            travel: travel.or((dx == 0 && dy == 0).then_some((0, 0))),
        }
    }

    /// How far the camera has moved at a frame, in units of which a cell has `cell`.
    fn drift(&self, frame: u32, cell: u32) -> (i64, i64) {
        let (dx, dy) = self.travel.unwrap_or_default();
        let part = i128::from(frame) * i128::from(cell);
        let share = |whole: i64| (i128::from(whole) * part).div_euclid(self.frames.into()) as i64;
        (share(dx), share(dy))
    }
}

/// The GIF file. Each frame holds only the pixels that differ from the frame before.
struct Reel {
    layout: Layout,
    encoder: Option<gif::Encoder<Vec<u8>>>,
    /// In hundredths of a second.
    delay: u16,
    previous: Vec<u8>,
}

impl Reel {
    fn new(layout: Layout, milliseconds: u32) -> Result<Self, PictureError> {
        let (width, height) = (layout.width as u16, layout.height as u16);
        let mut encoder = gif::Encoder::new(Vec::new(), width, height, &layout.palette())?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        // Browsers slow anything under two hundredths down to ten.
        let delay = (milliseconds.saturating_add(5) / 10).clamp(2, u16::MAX.into()) as u16;
        Ok(Self { layout, encoder: Some(encoder), delay, previous: Vec::new() })
    }

    fn add(&mut self, pattern: &Pattern, drift: (i64, i64)) -> Result<(), PictureError> {
        let Some(encoder) = &mut self.encoder else { return Ok(()) };
        let (pixels, width) = (self.layout.pixels(pattern, drift), self.layout.width as usize);
        let row = |y: usize| y * width..(y + 1) * width;
        let rows = 0..self.layout.height as usize;
        let mut changed = rows.filter(|&y| self.previous.get(row(y)) != pixels.get(row(y)));
        let first = changed.next().unwrap_or(0);
        let last = changed.next_back().unwrap_or(first);
        let span = first * width..(last + 1) * width;
        let mut changes = pixels[span.clone()].to_vec();
        for (new, &old) in changes.iter_mut().zip(self.previous.get(span).unwrap_or_default()) {
            *new = if *new == old { UNCHANGED } else { *new };
        }
        encoder.write_frame(&gif::Frame {
            top: first as u16,
            width: width as u16,
            height: (last + 1 - first) as u16,
            delay: self.delay,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            buffer: changes.into(),
            ..gif::Frame::default()
        })?;
        self.previous = pixels;
        if encoder.get_ref().len() > MAX_FILE_BYTES {
            Err(PictureError::GifTooLarge)
        } else {
            Ok(())
        }
    }

    fn finish(&mut self, plan: &Plan) -> Result<Picture, PictureError> {
        let bytes = self.encoder.take().map(gif::Encoder::into_inner).transpose()?;
        let (frames, is_seamless) = (plan.frames, plan.travel.is_some());
        Ok(Picture { frames, is_seamless, ..self.layout.still(bytes.unwrap_or_default()) })
    }
}

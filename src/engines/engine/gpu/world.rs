//! Cells on the card, and the processor's copy of them.
//!
//! Of each leg, only a count and a picture need come back, so the copy may be some generations
//! *behind*. To *land* is to bring it up to date. Edits are made only then, so the present always
//! follows from the copy alone, whatever becomes of the card.

use std::cell::OnceCell;
use std::ops::Range;

use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::Orders;
use super::field::{Field, Frame, Tally};
use super::leg::{Leg, PIECE, report_words};
use super::link::{Link, Stop, check_time};
use super::picture::Window;
use super::recipe::{Ends, Recipe};
use super::shader::HEAD;
use crate::pattern::{Node, Pattern, Rect};
use crate::problem::Code;
use crate::raster::{Canvas, Viewport};
use crate::task::Budget;

/// The card works for this long between landings, or for so many times as long as one takes.
const FLIGHT_SECONDS: f64 = 0.5;
const FLIGHTS_A_LANDING: f64 = 20.0;
/// Cells that come this near an open edge get a new frame.
const LEAST_ROOM: u32 = 32;

/// What a world works with.
pub struct Means<'a> {
    pub recipe: &'a Recipe,
    pub link: &'a mut Link,
    pub orders: &'a Orders,
    pub budget: &'a Budget<'a>,
    pub memory: usize,
}

pub struct World {
    pub field: Field,
    pub behind: u64,
    /// Whether the present is an odd generation.
    pub odd: bool,
    /// The buffer that holds the present, but for the `unsent` words of the field.
    present: u32,
    unsent: Range<usize>,
    is_allocated: bool,
    leg: Option<Leg>,
    /// Where cells arrive, so that the field is never half of one generation and half of another.
    arriving: Vec<u32>,
    tally: OnceCell<Tally>,
    picture: Option<(Window, Vec<u32>)>,
    /// The field that is to replace this one, and how many rows it has been given.
    moving: Option<(Field, u32)>,
    /// By the link's time: when the last leg was counted, and when the next landing is due.
    counted_at: f64,
    due_at: f64,
}

/// The memory that a frame takes: three generations on the card and two here, and the report twice.
fn bytes(frame: &Frame) -> u64 {
    4 * (5 * frame.words() + 2 * report_words(frame) as u64)
}

/// The same, with room for an export.
fn peak_bytes(frame: &Frame) -> u64 {
    bytes(frame) + frame.nodes() * Node::BYTES as u64
}

/// The frame for cells with these bounds, if it is within `memory`.
pub fn frame_for(bounds: &Rect, recipe: &Recipe, memory: usize) -> Result<Frame, Code> {
    // The shader numbers the words with 32 bits, and a little to spare.
    let frame = Frame::round(bounds, recipe.ends, recipe).filter(|frame| frame.words() <= 1 << 30);
    let frame = frame.ok_or(Code::GPU_TOO_LARGE)?;
    if peak_bytes(&frame) > memory as u64 { Err(Code::GPU_MEMORY) } else { Ok(frame) }
}

/// An empty field, if the card can hold it.
pub fn field_for(frame: Frame, link: &Link) -> Result<Field, Code> {
    let fits = frame.words() <= link.card.largest_buffer() as u64;
    fits.then(|| Field::new(frame)).flatten().ok_or(Code::GPU_TOO_LARGE)
}

impl World {
    pub fn new(field: Field, tally: Option<Tally>, odd: bool, link: &Link) -> Self {
        Self {
            behind: 0,
            odd,
            present: 0,
            unsent: 0..field.words.len(),
            is_allocated: false,
            leg: None,
            arriving: Vec::new(),
            tally: tally.map_or_else(OnceCell::new, OnceCell::from),
            picture: None,
            moving: None,
            counted_at: 0.0,
            due_at: link.seconds + FLIGHT_SECONDS,
            field,
        }
    }

    pub fn bytes(&self) -> usize {
        bytes(&self.field.frame) as usize
    }

    pub fn peak_bytes(&self) -> usize {
        peak_bytes(&self.field.frame) as usize
    }

    pub fn tally(&self) -> &Tally {
        self.tally.get_or_init(|| self.field.tally())
    }

    pub fn bounds(&self) -> Option<Rect> {
        (self.tally().population > 0).then(|| self.field.frame.rect_of(&self.tally().area))
    }

    /// The viewport of which there is a picture.
    pub fn pictured(&self) -> Option<&Viewport> {
        self.picture.as_ref().map(|(window, _)| &window.viewport)
    }

    pub fn can_draw(&self, viewport: &Viewport) -> bool {
        self.behind == 0 || self.pictured() == Some(viewport)
    }

    /// Draws a digit of the states, or their union if `layer` is past them. Unless it
    /// [can](Self::can_draw), it draws the copy, which is a little out of date.
    pub fn draw(&self, viewport: &Viewport, layer: usize, canvas: &mut Canvas) {
        match &self.picture {
            Some((window, words)) if window.viewport == *viewport => {
                window.draw_picture(words, layer, canvas);
            }
            _ => Window::new(viewport, &self.field.frame).draw_field(&self.field, layer, canvas),
        }
    }

    /// Flips cells of a world that has landed, unless some lie outside its frame.
    pub fn flip(&mut self, cells: &Pattern) -> bool {
        let Some(bounds) = cells.bounds() else { return true };
        let (frame, area) = (&self.field.frame, self.field.frame.area_of(&bounds));
        if frame.rect_of(&area) != bounds {
            return false;
        }
        let [first, end] = [area[1].start, area[1].end].map(|y| y as usize * frame.row_words());
        self.unsent = match self.unsent.is_empty() {
            true => first..end,
            false => first.min(self.unsent.start)..end.max(self.unsent.end),
        };
        (self.leg, self.tally, self.picture, self.moving) = Default::default();
        self.field.flip(cells, &area, &mut 0, &Budget::ENDLESS).is_ok()
    }

    /// Counts `remaining` down as generations pass, and succeeds when it reaches zero.
    pub fn advance(&mut self, remaining: &mut BigUint, means: &mut Means) -> Result<(), Stop> {
        while !remaining.is_zero() {
            let wanted = remaining.to_u32().unwrap_or(u32::MAX);
            self.leg.take_if(|leg| leg.generations > wanted);
            if self.tally().population == 0 {
                self.land(means)?;
                self.odd ^= std::mem::take(remaining).bit(0);
                break;
            }
            let (room, range) = (self.room(means.recipe), means.recipe.rule.range());
            if room < LEAST_ROOM.max(range) {
                self.land(means)?;
                self.move_on(means)?;
                continue;
            }
            if self.leg.is_none() {
                self.send(means)?;
                self.leg = Some(self.new_leg(wanted.min(room / range), means));
            }
            let is_last = self.leg.as_ref().is_some_and(|leg| leg.generations == wanted);
            let is_read = is_last && means.orders.reads_on_arrival && !means.link.card.can_wait();
            *remaining -= self.finish_leg(is_read, means)?;
        }
        Ok(())
    }

    pub fn land(&mut self, means: &mut Means) -> Result<(), Stop> {
        if self.behind > 0 {
            if self.leg.as_ref().is_none_or(|leg| leg.generations > 0) {
                self.leg = Some(self.new_leg(0, means).without_report());
            }
            self.finish_leg(true, means)?;
        }
        Ok(())
    }

    /// Gets a picture of the sight, unless a leg is about to bring one.
    pub fn look(&mut self, means: &mut Means) -> Result<(), Stop> {
        if self.leg.is_none() && means.orders.sight.as_ref().is_some_and(|at| !self.can_draw(at)) {
            self.leg = Some(self.new_leg(0, means));
        }
        if self.leg.as_ref().is_some_and(|leg| leg.generations == 0) {
            self.finish_leg(false, means)?;
        }
        Ok(())
    }

    fn new_leg(&self, most: u32, means: &Means) -> Leg {
        let frame = &self.field.frame;
        let mut leg = Leg::new(frame, means.recipe, means.link, self.present, self.odd, most);
        let window = means.orders.sight.as_ref().map(|sight| Window::new(sight, frame));
        leg.window = window.filter(|window| window.words() <= (report_words(frame) - HEAD) as u64);
        leg
    }

    /// Makes the end of the leg the present, and gives its length.
    fn finish_leg(&mut self, lands: bool, means: &mut Means) -> Result<u32, Stop> {
        let Means { recipe, link, orders, budget, .. } = means;
        let Some(leg) = &mut self.leg else { return Ok(0) };
        leg.run(recipe, link, budget)?;
        if !leg.is_fetching() {
            self.counted_at = link.seconds;
        }
        let is_unseen = orders.sight.is_some() && leg.window.is_none();
        if lands || is_unseen || leg.is_fetching() || link.seconds >= self.due_at {
            if self.arriving.is_empty() {
                let words = bytemuck::try_zeroed_vec(self.field.words.len());
                self.arriving = words.map_err(|()| Code::GPU_TOO_LARGE)?;
            }
            leg.fetch(&mut self.arriving, link, budget)?;
            std::mem::swap(&mut self.field.words, &mut self.arriving);
            let flight = FLIGHTS_A_LANDING * (link.seconds - self.counted_at);
            (self.behind, self.due_at) = (0, link.seconds + flight.max(FLIGHT_SECONDS));
        } else {
            self.behind += u64::from(leg.generations);
        }
        if let Some(tally) = leg.tally.take() {
            self.tally = tally.into();
            self.picture =
                leg.window.take().map(|window| (window, std::mem::take(&mut leg.picture)));
        }
        let generations = leg.generations;
        (self.present, self.odd) = (leg.latest, self.odd ^ (generations % 2 == 1));
        self.leg = None;
        Ok(generations)
    }

    /// Gives the card what it lacks of the field.
    fn send(&mut self, Means { link, budget, .. }: &mut Means) -> Result<(), Stop> {
        while !self.unsent.is_empty() {
            link.finish(budget)?;
            if !std::mem::replace(&mut self.is_allocated, true) {
                link.allocate(self.field.words.len(), report_words(&self.field.frame));
            }
            let piece = self.unsent.start..self.unsent.end.min(self.unsent.start + PIECE);
            link.card.write(self.present, piece.start, &self.field.words[piece.clone()]);
            self.unsent.start = piece.end;
            // Waiting for each piece keeps the host from holding a copy of them all.
            if !self.unsent.is_empty() {
                link.submit(&[], 0.0, self.present, 0..1);
                check_time(budget)?;
            }
        }
        Ok(())
    }

    /// How far the cells are from the nearest open edge.
    fn room(&self, recipe: &Recipe) -> u32 {
        let (area, all) = (&self.tally().area, self.field.frame.all());
        let open = (0..2).filter(|&axis| recipe.ends[axis] == Ends::Open);
        open.map(|axis| area[axis].start.min(all[axis].end - area[axis].end))
            .min()
            .unwrap_or(u32::MAX)
    }

    /// Puts the cells, which have landed, in the middle of a new frame.
    fn move_on(&mut self, means: &mut Means) -> Result<(), Stop> {
        let Tally { population, area } = self.tally().clone();
        let bounds = self.field.frame.rect_of(&area);
        let (mut field, first) = match self.moving.take() {
            Some(moving) => moving,
            None => {
                self.arriving = Vec::new();
                let frame = frame_for(&bounds, means.recipe, means.memory)?;
                (field_for(frame, means.link)?, area[1].start)
            }
        };
        for y in first..area[1].end {
            field.copy_row(&self.field, &area, y);
            if y % 256 == 255 && means.budget.is_spent() {
                self.moving = Some((field, y + 1));
                return Err(Stop::Yielded);
            }
        }
        let tally = Tally { population, area: field.frame.area_of(&bounds) };
        *self = Self::new(field, Some(tally), self.odd, means.link);
        Ok(())
    }
}

//! Lays a work's figures over a picture of its cells, and finds the room that they need.

use boundless_model::pattern::{self, Pattern, Rect};
use boundless_model::rule::Rule;
use boundless_studio::picture::{Layout, enclosing};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};
use zeno::Point;

use super::figures::{CELL, Figure, Kind};
use super::fonts::Fonts;
use super::labels::{Block, Claim, HALO, Memory, Room};
use super::marks::{Form, Frame, Mark, Paint};
use super::scheme::Scheme;
use crate::messages;

/// CSS pixels round a figure, and between a box and its cells.
const ROOM: f32 = 12.0;
const BOX_GAP: f64 = 2.0;
/// Making room shrinks the cells, so that labels need more of them. It is enough to do that so often.
const ROUNDS: usize = 3;
/// The opacity of a shape's shading.
const SHADE: f32 = 0.2;
const LINE_CONTRAST: f32 = 2.5;
/// A plate stands clear of an object that reaches up to so many rows from its cell.
const MOST_ROWS: i32 = 4;
/// A spaceship's edge strays up to this many rows from a steady course.
const WOBBLE: f32 = 0.75;

/// A frame's generation, and how far its camera has moved, in fixed-point cells.
pub struct Moment {
    pub generation: BigInt,
    pub drift: (i64, i64),
}

pub struct Overlay<'a> {
    pub figures: &'a [Figure],
    pub rule: &'a Rule,
    pub scheme: &'a Scheme,
    pub fonts: &'a Fonts,
    /// Pixels to a CSS pixel.
    pub ratio: f32,
    pub view_zoom: Option<f64>,
    /// One for each figure, of use to labels.
    pub memories: Vec<Memory>,
}

impl Overlay<'_> {
    fn zoom(&self, layout: &Layout) -> f64 {
        layout.pitch() / f64::from(self.ratio)
    }

    /// Nobody can zoom a picture, so it has the figures of the work's view, if those are more.
    fn zoom_shown(&self, layout: &Layout) -> f64 {
        let count = |zoom| self.figures.iter().filter(|figure| figure.shows_at(zoom)).count();
        let own = self.zoom(layout);
        self.view_zoom.filter(|&zoom| count(zoom) > count(own)).unwrap_or(own)
    }

    /// Finds the objects that plates name, for those that show in this generation for the first time.
    pub fn measure(&mut self, cells: &Pattern, generation: &BigInt) {
        for (figure, memory) in self.figures.iter().zip(&mut self.memories) {
            let is_plate = figure.kind == Kind::Label && figure.size.is_none();
            if is_plate && memory.rows.is_none() && figure.is_in_time(generation) {
                let at = &figure.points_at(generation, self.rule)[0];
                memory.rows = Some(rows_round(cells, at, figure.track.is_some()));
            }
        }
    }

    pub fn note_omissions(&self) {
        let is_omitted = |memory: &&Memory| memory.has_been_due && memory.seat.is_none();
        let count = self.memories.iter().filter(is_omitted).count();
        if count > 0 {
            let advice = "they need another zoom, or the room of a larger --size";
            messages::note(&format!("labels left out: {count}; {advice}"));
        }
    }

    /// The area, grown until it takes in the figures that show at these moments.
    pub fn widen(&self, area: Rect, moments: &[Moment], lay_out: impl Fn(Rect) -> Layout) -> Rect {
        let zoom = self.zoom_shown(&lay_out(area.clone()));
        let reach = |figure: &Figure| {
            let shown = moments.iter().filter(|moment| figure.is_in_time(&moment.generation));
            let cells = shown.flat_map(|Moment { generation, drift }| {
                let cell = |at: BigInt, drift: i64| (at - drift + CELL / 2).div_floor(&CELL.into());
                let points = figure.points_at(generation, self.rule).into_iter();
                points.map(move |at| Rect::new(cell(at.x, drift.0), cell(at.y, drift.1), 1, 1))
            });
            cells.reduce(enclosing)
        };
        let shown = self.figures.iter().filter(|figure| figure.shows_at(zoom));
        let reaches: Vec<_> = shown.filter_map(|figure| Some((figure, reach(figure)?))).collect();
        let mut grown =
            reaches.iter().map(|(_, reach)| reach.clone()).fold(area.clone(), enclosing);
        for _ in 1..ROUNDS {
            let layout = lay_out(grown);
            let most = (layout.width.max(layout.height) as f32 / 3.0).max(100.0);
            let cells = |pixels: f32| {
                let pixels = f64::from((pixels + ROOM * self.ratio).min(most));
                BigInt::from_f64((pixels / layout.pitch()).ceil()).unwrap_or_default()
            };
            let padded = reaches.iter().map(|(figure, reach)| {
                let block =
                    Block::new(figure, self.zoom(&layout), self.ratio, f32::MAX, self.fonts);
                let size = if figure.kind == Kind::Label { block.size } else { Point::ZERO };
                let below = if figure.size.is_some() { size.y / 2.0 } else { 0.0 };
                // A plate may stand on top of its object, which is inside the area.
                let is_plate = figure.kind == Kind::Label && figure.size.is_none();
                let most_raised = BigInt::from(if is_plate { MOST_ROWS + 1 } else { 0 });
                let raised = (&reach.y - &area.y).clamp(BigInt::ZERO, most_raised);
                let (side, above, below) =
                    (cells(size.x / 2.0), cells(size.y - below) + raised, cells(below));
                Rect::new(
                    &reach.x - &side,
                    &reach.y - &above,
                    &reach.width + 2 * &side,
                    &reach.height + above + below,
                )
            });
            grown = padded.fold(area.clone(), enclosing);
        }
        grown
    }

    /// The figures of a picture whose top left is at `corner`.
    pub fn marks(&mut self, layout: &Layout, moment: &Moment, corner: Point) -> Vec<Mark> {
        let (zoom, zoom_shown) = (self.zoom(layout), self.zoom_shown(layout));
        let Self { figures, rule, scheme, fonts, ratio, .. } = *self;
        let size = Point::new(layout.width as f32, layout.height as f32);
        let in_cells = |at: &pattern::Point| {
            let along = |at: &BigInt, first: &BigInt, drift: i64| {
                (at - first * CELL - drift).to_f64().unwrap_or_default() / f64::from(CELL) + 0.5
            };
            (
                along(&at.x, &layout.area.x, moment.drift.0),
                along(&at.y, &layout.area.y, moment.drift.1),
            )
        };
        // The area takes in the figures, so only one that a change of zoom has brought out can be far off.
        let place = |(across, down): (f64, f64)| {
            let (x, y) = layout.place(across, down);
            corner
                + Point::new(
                    (x as f32).clamp(-size.x, 2.0 * size.x),
                    (y as f32).clamp(-size.y, 2.0 * size.y),
                )
        };

        let (mut halos, mut shapes, mut claims) = (Vec::new(), Vec::new(), Vec::new());
        for (figure, memory) in figures.iter().zip(&mut self.memories) {
            let is_in_time = figure.is_in_time(&moment.generation);
            memory.has_been_due |= is_in_time && figure.kind == Kind::Label;
            if !is_in_time || !figure.shows_at(zoom_shown) {
                continue;
            }
            let mut cells: Vec<_> =
                figure.points_at(&moment.generation, rule).iter().map(in_cells).collect();
            if let (Kind::Box, &[(left, top), (right, bottom)]) = (figure.kind, &cells[..]) {
                let margin = 0.5 + BOX_GAP / zoom;
                let (left, top, right, bottom) =
                    (left - margin, top - margin, right + margin, bottom + margin);
                cells = vec![(left, top), (right, top), (right, bottom), (left, bottom)];
            }
            let points: Vec<_> = cells.into_iter().map(place).collect();
            if figure.kind != Kind::Label {
                let colour = figure
                    .colour
                    .map_or(scheme.accent, |own| scheme.standing_out(own, LINE_CONTRAST));
                for (points, is_head) in strokes(figure, points, ratio) {
                    let form = || Form::Path {
                        points: points.clone(),
                        is_closed: is_head || figure.is_closed,
                    };
                    let width = if is_head { 0.0 } else { figure.thickness * ratio };
                    let halo = (scheme.background, Paint::Stroke(width + 2.0 * HALO * ratio));
                    let coats = match (is_head, figure.is_filled) {
                        (true, _) => vec![(colour, Paint::Fill(1.0))],
                        (_, true) => {
                            vec![(colour, Paint::Fill(SHADE)), (colour, Paint::Stroke(width))]
                        }
                        _ => vec![(colour, Paint::Stroke(width))],
                    };
                    halos.push(Mark { form: form(), coats: vec![halo] });
                    shapes.push(Mark { form: form(), coats });
                }
            } else {
                let block = Block::new(figure, zoom, ratio, size.x, fonts);
                let at = points[0] - corner;
                if (0.0..=size.x).contains(&at.x) && (0.0..=size.y).contains(&at.y) {
                    let hangs = *memory.hangs.get_or_insert_with(|| {
                        figures.iter().any(|arrow| arrow.rises_from(figure))
                    });
                    claims.push(Claim { figure, point: points[0], block, hangs, memory });
                }
            }
        }
        // Plates come first, and then letters from the largest down.
        claims.sort_by(|a, b| {
            b.figure.size.unwrap_or(f64::MAX).total_cmp(&a.figure.size.unwrap_or(f64::MAX))
        });
        let room =
            Room { frame: Frame { corner, size }, pitch: layout.pitch() as f32, ratio, scheme };
        halos.into_iter().chain(shapes).chain(room.marks(claims)).collect()
    }
}

/// The rows that the small object at a position has above it, and below it.
fn rows_round(cells: &Pattern, at: &pattern::Point, moves: bool) -> [f32; 2] {
    let [x, y] = [&at.x, &at.y].map(|at| BigInt::div_floor(&(at + CELL / 2), &CELL.into()));
    let has_cells = |down: i32, reach: i32| {
        (-reach..=reach).any(|across| cells.state(&pattern::Point::new(&x + across, &y + down)) > 0)
    };
    if !(-1..=1).any(|down| has_cells(down, 1)) {
        return [0.0; 2];
    }
    let down = (&at.y - &y * CELL).to_f32().unwrap_or_default() / CELL as f32;
    [-1, 1].map(|side| {
        let mut last = 0;
        // One empty row does not end an object.
        for rows in 1..=MOST_ROWS + 2 {
            if rows <= last + 2 && has_cells(side * rows, 2) {
                last = rows;
            }
        }
        let rows = if last > MOST_ROWS { 0.0 } else { last as f32 };
        rows - side as f32 * down + if moves { WOBBLE } else { 0.0 }
    })
}

/// A shape's outline, and an arrow's head, each with whether it is that. The line stops inside the
/// head, so that it does not blunt the point.
fn strokes(figure: &Figure, points: Vec<Point>, ratio: f32) -> Vec<(Vec<Point>, bool)> {
    let (from, to) = (points[0], points[points.len() - 1]);
    let length = from.distance_to(to);
    if figure.kind != Kind::Arrow || length == 0.0 {
        return vec![(points, false)];
    }
    let size = (length / 2.0).clamp(6.0 * ratio, (6.0 + 3.0 * figure.thickness) * ratio);
    let along = (to - from) * (size / length);
    let aside = Point::new(-along.y, along.x) * 0.42;
    let line = vec![from, to - along * (length / size).min(0.8)];
    vec![(line, false), (vec![to, to - along + aside, to - along - aside], true)]
}

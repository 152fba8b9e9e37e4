//! Lays a work's figures over a picture of its cells, and finds the room that they need.

use boundless_model::pattern::{self, Rect};
use boundless_model::rule::Rule;
use boundless_studio::picture::{Layout, enclosing};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{FromPrimitive, ToPrimitive};
use zeno::Point;

use super::figures::{CELL, Figure, Kind};
use super::fonts::Fonts;
use super::labels::{Block, Claim, HALO, Room};
use super::marks::{Form, Frame, Mark, Paint};
use super::scheme::Scheme;

/// CSS pixels round a figure, and between a box and its cells.
const ROOM: f32 = 12.0;
const BOX_GAP: f64 = 2.0;
/// Making room shrinks the cells, so that labels need more of them. It is enough to do that so often.
const ROUNDS: usize = 3;
/// The opacity of a shape's shading.
const SHADE: f32 = 0.2;
const LINE_CONTRAST: f32 = 2.5;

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
    /// Each figure's seat, if it is a label.
    pub seats: Vec<usize>,
}

impl Overlay<'_> {
    fn zoom(&self, layout: &Layout) -> f64 {
        layout.pitch() / f64::from(self.ratio)
    }

    /// The area, grown until it takes in the figures that show at these moments.
    pub fn widen(&self, area: Rect, moments: &[Moment], lay_out: impl Fn(Rect) -> Layout) -> Rect {
        let zoom = self.zoom(&lay_out(area.clone()));
        let reach = |figure: &Figure| {
            let shown = moments.iter().filter(|moment| figure.shows(&moment.generation, zoom));
            let cells = shown.flat_map(|Moment { generation, drift }| {
                let cell = |at: BigInt, drift: i64| (at - drift + CELL / 2).div_floor(&CELL.into());
                let points = figure.points_at(generation, self.rule).into_iter();
                points.map(move |at| Rect::new(cell(at.x, drift.0), cell(at.y, drift.1), 1, 1))
            });
            cells.reduce(enclosing)
        };
        let reaches: Vec<_> =
            self.figures.iter().filter_map(|figure| Some((figure, reach(figure)?))).collect();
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
                let size = block
                    .filter(|_| figure.kind == Kind::Label)
                    .map_or(Point::ZERO, |block| block.size);
                let below = if figure.size.is_some() { size.y / 2.0 } else { 0.0 };
                let (side, above, below) =
                    (cells(size.x / 2.0), cells(size.y - below), cells(below));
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
        let zoom = self.zoom(layout);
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
        for (figure, seat) in figures.iter().zip(&mut self.seats) {
            if !figure.shows(&moment.generation, zoom) {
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
            } else if let Some(block) = Block::new(figure, zoom, ratio, size.x, fonts) {
                let at = points[0] - corner;
                if (0.0..=size.x).contains(&at.x) && (0.0..=size.y).contains(&at.y) {
                    claims.push(Claim { figure, point: points[0], block, seat });
                }
            }
        }
        // Plates come first, and then letters from the largest down.
        claims.sort_by(|a, b| {
            b.figure.size.unwrap_or(f64::MAX).total_cmp(&a.figure.size.unwrap_or(f64::MAX))
        });
        let room = Room {
            frame: Frame { corner, size },
            clearance: layout.pitch() as f32 / 2.0,
            ratio,
            scheme,
        };
        halos.into_iter().chain(shapes).chain(room.marks(claims)).collect()
    }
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

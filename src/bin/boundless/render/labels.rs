//! Sets a label's text, and finds it a place in the picture where it covers no other label.

use boundless_model::rule::Rgb;
use zeno::Point;

use super::figures::Figure;
use super::fonts::{Fonts, is_wide};
use super::marks::{Form, Frame, Mark, Paint};
use super::scheme::{Scheme, black_or_white_on};

// Lengths are CSS pixels, as on the page.
const LETTERS: f32 = 13.0;
/// Letters that scale are kept between these heights.
const SCALING_LETTERS: (f32, f32) = (11.0, 22.0);
/// From a plate to what it points at.
const TAIL: f32 = 7.0;
const GAP: f32 = 3.0;
pub const HALO: f32 = 1.5;
/// In ems, for a label that has no line breaks of its own, and for one that has.
const WIDEST: [f32; 2] = [16.0, 30.0];
/// Among more labels than this, lines to distant seats would be a tangle.
const CROWD: usize = 40;
const TEXT_CONTRAST: f32 = 4.5;

/// Which way a label lies from its point: across, and in rows down. A plate has no use for the first.
#[rustfmt::skip]
const SEATS: [(f32, f32); 19] = [
    (0., 0.), (0., -1.), (0., 1.), (1., -1.), (-1., -1.), (1., 1.), (-1., 1.), (0., -2.), (0., 2.), (1., -2.),
    (-1., -2.), (1., 2.), (-1., 2.), (0., -3.), (0., 3.), (1., -3.), (-1., -3.), (1., 3.), (-1., 3.),
];

/// A label's text in lines, in pixels.
pub struct Block {
    lines: Vec<String>,
    letters: f32,
    leading: f32,
    pub size: Point,
}

impl Block {
    /// `room` is the picture's width.
    pub fn new(figure: &Figure, zoom: f64, ratio: f32, room: f32, fonts: &Fonts) -> Self {
        let (letters, leading, padding) = match figure.size {
            None => (LETTERS, 1.4, Point::new(16.0, 4.0)),
            Some(cells) => {
                let letters =
                    ((cells * zoom) as f32).round().clamp(SCALING_LETTERS.0, SCALING_LETTERS.1);
                (letters, 1.2, Point::new(2.0, 0.0))
            }
        };
        let (letters, padding) = (letters * ratio, padding * ratio);
        let ems = WIDEST[usize::from(figure.text.contains('\n'))]
            .min((room - padding.x - 2.0 * GAP) / letters);
        let lines: Vec<_> = figure.text.lines().flat_map(|line| wrap(line, ems, fonts)).collect();
        let widest = lines.iter().map(|line| fonts.width(line)).fold(0.0, f32::max);
        let size = Point::new(widest, lines.len() as f32 * leading) * letters + padding;
        Self { lines, letters, leading: leading * letters, size: size.ceil() }
    }
}

/// Breaks lines after a space or a Chinese character, or else anywhere.
fn wrap(paragraph: &str, ems: f32, fonts: &Fonts) -> Vec<String> {
    let mut lines = Vec::new();
    let (mut start, mut chance) = (0, 0);
    for (at, letter) in paragraph.char_indices() {
        let end = at + letter.len_utf8();
        let is_hanging = " ，。、；：！？）".contains(letter);
        if !is_hanging && at > start && fonts.width(&paragraph[start..end]) > ems {
            let cut = if chance > start && !is_wide(letter) { chance } else { at };
            lines.push(paragraph[start..cut].trim_end().to_owned());
            start = cut;
        }
        if letter == ' ' || is_wide(letter) {
            chance = end;
        }
    }
    lines.push(paragraph[start..].to_owned());
    lines
}

/// A label that shows in a picture.
pub struct Claim<'a> {
    pub figure: &'a Figure,
    pub point: Point,
    pub block: Block,
    /// Whether its seats are upside down, so that its first is below its point.
    pub hangs: bool,
    pub memory: &'a mut Memory,
}

/// What is kept of a label from frame to frame, so that it holds still.
#[derive(Clone, Default)]
pub struct Memory {
    /// Its last seat, which it keeps if it can. `None` if it has never had one.
    pub seat: Option<usize>,
    /// The rows that the object which it names has above it, and below it.
    pub rows: Option<[f32; 2]>,
    pub hangs: Option<bool>,
    /// Whether any frame has been in its generations.
    pub has_been_due: bool,
}

/// Where labels go, and how they look.
pub struct Room<'a> {
    pub frame: Frame,
    /// The height of a row of cells.
    pub pitch: f32,
    pub ratio: f32,
    pub scheme: &'a Scheme,
}

fn overlap(a: Frame, b: Frame, gap: f32) -> bool {
    let apart = (a.corner + a.size / 2.0) - (b.corner + b.size / 2.0);
    let least = (a.size + b.size) / 2.0;
    apart.x.abs() < least.x + gap && apart.y.abs() < least.y + gap
}

impl Room<'_> {
    /// The marks of the labels that find a seat. The earlier a claim, the more it matters.
    pub fn marks(&self, claims: Vec<Claim>) -> Vec<Mark> {
        let seats = if claims.len() > CROWD { 3 } else { SEATS.len() };
        let points: Vec<_> =
            claims.iter().map(|claim| Frame { corner: claim.point, size: Point::ZERO }).collect();
        let (mut taken, mut pointers, mut marks) = (Vec::new(), Vec::new(), Vec::new());
        for (index, claim) in claims.into_iter().enumerate() {
            let is_plate = claim.figure.size.is_none();
            let free = |&(_, frame): &(usize, Frame)| {
                let hides_its_point = is_plate && overlap(frame, points[index], 1.0);
                !hides_its_point
                    && !taken.iter().any(|&other| overlap(frame, other, GAP * self.ratio))
            };
            let hides_none = |&(_, frame): &(usize, Frame)| {
                let mut others = points.iter().enumerate().filter(|&(other, _)| other != index);
                seats < SEATS.len() || others.all(|(_, &point)| !overlap(frame, point, 0.0))
            };
            let order = claim.memory.seat.into_iter().chain(0..seats);
            let mut offers =
                order.filter_map(|seat| Some((seat, self.seated(&claim, seat)?))).filter(free);
            let Some((seat, frame)) = offers.clone().find(hides_none).or_else(|| offers.next())
            else {
                continue;
            };
            claim.memory.seat = Some(seat);
            taken.push(frame);
            let (colour, plate) = self.colours(claim.figure);
            pointers.extend(self.pointer(&claim, frame, plate, colour));
            marks.extend(self.lettering(claim.block, frame, plate, colour));
        }
        pointers.extend(marks);
        pointers
    }

    /// How far what a label names reaches from its point, upwards or downwards.
    fn clearance(&self, claim: &Claim, is_below: bool) -> f32 {
        (0.5 + claim.memory.rows.unwrap_or_default()[usize::from(is_below)]) * self.pitch
    }

    fn seated(&self, claim: &Claim, seat: usize) -> Option<Frame> {
        let Claim { point, block, .. } = claim;
        let (size, (across, down)) = (block.size, SEATS[seat]);
        let down = if claim.hangs { -down } else { down };
        let (tail, gap) = (TAIL * self.ratio, GAP * self.ratio);
        let rise = size.y / 2.0
            + self.clearance(claim, down > 0.0)
            + tail
            + (down.abs() - 1.0) * (size.y + gap + 1.0);
        let aside = Point::new(
            across * (size.x / 2.0 + 2.0 * tail),
            if down == 0.0 { 0.0 } else { rise.copysign(down) },
        );
        let wanted = (*point + aside - size / 2.0).floor();
        let margin = Point::from(gap);
        let (first, last) =
            (self.frame.corner + margin, self.frame.corner + self.frame.size - size - margin);
        let corner =
            || Point::new(wanted.x.clamp(first.x, last.x), wanted.y.clamp(first.y, last.y));
        (first.x <= last.x && first.y <= last.y).then(|| Frame { corner: corner(), size })
    }

    /// Of its letters, and of its plate if it has one.
    fn colours(&self, figure: &Figure) -> (Rgb, Option<Rgb>) {
        let scheme = self.scheme;
        match (figure.size, figure.colour) {
            (None, None) => (scheme.background, Some(scheme.text)),
            (None, Some(own)) => (black_or_white_on(own), Some(own)),
            (Some(_), own) => {
                (scheme.standing_out(own.unwrap_or(scheme.text), TEXT_CONTRAST), None)
            }
        }
    }

    /// A plate's small triangle, or a line from a label that had to move.
    fn pointer(
        &self,
        claim: &Claim,
        frame: Frame,
        plate: Option<Rgb>,
        letters: Rgb,
    ) -> Option<Mark> {
        let (Frame { corner, size }, tail, point) = (frame, TAIL * self.ratio, &claim.point);
        // A label that moves names a whole spaceship, and one that stays names a cell.
        let clearance = match claim.figure.track {
            Some(_) => self.clearance(claim, corner.y > point.y),
            None => self.pitch / 2.0,
        };
        let inset = (1.5 * tail).min(size.x / 2.0);
        let x = point.x.clamp(corner.x + inset, (corner.x + size.x - inset).max(corner.x + inset));
        let root = Point::new(x, point.y.clamp(corner.y + 1.0, corner.y + size.y - 1.0));
        let is_near =
            (point.x - x).abs() <= tail && (point.y - root.y).abs() <= clearance + tail + 3.0;
        let (points, coat) = match plate {
            None if is_near => return None,
            Some(plate) if is_near => {
                let spread = Point::new(0.8 * tail, 0.0);
                let tip = root + Point::new(0.0, (0.85 * tail).copysign(point.y - root.y));
                (vec![root - spread, tip, root + spread], (plate, Paint::Fill(1.0)))
            }
            _ => (vec![root, *point], (plate.unwrap_or(letters), Paint::Stroke(1.5 * self.ratio))),
        };
        Some(Mark { form: Form::Path { is_closed: points.len() > 2, points }, coats: vec![coat] })
    }

    fn lettering(&self, block: Block, frame: Frame, plate: Option<Rgb>, colour: Rgb) -> Vec<Mark> {
        let form = Form::Plate { frame, radius: 6.0 * self.ratio };
        let mut marks = Vec::from_iter(
            plate.map(|plate| Mark { form, coats: vec![(plate, Paint::Fill(1.0))] }),
        );
        let halo = (self.scheme.background, Paint::Stroke((2.0 * HALO + 1.0) * self.ratio));
        let coats: Vec<_> = plate
            .is_none()
            .then_some(halo)
            .into_iter()
            .chain([(colour, Paint::Fill(1.0))])
            .collect();
        let mut middle = frame.corner + frame.size / 2.0;
        middle.y -= (block.lines.len() - 1) as f32 * block.leading / 2.0;
        for text in block.lines {
            marks.push(Mark {
                form: Form::Text { middle, text, size: block.letters },
                coats: coats.clone(),
            });
            middle.y += block.leading;
        }
        marks
    }
}

//! Labels, arrows and polygons. Each of the three has a style, which holds for those that follow.

use super::Refusal::{self, Ignored, PastLimit};
use super::place::{Place, written_point};
use super::words::{self, Words, written, written_velocity};
use crate::story::Tag;

const MOST_FIGURES: usize = 10_000;
const MOST_CORNERS: usize = 1000;
/// Unless it is given a range, a figure shows within this factor of its own zoom.
const ZOOM_REACH: f64 = 4.0;
/// LifeViewer zooms no further than these, so a range that reaches one of them has no end there.
const ZOOMS: (f64, f64) = (1.0 / 32.0, 64.0);
/// A range of generations must have an end, so a script gives this one for none.
const FOR_EVER: u64 = 999_999_999;
const LETTER_PIXELS: f64 = 18.0;

const FAMILIES: [&str; 3] = ["LABEL", "ARROW", "POLY"];

#[derive(Clone, Default)]
struct Style {
    colour: Option<String>,
    /// The height of letters, or the width of lines, in pixels at the figure's own zoom.
    size: Option<f64>,
    has_fixed_size: bool,
    is_faint: bool,
    times: Option<(u64, u64)>,
    zooms: Option<(f64, f64)>,
    velocity: (f64, f64),
}

enum Shape {
    Label(String),
    Arrow,
    Outline,
    Filled,
}

pub struct Figure {
    shape: Shape,
    points: Vec<(f64, f64)>,
    zoom: f64,
    /// Whether it stays behind when the camera tracks.
    is_fixed: bool,
    style: Style,
}

#[derive(Default)]
pub struct Figures {
    pub list: Vec<Figure>,
    styles: [Style; 3],
}

impl Figures {
    /// Where the colour of `LABEL`, `ARROW` or `POLY` goes.
    pub fn colour(&mut self, family: &str) -> Option<&mut Option<String>> {
        Some(&mut self.styles[FAMILIES.iter().position(|name| *name == family)?].colour)
    }

    /// `None` if the command is not about figures.
    pub fn obey(&mut self, command: &str, words: &mut Words) -> Option<Result<(), Refusal>> {
        let family = FAMILIES.iter().position(|name| command.starts_with(name))?;
        let style = &mut self.styles[family];
        let figure = match command {
            "LABEL" | "ARROW" | "POLYLINE" | "POLYFILL" => Figure::read(command, style, words),
            _ => {
                return Some(
                    style.read(command, &command[FAMILIES[family].len()..], words).ok_or(Ignored),
                );
            }
        };
        Some(match figure {
            None => Err(Ignored),
            Some(_) if self.list.len() == MOST_FIGURES => Err(PastLimit),
            Some(figure) if figure.points.len() > MOST_CORNERS => Err(PastLimit),
            Some(figure) => {
                self.list.push(figure);
                Ok(())
            }
        })
    }

    /// A filled polygon is always a shade, so only an outline misses its `POLYALPHA`.
    pub fn has_faint_outline(&self) -> bool {
        self.list
            .iter()
            .any(|figure| figure.style.is_faint && matches!(figure.shape, Shape::Outline))
    }
}

impl Style {
    fn read(&mut self, command: &str, part: &str, words: &mut Words) -> Option<()> {
        match part {
            "SIZE" => {
                self.size = Some(words.number().filter(|size| *size > 0.0)?);
                self.has_fixed_size = words.is("FIXED");
                // The size of an arrow's head.
                words.number();
            }
            "T" if words.is("ALL") || words.is("OFF") => self.times = None,
            "T" => {
                self.times = Some((words.count(0)?, words.count(0)?));
                // The generations for which it fades.
                words.number();
            }
            "ZOOMRANGE" if words.is("OFF") => self.zooms = Some(ZOOMS),
            "ZOOMRANGE" => self.zooms = Some((words.zoom()?, words.zoom()?)),
            "TRACK" if words.is("FIXED") || words.is("OFF") => self.velocity = (0.0, 0.0),
            "TRACK" => self.velocity = words.pair()?,
            "ALPHA" if command == "POLYALPHA" => self.is_faint = words.number()? < 1.0,
            "ALPHA" if words.number()? == 1.0 => {}
            "ANGLE" if words.number()? == 0.0 => _ = words.is("FIXED"),
            "ALIGN" if words.word()? == "CENTER" => {}
            _ => return None,
        }
        Some(())
    }
}

impl Figure {
    fn read(command: &str, style: &Style, words: &mut Words) -> Option<Self> {
        let numbers: Vec<_> = std::iter::from_fn(|| words.number()).collect();
        let is_fixed = words.is("FIXED");
        let shape = match command {
            "LABEL" => Shape::Label(words.quotation()?),
            "ARROW" => Shape::Arrow,
            "POLYLINE" => Shape::Outline,
            _ => Shape::Filled,
        };
        let (pairs, &[zoom]) = numbers.as_chunks() else { return None };
        let is_whole = match shape {
            Shape::Label(_) => pairs.len() == 1,
            Shape::Arrow => pairs.len() == 2,
            _ => pairs.len() >= 2,
        };
        let points = pairs.iter().map(|&[x, y]| (x, y)).collect();
        is_whole.then_some(Self {
            shape,
            points,
            zoom: words::zoom(zoom)?,
            is_fixed,
            style: style.clone(),
        })
    }

    /// `track` is the camera's velocity, and `spell` fills in a text. An empty label has no tag.
    pub fn tag(
        &self,
        place: &Place,
        track: (f64, f64),
        spell: &mut dyn FnMut(&str) -> String,
    ) -> Option<Tag> {
        let Style { colour, size, times, zooms, velocity, .. } = &self.style;
        // The camera has been carrying it since the start, while its own motion begins when it shows.
        let carried = if self.is_fixed { (0.0, 0.0) } else { track };
        let from = times.map_or(0, |(from, _)| from);
        let placed = |&(x, y): &(f64, f64)| {
            place.point((x + carried.0 * from as f64, y + carried.1 * from as f64))
        };
        let points: Vec<_> = self.points.iter().map(placed).collect();
        let mut tag = self.outline(&points);
        if let Shape::Label(text) = &self.shape {
            tag.set("text", Some(spell(text)).filter(|text| !text.is_empty())?);
            let cells = size.unwrap_or(LETTER_PIXELS) / self.zoom;
            tag.set_some("size", (!self.style.has_fixed_size).then(|| written(cells)));
        } else {
            tag.set_some("thickness", size.map(written));
        }
        tag.set_some("color", colour.as_ref());
        let velocity = Some((velocity.0 + carried.0, velocity.1 + carried.1));
        let velocity = velocity.filter(|&velocity| velocity != (0.0, 0.0));
        let first = place.generation(from);
        if times.is_some() || (velocity.is_some() && first.bits() > 0) {
            tag.set("from", first);
        }
        let until = times.map(|(_, until)| until).filter(|until| *until < FOR_EVER);
        tag.set_some("until", until.map(|until| place.generation(until)));
        tag.set_some("track", velocity.map(written_velocity));
        let (least, most) = zooms.unwrap_or((self.zoom / ZOOM_REACH, self.zoom * ZOOM_REACH));
        tag.set_some("min-zoom", (least > ZOOMS.0).then(|| written(least)));
        tag.set_some("max-zoom", (most < ZOOMS.1).then(|| written(most)));
        Some(tag)
    }

    /// A tag of the plainest kind that has this shape.
    fn outline(&self, points: &[(f64, f64)]) -> Tag {
        let is_filled = matches!(self.shape, Shape::Filled);
        let is_closed = points.len() > 3 && points.first() == points.last();
        let corners = &points[..points.len() - usize::from(is_closed)];
        let is_edge = |value: f64| (value + 0.5).fract() == 0.0;
        let (kind, names, values) = match (&self.shape, corners) {
            (Shape::Label(_), &[(x, y)]) => ("label", &["x", "y"][..], [x, y, 0.0, 0.0]),
            (shape, &[(x, y), (to_x, to_y)]) => {
                let kind = if matches!(shape, Shape::Arrow) { "arrow" } else { "line" };
                (kind, &["x", "y", "to-x", "to-y"][..], [x, y, to_x, to_y])
            }
            (_, &[(left, top), second, (right, bottom), fourth])
                if (is_closed || is_filled)
                    && [second, fourth] == [(right, top), (left, bottom)]
                    && left < right
                    && top < bottom
                    && [left, top, right, bottom].into_iter().all(is_edge) =>
            {
                let values = [left + 0.5, top + 0.5, right - left, bottom - top];
                ("box", &["x", "y", "width", "height"][..], values)
            }
            _ => ("polygon", &[][..], [0.0; 4]),
        };
        let mut tag = Tag::of(kind);
        for (name, value) in names.iter().zip(values) {
            tag.set(name, written(value));
        }
        if kind == "polygon" {
            let corners: Vec<_> = corners.iter().copied().map(written_point).collect();
            tag.set("points", corners.join(" "));
            tag.set_some("open", (!is_closed && !is_filled).then_some(""));
        }
        tag.set_some("fill", is_filled.then_some(""));
        tag
    }
}

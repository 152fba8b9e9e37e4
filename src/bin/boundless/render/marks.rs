//! What is drawn over the cells, in pixels, and its two forms: painted, and as SVG.

use std::fmt::Write;

use boundless_model::rule::Rgb;
use boundless_studio::picture::{escaped, hex};
use zeno::{Cap, Command, Fill, Join, Mask, PathBuilder, Point, Stroke, Style, Transform};

use super::fonts::Fonts;
use super::scheme::mix;

/// From the middle of a line of text down to its baseline, in ems.
const BASELINE: f32 = 0.35;

/// A box, from its top left.
#[derive(Clone, Copy)]
pub struct Frame {
    pub corner: Point,
    pub size: Point,
}

pub enum Form {
    Path { points: Vec<Point>, is_closed: bool },
    Plate { frame: Frame, radius: f32 },
    Text { middle: Point, text: String, size: f32 },
}

#[derive(Clone, Copy)]
pub enum Paint {
    /// With this opacity.
    Fill(f32),
    /// Of this width.
    Stroke(f32),
}

pub struct Mark {
    pub form: Form,
    /// In order, each over the last.
    pub coats: Vec<(Rgb, Paint)>,
}

/// Pixels to paint on.
pub struct Canvas {
    pub width: usize,
    pub pixels: Vec<Rgb>,
}

impl Mark {
    pub fn paint(&self, canvas: &mut Canvas, fonts: &Fonts) {
        let path = self.form.path(fonts);
        let end = Point::new(canvas.width as f32, (canvas.pixels.len() / canvas.width) as f32);
        for &(colour, paint) in &self.coats {
            let (style, opacity, reach): (Style, _, _) = match paint {
                Paint::Fill(opacity) => (Fill::NonZero.into(), opacity, 1.0),
                Paint::Stroke(width) => {
                    let mut stroke = Stroke::new(width);
                    (stroke.join(Join::Round).cap(Cap::Round).to_owned().into(), 1.0, width)
                }
            };
            let bounds = zeno::bounds(&path[..], Fill::NonZero, None);
            let (left, top) = (
                (bounds.min.x - reach).max(0.0) as usize,
                (bounds.min.y - reach).max(0.0) as usize,
            );
            let width = ((bounds.max.x + reach + 1.0).min(end.x) as usize).saturating_sub(left);
            let height = ((bounds.max.y + reach + 1.0).min(end.y) as usize).saturating_sub(top);
            if width == 0 || height == 0 {
                continue;
            }
            let shift = Transform::translation(-(left as f32), -(top as f32));
            let (mask, _) = Mask::new(&path[..])
                .style(style)
                .transform(Some(shift))
                .size(width as u32, height as u32)
                .render();
            for (row, covers) in
                canvas.pixels.chunks_mut(canvas.width).skip(top).zip(mask.chunks(width))
            {
                for (pixel, &cover) in
                    row[left..].iter_mut().zip(covers).filter(|(_, cover)| **cover > 0)
                {
                    *pixel = mix(*pixel, colour, opacity * f32::from(cover) / 255.0);
                }
            }
        }
    }

    /// One element, so that a text is there once.
    pub fn svg(&self) -> String {
        let mut look = String::new();
        for &(colour, paint) in &self.coats {
            _ = match paint {
                Paint::Fill(1.0) => write!(look, r#" fill="{}""#, hex(colour)),
                Paint::Fill(opacity) => {
                    write!(look, r#" fill="{}" fill-opacity="{opacity}""#, hex(colour))
                }
                Paint::Stroke(width) => {
                    write!(look, r#" stroke="{}" stroke-width="{width}""#, hex(colour))
                }
            };
        }
        if let [(_, Paint::Stroke(_)), _] = self.coats[..] {
            look += r#" paint-order="stroke""#;
        }
        match &self.form {
            Form::Path { points, is_closed } => {
                let points: Vec<_> =
                    points.iter().map(|at| format!("{:.1},{:.1}", at.x, at.y)).collect();
                let name = if *is_closed { "polygon" } else { "polyline" };
                format!(r#"<{name} points="{}"{look}/>"#, points.join(" "))
            }
            Form::Plate { frame: Frame { corner, size }, radius } => format!(
                r#"<rect x="{:.1}" y="{:.1}" width="{:.1}" height="{:.1}" rx="{radius}"{look}/>"#,
                corner.x, corner.y, size.x, size.y
            ),
            Form::Text { middle, text, size } => format!(
                r#"<text x="{:.1}" y="{:.1}" font-size="{size}"{look}>{}</text>"#,
                middle.x,
                middle.y + BASELINE * size,
                escaped(text)
            ),
        }
    }
}

/// The attributes of an element round marks.
pub const SVG_MANNER: &str = r#"fill="none" stroke-linecap="round" stroke-linejoin="round" font-family="system-ui, sans-serif" font-weight="600" text-anchor="middle""#;

impl Form {
    fn path(&self, fonts: &Fonts) -> Vec<Command> {
        let mut path = Vec::new();
        match self {
            Self::Path { points, is_closed } => {
                path.extend(points.first().copied().map(Command::MoveTo));
                path.extend(points.iter().skip(1).copied().map(Command::LineTo));
                path.extend(is_closed.then_some(Command::Close));
            }
            Self::Plate { frame: Frame { corner, size }, radius } => {
                path.add_round_rect(*corner, size.x, size.y, *radius, *radius);
            }
            Self::Text { middle, text, size } => {
                let (mut x, y) = (
                    middle.x - fonts.width(text) * size / 2.0,
                    (middle.y + BASELINE * size).round(),
                );
                for glyph in text.chars().map(|letter| fonts.glyph(letter)) {
                    let place = Transform::scale(*size, *size).then_translate(x, y);
                    path.extend(
                        glyph.outline.iter().flatten().map(|command| command.transform(&place)),
                    );
                    x += glyph.advance * size;
                }
            }
        }
        path
    }
}

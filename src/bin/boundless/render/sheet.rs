//! Where the panels of a picture lie: one alone, or a strip of generations, each with a caption.

use boundless_model::pattern::Rect;
use boundless_model::rule::Rule;
use boundless_studio::picture::{Layout, Options};
use zeno::Point;

use super::fonts::Fonts;
use super::marks::{Form, Mark, Paint};
use super::overlay::Moment;
use super::scheme::Scheme;

/// CSS pixels between panels, under each for its caption, and of that caption's letters.
const GAP: f32 = 10.0;
const CAPTION: f32 = 24.0;
const LETTERS: f32 = 12.0;
/// A strip that would be more than so many times as wide as its rows are high gets another row.
const WIDEST: u32 = 8;

/// Lengths are pixels.
pub struct Sheet {
    /// Of every panel.
    pub layout: Layout,
    pub width: u32,
    pub height: u32,
    pub panels: u32,
    columns: u32,
    gap: u32,
    caption: u32,
    ratio: f32,
}

impl Sheet {
    pub fn new(area: Rect, panels: u32, rule: &Rule, options: &Options, ratio: f32) -> Self {
        let layout = Layout::new(area.clone(), rule, options);
        let Layout { width, height, .. } = layout;
        if panels == 1 {
            return Self { layout, width, height, panels, columns: 1, gap: 0, caption: 0, ratio };
        }
        let is_enough = |&rows: &u32| panels.div_ceil(rows) * width <= WIDEST * rows * height;
        let columns = panels.div_ceil((1..panels).find(is_enough).unwrap_or(panels));
        let rows = panels.div_ceil(columns);
        let [gap, caption] = [GAP, CAPTION].map(|pixels| (pixels * ratio) as u32);
        let room = |count: u32, more: u32| {
            (options.size.saturating_sub(gap) / count).saturating_sub(gap + more)
        };
        let longer = width.max(height);
        let most = (room(columns, 0) * longer / width).min(room(rows, caption) * longer / height);
        let layout = Layout::within(most.max(8), area, rule, options);
        let width = gap + columns * (layout.width + gap);
        let height = gap / 2 + rows * (layout.height + caption + gap);
        Self { layout, width, height, panels, columns, gap, caption, ratio }
    }

    pub fn corner(&self, panel: u32) -> Point {
        let Self { layout, columns, gap, caption, .. } = self;
        let x = gap + panel % columns * (layout.width + gap);
        let y = gap + panel / columns * (layout.height + caption + gap);
        Point::new(x as f32, y as f32)
    }

    /// A strip's borders and captions, in the fullest wording that fits under every panel.
    pub fn marks(&self, moments: &[Moment], scheme: &Scheme, fonts: &Fonts) -> Vec<Mark> {
        if self.panels == 1 {
            return Vec::new();
        }
        let panel = Point::new(self.layout.width as f32, self.layout.height as f32);
        let (room, letters) = (panel.x + self.gap as f32 / 2.0, LETTERS * self.ratio);
        let worded = |word: &str| -> Vec<_> {
            moments.iter().map(|at| format!("{word}{}", at.generation)).collect()
        };
        let widest =
            |captions: &[String]| captions.iter().map(|text| fonts.width(text)).fold(0.0, f32::max);
        let mut captions = worded("Generation ");
        if widest(&captions) * letters > room {
            captions = worded("");
        }
        let size = letters.min(room / widest(&captions));
        let marks = (0..).zip(captions).flat_map(|(index, text)| {
            let corner = self.corner(index);
            let half = Point::from(0.5);
            let sides = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)];
            let points =
                sides.map(|side| corner - half + (panel + half + half) * Point::from(side)).into();
            let middle = corner + Point::new(panel.x / 2.0, panel.y + self.caption as f32 / 2.0);
            [
                Mark {
                    form: Form::Path { points, is_closed: true },
                    coats: vec![(scheme.grid, Paint::Stroke(1.0))],
                },
                Mark {
                    form: Form::Text { middle, text, size },
                    coats: vec![(scheme.text, Paint::Fill(1.0))],
                },
            ]
        });
        marks.collect()
    }
}

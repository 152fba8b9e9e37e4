//! Pictures of a pattern: PNG, SVG and animated GIF.
//!
//! A [`Painter`] works on its own copy of the cells, a budget at a time, so a picture can show
//! its progress and be cancelled by dropping it.

mod animation;
mod bitmap;
mod svg;
mod window;

use std::str::FromStr;

use num_bigint::{BigInt, BigUint};

use crate::engine::Budget;
use crate::format::Document;
use crate::pattern::Rect;
use crate::rule::Rule;
use crate::universe::AdvanceError;
use animation::Animation;
use bitmap::Layout;
use svg::Svg;

/// The longest side of a picture, in pixels.
pub const MAX_SIZE: u32 = 8192;
/// Dead cells shown around a pattern that is framed automatically.
const MARGIN: u8 = 2;

/// The kinds of picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Medium {
    /// A still bitmap.
    Png,
    /// A still drawing with every cell in it.
    Svg,
    /// An animation.
    Gif,
}

impl FromStr for Medium {
    type Err = &'static str;

    fn from_str(extension: &str) -> Result<Self, &'static str> {
        match extension {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            _ => Err("a picture must be .png, .svg or .gif"),
        }
    }
}

/// What to show.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// All the cells, or the whole of a bounded grid. A gun's stream may leave the picture.
    Whole,
    /// What is seen through this window.
    View(Rect),
    /// The same, except that cells in it which repeat on their own are animated on their own.
    Selection(Rect),
}

/// Colours, each as 0xRRGGBB.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colours {
    /// Of dead cells.
    pub background: u32,
    /// Of live cells.
    pub cell: u32,
    /// Of the lines between cells, if there are to be any. Small cells never have them.
    pub grid: Option<u32>,
}

/// What to make.
#[derive(Clone, Debug)]
pub struct Options {
    /// The kind of picture.
    pub medium: Medium,
    /// What it shows.
    pub subject: Subject,
    /// The most pixels on its longer side, up to [`MAX_SIZE`].
    pub size: u32,
    /// Its colours.
    pub colours: Colours,
    /// A GIF's length. By default it is one loop of a pattern that repeats, and 120 otherwise.
    pub frames: Option<u32>,
    /// The generations from one frame to the next. The default is 1, or more for a long loop.
    pub step: Option<BigUint>,
    /// How long each frame is shown, in milliseconds.
    pub delay: u32,
    /// The memory that the engines may take.
    pub memory_limit: usize,
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file.
    pub bytes: Vec<u8>,
    /// In pixels.
    pub width: u32,
    /// In pixels.
    pub height: u32,
    /// 1 for a still picture.
    pub frames: u32,
    /// Whether it is an animation whose last frame leads straight into its first.
    pub is_seamless: bool,
}

/// Why a picture could not be made.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "each message documents its variant")]
pub enum PictureError {
    #[error(
        "the SVG would pass the limit of 512 MiB; a PNG can show a pattern of any size, and macrocell (.mc) can hold it"
    )]
    SvgTooLarge,
    #[error("the GIF would pass the limit of 512 MiB; make it smaller or shorter")]
    GifTooLarge,
    #[error(transparent)]
    Advance(#[from] AdvanceError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

/// A picture in the making.
pub struct Painter(Work);

enum Work {
    Png(Box<Document>, Layout),
    Svg(Box<Svg>),
    Gif(Box<Animation>),
}

impl Painter {
    /// Starts on a picture of the document.
    pub fn new(document: Document, options: Options) -> Result<Self, PictureError> {
        let area = match &options.subject {
            Subject::Whole => framed(document.pattern.bounds(), &document.rule),
            Subject::View(area) | Subject::Selection(area) => area.clone(),
        };
        let layout = Layout::new(area, &options);
        Ok(Self(match options.medium {
            Medium::Png => Work::Png(Box::new(document), layout),
            Medium::Svg => Work::Svg(Box::new(Svg::new(&document, &layout)?)),
            Medium::Gif => Work::Gif(Box::new(Animation::new(document, options))),
        }))
    }

    /// Gives `None` if the budget ran out first. Call again to carry on.
    pub fn run(&mut self, budget: &Budget) -> Result<Option<Picture>, PictureError> {
        match &mut self.0 {
            Work::Png(document, layout) => layout.png(&document.pattern).map(Some),
            Work::Svg(svg) => svg.run(budget),
            Work::Gif(animation) => animation.run(budget),
        }
    }

    /// The share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f64 {
        match &self.0 {
            Work::Png(..) => 0.0,
            Work::Svg(svg) => svg.progress(),
            Work::Gif(animation) => animation.progress(),
        }
    }
}

/// The area that shows cells with these bounds. It takes in the sides of a bounded grid, unless
/// the cells would be lost in it.
fn framed(bounds: Option<Rect>, rule: &Rule) -> Rect {
    let Rect { x, y, width, height } = bounds.unwrap_or_else(|| Rect::new(0, 0, 1, 1));
    let sides = rule.grid().map_or([None, None], |grid| [grid.columns(), grid.rows()]);
    let [(x, width), (y, height)] =
        [(x, width, &sides[0]), (y, height, &sides[1])].map(|(start, length, side)| {
            match side.as_ref().map(|side| (side.start, side.end - side.start)) {
                Some((start, side)) if side <= 512 || &length * 4u8 >= BigInt::from(side) => {
                    (start.into(), side.into())
                }
                _ => (start - MARGIN, length + 2 * MARGIN),
            }
        });
    Rect { x, y, width, height }
}

#[cfg(test)]
mod tests;

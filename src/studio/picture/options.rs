//! What a picture is to be, and what comes of making it.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::pattern::Rect;
use crate::universe::AdvanceError;

/// The longest side of a picture, in pixels.
pub const MAX_SIZE: u32 = 8192;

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
    /// The memory that making it may take, in bytes.
    pub memory_limit: usize,
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Picture {
    /// The file, if it was not written elsewhere.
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
    #[error("the picture needs more than the memory limit of {} MiB", .0.div_ceil(1 << 20))]
    Memory(usize),
    #[error(transparent)]
    Write(#[from] std::io::Error),
    #[error(transparent)]
    Advance(#[from] AdvanceError),
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

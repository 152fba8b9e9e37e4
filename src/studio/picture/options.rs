//! What a picture is to be, and what comes of making it.

use std::str::FromStr;

use num_bigint::BigUint;

use crate::pattern::Rect;
use crate::problem::{Code, Problem};
use crate::rule::Rgb;
use crate::story::Story;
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
    type Err = Problem;

    fn from_str(extension: &str) -> Result<Self, Problem> {
        match extension {
            "png" => Ok(Self::Png),
            "svg" => Ok(Self::Svg),
            "gif" => Ok(Self::Gif),
            _ => Err(Code::UNKNOWN_MEDIUM.into()),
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
    /// Of live cells, in a two-state rule.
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
    /// A colour for each state, in place of the rule's own. Only a rule with more than two states,
    /// or with a file, has any.
    pub palette: Option<Vec<Rgb>>,
    /// A GIF's length. By default it is one loop of a pattern that repeats, and 120 otherwise.
    pub frames: Option<u32>,
    /// The generations from one frame to the next. The default is 1, or more for a long loop.
    pub step: Option<BigUint>,
    /// The work's story, whose pastes are part of how it runs.
    pub story: Story,
    /// Whether a GIF may wait for a loop to form, as a gun's does.
    pub may_start_later: bool,
    /// How long each frame is shown, in milliseconds.
    pub delay: u32,
    /// The memory that making it may take, in bytes.
    pub memory_limit: usize,
}

/// A finished picture.
#[derive(Clone, Debug)]
pub struct Picture {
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
pub enum PictureError {
    /// It would pass a limit.
    #[error(transparent)]
    Refused(#[from] Problem),
    /// Its destination failed.
    #[error(transparent)]
    Write(#[from] std::io::Error),
    /// The PNG encoder failed.
    #[error(transparent)]
    Png(#[from] png::EncodingError),
    /// The GIF encoder failed.
    #[error(transparent)]
    Gif(#[from] gif::EncodingError),
}

impl From<Code> for PictureError {
    fn from(code: Code) -> Self {
        Self::Refused(code.into())
    }
}

impl From<AdvanceError> for PictureError {
    fn from(error: AdvanceError) -> Self {
        Self::Refused(error.into())
    }
}

impl From<PictureError> for Problem {
    fn from(error: PictureError) -> Self {
        match error {
            PictureError::Refused(problem) => problem,
            PictureError::Write(error) => Code::UNEXPECTED.with("detail", error),
            PictureError::Png(error) => Code::UNEXPECTED.with("detail", error),
            PictureError::Gif(error) => Code::UNEXPECTED.with("detail", error),
        }
    }
}

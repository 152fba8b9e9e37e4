//! `boundless render`: a picture of a pattern.

use std::cell::Cell;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use boundless_life::BigUint;
use boundless_model::problem::{Code, Problem};
use boundless_studio::picture::{Colours, MAX_SIZE, Medium, Options, PictureError, Subject, paint};
use clap::builder::{PathBufValueParser, TypedValueParser};

use crate::input::Input;
use crate::progress::{self, Meter};
use crate::{count, output};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The picture to write: .png, .svg or .gif
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(destination))]
    output: (PathBuf, Medium),
    /// Generations to run before the picture is taken, or before a GIF starts
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: BigUint,
    /// The most pixels on the longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 800)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=i64::from(MAX_SIZE)))]
    size: u32,
    /// The colours
    #[arg(long, value_enum, default_value = "light")]
    theme: Theme,
    /// Leave out the lines between cells
    #[arg(long)]
    no_grid: bool,
    /// A GIF's length [default: one loop of a pattern that repeats, or else 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Generations from one frame of a GIF to the next
    #[arg(long, value_name = "N", value_parser = count::parse_positive)]
    step: Option<BigUint>,
    /// Milliseconds from one frame of a GIF to the next
    #[arg(long, value_name = "MS", default_value_t = 100)]
    delay: u32,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Theme {
    Light,
    Dark,
}

fn destination(path: PathBuf) -> Result<(PathBuf, Medium), Problem> {
    output::extension(&path).parse().map(|medium| (path, medium))
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (path, medium) = &arguments.output;
    let mut opened = arguments.input.open()?;
    output::check_writable(path)?;
    let limit = arguments.input.limit();
    progress::advance(&mut opened.universe, &arguments.generations, None, limit)?;

    let document = opened.into_document()?;

    let (background, cell, grid) = match arguments.theme {
        Theme::Light => (0xf5f3ed, 0x1d3440, 0xe5e2d9),
        Theme::Dark => (0x0c1216, 0xb5ecdf, 0x182127),
    };
    let options = Options {
        medium: *medium,
        subject: Subject::Whole,
        size: arguments.size,
        colours: Colours { background, cell, grid: (!arguments.no_grid).then_some(grid) },
        palette: None,
        frames: arguments.frames,
        step: arguments.step.clone(),
        delay: arguments.delay,
        // A GIF keeps its first frame, and its engines need a fifth more to give their cells.
        memory_limit: limit.bytes().min(limit.room() / 6 * 5),
    };
    let picture = output::replace(path, |file, grace| {
        let (progress, mut meter, mut budget) = (Cell::new(0.0), Meter::default(), Meter::budget());
        let between = || {
            if budget.is_spent() {
                meter.update(Some(progress.get()), "drawing".into());
                budget = Meter::budget();
            }
            grace.check()
        };
        match limit.finish("the picture", paint(document, &options, &progress, file), between)? {
            Err(PictureError::Refused(Problem { code: Code::MEMORY_LIMIT, .. })) => {
                Err(limit.refusal("the picture"))
            }
            picture => Ok(picture?),
        }
    })?;

    let length = match (picture.frames, picture.is_seamless) {
        (1, _) => String::new(),
        (frames, true) => format!(", a seamless loop of {frames} frames"),
        (frames, false) => format!(", {frames} frames"),
    };
    let name = output::printable(&path.to_string_lossy());
    Ok(writeln!(io::stdout(), "{name}: {} × {} pixels{length}", picture.width, picture.height)?)
}

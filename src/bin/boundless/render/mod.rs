//! `boundless render`: a picture of a pattern.

mod dyes;
mod figures;
mod fonts;
mod labels;
mod marks;
mod overlay;
mod poster;
mod scheme;
mod sheet;
mod trails;

use std::cell::Cell;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::Result;
use boundless_life::{BigUint, Document};
use boundless_model::problem::{Code, Problem};
use boundless_studio::picture::{Colours, MAX_SIZE, Medium, Options, PictureError, Subject, paint};
use num_bigint::BigInt;
use num_traits::ToPrimitive;

use self::dyes::Dyes;
use self::figures::{Figure, figures_in};
use self::fonts::Fonts;
use self::poster::Poster;
use self::scheme::{Ramps, Scheme, palette_names};
use crate::input::Input;
use crate::opened::Opened;
use crate::progress::{self, Meter};
use crate::{count, messages, output};

/// A GIF that is no loop has the first of these lengths, and up to the second to show its figures.
const USUAL_FRAMES: (u32, u32) = (120, 600);
/// The generations that a GIF goes on for after its last figure has come or gone.
const AFTERMATH: u32 = 20;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The picture to write: .png, .svg or .gif; or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    /// png, svg or gif [default: the file's ending, and png for standard output]
    #[arg(long, value_parser = |name: &str| name.parse::<Medium>())]
    format: Option<Medium>,
    /// Generations to run before the picture is taken, or before a GIF starts
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: BigUint,
    /// The most pixels on the longer side
    #[arg(long, value_name = "PIXELS", default_value_t = 800)]
    #[arg(value_parser = clap::value_parser!(u32).range(16..=i64::from(MAX_SIZE)))]
    size: u32,
    /// The colours [default: the work's own palette, or else light]
    #[arg(long, value_enum)]
    theme: Option<Theme>,
    /// A palette in place of the theme, with its trails: aurora, blossom, ember, ink, neon, ocean, phosphor or prism
    #[arg(long, value_name = "NAME", conflicts_with = "theme", value_parser = palette)]
    palette: Option<String>,
    /// Leave out labels, other figures, dyes and envelopes
    #[arg(long)]
    no_figures: bool,
    /// Show this many generations side by side, in a PNG or an SVG
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..=36))]
    strip: Option<u32>,
    /// Leave out the lines between cells
    #[arg(long)]
    no_grid: bool,
    /// A GIF's length [default: one loop of a pattern that repeats, or else 120]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Generations from one frame of a GIF, or one picture of a strip, to the next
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

/// Wrong usage ends the process.
fn medium_of(Arguments { output: path, format, .. }: &Arguments) -> Medium {
    let ending = if path.as_os_str() == "-" { "png".into() } else { output::extension(path) };
    format.map_or_else(|| ending.parse(), Ok).unwrap_or_else(|problem| {
        let path = output::printable(&path.to_string_lossy());
        let message = format!("invalid value '{path}' for '--output <FILE>': {problem}\n");
        clap::Error::raw(clap::error::ErrorKind::ValueValidation, message).exit()
    })
}

fn palette(name: &str) -> Result<String, String> {
    let names = palette_names();
    let found = names.iter().find(|known| *known == name).cloned();
    found.ok_or_else(|| format!("the palettes are {}", names.join(", ")))
}

/// A length that shows the figures which are still to come or go, if there are any.
fn frames_for(figures: &[Figure], start: &BigUint, step: &BigUint) -> Option<u32> {
    let turns = figures.iter().flat_map(|figure| [&figure.from, &figure.until]).flatten();
    let ahead = turns.filter_map(|turn| (turn - BigInt::from(start.clone())).to_biguint());
    let frames =
        ahead.filter(|age| age.bits() > 0).filter_map(|age| ((age + AFTERMATH) / step).to_u32());
    Some(frames.filter(|&frames| frames <= USUAL_FRAMES.1).max()?.max(USUAL_FRAMES.0))
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let (path, medium) = (&arguments.output, &medium_of(arguments));
    let is_piped = path.as_os_str() == "-";
    if arguments.strip.is_some() && *medium == Medium::Gif {
        let advice = "--strip needs a .png or an .svg; a GIF has --frames\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, advice).exit();
    }
    if is_piped && *medium != Medium::Svg && io::stdout().is_terminal() {
        let advice = "a PNG or a GIF cannot be printed in a terminal; pipe it, or give -o FILE\n";
        clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, advice).exit();
    }
    let mut opened = arguments.input.open()?;
    if !is_piped {
        output::check_writable(path)?;
    }
    let limit = arguments.input.limit();
    let scheme = match (&arguments.palette, arguments.theme) {
        (Some(name), _) => Scheme::palette(name),
        (_, Some(theme)) => Some(Scheme::theme(matches!(theme, Theme::Dark))),
        _ => {
            opened.notes.story.tags().iter().rfind(|tag| tag.is("palette")).and_then(Scheme::of_tag)
        }
    };
    let scheme = scheme.unwrap_or_else(|| Scheme::theme(false));
    let figures = if arguments.no_figures { Vec::new() } else { figures_in(&opened.notes) };
    let dyes = if arguments.no_figures { None } else { Dyes::of(&mut opened) };
    let (panels, step) =
        (arguments.strip.unwrap_or(1), arguments.step.clone().unwrap_or(1u8.into()));

    // Trails come from the last frames before the picture, so the run stops there on its way.
    let ramps = scheme.ramps.as_ref().filter(|_| panels == 1 && *medium != Medium::Svg);
    let memory = ramps.map_or(0, Ramps::frames);
    let lead = (&arguments.generations / &step).to_u32().unwrap_or(u32::MAX).min(memory);
    let Opened { universe, pastes, notes, .. } = &mut opened;
    progress::advance(universe, pastes, &(&arguments.generations - &step * lead), None, limit)?;
    let mut earlier = None;
    if lead > 0 {
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        earlier = Some((Document::new(universe.pattern(), rule, generation), lead));
        progress::advance(universe, pastes, &(&step * lead), None, limit)?;
    }
    let story = notes.story.clone();
    let view_zoom = opened.view.as_ref().and_then(|view| view.zoom.parse().ok());
    let document = opened.into_document()?;

    let [background, cell, grid] = [scheme.background, scheme.cell, scheme.grid]
        .map(|[red, green, blue]| u32::from_be_bytes([0, red, green, blue]));
    let options = Options {
        medium: *medium,
        subject: Subject::Whole,
        size: arguments.size,
        colours: Colours { background, cell, grid: (!arguments.no_grid).then_some(grid) },
        palette: None,
        frames: match medium {
            Medium::Gif => arguments.frames.or(frames_for(&figures, &document.generation, &step)),
            _ => Some(panels),
        },
        step: arguments.step.clone(),
        story,
        // By the time that a gun's loop has formed, a figure that travels would have left, or a dye.
        may_start_later: dyes.is_none() && figures.iter().all(|figure| figure.track.is_none()),
        delay: arguments.delay,
        // A GIF keeps its first frame, and its engines need a fifth more to give their cells.
        memory_limit: limit.bytes().min(limit.room() / 6 * 5),
    };
    let fonts = Fonts::new();
    let is_plain = figures.is_empty() && dyes.is_none() && panels == 1 && ramps.is_none();
    let poster = Poster {
        options: &options,
        figures: &figures,
        scheme: &scheme,
        fonts: &fonts,
        view_zoom,
        panels,
        earlier,
        dyes,
    };
    let draw = |file: &mut dyn Write, goes_on: &dyn Fn() -> Result<()>| {
        let (progress, mut meter, mut budget) = (Cell::new(0.0), Meter::default(), Meter::budget());
        let between = || {
            if budget.is_spent() {
                meter.update(Some(progress.get()), "drawing".into());
                budget = Meter::budget();
            }
            goes_on()
        };
        let work = async {
            match is_plain {
                true => paint(document, &options, &progress, file).await,
                false => poster.paint(document, &progress, file).await,
            }
        };
        match limit.finish("the picture", work, between)? {
            Err(PictureError::Refused(Problem { code: Code::MEMORY_LIMIT, .. })) => {
                Err(limit.refusal("the picture"))
            }
            picture => Ok(picture?),
        }
    };
    let picture = match is_piped {
        true => output::pipe(|pipe| draw(pipe, &|| Ok(())))?,
        false => output::replace(path, |file, grace| draw(file, &|| grace.check()))?,
    };
    if let Some(letter) = fonts.missing().filter(|_| *medium != Medium::Svg) {
        messages::warn(&Code::MISSING_FONT.with("letter", letter));
    }
    if is_piped {
        return Ok(());
    }

    let length = match (picture.frames, picture.is_seamless) {
        (1, _) => String::new(),
        (frames, true) => format!(", a seamless loop of {frames} frames"),
        (frames, false) => format!(", {frames} frames"),
    };
    let name = output::printable(&path.to_string_lossy());
    Ok(writeln!(io::stdout(), "{name}: {} × {} pixels{length}", picture.width, picture.height)?)
}

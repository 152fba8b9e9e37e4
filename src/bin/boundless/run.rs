//! `boundless run`: advances a pattern, reports on it, and saves it.

use std::io::{self, Write};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::Result;
use boundless_life::unstable::format::{self, Document, Format};
use boundless_life::{BigUint, EngineChoice, Rect, Universe};
use clap::builder::{PathBufValueParser, TypedValueParser};
use flate2::{Compression, write::GzEncoder};
use serde_json::json;

use crate::count::{self, grouped};
use crate::input::{Input, Opened};
use crate::{output, progress};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Generations to run, on from the file's own: 1000000, 1,000,000, 1e6 or 2^40
    #[arg(short, long, value_name = "N", default_value = "0", value_parser = count::parse)]
    generations: BigUint,
    /// Arrive at every Nth generation on the way, as the page does, instead of jumping
    #[arg(long, value_name = "N", value_parser = count::parse_positive)]
    step: Option<BigUint>,
    /// The engine; the result never depends on it
    #[arg(long, value_enum, default_value = "auto", ignore_case = true)]
    engine: Engine,
    /// Threads for the tile engine [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZero<usize>>,
    /// Save the result: .rle, .cells, .lif (Life 1.05), .life106 or .mc, each also with .gz
    #[arg(short, long, value_name = "FILE")]
    #[arg(value_parser = PathBufValueParser::new().try_map(Destination::new))]
    output: Option<Destination>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Auto,
    Tile,
    Hashlife,
}

#[derive(Clone)]
struct Destination {
    path: PathBuf,
    format: Format,
    is_gzipped: bool,
}

impl Destination {
    fn new(path: PathBuf) -> Result<Self, &'static str> {
        let is_gzipped = output::extension(&path) == "gz";
        let name = if is_gzipped { path.with_extension("") } else { path.clone() };
        let stem = name.file_stem().map(Path::new).unwrap_or(&name).to_string_lossy();
        let format = match output::extension(&name).as_str() {
            // LifeWiki tells its two kinds of .lif apart in this way.
            "lif" | "life" if stem.ends_with("_106") => Format::Life106,
            "lif" | "life" | "lif105" => Format::Life105,
            "lif106" => Format::Life106,
            "txt" => Format::Cells,
            other => other.parse().or(Err("it must end in .rle, .cells, .lif, .life106 or .mc"))?,
        };
        Ok(Self { path, format, is_gzipped })
    }

    fn save(&self, document: &Document) -> Result<()> {
        let text = format::write(document, self.format)?;
        output::replace(&self.path, |file| {
            if !self.is_gzipped {
                return file.write_all(text.as_bytes());
            }
            let mut encoder = GzEncoder::new(file, Compression::default());
            encoder.write_all(text.as_bytes())?;
            encoder.try_finish()
        })
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let Opened { mut universe, description, mut warnings } = arguments.input.open()?;
    if let Some(destination) = &arguments.output {
        output::check_writable(&destination.path)?;
    }
    universe.set_engine(match arguments.engine {
        Engine::Auto => EngineChoice::Auto,
        Engine::Tile => EngineChoice::Tile,
        Engine::Hashlife => EngineChoice::HashLife,
    });
    let threads = arguments.threads.or_else(|| std::thread::available_parallelism().ok());
    universe.set_threads(threads.map_or(1, NonZero::get));

    let start = Instant::now();
    progress::advance(&mut universe, &arguments.generations, arguments.step.as_ref())?;
    let seconds = start.elapsed().as_secs_f64();

    if let Some(destination) = &arguments.output {
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let document = Document { pattern: universe.pattern(), rule, generation, description };
        destination.save(&document)?;
        if let Some(caveat) = format::caveat(&document, destination.format) {
            output::warn(caveat);
            warnings.push(caveat.into());
        }
    }
    let report = match arguments.json {
        true => json_report(&universe, seconds, &warnings),
        false => text_report(&universe, seconds),
    };
    // Freeing millions of nodes one by one would only delay the exit.
    std::mem::forget(universe);
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn json_report(universe: &Universe, seconds: f64, warnings: &[String]) -> String {
    let bounds = universe.bounds().map(|Rect { x, y, width, height }| {
        let [x, y, width, height] = [x, y, width, height].map(|number| number.to_string());
        json!({ "x": x, "y": y, "width": width, "height": height })
    });
    json!({
        "rule": universe.rule().to_string(),
        "generation": universe.generation().to_string(),
        "population": universe.population().to_string(),
        "bounds": bounds,
        "engine": universe.engine().name(),
        "stepSeconds": seconds,
        "warnings": warnings,
    })
    .to_string()
}

fn text_report(universe: &Universe, seconds: f64) -> String {
    let rule = universe.rule();
    let name = rule.name().map(|name| format!(" ({name})")).unwrap_or_default();
    let bounds = universe.bounds().map_or("none".into(), |Rect { x, y, width, height }| {
        format!("{} × {}, top left at ({x}, {y})", grouped(&width), grouped(&height))
    });
    [
        format!("Rule        {rule}{name}"),
        format!("Generation  {}", grouped(universe.generation())),
        format!("Population  {}", grouped(&universe.population())),
        format!("Bounds      {bounds}"),
        format!("Engine      {}, {seconds:.3} s", universe.engine()),
    ]
    .join("\n")
}

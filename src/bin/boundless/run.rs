//! `boundless run`: advances a pattern, reports on it, and saves it.

use std::io::{self, Write};
use std::mem::ManuallyDrop;
use std::num::NonZero;
use std::path::PathBuf;
use std::time::Instant;

use anyhow::Result;
use boundless_life::{BigUint, EngineChoice, EngineKind, Pattern, Rect, Rule, Universe};
use boundless_model::rule::Marks;
use boundless_studio::history::Moment;
use serde_json::{Value, json};

use crate::count::{self, grouped};
use crate::destination::{Destination, Layout};
use crate::input::Input;
use crate::{messages, progress};

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Generations to run, on from the file's own: 1000000, 1,000,000, 1e6 or "2^40"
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
    /// Save the result: .rle, .cells, .lif (Life 1.05), .life106, .mc or .json, and any with .gz; or `-` for standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The result's format [default: by the file's ending, and rle for standard output]
    #[arg(long, value_enum, requires = "output", ignore_case = true)]
    format: Option<Layout>,
    /// Print the report as JSON: on standard error, if the result goes to standard output
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Engine {
    Auto,
    Tile,
    Hashlife,
    /// The graphics card, in a build with the cargo feature `gpu`
    Gpu,
}

/// How a run ended.
struct Report {
    rule: Rule,
    generation: BigUint,
    /// The cells in each state but 0 that occurs.
    states: Vec<(u8, BigUint)>,
    bounds: Option<Rect>,
    engine: EngineKind,
    seconds: f64,
    warnings: Vec<String>,
}

impl Report {
    /// As in Golly, but in History and Super rules only the live cells, whose states are odd.
    fn population(&self) -> BigUint {
        let has_marks = matches!(self.rule.marks(), Some(Marks::History | Marks::Super));
        let counted = self.states.iter().filter(|(state, _)| !has_marks || state % 2 == 1);
        counted.map(|(_, count)| count).sum()
    }
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let destination = arguments.output.clone().map(|path| {
        Destination::new(path, arguments.format).unwrap_or_else(|misuse| misuse.exit())
    });
    let mut opened = arguments.input.open()?;
    let universe = &mut opened.universe;
    if let Some(destination) = &destination {
        destination.check()?;
    }
    universe.set_engine(match arguments.engine {
        Engine::Auto => EngineChoice::Auto,
        Engine::Tile => EngineChoice::Tile,
        Engine::Hashlife => EngineChoice::HashLife,
        Engine::Gpu => EngineChoice::Gpu,
    });
    if matches!(arguments.engine, Engine::Gpu) {
        start_card(universe);
    }
    let threads = arguments.threads.or_else(|| std::thread::available_parallelism().ok());
    universe.set_threads(threads.map_or(1, NonZero::get));

    let (limit, start) = (arguments.input.limit(), Instant::now());
    let outcome = progress::advance(
        universe,
        &opened.pastes,
        &arguments.generations,
        arguments.step.as_ref(),
        limit,
    );
    let seconds = start.elapsed().as_secs_f64();
    if let Some(warning) = universe.take_warning() {
        messages::warn(&warning);
        opened.warnings.push(warning.to_string());
    }
    outcome?;
    let mut report = Report {
        seconds,
        rule: universe.rule().clone(),
        generation: universe.generation().clone(),
        bounds: universe.bounds(),
        // Scripts do not know of chunks, and `--engine tile` chooses chunks where tiles cannot run.
        engine: match universe.engine() {
            EngineKind::Chunk => EngineKind::Tile,
            kind => kind,
        },
        states: opened.count_states()?,
        warnings: std::mem::take(&mut opened.warnings),
    };
    // Freeing millions of nodes one by one would only delay the exit.
    if let Some(destination) = &destination {
        let snapshot = ManuallyDrop::new(opened.into_snapshot()?);
        if let Some(caveat) = destination.save(&snapshot, limit)? {
            messages::warn(&caveat);
            report.warnings.push(caveat.to_string());
        }
    } else {
        std::mem::forget(opened);
    }
    let report = if arguments.json { json_report(report) } else { text_report(report) };
    match destination.is_some_and(|destination| destination.is_piped()) {
        false => writeln!(io::stdout(), "{report}")?,
        true if arguments.json => writeln!(io::stderr(), "{report}")?,
        true => {}
    }
    Ok(())
}

/// Has the card compile the rule and check itself, which is no part of the time for stepping.
fn start_card(universe: &mut Universe) {
    #[cfg(feature = "gpu")]
    if let Ok(adapter) = boundless_engines::engine::gpu::adapter() {
        let kind = if adapter.is_software { ", which is only software" } else { "" };
        messages::note(&format!("the graphics adapter is {}{kind}", adapter.name));
    }
    let Moment { pattern, rule, generation } = Moment::of(universe);
    universe.restore(Pattern::new(), rule.clone(), BigUint::ZERO);
    _ = universe.step(1u8);
    universe.restore(pattern, rule, generation);
}

fn json_report(report: Report) -> String {
    let population = report.population();
    let states = report.states.iter().map(|(state, count)| (state.to_string(), count.to_string()));
    let bounds = report.bounds.map(|Rect { x, y, width, height }| {
        let [x, y, width, height] = [x, y, width, height].map(|number| number.to_string());
        json!({ "x": x, "y": y, "width": width, "height": height })
    });
    json!({
        "rule": report.rule.to_string(),
        "generation": report.generation.to_string(),
        "population": population.to_string(),
        "states": Value::from_iter(states),
        "bounds": bounds,
        "engine": report.engine.name(),
        "stepSeconds": report.seconds,
        "warnings": report.warnings,
    })
    .to_string()
}

fn text_report(report: Report) -> String {
    let (population, rule) = (report.population(), report.rule);
    let states = report.states.iter().map(|(state, count)| format!("{state}: {}", grouped(count)));
    let states = match rule.states() > 2 && !report.states.is_empty() {
        true => format!("\nStates      {}", states.collect::<Vec<_>>().join("; ")),
        false => String::new(),
    };
    let name = rule.name().map(|name| format!(" ({name})")).unwrap_or_default();
    let bounds = report.bounds.map_or("none".into(), |Rect { x, y, width, height }| {
        format!("{} × {}, top left at ({x}, {y})", grouped(&width), grouped(&height))
    });
    [
        format!("Rule        {rule}{name}"),
        format!("Generation  {}", grouped(&report.generation)),
        format!("Population  {}{states}", grouped(&population)),
        format!("Bounds      {bounds}"),
        format!("Engine      {}, {:.3} s", report.engine, report.seconds),
    ]
    .join("\n")
}

//! `boundless identify`: what a pattern is, or what becomes of it.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use boundless_studio::analysis::{Census, Identifier, Identity, Kind, Vitals};

use crate::count::grouped;
use crate::input::Input;
use crate::progress::Meter;

/// A large object's code runs to thousands of characters. The JSON has them all.
const LONGEST_CODE: usize = 60;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Further inputs. With any, each input gets a line of JSON that names it
    #[arg(value_name = "INPUT")]
    pub more: Vec<PathBuf>,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let document = arguments.input.open()?.into_document()?;
    let limit = arguments.input.limit();
    limit.enforce("identifying it");
    let mut identifier = Identifier::new(document.pattern, document.rule, document.generation);
    // It takes its limit twice: for the universe, and for lists of cells.
    identifier.set_memory_limit(limit.bytes().min(limit.room() / 2));
    let mut meter = Meter::default();
    let identity = loop {
        match identifier.run(&Meter::budget()) {
            Some(identity) => break identity,
            None => meter
                .update(None, format!("watched {} generations", grouped(&identifier.watched()))),
        }
    };
    drop(meter);
    let report = match arguments.json {
        true => identity.to_json().to_string(),
        false => describe(&identity, identifier.watched()),
    };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn describe(identity: &Identity, watched: u64) -> String {
    let mut lines = vec![format!("Kind        {}", identity.kind.as_str().replace('-', " "))];
    lines.extend(identity.period.map(|period| format!("Period      {}", grouped(&period))));
    if let Some((speed, (dx, dy))) = identity.speed().zip(identity.displacement) {
        lines.push(format!("Speed       {speed}, moving ({dx}, {dy}) in a period"));
    }
    if matches!(identity.kind, Kind::Dies | Kind::Settles) {
        lines.extend(identity.settles_at.iter().map(|at| format!("Generation  {}", grouped(at))));
    }
    if identity.kind == Kind::Unknown {
        lines.push(format!("Watched     {} generations", grouped(&watched)));
    }
    lines.extend(identity.vitals.iter().flat_map(|vitals| figures(vitals, identity.kind)));
    match &identity.census {
        Some(census) => lines.extend(tabulate(census)),
        None if identity.settles_at.is_some() && !identity.has_census => {
            lines.push("Census      only in rules with two states and a range of 1".into());
        }
        None if identity.settles_at.is_some() => {
            lines.push("Census      too large for --max-memory, or too far apart".into());
        }
        None => {}
    }
    lines.join("\n")
}

/// Those that say something of this kind of pattern.
fn figures(vitals: &Vitals, kind: Kind) -> Vec<String> {
    let mut lines = Vec::new();
    if let (Some(least), Some(most)) = (&vitals.min_population, &vitals.max_population) {
        let rest = if least == most { String::new() } else { format!(" to {}", grouped(most)) };
        lines.push(format!("Population  {}{rest}", grouped(least)));
    }
    if kind != Kind::StillLife {
        lines.extend(vitals.modulus.map(|modulus| format!("Mod         {}", grouped(&modulus))));
        lines.extend(vitals.heat.map(|heat| format!("Heat        {heat:.1}")));
        lines.extend(vitals.temperature.map(|share| format!("Temperature {share:.2}")));
        let shares = vitals.volatility.zip(vitals.strict_volatility);
        lines.extend(
            shares.map(|(all, strict)| format!("Volatility  {all:.2}, strict {strict:.2}")),
        );
        lines.extend(vitals.rotor.iter().map(|cells| format!("Rotor       {}", grouped(cells))));
        lines.extend(vitals.stator.iter().map(|cells| format!("Stator      {}", grouped(cells))));
    }
    lines.extend(vitals.rules.iter().map(|[least, most]| format!("Rules       {least} to {most}")));
    lines
}

fn tabulate(census: &Census) -> impl Iterator<Item = String> {
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (species, objects) in census.rows() {
        let (mut code, count) = (species.apgcode.clone(), objects.len());
        if code.len() > LONGEST_CODE {
            code.replace_range(LONGEST_CODE.., "…");
        }
        rows.push((count, species.name.map_or(code.clone(), |name| format!("{name} ({code})"))));
    }
    if census.unidentified > 0 {
        rows.push((census.unidentified, "cells in no known object".into()));
    }
    let digits = rows.iter().map(|(count, _)| count.to_string().len()).max().unwrap_or(0);
    rows.into_iter().enumerate().map(move |(index, (count, object))| {
        let heading = if index == 0 { "Census" } else { "" };
        format!("{heading:12}{count:digits$} {object}")
    })
}

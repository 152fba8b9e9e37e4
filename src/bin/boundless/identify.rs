//! `boundless identify`: what a pattern is, or what becomes of it.

use std::io::{self, Write};

use anyhow::Result;
use boundless_life::unstable::analysis::{Identifier, Identity, Kind};

use crate::count::grouped;
use crate::input::Input;
use crate::progress::Meter;

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print the report as JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let document = arguments.input.open()?.document();
    let mut identifier = Identifier::new(document.pattern, document.rule, document.generation);
    let mut meter = Meter::default();
    let identity = loop {
        match identifier.run(&Meter::budget()) {
            Some(identity) => break identity,
            None => meter.update(None, "watching the pattern".into()),
        }
    };
    drop(meter);
    let report = if arguments.json { identity.to_json().to_string() } else { describe(&identity) };
    Ok(writeln!(io::stdout(), "{report}")?)
}

fn describe(identity: &Identity) -> String {
    let mut lines = vec![format!("Kind        {}", identity.kind.as_str().replace('-', " "))];
    lines.extend(identity.period.map(|period| format!("Period      {}", grouped(&period))));
    if let Some((speed, (dx, dy))) = identity.speed().zip(identity.displacement) {
        lines.push(format!("Speed       {speed}, moving ({dx}, {dy}) in a period"));
    }
    if matches!(identity.kind, Kind::Dies | Kind::Settles) {
        lines.extend(identity.settles_at.iter().map(|at| format!("Generation  {}", grouped(at))));
    }
    let Some(census) = &identity.census else { return lines.join("\n") };
    let mut rows: Vec<(usize, String)> = Vec::new();
    for (species, objects) in census.rows() {
        let (code, count) = (&species.apgcode, objects.len());
        rows.push((count, species.name.map_or(code.clone(), |name| format!("{name} ({code})"))));
    }
    if census.unidentified > 0 {
        rows.push((census.unidentified, "cells in no known object".into()));
    }
    let digits = rows.iter().map(|(count, _)| count.to_string().len()).max().unwrap_or(0);
    for (index, (count, object)) in rows.into_iter().enumerate() {
        let heading = if index == 0 { "Census" } else { "" };
        lines.push(format!("{heading:12}{count:digits$} {object}"));
    }
    lines.join("\n")
}

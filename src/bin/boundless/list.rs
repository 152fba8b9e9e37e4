//! `boundless list`: the patterns of the built-in library, or of a file that holds several.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use boundless_library::{self as library, Entry};
use boundless_model::problem::Problem;
use boundless_studio::format;
use boundless_studio::workspace::Snapshot;
use serde_json::{Value, json};

use crate::input::{Origin, Reading};
use crate::output::printable;

#[derive(clap::Args)]
pub struct Arguments {
    /// A zip archive or a text with several patterns, or `-` for standard input [default: the library]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: Reading,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    match &arguments.file {
        Some(file) => list_file(Origin(file), arguments),
        None => list_library(arguments),
    }
}

fn list_file(origin: Origin, arguments: &Arguments) -> Result<()> {
    let (limit, options) = (arguments.reading.limit(), arguments.reading.options(origin)?);
    let names = origin.contents(limit).and_then(|contents| {
        let work = async {
            let names = format::choices(contents.bytes()).await?;
            if !names.is_empty() {
                return Ok::<_, Problem>(names);
            }
            // Only opening it tells whether there is one pattern or none.
            let name = Snapshot::open(contents.bytes(), &options).await?.0.notes.name;
            Ok(vec![printable(&if name.is_empty() { origin.name() } else { name })])
        };
        Ok(limit.finish("the list", work, || Ok(()))??)
    });
    let names = names.context(origin.name())?;
    let (numbered, mut out) = ((1..).zip(&names), io::stdout().lock());
    if arguments.json {
        let list =
            numbered.map(|(number, name): (usize, _)| json!({ "number": number, "name": name }));
        return Ok(writeln!(out, "{}", list.collect::<Value>())?);
    }
    let digits = names.len().to_string().len();
    for (number, name) in numbered {
        writeln!(out, "{number:digits$}  {name}")?;
    }
    Ok(())
}

fn list_library(arguments: &Arguments) -> Result<()> {
    let (entries, mut out) = (library::entries(), io::stdout().lock());
    if arguments.json {
        return Ok(writeln!(out, "{}", entries.iter().map(Entry::json).collect::<Value>())?);
    }
    let widest =
        |field: fn(&Entry) -> &str| entries.iter().map(|e| field(e).len()).max().unwrap_or(0);
    let (names, categories) = (widest(|entry| entry.name), widest(|entry| entry.category));
    for Entry { name, category, title, .. } in entries {
        writeln!(out, "{name:names$}  {category:categories$}  {title}")?;
    }
    Ok(())
}

//! `boundless list`: the patterns of the built-in library.

use std::io::{self, Write};

use anyhow::Result;
use boundless_library::{self as library, Entry};
use serde_json::Value;

#[derive(clap::Args)]
pub struct Arguments {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn main(arguments: &Arguments) -> Result<()> {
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

//! The pattern that a command starts from.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use boundless_life::unstable::format::{self, Cause, Document, MAX_FILE_BYTES, ReadOptions};
use boundless_life::unstable::history::Moment;
use boundless_life::unstable::library;
use boundless_life::unstable::task::complete;
use boundless_life::unstable::workspace::{Notes, Snapshot, View};
use boundless_life::{Rule, Universe};

use crate::output;

/// The arguments that say what to open.
#[derive(clap::Args)]
pub struct Input {
    /// A pattern file in any format or a snapshot, `-` for standard input, or a name from `boundless list`
    input: PathBuf,
    /// Use this rule in place of the file's, such as B36/S23, HighLife or B3/S23:T100,100
    #[arg(long)]
    rule: Option<String>,
    /// The memory that the pattern and the engines may take, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: u32,
}

/// A pattern that is ready to run.
pub struct Opened {
    pub universe: Universe,
    notes: Notes,
    view: Option<View>,
    /// These have been printed on standard error already.
    pub warnings: Vec<String>,
}

impl Opened {
    /// The universe as it is now, with what a pattern file can say about it.
    pub fn document(&self) -> Document {
        self.notes.document(Moment::of(&self.universe))
    }

    /// The universe as it is now, with the labels and the camera that it came with.
    pub fn snapshot(&self) -> Snapshot {
        let (notes, view) = (self.notes.clone(), self.view.clone());
        Snapshot { present: Moment::of(&self.universe), past: None, notes, view }
    }
}

impl Input {
    pub fn open(&self) -> Result<Opened> {
        let rule = self.rule.as_deref().map(str::parse::<Rule>).transpose()?;
        let options = ReadOptions { rule, default_rule: None, memory_limit: self.memory_limit() };
        let name = match self.is_piped() {
            true => "standard input".into(),
            false => self.input.display().to_string(),
        };
        let (Snapshot { present, notes, view, .. }, warnings) = self
            .bytes()
            .and_then(|bytes| Ok(complete(Snapshot::open(&format::gunzip(&bytes)?, &options))?))
            .context(name)?;
        let warnings: Vec<String> = warnings.iter().map(ToString::to_string).collect();
        warnings.iter().for_each(|warning| output::warn(warning));
        let mut universe = Universe::new(present.pattern, present.rule, present.generation);
        universe.set_memory_limit(options.memory_limit);
        Ok(Opened { universe, notes, view, warnings })
    }

    /// In bytes.
    pub fn memory_limit(&self) -> usize {
        (self.max_memory as usize).saturating_mul(1 << 20)
    }

    fn is_piped(&self) -> bool {
        self.input == Path::new("-")
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        if self.is_piped() {
            return read_within_limit(io::stdin(), 0);
        }
        let entry = self.input.to_str().and_then(library::find);
        match (File::open(&self.input), entry) {
            (_, Some(entry)) if !self.input.is_file() => Ok(entry.text().into_bytes()),
            (Ok(file), _) => read_within_limit(&file, file.metadata()?.len()),
            (Err(error), _) if error.kind() == io::ErrorKind::NotFound => {
                bail!("there is no such file, and no such pattern in `boundless list`")
            }
            (Err(error), _) => Err(error.into()),
        }
    }
}

/// A stream may give more than its `size`.
fn read_within_limit(source: impl Read, size: u64) -> Result<Vec<u8>> {
    let limit = MAX_FILE_BYTES as u64;
    if size > limit {
        bail!(Cause::TooLarge);
    }
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(size as usize)?;
    if source.take(limit + 1).read_to_end(&mut bytes)? > MAX_FILE_BYTES {
        bail!(Cause::TooLarge);
    }
    Ok(bytes)
}

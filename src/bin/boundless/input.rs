//! The pattern that a command starts from.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boundless_library::{self as library, Entry};
use boundless_life::{Budget, Progress, Rule, Universe};
use boundless_model::problem::{Code, Problem};
use boundless_studio::format::{Document, ReadOptions};
use boundless_studio::history::Moment;
use boundless_studio::workspace::{Notes, Snapshot, View};

use crate::contents::Contents;
use crate::memory::Limit;
use crate::messages;

/// The arguments that say what to open.
#[derive(clap::Args)]
pub struct Input {
    /// A pattern file in any format or a snapshot, `-` for standard input, or a name from `boundless list`
    input: PathBuf,
    /// Use this rule in place of the file's, such as B36/S23, HighLife or B3/S23:T100,100
    #[arg(long)]
    rule: Option<String>,
    /// The memory for reading, running and writing the pattern, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: u32,
}

/// A pattern that is ready to run.
pub struct Opened {
    pub universe: Universe,
    limit: Limit,
    notes: Notes,
    view: Option<View>,
    /// These have been printed on standard error already.
    pub warnings: Vec<String>,
}

impl Opened {
    /// The universe as it is now, with what a pattern file can say about it.
    pub fn into_document(self) -> Result<Document> {
        let Snapshot { present, notes, .. } = self.into_snapshot()?;
        Ok(notes.document(present))
    }

    /// The universe as it is now, with the labels and the camera that it came with. The engines'
    /// memory is free for what comes next.
    pub fn into_snapshot(self) -> Result<Snapshot> {
        let Self { mut universe, limit, notes, view, .. } = self;
        let endless = Budget::new(&|| 0.0, f64::INFINITY);
        while universe.export(&endless).map_err(|error| limit.named_in(error))? == Progress::Yielded
        {
        }
        let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
        let present = Moment { pattern: universe.pattern(), rule, generation };
        Ok(Snapshot { present, past: None, notes, view })
    }
}

impl Input {
    pub fn open(&self) -> Result<Opened> {
        let rule = self.rule.as_deref().map(Rule::parse).transpose()?;
        let options = ReadOptions { rule, default_rule: None, memory_limit: self.limit().bytes() };
        let name = match self.is_piped() {
            true => "standard input".into(),
            false => self.input.display().to_string(),
        };
        let entry = self.entry();
        let read = |contents: Contents| {
            let work = Snapshot::open(contents.bytes(), &options);
            let let_go = || {
                contents.let_go();
                Ok(())
            };
            Ok(self.limit().finish("the pattern", work, let_go)??)
        };
        let (Snapshot { present, notes, view, .. }, warnings) =
            self.contents(entry).and_then(read).context(name)?;
        let notes = entry.map_or(notes, notes_of);
        warnings.iter().for_each(|warning| messages::warn(&warning.into()));
        let warnings = warnings.iter().map(ToString::to_string).collect();
        let mut universe = Universe::new(present.pattern, present.rule, present.generation);
        universe.set_memory_limit(options.memory_limit);
        Ok(Opened { universe, limit: self.limit(), notes, view, warnings })
    }

    pub fn limit(&self) -> Limit {
        Limit { mebibytes: self.max_memory }
    }

    fn is_piped(&self) -> bool {
        self.input == Path::new("-")
    }

    /// The library's pattern of this name, unless a file has the name too.
    fn entry(&self) -> Option<&'static Entry> {
        self.input.to_str().and_then(library::find).filter(|_| !self.input.is_file())
    }

    fn contents(&self, entry: Option<&Entry>) -> Result<Contents> {
        if self.is_piped() {
            return Contents::of_stream(io::stdin(), self.limit());
        }
        if let Some(entry) = entry {
            return Ok(Contents::Held(entry.cells.into()));
        }
        match File::open(&self.input) {
            Ok(file) => Contents::of_file(file, self.limit()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Problem::from(Code::MISSING_INPUT).into())
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn notes_of(entry: &Entry) -> Notes {
    let (name, comments) = (entry.title.into(), vec![entry.about.into()]);
    Notes { name, author: entry.credit(), comments, labels: Vec::new() }
}

//! The pattern that a command starts from.

use std::fs::File;
use std::io;
use std::num::NonZero;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boundless_library::{self as library, Entry};
use boundless_life::{Rule, Rulebook, Universe};
use boundless_model::problem::{Code, Problem};
use boundless_studio::dye::is_stain;
use boundless_studio::format::{self, ReadOptions, Warning};
use boundless_studio::story::Pastes;
use boundless_studio::workspace::{Loaded, Notes, Snapshot};

use crate::contents::Contents;
use crate::memory::Limit;
use crate::opened::Opened;
use crate::{messages, rules};

/// The arguments that say what to open.
#[derive(clap::Args)]
pub struct Input {
    /// A pattern file in any format or a snapshot, `-` for standard input, a name from `boundless list`, or an apgcode
    input: PathBuf,
    /// Use this rule in place of the file's, such as B36/S23, HighLife or B3/S23:T100,100
    #[arg(long)]
    rule: Option<String>,
    /// Open this pattern of a file that holds several, by its number in `boundless list FILE`
    #[arg(long, value_name = "N")]
    pick: Option<NonZero<usize>>,
    #[command(flatten)]
    reading: Reading,
}

/// The arguments that say how to open it.
#[derive(clap::Args)]
pub struct Reading {
    /// Keep the name and all the states of a History or Super rule
    #[arg(long)]
    marks: bool,
    /// Follow the LifeViewer script in the file's comments: its pastes, figures and scenes
    #[arg(long)]
    story: bool,
    /// A folder of .rule files, searched before the pattern's own and an installed Golly's
    #[arg(long, value_name = "DIR")]
    rules: Vec<PathBuf>,
    /// The memory for reading, running and writing the pattern, in MiB
    #[arg(long, value_name = "MIB", default_value_t = 2048)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_memory: u32,
}

impl Reading {
    pub fn options(&self, origin: Origin) -> Result<ReadOptions> {
        let mut options = ReadOptions::default();
        options.memory_limit = self.limit().bytes();
        // The switch is for old programs, which know no pattern of the library that has marks.
        options.marks = self.marks || origin.entry().is_some();
        options.book = rules::book(&self.rules, origin.file())?;
        Ok(options)
    }

    pub fn limit(&self) -> Limit {
        Limit { mebibytes: self.max_memory }
    }
}

impl Input {
    pub fn open(&self) -> Result<Opened> {
        let origin = Origin(&self.input);
        let mut options = self.reading.options(origin)?;
        options.choice = self.pick.map(|number| number.get() - 1);
        let (mut drops_marks, mut contents) = (false, None);
        if let Some(text) = &self.rule {
            let mut resolved = self.resolve(text, &options.book)?;
            if resolved.as_ref().is_err_and(|problem| problem.code == Code::UNKNOWN_RULE) {
                let bytes =
                    contents.insert(origin.contents(self.limit()).context(origin.name())?).bytes();
                let files =
                    self.limit().finish("the rule", format::rule_files(bytes), || Ok(()))?;
                for file in files.context(origin.name())? {
                    options.book.add_text(&file)?;
                }
                resolved = self.resolve(text, &options.book)?;
            }
            let rule;
            (rule, drops_marks) = resolved?;
            options.rule = Some(rule);
        }
        let contents = contents.map_or_else(|| origin.contents(self.limit()), Ok);
        let read = |contents: Contents| {
            let work = Snapshot::load(contents.bytes(), &options, Some(self.reading.story));
            let let_go = || {
                contents.let_go();
                Ok(())
            };
            Ok(self.limit().finish("the pattern", work, let_go)??)
        };
        let (Snapshot { present, past, notes, view }, Loaded { mut warnings, .. }) =
            contents.and_then(read).context(origin.name())?;
        let notes = origin.entry().map_or(notes, notes_of);
        if drops_marks && !warnings.contains(&Warning::MarksDropped) {
            warnings.push(Warning::MarksDropped);
        }
        warnings.iter().for_each(|warning| messages::warn(&warning.into()));
        let is_more = |warning: &Warning| {
            matches!(warning, Warning::SecondPattern(_) | Warning::SeveralPatterns { .. })
        };
        if self.pick.is_none() && warnings.iter().any(is_more) {
            messages::note(
                "`boundless list FILE` numbers a file's patterns, and --pick N opens one",
            );
        }
        let past = past.filter(|_| notes.story.tags().iter().any(is_stain));
        let warnings = warnings.iter().map(ToString::to_string).collect();
        let mut universe = Universe::new(present.pattern, present.rule, present.generation);
        universe.set_memory_limit(options.memory_limit);
        let pastes = Pastes::of(&notes.story);
        Ok(Opened { universe, pastes, limit: self.limit(), notes, view, past, warnings })
    }

    /// The rule, and whether it named marks that are dropped. Only the memory limit is an outer error.
    fn resolve(&self, text: &str, book: &Rulebook) -> Result<Result<(Rule, bool), Problem>> {
        self.limit().finish("the rule", book.prepare(text), || Ok(()))?;
        Ok(Rule::resolve_marked(text, book, self.reading.marks))
    }

    pub fn limit(&self) -> Limit {
        self.reading.limit()
    }
}

/// What `INPUT` names. A file comes before a name in the library or an apgcode.
#[derive(Clone, Copy)]
pub struct Origin<'a>(pub &'a Path);

impl<'a> Origin<'a> {
    /// What a message calls it.
    pub fn name(self) -> String {
        if self.is_piped() { "standard input".into() } else { self.0.display().to_string() }
    }

    fn is_piped(self) -> bool {
        self.0 == Path::new("-")
    }

    fn file(self) -> Option<&'a Path> {
        Some(self.0).filter(|path| !self.is_piped() && path.is_file())
    }

    /// The argument itself, unless it is a file's name.
    fn word(self) -> Option<&'a str> {
        self.0.to_str().filter(|_| self.file().is_none())
    }

    fn entry(self) -> Option<&'static Entry> {
        self.word().and_then(library::find)
    }

    pub fn contents(self, limit: Limit) -> Result<Contents> {
        if self.is_piped() {
            return Contents::of_stream(io::stdin(), limit);
        }
        let code = self.word().filter(|word| format::is_apgcode(word));
        if let Some(text) = self.entry().map(|entry| entry.cells).or(code) {
            return Ok(Contents::Held(text.into()));
        }
        match File::open(self.0) {
            Ok(file) => Contents::of_file(file, limit),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Err(Problem::from(Code::MISSING_INPUT).into())
            }
            Err(error) => Err(error.into()),
        }
    }
}

fn notes_of(entry: &Entry) -> Notes {
    let (name, comments) = (entry.title.into(), vec![entry.about.into()]);
    Notes { name, author: entry.credit(), comments, ..Notes::default() }
}

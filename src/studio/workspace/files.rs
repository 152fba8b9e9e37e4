//! Opening files and snapshots, and writing them.

use std::rc::Rc;

use super::{Rules, Snapshot, View, Work, Workspace};
use crate::format::{self, Document, Format, ReadOptions, Warning};
#[cfg(feature = "studio")]
use crate::history::Moment;
use crate::problem::Problem;
use crate::rule::Rule;

/// How a file is to be opened.
#[derive(Default)]
pub struct Opening {
    /// Replaces the rule that the file names.
    pub rule: Option<Rule>,
    /// The rule of a file that names none, in place of Life.
    pub default_rule: Option<Rule>,
    /// The file's name, or nothing.
    pub file_name: String,
    /// Which of several patterns to open, counted from 0.
    pub choice: Option<usize>,
    /// Whether a script in its comments takes effect.
    pub story: bool,
}

/// What a load has to tell.
#[derive(Debug, Default)]
pub struct Loaded {
    /// Whatever the reader dropped or doubted.
    pub warnings: Vec<Warning>,
    /// The camera, if a snapshot or a script gave one.
    pub view: Option<View>,
    /// A name for each pattern, if the file holds more than one.
    pub choices: Vec<String>,
    /// The text of each rule file that came with the pattern.
    pub rule_files: Vec<String>,
    /// Whether the story has just been made from a script.
    pub scripted: bool,
}

impl Workspace {
    /// Opens a snapshot or a pattern in any format, as another work.
    pub async fn load(&self, bytes: &[u8], opening: Opening) -> Result<Loaded, Problem> {
        let Opening { rule, default_rule, file_name, choice, story } = opening;
        let options = ReadOptions { rule, default_rule, choice, ..self.read_options() };
        let (Snapshot { present, past, notes, .. }, loaded) =
            Snapshot::load(bytes, &options, Some(story)).await?;
        let work = Work { notes: Rc::new(notes), file_name: file_name.into(), ..Work::default() };
        self.start(present, past, work).await?;
        Ok(loaded)
    }

    /// Opens what `other` holds, with its past, as another work. The two share their cells' trees.
    #[cfg(feature = "studio")]
    pub async fn copy_from(&self, other: &Self) -> Result<(), Problem> {
        let present = other.present().await?;
        let past = other.history().timeline().past(&present);
        let work = Work { notes: other.work().notes.clone(), ..Work::default() };
        self.start(present, Some(past), work).await
    }

    /// The pattern in a file, which is not opened. It is in `rule` unless it names its own.
    #[cfg(feature = "studio")]
    pub async fn read(&self, bytes: &[u8], rule: Rule) -> Result<(Moment, Vec<Warning>), Problem> {
        let mut options = self.read_options();
        options.marks |= rule.marks().is_some();
        // The text may name that rule, whose file need not be in the book.
        if let Some(file) = rule.file() {
            options.book.add_text(file)?;
        }
        options.default_rule = Some(rule);
        let (snapshot, warnings) = Snapshot::open(bytes, &options).await?;
        Ok((snapshot.present, warnings))
    }

    fn read_options(&self) -> ReadOptions {
        let Rules { book, marks } = self.rules();
        ReadOptions { book, marks, memory_limit: self.memory_limit.get(), ..ReadOptions::default() }
    }

    /// The universe and its description.
    pub async fn document(&self) -> Result<Document, Problem> {
        let present = self.present().await?;
        Ok(self.work().notes.document(present))
    }

    /// The universe and its description, as a pattern file.
    pub async fn export(&self, format: Format) -> Result<String, Problem> {
        Ok(format::encode(&self.document().await?, format).await?)
    }

    /// The work as JSON that [`Self::load`] restores. `with_past` adds what reset and stepping
    /// back need.
    pub async fn snapshot(&self, view: Option<View>, with_past: bool) -> Result<String, Problem> {
        let present = self.present().await?;
        // The colours of the present follow from the past, and a scene may lie in it.
        #[cfg(feature = "studio")]
        let with_past = with_past
            || self
                .work()
                .notes
                .story
                .tags()
                .iter()
                .any(|tag| crate::dye::is_stain(tag) || tag.get("kind") == Some("scene"));
        let past = with_past.then(|| self.history().timeline().past(&present));
        let notes = (*self.work().notes).clone();
        Ok(Snapshot { present, past, notes, view }.write().await?)
    }
}

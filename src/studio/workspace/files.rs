//! Opening files and snapshots, and writing them.

use std::rc::Rc;

use super::{Snapshot, View, Work, Workspace};
use crate::format::{self, Document, Format, ReadOptions, Warning};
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
}

/// What a load has to tell.
#[derive(Debug)]
pub struct Loaded {
    /// Whatever the reader dropped or doubted.
    pub warnings: Vec<Warning>,
    /// The camera, if a snapshot with one was loaded.
    pub view: Option<View>,
}

impl Workspace {
    /// Opens a snapshot or a pattern in any format, as another work.
    pub async fn load(&self, bytes: &[u8], opening: Opening) -> Result<Loaded, Problem> {
        let Opening { rule, default_rule, file_name } = opening;
        let options = ReadOptions {
            rule,
            default_rule,
            memory_limit: self.memory_limit.get(),
            ..ReadOptions::default()
        };
        let (Snapshot { present, past, notes, view }, warnings) =
            Snapshot::open(bytes, &options).await?;
        let work = Work { notes: Rc::new(notes), file_name: file_name.into(), ..Work::default() };
        self.start(present, past, work).await?;
        Ok(Loaded { warnings, view })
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
        let past = with_past.then(|| self.history().timeline().past(&present));
        let notes = (*self.work().notes).clone();
        Ok(Snapshot { present, past, notes, view }.write().await?)
    }
}

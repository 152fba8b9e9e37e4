//! The rule files that are at hand, by name.
//!
//! As in Golly, a file that lacks a section takes it from the next of the same name: one that was
//! added comes before one in the folders. `Foo-1` then takes its look from `Foo-shared`.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::{Arc, Mutex, PoisonError};

use super::file::{RuleFile, file_name};
use super::{Shared, Tree, resolve, tree};
use crate::STATES;
use crate::problem::{Code, Problem};
use crate::task::{complete, with_states};

/// Rule files by name, each compiled when it is first used. It is cheap to clone, and what is added
/// to a clone stays in that clone.
#[derive(Clone, Default)]
pub struct Rulebook(Option<Shared<Shelf>>);

#[derive(Clone, Default)]
struct Shelf {
    added: BTreeMap<String, Arc<RuleFile>>,
    folders: Option<Arc<Folders>>,
}

type Find = dyn Fn(&str) -> Option<String> + Send + Sync + RefUnwindSafe;
type Found = Result<Option<Arc<RuleFile>>, Problem>;

struct Folders {
    find: Box<Find>,
    answers: Mutex<BTreeMap<String, Found>>,
}

impl Rulebook {
    /// A book with no files.
    pub const fn new() -> Self {
        Self(None)
    }

    /// Adds the text of a `.rule` file, in place of any of the same name, and gives that name. What
    /// comes before its `@RULE` line is left out. Its transitions are not checked yet.
    pub fn add(&mut self, text: &str) -> Result<String, impl Error + Send + Sync + use<>> {
        self.add_text(text)
    }

    /// As [`Self::add`], whose error is opaque so that `Problem` stays out of the public API.
    #[doc(hidden)]
    pub fn add_text(&mut self, text: &str) -> Result<String, Problem> {
        self.insert(None, text)
    }

    /// As [`Self::add`], under the name of its file without the extension. The text may also be that
    /// of an old `.table` or `.tree` file.
    #[doc(hidden)]
    pub fn add_named(&mut self, name: &str, text: &str) -> Result<String, Problem> {
        self.insert(Some(name), text)
    }

    fn insert(&mut self, name: Option<&str>, text: &str) -> Result<String, Problem> {
        if !STATES {
            return Err(Code::NEEDS_STATES.into());
        }
        let file = RuleFile::new(name, text)?;
        let name = file.name().to_owned();
        // The same text again keeps what was compiled from it.
        if self.text(&name) != Some(file.text()) {
            self.change(|shelf| _ = shelf.added.insert(name.clone(), Arc::new(file)));
        }
        Ok(name)
    }

    /// Forgets an added file.
    #[doc(hidden)]
    pub fn remove(&mut self, name: &str) {
        self.change(|shelf| _ = shelf.added.remove(name));
    }

    /// The same book, which also asks `find` for the text of a rule, once for each name. The name has
    /// no extension, slash or control character.
    #[doc(hidden)]
    pub fn with_folders(
        mut self,
        find: impl Fn(&str) -> Option<String> + Send + Sync + RefUnwindSafe + 'static,
    ) -> Self {
        let folders = Folders { find: Box::new(find), answers: Mutex::default() };
        self.change(|shelf| shelf.folders = Some(Arc::new(folders)));
        self
    }

    fn change(&mut self, change: impl FnOnce(&mut Shelf)) {
        if STATES {
            let mut shelf = self.0.as_deref().cloned().unwrap_or_default();
            change(&mut shelf);
            self.0 = Some(Shared::new(shelf));
        }
    }

    /// The names of the added files, in order.
    #[doc(hidden)]
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.iter().flat_map(|shelf| shelf.added.keys().map(String::as_str))
    }

    /// The text of an added file.
    #[doc(hidden)]
    pub fn text(&self, name: &str) -> Option<&str> {
        self.0.as_ref()?.added.get(name).map(|file| file.text())
    }

    /// Compiles the file that a rule's text names, if any, as a task. [`Rule::resolve`] then has no
    /// long work to do, and reports what was wrong.
    ///
    /// [`Rule::resolve`]: super::Rule::resolve
    #[doc(hidden)]
    pub async fn prepare(&self, rule: &str) {
        if STATES && let Some(shelf) = &self.0 {
            let name = resolve::compact(rule.split(':').next().unwrap_or(rule));
            _ = with_states(shelf.tree(&name)).await;
        }
    }

    pub(super) fn tree(&self, name: &str) -> Result<Option<Tree>, Problem> {
        self.0.as_ref().map_or(Ok(None), |shelf| complete(shelf.tree(name)))
    }

    /// The name of an added file that differs from this one only in letter case.
    pub(super) fn recased(&self, name: &str) -> Option<&str> {
        self.names().find(|known| known.eq_ignore_ascii_case(name))
    }
}

impl Shelf {
    fn files(&self, name: &str) -> Result<Vec<Arc<RuleFile>>, Problem> {
        let mut files = Vec::from_iter(self.added.get(name).cloned());
        if let Some(Folders { find, answers }) = self.folders.as_deref() {
            let mut answers = answers.lock().unwrap_or_else(PoisonError::into_inner);
            let read = |text: String| RuleFile::new(Some(name), &text).map(Arc::new);
            let answer =
                answers.entry(name.into()).or_insert_with(|| find(name).map(read).transpose());
            files.extend(answer.clone()?);
        }
        Ok(files)
    }

    async fn tree(&self, name: &str) -> Result<Option<Tree>, Problem> {
        let Some(name) = file_name(name) else { return Ok(None) };
        let own = self.files(&name)?;
        let Some(mut whole) = own.first().cloned() else { return Ok(None) };
        let shared = match name.rsplit_once('-') {
            Some((prefix, _)) => self.files(&format!("{prefix}-shared"))?,
            None => Vec::new(),
        };
        for other in own[1..].iter().chain(&shared) {
            whole = whole.completed_by(other);
        }
        Ok(match own.iter().find(|file| file.transitions().is_some()) {
            Some(file) => Some(Tree::new(whole, file.nodes().await?)),
            None => tree::built_in(&name).map(|tree| tree.dressed(whole)),
        })
    }
}

impl PartialEq for Rulebook {
    fn eq(&self, other: &Self) -> bool {
        let folders = |book: &Self| book.0.as_ref()?.folders.as_ref().map(Arc::as_ptr);
        folders(self) == folders(other)
            && self.names().eq(other.names())
            && self.names().all(|name| self.text(name) == other.text(name))
    }
}

impl Eq for Rulebook {}

impl fmt::Debug for Rulebook {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}

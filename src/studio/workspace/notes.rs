//! What people write about a pattern.

use crate::format::{Description, Document};
use crate::history::Moment;
use crate::pattern::Point;
use crate::story::Story;

/// What people have written about a pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Notes {
    /// The pattern's name, or nothing.
    pub name: String,
    /// Who found or made it, or nothing.
    pub author: String,
    /// Lines of free text.
    pub comments: Vec<String>,
    /// Texts pinned to cells.
    pub labels: Vec<Label>,
    /// Figures and scenes.
    pub story: Story,
}

impl Notes {
    /// `moment`, with as much of these notes as a pattern file holds.
    pub fn document(&self, Moment { pattern, rule, generation }: Moment) -> Document {
        let Self { name, author, comments, .. } = self.clone();
        Document { pattern, rule, generation, description: Description { name, author, comments } }
    }
}

/// A short text pinned to a cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// The cell.
    pub at: Point,
    /// The text, which is never markup.
    pub text: String,
}

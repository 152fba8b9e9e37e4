//! What people have written about a pattern.

use boundless_studio::workspace;
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Integer, Js, records};
use crate::session::Session;

records! {
    /// A short text pinned to a cell.
    pub struct Label {
        x: Integer,
        y: Integer,
        text: String,
    }

    pub struct Notes {
        name: String,
        author: String,
        comments: Vec<String>,
        labels: Vec<Label>,
        /// Figures and scenes, as the JSON of a list of tags. Empty if there are none.
        story: String,
    }
}

#[wasm_bindgen]
impl Session {
    pub fn notes(&self) -> Js<Notes> {
        let workspace::Notes { name, author, comments, labels, story } =
            (*self.workspace.work().notes).clone();
        let label = |label: &workspace::Label| {
            let workspace::Label { at, text } = label.clone();
            Label { x: at.x, y: at.y, text }
        };
        let (labels, story) = (labels.iter().map(label).collect(), story.json().to_owned());
        Notes { name, author, comments, labels, story }.to_js()
    }
}

#[cfg(feature = "studio")]
#[wasm_bindgen]
impl Session {
    /// Whether the story pastes cells as the pattern runs.
    #[wasm_bindgen(js_name = hasPastes)]
    pub fn has_pastes(&self) -> bool {
        self.workspace.work().notes.story.has_pastes()
    }

    /// Replaces the notes, as an undo step.
    #[wasm_bindgen(js_name = setNotes)]
    pub fn set_notes(&self, notes: &Js<Notes>) -> crate::crossing::Thrown<()> {
        let Notes { name, author, comments, labels, story } = Notes::from_js(notes)?;
        let story = boundless_studio::story::Story::parse(&story)
            .ok_or_else(|| crate::crossing::unexpected(&story.into()))?;
        let label = |Label { x, y, text }| workspace::Label {
            at: boundless_model::pattern::Point { x, y },
            text,
        };
        let labels = labels.into_iter().map(label).collect();
        self.workspace.set_notes(workspace::Notes { name, author, comments, labels, story });
        Ok(())
    }
}

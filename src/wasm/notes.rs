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
    }
}

#[wasm_bindgen]
impl Session {
    pub fn notes(&self) -> Js<Notes> {
        let workspace::Notes { name, author, comments, labels } =
            (*self.workspace.work().notes).clone();
        let label = |label: &workspace::Label| {
            let workspace::Label { at, text } = label.clone();
            Label { x: at.x, y: at.y, text }
        };
        Notes { name, author, comments, labels: labels.iter().map(label).collect() }.to_js()
    }
}

#[cfg(feature = "studio")]
#[wasm_bindgen]
impl Session {
    /// Replaces the notes, as an undo step.
    #[wasm_bindgen(js_name = setNotes)]
    pub fn set_notes(&self, notes: &Js<Notes>) -> crate::crossing::Thrown<()> {
        let Notes { name, author, comments, labels } = Notes::from_js(notes)?;
        let label = |Label { x, y, text }| workspace::Label {
            at: boundless_model::pattern::Point { x, y },
            text,
        };
        let labels = labels.into_iter().map(label).collect();
        self.workspace.set_notes(workspace::Notes { name, author, comments, labels });
        Ok(())
    }
}

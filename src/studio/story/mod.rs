//! Figures and scenes, which `docs/stories.md` describes.
//!
//! They are kept as the element's child tags are written: each a kind, some attributes and a text,
//! all of them strings. So a tag or an attribute that this version does not know is kept too.

#[cfg(feature = "studio")]
mod pastes;
#[cfg(feature = "studio")]
pub(crate) mod script;

use std::fmt::Display;

use crate::json::{Json, escaped};
use crate::task::complete;
#[cfg(feature = "studio")]
pub use pastes::Pastes;

/// A list of tags. It is held as JSON, because most of the core only passes it on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Story(String);

/// A figure or a scene: the name and the value of each field, with `kind` and `text` among them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tag(pub Vec<(String, String)>);

impl Tag {
    /// A tag of this kind, with no other field.
    pub fn of(kind: &str) -> Self {
        Self(vec![("kind".into(), kind.into())])
    }

    /// Whether it is of this kind.
    pub fn is(&self, kind: &str) -> bool {
        self.get("kind") == Some(kind)
    }

    /// Adds a field.
    pub fn set(&mut self, name: &str, value: impl Display) {
        self.0.push((name.into(), value.to_string()));
    }

    /// Adds a field, if it has a value.
    pub fn set_some(&mut self, name: &str, value: Option<impl Display>) {
        if let Some(value) = value {
            self.set(name, value);
        }
    }

    /// The value of this field.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.0.iter().find(|(own, _)| own == name).map(|(_, value)| value.as_str())
    }

    fn read(json: &Json) -> Option<Self> {
        let Json::Object(items) = json else { return None };
        let mut fields = Vec::new();
        for [name, value] in items.as_chunks().0 {
            fields.push((name.as_str()?.to_owned(), value.as_str()?.to_owned()));
        }
        Some(Self(fields))
    }
}

impl Story {
    /// The story of these tags.
    pub fn new(tags: &[Tag]) -> Self {
        let mut json = String::new();
        for Tag(fields) in tags {
            json += if json.is_empty() { "[{" } else { ",{" };
            for (index, (name, value)) in fields.iter().enumerate() {
                let start = if index == 0 { "\"" } else { ",\"" };
                json.extend([start, &escaped(name), "\":\"", &escaped(value), "\""]);
            }
            json += "}";
        }
        Self(if json.is_empty() { json } else { json + "]" })
    }

    /// Reads what [`Self::json`] gives. `None` unless it is a list of objects of plain values.
    pub fn parse(json: &str) -> Option<Self> {
        tags_in(json).map(|tags| Self::new(&tags))
    }

    pub(crate) fn read(json: &Json) -> Option<Self> {
        tags_of(json).map(|tags| Self::new(&tags))
    }

    /// A JSON list with an object for each tag, or an empty text if there are none.
    pub fn json(&self) -> &str {
        &self.0
    }

    /// Whether it has no tags.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Whether it pastes cells as the pattern runs. Quotes within a value are escaped, so this need
    /// not be parsed.
    pub fn has_pastes(&self) -> bool {
        self.0.contains(r#""kind":"paste""#)
    }

    /// The tags, in order.
    pub fn tags(&self) -> Vec<Tag> {
        tags_in(&self.0).unwrap_or_default()
    }
}

/// Whether a file's comments hold a script of LifeViewer's.
pub(crate) fn has_script(comments: &[String]) -> bool {
    comments.iter().any(|line| line.split_ascii_whitespace().any(|word| word == "[["))
}

fn tags_in(json: &str) -> Option<Vec<Tag>> {
    if json.is_empty() {
        return Some(Vec::new());
    }
    tags_of(&complete(Json::parse(json.as_bytes()))?.0)
}

fn tags_of(json: &Json) -> Option<Vec<Tag>> {
    let Json::List(items) = json else { return None };
    items.iter().map(Tag::read).collect()
}

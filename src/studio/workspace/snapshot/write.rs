//! Writing a snapshot in pieces, in the oldest version that can hold it.

use std::borrow::Cow;
use std::cell::Cell;

use super::{FORMAT, Snapshot, VERSION, View};
use crate::STATES;
use crate::format::{self, Document, Format, MAX_FILE_BYTES, Sink, Spool, WriteError, utf8_piece};
use crate::history::Moment;
use crate::json::escaped;
use crate::pattern::Point;
use crate::task::pause;
use crate::workspace::{Label, Notes};

impl Snapshot {
    /// The JSON text.
    pub async fn write(&self) -> Result<String, WriteError> {
        let mut spool = Spool::default();
        self.stream(&mut |text| spool.push(text)).await?;
        spool.join().await
    }

    /// [`Self::write`] without holding the text.
    pub async fn stream(&self, sink: Sink<'_>) -> Result<(), WriteError> {
        let length = Cell::new(0);
        let mut put = |text: &str| {
            length.set(text.len().saturating_add(length.get()));
            sink(text);
        };
        let files = self.rule_files();
        for part in self.parts(&files) {
            match part {
                Part::Json(json) => put(&json),
                Part::Words(mut words) => {
                    while !words.is_empty() {
                        let piece;
                        (piece, words) = words.split_at(utf8_piece(words.as_bytes()).len());
                        put(&escaped(piece));
                        pause().await;
                    }
                }
                Part::Moment(moment) => write_moment(moment, &files, &mut put).await?,
            }
            if length.get() > MAX_FILE_BYTES {
                return Err(WriteError::TooLarge);
            }
        }
        Ok(())
    }

    fn moments(&self) -> impl Iterator<Item = &Moment> {
        let past = self.past.iter().flat_map(|past| past.keys.iter().chain(&past.origin));
        std::iter::once(&self.present).chain(past)
    }

    /// The text of each rule file that a moment needs, once.
    fn rule_files(&self) -> Vec<&str> {
        let mut files = Vec::new();
        if STATES {
            for file in self.moments().filter_map(|moment| moment.rule.file()) {
                if !files.contains(&file) {
                    files.push(file);
                }
            }
        }
        files
    }

    /// The file, with what may be long still to be written out.
    fn parts<'a>(&'a self, files: &[&'a str]) -> Vec<Part<'a>> {
        let Notes { name, author, comments, labels, story } = &self.notes;
        let json = |text: &'static str| Part::Json(text.into());
        let comma = |index: usize| if index == 0 { "" } else { "," };
        let has_states = STATES && self.moments().any(|moment| !moment.rule.is_binary());
        let version = if has_states || (STATES && story.has_pastes()) { VERSION } else { 1 };
        let start = format!(r#"{{"format":"{FORMAT}","version":{version},"name":""#);
        let mut parts = vec![Part::Json(start.into()), Part::Words(name)];
        parts.extend([json(r#"","author":""#), Part::Words(author), json(r#"","comments":["#)]);
        for (index, line) in comments.iter().enumerate() {
            parts.extend([
                json(if index == 0 { "\"" } else { ",\"" }),
                Part::Words(line),
                json("\""),
            ]);
        }
        parts.push(json(r#"],"labels":["#));
        for (index, Label { at: Point { x, y }, text }) in labels.iter().enumerate() {
            let place = format!(r#"{}{{"x":"{x}","y":"{y}","text":""#, comma(index));
            parts.extend([Part::Json(place.into()), Part::Words(text), json("\"}")]);
        }
        parts.push(json("],"));
        if !story.is_empty() {
            parts.extend([json(r#""story":"#), Part::Json(story.json().into()), json(",")]);
        }
        if let Some(View { x, y, zoom }) = &self.view {
            parts.push(Part::Json(
                format!(r#""view":{{"x":"{x}","y":"{y}","zoom":{zoom}}},"#).into(),
            ));
        }
        parts.push(Part::Moment(&self.present));
        if let Some(past) = &self.past {
            parts.push(json(r#","past":{"timeline":["#));
            for (index, key) in past.keys.iter().enumerate() {
                parts.push(json(comma(index)));
                if key.generation == self.present.generation {
                    parts.push(json("\"now\""));
                } else {
                    parts.extend([json("{"), Part::Moment(key), json("}")]);
                }
            }
            parts.push(json("]"));
            if let Some(origin) = &past.origin {
                parts.extend([json(r#","origin":{"#), Part::Moment(origin), json("}")]);
            }
            parts.push(json("}"));
        }
        if STATES && !files.is_empty() {
            for (index, file) in files.iter().enumerate() {
                let before = if index == 0 { r#","ruleFiles":[""# } else { r#"",""# };
                parts.extend([json(before), Part::Words(file)]);
            }
            parts.push(json("\"]"));
        }
        parts.push(json("}"));
        parts
    }
}

/// A stretch of a snapshot's text.
enum Part<'a> {
    Json(Cow<'a, str>),
    /// The inside of a string.
    Words(&'a str),
    /// The fields of a moment.
    Moment(&'a Moment),
}

async fn write_moment(moment: &Moment, files: &[&str], sink: Sink<'_>) -> Result<(), WriteError> {
    let Moment { pattern, rule, generation } = moment.clone();
    let population = pattern.population();
    if let Some(own) = rule.file() {
        sink(&format!(r#""ruleFile":{},"#, files.iter().take_while(|file| **file != own).count()));
    }
    sink(&format!(
        r#""rule":"{}","generation":"{generation}","population":"{population}","cells":""#,
        escaped(&rule.to_string())
    ));
    // Macrocell grows with the distinct nodes, but RLE is shorter for a few cells near home.
    let is_small = pattern.level() <= 30 && pattern.weight() <= 2000.0;
    let format = if is_small { Format::Rle } else { Format::Macrocell };
    let document = Document::new(pattern, rule, generation);
    format::stream_cells(&document, format, &mut |text| sink(&escaped(text))).await?;
    sink("\"");
    pause().await;
    Ok(())
}

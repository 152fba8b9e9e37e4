//! The snapshot format, which `docs/editing.md` describes.
//!
//! Every version that was ever written must stay readable. Readers ignore fields that they do not
//! know, so adding one needs no new version.

use num_bigint::{BigInt, BigUint};

use super::json::Json;
use super::{Error, Label, Notes};
use crate::format::{self, Cause, Description, Document, Format, ReadOptions, Warning, WriteError};
use crate::history::{Moment, Past};
use crate::pattern::{LIMIT_BITS, Point};

const FORMAT: &str = "boundless-snapshot";
const VERSION: u32 = 1;
/// How many bytes may come before a pasted snapshot.
const MOST_PROSE: usize = 4096;

/// Where the camera is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The column at the centre.
    pub x: BigInt,
    /// The row at the centre.
    pub y: BigInt,
    /// CSS pixels a cell, as the text of a JSON number. The core has no use for its value.
    pub zoom: String,
}

/// Why a snapshot cannot be opened.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the messages say it")]
pub enum SnapshotError {
    #[error("This snapshot is damaged: it is cut short, or is not valid JSON.")]
    Syntax,
    #[error("This JSON is not a Boundless snapshot.")]
    Foreign,
    #[error(
        "This snapshot is in format version {0}, from a newer Boundless. This one reads up to \
         version {VERSION}; update it to open the snapshot."
    )]
    Newer(u32),
    #[error("This snapshot is damaged: its \"{0}\" is missing or invalid.")]
    Field(&'static str),
    #[error("This snapshot is damaged: its cells do not add up to its population.")]
    Population,
    #[error(transparent)]
    Memory(Cause),
}

type Parsed<T> = Result<T, SnapshotError>;

/// All that a file can hold.
pub struct Snapshot {
    /// The cells, the rule and the generation.
    pub present: Moment,
    /// What reset and stepping back need.
    pub past: Option<Past>,
    /// The name, author, comments and labels.
    pub notes: Notes,
    /// The camera.
    pub view: Option<View>,
}

impl Snapshot {
    /// Reads a snapshot, or a pattern file as the snapshot of that pattern.
    pub async fn open(bytes: &[u8], options: &ReadOptions) -> Result<(Self, Vec<Warning>), Error> {
        if let Some(json) = json_in(bytes)? {
            // Saved work must still open after the memory limit has been lowered.
            let memory = options.memory_limit.max(ReadOptions::default().memory_limit);
            let mut snapshot = Self::read(&json, memory)?;
            let warning = options.rule.as_ref().and_then(|rule| {
                (snapshot.present.rule, snapshot.past) = (rule.clone(), None);
                format::confine(&mut snapshot.present.pattern, rule)
            });
            return Ok((snapshot, warning.into_iter().collect()));
        }
        let format::Loaded { document, warnings, .. } = format::decode(bytes, options).await?;
        let Document { pattern, rule, generation, description, .. } = document;
        let Description { name, author, comments, .. } = description;
        let notes = Notes { name, author, comments, labels: Vec::new() };
        let present = Moment { pattern, rule, generation };
        Ok((Self { present, past: None, notes, view: None }, warnings))
    }

    fn read(json: &Json, memory: usize) -> Parsed<Self> {
        if text(json, "format") != Ok(FORMAT) {
            return Err(SnapshotError::Foreign);
        }
        match text(json, "version")?.parse() {
            Ok(VERSION) => {}
            Ok(version) if version > VERSION => return Err(SnapshotError::Newer(version)),
            _ => return Err(SnapshotError::Field("version")),
        }
        let mut notes = Notes {
            name: text(json, "name")?.to_owned(),
            author: text(json, "author")?.to_owned(),
            ..Notes::default()
        };
        for line in list(json, "comments")? {
            notes.comments.push(line.as_str().ok_or(SnapshotError::Field("comments"))?.to_owned());
        }
        for label in list(json, "labels")? {
            notes.labels.push(Label { at: point(label)?, text: text(label, "text")?.to_owned() });
        }
        let present = read_moment(json, memory)?;
        let past = json.get("past").map(|past| read_past(past, &present, memory)).transpose()?;
        Ok(Self { present, past, notes, view: json.get("view").map(read_view).transpose()? })
    }

    /// The JSON text.
    pub async fn write(&self) -> Result<String, WriteError> {
        let Notes { name, author, comments, labels } = &self.notes;
        let labels = labels
            .iter()
            .map(|Label { at, text }| placed(&at.x, &at.y, ("text", Json::text(text))));
        let mut fields = vec![
            ("format", Json::text(&FORMAT)),
            ("version", Json::Literal(VERSION.to_string())),
            ("name", Json::text(name)),
            ("author", Json::text(author)),
            ("comments", Json::List(comments.iter().map(|line| Json::text(line)).collect())),
            ("labels", Json::List(labels.collect())),
        ];
        if let Some(View { x, y, zoom }) = &self.view {
            fields.push(("view", placed(x, y, ("zoom", Json::Literal(zoom.clone())))));
        }
        fields.append(&mut moment_fields(&self.present)?);
        if let Some(past) = &self.past {
            fields.push(("past", write_past(past, &self.present)?));
        }
        Ok(Json::object(fields).to_string())
    }
}

fn placed(x: &BigInt, y: &BigInt, field: (&str, Json)) -> Json {
    Json::object(vec![("x", Json::text(x)), ("y", Json::text(y)), field])
}

/// The JSON that `bytes` hold, or `None` if they are to be read as a pattern file.
fn json_in(bytes: &[u8]) -> Parsed<Option<Json>> {
    let parse = |bytes| str::from_utf8(bytes).ok().and_then(Json::parse);
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii();
    // Wiki markup round a pattern starts with a brace too, but no quote follows it.
    let rest = bytes.strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    if matches!(rest, Some([] | [b'"' | b'}', ..])) {
        return parse(bytes).map(Some).ok_or(SnapshotError::Syntax);
    }
    // A pasted snapshot may come in a code fence, or after a few lines of prose.
    let pasted = || {
        let start = bytes.windows(2).take(MOST_PROSE).position(|pair| pair == b"\n{")? + 1;
        let end = bytes.iter().rposition(|&byte| byte == b'}')?;
        parse(bytes.get(start..=end)?).filter(|json| text(json, "format") == Ok(FORMAT))
    };
    Ok(if cfg!(feature = "studio") { pasted() } else { None })
}

fn moment_fields(moment: &Moment) -> Result<Vec<(&'static str, Json)>, WriteError> {
    // Macrocell grows with the distinct nodes, but RLE is shorter for a few cells near home.
    let small = moment.pattern.level() <= 30 && moment.pattern.root().weight() <= 2000.0;
    let Moment { pattern, rule, generation } = moment.clone();
    let cells = Document::new(pattern, rule, generation);
    let cells = format::write(&cells, if small { Format::Rle } else { Format::Macrocell })?;
    Ok(vec![
        ("rule", Json::text(&moment.rule)),
        ("generation", Json::text(&moment.generation)),
        ("population", Json::text(&moment.pattern.population())),
        ("cells", Json::Text(cells)),
    ])
}

fn read_moment(json: &Json, memory_limit: usize) -> Parsed<Moment> {
    let rule = text(json, "rule")?.parse().map_err(|_| SnapshotError::Field("rule"))?;
    let generation = count(json, "generation", LIMIT_BITS)?;
    let options = ReadOptions { memory_limit, ..ReadOptions::default() };
    let pattern = match format::read_with(text(json, "cells")?.as_bytes(), &options) {
        Ok(loaded) => loaded.document.pattern,
        Err(error) if matches!(error.cause, Cause::Memory(_)) => {
            return Err(SnapshotError::Memory(error.cause));
        }
        Err(_) => return Err(SnapshotError::Field("cells")),
    };
    if pattern.population() != count(json, "population", 2 * LIMIT_BITS + 2)? {
        return Err(SnapshotError::Population);
    }
    Ok(Moment { pattern, rule, generation })
}

fn write_past(past: &Past, present: &Moment) -> Result<Json, WriteError> {
    let mut keys = Vec::new();
    for key in &past.keys {
        let is_present = key.generation == present.generation;
        keys.push(if is_present { Json::text(&"now") } else { Json::object(moment_fields(key)?) });
    }
    let mut fields = vec![("timeline", Json::List(keys))];
    if let Some(origin) = &past.origin {
        fields.push(("origin", Json::object(moment_fields(origin)?)));
    }
    Ok(Json::object(fields))
}

fn read_past(json: &Json, present: &Moment, memory: usize) -> Parsed<Past> {
    let mut keys: Vec<Moment> = Vec::new();
    for key in list(json, "timeline")? {
        keys.push(if key.as_str() == Some("now") {
            present.clone()
        } else {
            read_moment(key, memory)?
        });
    }
    let leads_to_present = |last: &Moment| {
        last == present || (last.generation < present.generation && last.rule == present.rule)
    };
    if !keys.is_sorted_by(|a, b| a.generation < b.generation)
        || !keys.last().is_some_and(leads_to_present)
    {
        return Err(SnapshotError::Field("timeline"));
    }
    let origin = json.get("origin").map(|origin| read_moment(origin, memory)).transpose()?;
    Ok(Past { origin, keys })
}

fn read_view(json: &Json) -> Parsed<View> {
    let (Point { x, y }, zoom) = (point(json)?, text(json, "zoom")?);
    if !is_positive_number(zoom) {
        return Err(SnapshotError::Field("zoom"));
    }
    Ok(View { x, y, zoom: zoom.to_owned() })
}

fn is_positive_number(text: &str) -> bool {
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, "0"));
    let digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let nonzero = mantissa.bytes().any(|byte| matches!(byte, b'1'..=b'9'));
    digits(whole) && digits(fraction) && nonzero && exponent.parse::<i16>().is_ok()
}

fn text<'a>(json: &'a Json, name: &'static str) -> Parsed<&'a str> {
    json.get(name).and_then(Json::as_str).ok_or(SnapshotError::Field(name))
}

fn list<'a>(json: &'a Json, name: &'static str) -> Parsed<&'a [Json]> {
    match json.get(name) {
        Some(Json::List(items)) => Ok(items),
        _ => Err(SnapshotError::Field(name)),
    }
}

/// An integer whose size is at most 2^`bits`.
fn integer(json: &Json, name: &'static str, bits: u32) -> Parsed<BigInt> {
    // Parsing takes quadratic time, so a text that is sure to be too long is not parsed.
    let digits = Some(text(json, name)?).filter(|digits| digits.len() <= bits as usize);
    let value = digits.and_then(|digits| digits.parse::<BigInt>().ok());
    let limit = BigUint::from(1u8) << bits;
    value.filter(|value| *value.magnitude() <= limit).ok_or(SnapshotError::Field(name))
}

fn count(json: &Json, name: &'static str, bits: u32) -> Parsed<BigUint> {
    integer(json, name, bits)?.to_biguint().ok_or(SnapshotError::Field(name))
}

/// The screen's edge can lie a little past the last cell, hence the extra bits.
fn point(json: &Json) -> Parsed<Point> {
    Ok(Point { x: integer(json, "x", LIMIT_BITS + 20)?, y: integer(json, "y", LIMIT_BITS + 20)? })
}

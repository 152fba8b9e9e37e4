//! The snapshot format, which `docs/editing.md` describes.
//!
//! Every version that was ever written must stay readable. Readers ignore fields that they do not
//! know, so adding one needs no new version. Version 2 is written only where a rule is not a
//! two-state rule of range 1, so that the first release can read all else.

use std::borrow::Cow;
use std::cell::Cell;

use num_bigint::{BigInt, BigUint};

use super::json::{Json, escaped};
use super::{Label, Loaded, Notes, Rules};
use crate::format::{
    self, Description, Document, Format, MAX_FILE_BYTES, ReadOptions, Sink, Spool, Warning,
    WriteError, utf8_piece,
};
use crate::history::{Moment, Past};
use crate::pattern::{LIMIT_BITS, Point};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::task::{Stint, late, pause, with_states};
use crate::{STATES, states};

const FORMAT: &str = "boundless-snapshot";
/// The newest.
const VERSION: u32 = 2;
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

fn damaged(reason: impl Into<Problem>) -> Problem {
    Code::DAMAGED_SNAPSHOT.with_phrase("reason", reason)
}

fn invalid(field: &str) -> Problem {
    damaged(Code::INVALID_FIELD.with("field", field))
}

type Parsed<T> = Result<T, Problem>;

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
    pub async fn open(
        bytes: &[u8],
        options: &ReadOptions,
    ) -> Result<(Self, Vec<Warning>), Problem> {
        Self::load(bytes, options).await.map(|(snapshot, loaded)| (snapshot, loaded.warnings))
    }

    /// [`Self::open`], with all that there is to tell.
    pub(super) async fn load(bytes: &[u8], options: &ReadOptions) -> Parsed<(Self, Loaded)> {
        if let Some(json) = json_in(bytes).await? {
            // Saved work must still open after the memory limit has been lowered.
            let memory = options.memory_limit.max(ReadOptions::default().memory_limit);
            let mut snapshot = late(Self::read(&json, memory)).await?;
            let mut loaded = Loaded { view: snapshot.view.clone(), ..Loaded::default() };
            let Moment { pattern, rule: own, .. } = &mut snapshot.present;
            loaded.rule_files.extend(own.file().map(String::from));
            if let Some(rule) = &options.rule {
                loaded.warnings.extend(format::confine(pattern, rule));
                let count = states::convert(pattern, own, rule).await;
                if STATES && count != BigUint::ZERO {
                    loaded.warnings.push(Warning::StatesChanged(count));
                }
                (*own, snapshot.past) = (rule.clone(), None);
            }
            return Ok((snapshot, loaded));
        }
        let format::Loaded { document, warnings, choices, rule_files } =
            format::decode(bytes, options).await?;
        let Document { pattern, rule, generation, description, .. } = document;
        let Description { name, author, comments, .. } = description;
        let notes = Notes { name, author, comments, labels: Vec::new() };
        let present = Moment { pattern, rule, generation };
        let loaded = Loaded { warnings, view: None, choices, rule_files };
        Ok((Self { present, past: None, notes, view: None }, loaded))
    }

    async fn read(json: &Json, memory: usize) -> Parsed<Self> {
        if text(json, "format") != Ok(FORMAT) {
            return Err(Code::NOT_A_SNAPSHOT.into());
        }
        let mut reading = Reading { memory, has_states: false, files: Vec::new() };
        match text(json, "version")?.parse() {
            Ok(1) => {}
            Ok(VERSION) if STATES => reading.has_states = true,
            Ok(VERSION) => return Err(Code::NEEDS_STATES.into()),
            Ok(version) if version > VERSION => {
                return Err(Code::NEWER_SNAPSHOT.with("version", version).with("newest", VERSION));
            }
            _ => return Err(invalid("version")),
        }
        // Only the cells are needed, so a snapshot that was made by hand may leave out the notes.
        let words = |name| json.get(name).map_or(Ok(""), |_| text(json, name));
        let items = |name| json.get(name).map_or(Ok(&[][..]), |_| list(json, name));
        let (name, author) = (words("name")?.to_owned(), words("author")?.to_owned());
        let (mut notes, mut stint) = (Notes { name, author, ..Notes::default() }, Stint::default());
        for line in items("comments")? {
            notes.comments.push(line.as_str().ok_or_else(|| invalid("comments"))?.to_owned());
            stint.spend(1).await;
        }
        for label in items("labels")? {
            notes.labels.push(Label { at: point(label)?, text: text(label, "text")?.to_owned() });
            stint.spend(16).await;
        }
        if STATES && reading.has_states {
            for file in items("ruleFiles")? {
                let rules = file.as_str().and_then(|text| Rules::of_file(Some(text)).ok());
                reading.files.push(rules.ok_or_else(|| invalid("ruleFiles"))?);
                pause().await;
            }
        }
        let present = read_moment(json, &reading).await?;
        let past = match json.get("past") {
            Some(past) => Some(read_past(past, &present, &reading).await?),
            None => None,
        };
        Ok(Self { present, past, notes, view: json.get("view").map(read_view).transpose()? })
    }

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
        let Notes { name, author, comments, labels } = &self.notes;
        let json = |text: &'static str| Part::Json(text.into());
        let comma = |index: usize| if index == 0 { "" } else { "," };
        let has_states = STATES && self.moments().any(|moment| !moment.rule.is_binary());
        let version = if has_states { VERSION } else { 1 };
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
    Json(Cow<'static, str>),
    /// The inside of a string.
    Words(&'a str),
    /// The fields of a moment.
    Moment(&'a Moment),
}

/// The JSON that `bytes` hold, or `None` if they are to be read as a pattern file.
async fn json_in(bytes: &[u8]) -> Parsed<Option<Json>> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let opening = &bytes[..bytes.len().min(MOST_PROSE)];
    // Wiki markup round a pattern starts with a brace too, but no quote follows it.
    let rest = opening.trim_ascii_start().strip_prefix(b"{").map(<[u8]>::trim_ascii_start);
    let is_json = matches!(rest, Some([] | [b'"' | b'}', ..]));
    // A pasted snapshot may come in a code fence, or after a few lines of prose.
    let pasted = || opening.windows(2).position(|pair| pair == b"\n{");
    let start = if is_json { Some(0) } else { cfg!(feature = "studio").then(pasted).flatten() };
    let Some(start) = start else { return Ok(None) };
    match Json::parse(&bytes[start..]).await {
        Some((json, _)) if !is_json => Ok((text(&json, "format") == Ok(FORMAT)).then_some(json)),
        Some((json, rest)) if utf8_piece(rest).trim_ascii().is_empty() => Ok(Some(json)),
        _ if is_json => Err(damaged(Code::JSON_SYNTAX)),
        _ => Ok(None),
    }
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

/// What each moment of a snapshot is read with.
struct Reading {
    memory: usize,
    /// Whether the version is one that keeps marks and states.
    has_states: bool,
    files: Vec<Rules>,
}

impl Reading {
    async fn rule(&self, json: &Json) -> Parsed<Rule> {
        let rules = match json.get("ruleFile") {
            None => &Rules::of_file(None)?,
            Some(place) => {
                let file =
                    place.as_str().and_then(|place| self.files.get::<usize>(place.parse().ok()?));
                file.ok_or_else(|| invalid("ruleFile"))?
            }
        };
        rules.resolve(text(json, "rule")?).await.map_err(|_| invalid("rule"))
    }
}

async fn read_moment(json: &Json, reading: &Reading) -> Parsed<Moment> {
    let mut options = ReadOptions { memory_limit: reading.memory, ..ReadOptions::default() };
    let rule = if STATES && reading.has_states {
        options.marks = true;
        options.rule.insert(with_states(reading.rule(json)).await?).clone()
    } else {
        Rule::parse(text(json, "rule")?).map_err(|problem| match problem.code {
            Code::NEEDS_STATES => problem,
            _ => invalid("rule"),
        })?
    };
    let generation = count(json, "generation", LIMIT_BITS)?;
    let pattern = match format::decode(text(json, "cells")?.as_bytes(), &options).await {
        Ok(loaded) => loaded.document.pattern,
        Err(problem) if problem.code == Code::MEMORY_LIMIT => {
            return Err(Problem { line: None, ..problem });
        }
        Err(_) => return Err(invalid("cells")),
    };
    if pattern.population() != count(json, "population", 2 * LIMIT_BITS + 2)? {
        return Err(damaged(Code::WRONG_POPULATION));
    }
    Ok(Moment { pattern, rule, generation })
}

async fn read_past(json: &Json, present: &Moment, reading: &Reading) -> Parsed<Past> {
    let mut keys: Vec<Moment> = Vec::new();
    for key in list(json, "timeline")? {
        keys.push(if key.as_str() == Some("now") {
            present.clone()
        } else {
            read_moment(key, reading).await?
        });
    }
    let leads_to_present = |last: &Moment| {
        (last.generation < present.generation && last.rule == present.rule) || last == present
    };
    if !keys.is_sorted_by(|a, b| a.generation < b.generation)
        || !keys.last().is_some_and(leads_to_present)
    {
        return Err(invalid("timeline"));
    }
    let origin = match json.get("origin") {
        Some(origin) => Some(read_moment(origin, reading).await?),
        None => None,
    };
    Ok(Past { origin, keys })
}

fn read_view(json: &Json) -> Parsed<View> {
    let (Point { x, y }, zoom) = (point(json)?, text(json, "zoom")?);
    if !is_positive_number(zoom) {
        return Err(invalid("zoom"));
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
    json.get(name).and_then(Json::as_str).ok_or_else(|| invalid(name))
}

fn list<'a>(json: &'a Json, name: &'static str) -> Parsed<&'a [Json]> {
    match json.get(name) {
        Some(Json::List(items)) => Ok(items),
        _ => Err(invalid(name)),
    }
}

/// An integer whose size is at most 2^`bits`.
fn integer(json: &Json, name: &'static str, bits: u32) -> Parsed<BigInt> {
    // Parsing takes quadratic time, so a text that is sure to be too long is not parsed.
    let digits = Some(text(json, name)?).filter(|digits| digits.len() <= bits as usize);
    let value = digits.and_then(|digits| digits.parse::<BigInt>().ok());
    let limit = BigUint::from(1u8) << bits;
    value.filter(|value| *value.magnitude() <= limit).ok_or_else(|| invalid(name))
}

fn count(json: &Json, name: &'static str, bits: u32) -> Parsed<BigUint> {
    integer(json, name, bits)?.to_biguint().ok_or_else(|| invalid(name))
}

/// The screen's edge can lie a little past the last cell, hence the extra bits.
fn point(json: &Json) -> Parsed<Point> {
    Ok(Point { x: integer(json, "x", LIMIT_BITS + 20)?, y: integer(json, "y", LIMIT_BITS + 20)? })
}

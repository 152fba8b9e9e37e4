//! Reading a snapshot of any version, and naming the field at fault in a damaged one.

use num_bigint::{BigInt, BigUint};

use super::{FORMAT, Snapshot, VERSION, View};
use crate::STATES;
use crate::format::{self, ReadOptions, utf8_piece};
use crate::history::{Moment, Past};
use crate::json::Json;
use crate::pattern::{LIMIT_BITS, Point};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::story::Story;
use crate::task::{Stint, pause, with_states};
use crate::workspace::{Label, Notes, Rules};

/// How many bytes may come before a pasted snapshot.
const MOST_PROSE: usize = 4096;

fn damaged(reason: impl Into<Problem>) -> Problem {
    Code::DAMAGED_SNAPSHOT.with_phrase("reason", reason)
}

fn invalid(field: &str) -> Problem {
    damaged(Code::INVALID_FIELD.with("field", field))
}

type Parsed<T> = Result<T, Problem>;

impl Snapshot {
    pub(super) async fn read(json: &Json, memory: usize) -> Parsed<Self> {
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
        if let Some(story) = json.get("story") {
            notes.story = Story::read(story).ok_or_else(|| invalid("story"))?;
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
}

/// The JSON that `bytes` hold, or `None` if they are to be read as a pattern file.
pub(super) async fn json_in(bytes: &[u8]) -> Parsed<Option<Json>> {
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

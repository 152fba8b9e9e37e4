//! A report as it is written: the JSON that is printed, kept in files and in the browser, and
//! merged. A change to it needs a new version, with a reader beside this one.

use std::cmp::Reverse;

use boundless_model::problem::{Code, Problem};
use boundless_studio::analysis::object_name;
use serde::{Deserialize, Serialize};

use crate::report::Tally;
use crate::{Plan, Ranges, Report, growth};

const FORMAT: &str = "boundless-search";
const VERSION: u32 = 1;

#[derive(Deserialize)]
struct Heading {
    format: String,
    version: u32,
}

/// A report, field for field as `docs/search.md` describes it.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[allow(missing_docs)]
pub struct Sheet {
    format: String,
    version: u32,
    pub rule: String,
    pub symmetry: String,
    pub seed: String,
    pub ranges: Vec<Span>,
    pub soups: u64,
    pub seconds: f64,
    pub unsettled: u64,
    pub unsettled_samples: Vec<String>,
    pub census: Vec<Row>,
    pub longest_lived: Vec<Life>,
}

#[derive(Serialize, Deserialize)]
pub struct Span {
    pub first: u64,
    pub soups: u64,
}

#[derive(Serialize, Deserialize)]
pub struct Row {
    pub apgcode: String,
    pub name: Option<String>,
    pub count: u64,
    pub samples: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Life {
    pub seed: String,
    pub lifespan: String,
}

impl Report {
    /// The census has the commonest object first.
    pub fn sheet(&self) -> Sheet {
        let names =
            |tally: &Tally| tally.samples.iter().map(|&soup| self.plan.name(soup)).collect();
        let mut rows: Vec<_> = self.census.iter().collect();
        rows.sort_unstable_by_key(|&(apgcode, tally)| (Reverse(tally.count), apgcode));
        let row = |(apgcode, tally): (&String, &Tally)| Row {
            apgcode: apgcode.clone(),
            name: object_name(apgcode).or_else(|| growth::name(apgcode)).map(String::from),
            count: tally.count,
            samples: names(tally),
        };
        let life = |&(lifespan, soup): &(u64, u64)| Life {
            seed: self.plan.name(soup),
            lifespan: lifespan.to_string(),
        };
        let (rule, symmetry, seed) = self.plan.parts();
        Sheet {
            format: FORMAT.into(),
            version: VERSION,
            rule,
            symmetry: symmetry.into(),
            seed: seed.into(),
            ranges: self
                .done
                .iter()
                .map(|range| Span { first: range.start, soups: range.end - range.start })
                .collect(),
            soups: self.done.count(),
            seconds: (self.seconds * 1000.0).round() / 1000.0,
            unsettled: self.unsettled.count,
            unsettled_samples: names(&self.unsettled),
            census: rows.into_iter().map(row).collect(),
            longest_lived: self.longest_lived.iter().map(life).collect(),
        }
    }

    /// Reads what [`Sheet::to_json`] wrote.
    pub fn from_json(json: &[u8]) -> Result<Self, Problem> {
        Sheet::from_json(json)?.report().ok_or(Code::INVALID_REPORT.into())
    }
}

impl Sheet {
    /// Checks only the kinds of its fields.
    pub fn from_json(json: &[u8]) -> Result<Self, Problem> {
        let heading =
            serde_json::from_slice(json).ok().filter(|heading: &Heading| heading.format == FORMAT);
        match heading.ok_or(Code::INVALID_REPORT)?.version {
            VERSION => serde_json::from_slice(json).map_err(|_| Code::INVALID_REPORT.into()),
            0 => Err(Code::INVALID_REPORT.into()),
            version => Err(Code::NEWER_REPORT.with("version", version)),
        }
    }

    /// On one line.
    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("texts and numbers can always be written")
    }

    /// The census, with one sample of each object.
    pub fn to_csv(&self) -> String {
        let line = |row: &Row| {
            let (name, sample) = (row.name.as_deref(), row.samples.first().map(String::as_str));
            let [apgcode, name, sample] = [Some(&*row.apgcode), name, sample].map(csv_field);
            format!("{apgcode},{name},{},{sample}\n", row.count)
        };
        std::iter::once("apgcode,name,count,sample\n".into())
            .chain(self.census.iter().map(line))
            .collect()
    }

    fn report(self) -> Option<Report> {
        let plan = Plan::new(&self.rule, &self.symmetry, &self.seed).ok()?;
        let mut ranges = Vec::new();
        for Span { first, soups } in self.ranges {
            ranges.extend(Ranges::new(first, soups).ok()?.iter());
        }
        let done = Ranges::of(ranges).ok()?;
        (done.count() == self.soups && self.unsettled <= self.soups && self.seconds >= 0.0)
            .then_some(())?;
        let tally = |count, samples: &[String]| {
            Some(Tally {
                count,
                samples: samples.iter().map(|name| plan.number(name)).collect::<Option<_>>()?,
            })
        };
        let mut report = Report::of(plan.clone(), done);
        report.seconds = self.seconds;
        report.unsettled.merge(tally(self.unsettled, &self.unsettled_samples)?);
        for Row { apgcode, count, samples, .. } in self.census {
            let is_code = apgcode.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            (is_code && !samples.is_empty()).then_some(())?;
            report.row(apgcode).merge(tally(count, &samples)?);
        }
        for Life { seed, lifespan } in self.longest_lived {
            report.rank([(lifespan.parse().ok()?, plan.number(&seed)?)]);
        }
        Some(report)
    }
}

/// A spreadsheet would run a text that starts as a formula does, unless an apostrophe leads it.
fn csv_field(text: Option<&str>) -> String {
    let text = text.unwrap_or_default();
    let guard = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    match text.contains([',', ';', '"']) {
        true => format!("\"{guard}{}\"", text.replace('"', "\"\"")),
        false => format!("{guard}{text}"),
    }
}

//! The soup search's boundary with TypeScript. It is a module of its own, so that the app's does
//! not grow and each of many workers starts quickly.
//!
//! A report crosses as its JSON, and soups' numbers as doubles, which hold them exactly. The message
//! of an error is the JSON of its problem.

use boundless_model::problem::{Argument, Code, Problem};
use boundless_model::rule::Rulebook;
use boundless_search::{self as search, Plan, Ranges, Report, Sheet, Symmetry};
use serde_json::{Value, json};
use wasm_bindgen::prelude::*;

fn thrown(problem: Problem) -> JsError {
    fn value(Problem { code, args, .. }: &Problem) -> Value {
        let args = args.iter().map(|(place, argument)| match argument {
            Argument::Text(text) => (*place, json!(text)),
            Argument::Phrase(phrase) => (*place, value(phrase)),
        });
        json!({ "code": code.name(), "args": Value::from_iter(args) })
    }
    JsError::new(&value(&problem).to_string())
}

fn whole(number: f64) -> Result<u64, JsError> {
    let whole = number as u64;
    if whole as f64 == number { Ok(whole) } else { Err(thrown(Code::INVALID_SOUPS.into())) }
}

/// The names of the symmetries.
#[wasm_bindgen]
pub fn symmetries() -> Vec<String> {
    Symmetry::ALL.map(|symmetry| symmetry.name.into()).into()
}

/// The census of a report, as CSV.
#[wasm_bindgen]
pub fn csv(report: &str) -> Result<String, JsError> {
    Ok(Sheet::from_json(report.as_bytes()).map_err(thrown)?.to_csv())
}

/// A search's report so far, and the soups that are still to be handed out.
#[wasm_bindgen]
pub struct Ledger {
    report: Report,
    backlog: Ranges,
}

#[wasm_bindgen]
impl Ledger {
    /// A search that has not begun. `file` is the text of the rule's file, if it has one.
    #[wasm_bindgen(constructor)]
    pub fn new(
        rule: &str,
        symmetry: &str,
        seed: &str,
        file: Option<String>,
    ) -> Result<Self, JsError> {
        let mut book = Rulebook::new();
        file.map(|text| book.add_text(&text)).transpose().map_err(thrown)?;
        let report = Report::new(Plan::with_book(rule, &book, symmetry, seed).map_err(thrown)?);
        Ok(Self { report, backlog: Ranges::default() })
    }

    /// Adds the report of other soups of the same search.
    pub fn add(&mut self, report: &str) -> Result<(), JsError> {
        Report::from_json(report.as_bytes())
            .and_then(|report| self.report.merge(report))
            .map_err(thrown)
    }

    /// Sets which soups are wanted. Those that are done will not be handed out.
    pub fn aim(&mut self, first: f64, soups: f64) -> Result<(), JsError> {
        self.backlog =
            Ranges::new(whole(first)?, whole(soups)?).map_err(thrown)?.without(&self.report.done);
        Ok(())
    }

    /// Hands out up to `most` soups, as the first and the one after the last.
    pub fn take(&mut self, most: u32) -> Option<Vec<f64>> {
        self.backlog.take(most.into()).map(|soups| vec![soups.start as f64, soups.end as f64])
    }

    /// How many workers fit in so much memory.
    pub fn fitting(&self, mebibytes: f64) -> Result<usize, JsError> {
        let bytes = (mebibytes * f64::from(1 << 20)) as usize;
        search::Searcher::fitting(&self.report.plan, bytes).map_err(thrown)
    }

    /// How many soups are still to be handed out.
    pub fn backlog(&self) -> f64 {
        self.backlog.count() as f64
    }

    /// How many soups have been run.
    pub fn soups(&self) -> f64 {
        self.report.done.count() as f64
    }

    /// The lifespan below which a soup cannot be among the longest-lived.
    pub fn record(&self) -> f64 {
        self.report.record() as f64
    }

    /// Adds to the time that the search has taken.
    pub fn spend(&mut self, seconds: f64) {
        self.report.seconds += seconds;
    }

    /// Fails if the census takes more memory than this.
    #[wasm_bindgen(js_name = checkSize)]
    pub fn check_size(&self, mebibytes: usize) -> Result<(), JsError> {
        self.report.check_size(mebibytes.saturating_mul(1 << 20)).map_err(thrown)
    }

    /// The report's JSON.
    pub fn report(&self) -> String {
        self.report.sheet().to_json()
    }

    /// The soup of this name, as RLE.
    pub fn soup(&self, name: &str) -> String {
        self.report.plan.rle(name)
    }
}

/// Runs soups.
#[wasm_bindgen]
pub struct Searcher(search::Searcher);

#[wasm_bindgen]
impl Searcher {
    /// One for the soups of this search.
    #[wasm_bindgen(constructor)]
    pub fn new(rule: &str, symmetry: &str, seed: &str) -> Result<Self, JsError> {
        Ok(Self(search::Searcher::new(Plan::new(rule, symmetry, seed).map_err(thrown)?)))
    }

    /// Gives the report of a batch.
    pub fn run(&mut self, first: f64, end: f64, record: f64) -> String {
        self.0.run(first as u64..end as u64, record as u64).sheet().to_json()
    }

    /// How many soups the next batch should have.
    pub fn appetite(&self) -> u32 {
        self.0.appetite() as u32
    }

    /// The generation at which an object comes to be in a soup, and then its x, y, width and height
    /// if it has any.
    pub fn debut(&mut self, soup: &str, apgcode: &str) -> Option<Vec<i32>> {
        let debut = self.0.debut(soup, apgcode)?;
        let area = debut
            .extent
            .map(|extent| [extent.min.0, extent.min.1, extent.size().0, extent.size().1]);
        let numbers = std::iter::once(debut.generation as i64).chain(area.into_iter().flatten());
        Some(numbers.map(|number| number as i32).collect())
    }
}

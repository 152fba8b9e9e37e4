//! Errors and warnings on standard error: in words, or with their codes as lines of JSON.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

use boundless_life::{AdvanceError, WriteError};
use boundless_model::problem::{Code, Problem};
use boundless_studio::picture::PictureError;
use serde_json::{Value, json};

use crate::output::printable;
use crate::refusal::Refusal;

static IS_JSON: AtomicBool = AtomicBool::new(false);

/// `--json-errors`.
pub fn set_json(is_json: bool) {
    IS_JSON.store(is_json, Ordering::Relaxed);
}

pub fn warn(warning: &Problem) {
    _ = io::stderr().write_all(line("warning", warning, &warning.to_string()).as_bytes());
}

/// Advice that is only for people.
pub fn note(advice: &str) {
    if !IS_JSON.load(Ordering::Relaxed) {
        _ = writeln!(io::stderr(), "note: {advice}");
    }
}

/// The line to print for an error. Its words say what was being done, and its code is the cause's.
pub fn error_line(error: &anyhow::Error) -> String {
    let cause = error.chain().find_map(problem_in).unwrap_or(Code::UNEXPECTED.into());
    line("error", &cause, &format!("{error:#}"))
}

/// Passes on the `fields` of what another process has said about one `input` of several.
pub fn relay(level: &str, input: &str, fields: &Value) {
    let message = fields["message"].as_str().unwrap_or_default();
    let message = message.strip_prefix(&format!("{input}: ")).unwrap_or(message);
    let text = match IS_JSON.load(Ordering::Relaxed) {
        true => json!({ "input": input, level: fields }).to_string(),
        false => printable(&format!("{level}: {input}: {message}")),
    };
    _ = writeln!(io::stderr(), "{text}");
}

fn line(level: &str, problem: &Problem, message: &str) -> String {
    let message = printable(message);
    if !IS_JSON.load(Ordering::Relaxed) {
        return format!("{level}: {message}\n");
    }
    format!("{}\n", json!({ level: fields(problem, &message) }))
}

/// An error or a warning, as JSON.
pub fn fields(problem: &Problem, message: &str) -> Value {
    json!({ "code": problem.code.name(), "message": message, "line": problem.line })
}

fn problem_in(error: &(dyn std::error::Error + 'static)) -> Option<Problem> {
    if let Some(problem) = error.downcast_ref::<Problem>() {
        Some(problem.clone())
    } else if let Some(error) = error.downcast_ref::<AdvanceError>() {
        Some(error.clone().into())
    } else if let Some(&error) = error.downcast_ref::<WriteError>() {
        Some(error.into())
    } else if let Some(PictureError::Refused(problem)) = error.downcast_ref() {
        Some(problem.clone())
    } else if error.is::<Refusal>() {
        Some(Code::MEMORY_LIMIT.into())
    } else if error.is::<io::Error>() || error.is::<PictureError>() {
        // A picture's encoders fail only when its file does.
        Some(Code::FILE_SYSTEM.into())
    } else {
        None
    }
}

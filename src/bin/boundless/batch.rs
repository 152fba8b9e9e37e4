//! `boundless identify` on many inputs, with a line of JSON for each.
//!
//! Work that passes the memory limit ends its process, or leaves its memory taken. So each input
//! has a process of its own, and none can spoil those that follow.

use std::ffi::{OsStr, OsString};
use std::io::{self, Write};
use std::process::{Command, ExitCode, Stdio};

use anyhow::{Context, Result};
use boundless_model::problem::Code;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory};
use serde_json::{Value, json};

use crate::{Arguments, messages};

/// Fails at the end if any input did.
pub fn main() -> Result<ExitCode> {
    let mut syntax = Arguments::command();
    let matches = syntax.get_matches_mut();
    let (name, matches) = matches.subcommand().context("no command")?;
    let options = options(syntax.find_subcommand(name).context("no command")?, matches);
    let mut status = ExitCode::SUCCESS;
    for input in ["input", "more"].into_iter().filter_map(|id| matches.get_raw(id)).flatten() {
        let mut command = Command::new(std::env::current_exe()?);
        command.args([name, "--json", "--json-errors"]).args(&options).arg("--").arg(input);
        let input = input.to_string_lossy();
        let object = report(command, &input)?.unwrap_or_else(|error| {
            status = ExitCode::FAILURE;
            json!({ "error": error }).to_string()
        });
        // It is joined as text, since parsing could change the last digit of a fraction.
        let fields = object.trim().trim_start_matches('{');
        writeln!(io::stdout(), "{{\"input\":{},{fields}", json!(input))?;
    }
    Ok(status)
}

/// The options that were given, apart from those that choose JSON.
fn options(syntax: &clap::Command, matches: &ArgMatches) -> Vec<OsString> {
    let mut options = Vec::new();
    for argument in syntax.get_arguments() {
        let id = argument.get_id().as_str();
        let Some(long) = argument.get_long().filter(|long| !long.starts_with("json")) else {
            continue;
        };
        if long == "help" || matches.value_source(id) != Some(ValueSource::CommandLine) {
            continue;
        }
        for value in matches.get_raw(id).into_iter().flatten() {
            let mut option = OsString::from(format!("--{long}"));
            if argument.get_action().takes_values() {
                option.extend([OsStr::new("="), value]);
            }
            options.push(option);
        }
    }
    options
}

/// What the command prints, or else its error. Its messages are passed on.
fn report(mut command: Command, input: &str) -> Result<Result<String, Value>> {
    let output = command.stdin(Stdio::inherit()).output()?;
    let mut error = messages::fields(&Code::UNEXPECTED.into(), &output.status.to_string());
    for text in String::from_utf8_lossy(&output.stderr).lines() {
        let message: Value = serde_json::from_str(text).unwrap_or_default();
        if let Some(warning) = message.get("warning") {
            messages::relay("warning", input, warning);
        }
        error = message.get("error").cloned().unwrap_or(error);
    }
    if output.status.success() {
        return Ok(Ok(String::from_utf8(output.stdout)?));
    }
    messages::relay("error", input, &error);
    Ok(Err(error))
}

//! The folders in which a rule's file is looked for: those of `--rules`, the pattern's own, and an
//! installed Golly's, in that order.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use boundless_life::Rule;
use boundless_model::problem::Code;
use boundless_model::rule::{LONGEST_RULE_FILE, Law, Rulebook};
use boundless_model::task::complete;
use boundless_studio::format;

use crate::messages;

/// Golly's older kinds of file have no headings.
const EXTENSIONS: [&str; 3] = ["rule", "table", "tree"];

/// A book that reads a rule's file when its name is first asked for.
pub fn book(given: &[PathBuf], pattern: Option<&Path>) -> Result<Rulebook> {
    for folder in given {
        fs::read_dir(folder).with_context(|| format!("--rules {}", folder.display()))?;
    }
    let mut own = given.to_vec();
    own.extend(pattern.and_then(Path::parent).map(|folder| Path::new(".").join(folder)));
    Ok(Rulebook::new().with_folders(move |name| {
        let known = Rule::parse(name).ok();
        let mut folders = own.clone();
        // A built-in rule is the same on every machine, whatever else is installed there.
        if !known.as_ref().is_some_and(|rule| matches!(rule.law(), Law::Tree(_))) {
            folders.extend(gollys_folders());
        }
        let exact = folders.iter().find_map(|folder| file_in(folder, name));
        // Names are often miscapitalised, since on Windows and macOS that does no harm.
        let recased = || folders.iter().find_map(|folder| recased_in(folder, name));
        let path = if known.is_some() { exact } else { exact.or_else(recased) }?;
        let complain = |error: &io::Error| {
            messages::warn(
                &Code::FILE_SYSTEM.with("detail", format!("{}: {error}", path.display())),
            );
        };
        text_of(&path).inspect_err(complain).ok()
    }))
}

fn file_in(folder: &Path, name: &str) -> Option<PathBuf> {
    EXTENSIONS.iter().map(|kind| folder.join(format!("{name}.{kind}"))).find(|path| path.is_file())
}

fn recased_in(folder: &Path, name: &str) -> Option<PathBuf> {
    let (wanted, entries) = (format!("{name}.rule"), fs::read_dir(folder).ok()?.flatten());
    let matches = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(&wanted));
    matches.map(|entry| entry.path()).filter(|path| path.is_file()).min()
}

/// The file's text, or enough of it to be refused for its size.
fn text_of(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    // UTF-16 takes two bytes a character.
    File::open(path)?.take(2 * LONGEST_RULE_FILE as u64 + 8).read_to_end(&mut bytes)?;
    complete(format::text_of(&bytes)).map_err(io::Error::other)
}

/// Where Golly keeps its user's rules, and then where packages put those that come with it.
fn gollys_folders() -> Vec<PathBuf> {
    let home = std::env::home_dir();
    let user = if cfg!(windows) {
        std::env::var_os("APPDATA").map(|data| Path::new(&data).join("Golly"))
    } else if cfg!(target_os = "macos") {
        home.map(|home| home.join("Library/Application Support/Golly"))
    } else {
        home.map(|home| home.join(".golly"))
    };
    let shared = ["/usr/share/golly", "/usr/local/share/golly"].map(PathBuf::from);
    user.into_iter().chain(shared).map(|folder| folder.join("Rules")).collect()
}

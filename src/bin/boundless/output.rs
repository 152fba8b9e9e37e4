//! Writing files so that a failure leaves the old one whole, and text so that it stays text.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// The text without anything that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn warn(warning: &str) {
    _ = writeln!(io::stderr(), "warning: {}", printable(warning));
}

/// The lower-case extension of a path, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().map(|text| text.to_string_lossy().to_ascii_lowercase()).unwrap_or_default()
}

/// Fails if `path` cannot be written, which is better learnt before a long run than after it.
pub fn check_writable(path: &Path) -> Result<()> {
    beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file in one step, so that nobody ever sees a part of it.
pub fn replace(path: &Path, write: impl FnOnce(&mut fs::File) -> io::Result<()>) -> Result<()> {
    let result = beside(path).and_then(|(mut file, target)| {
        write(file.as_file_mut())?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        file.persist(target).map_err(|failure| failure.error)?;
        Ok(())
    });
    result.with_context(|| format!("cannot write {}", path.display()))
}

/// A temporary file in the folder of the file that `path` leads to, and that file.
fn beside(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    ensure!(!target.exists() || target.is_file(), "it is not an ordinary file");
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.context("its folder does not exist")?;
    // Created by hand, so that it gets the usual permissions and not a temporary file's.
    let create = |path: &Path| fs::File::create_new(path);
    Ok((tempfile::Builder::new().prefix(".boundless-").make_in(folder, create)?, target))
}

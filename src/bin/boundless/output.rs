//! Writing files so that a failure leaves the old one whole, and text so that it stays text.

use std::fs;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

use crate::interrupt::Grace;

/// The text without anything that could steer a terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The lower-case extension of a path, or nothing.
pub fn extension(path: &Path) -> String {
    path.extension().map(|text| text.to_string_lossy().to_ascii_lowercase()).unwrap_or_default()
}

/// Fails if `path` cannot be written, which is better learnt before a long run than after it.
pub fn check_writable(path: &Path) -> Result<()> {
    let _grace = Grace::begin();
    beside(path).map(drop).with_context(|| format!("cannot write {}", path.display()))
}

/// Replaces a file in one step, so that nobody ever sees a part of it. `write` must check the
/// grace often, and stop if that fails.
pub fn replace<T>(
    path: &Path,
    write: impl FnOnce(&mut dyn Write, &Grace) -> Result<T>,
) -> Result<T> {
    let grace = Grace::begin();
    let result = beside(path).and_then(|(file, target)| {
        let mut buffer = BufWriter::with_capacity(64 << 10, file.as_file());
        let written = write(&mut buffer, &grace)?;
        buffer.into_inner().map_err(io::IntoInnerError::into_error)?;
        if let Ok(old) = fs::metadata(&target) {
            file.as_file().set_permissions(old.permissions())?;
        }
        file.as_file().sync_all()?;
        grace.check()?;
        file.persist(target).map_err(|failure| failure.error)?;
        Ok(written)
    });
    result.with_context(|| format!("cannot write {}", path.display()))
}

/// Writes to standard output, in large pieces.
pub fn pipe<T>(write: impl FnOnce(&mut dyn Write) -> Result<T>) -> Result<T> {
    let mut buffer = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let written = write(&mut buffer)?;
    buffer.flush()?;
    Ok(written)
}

/// A temporary file in the folder of the file that `path` leads to, and that file.
fn beside(path: &Path) -> Result<(NamedTempFile, PathBuf)> {
    let target = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    ensure!(!target.exists() || target.is_file(), io::Error::other("it is not an ordinary file"));
    let folder = target.parent().filter(|folder| folder.is_dir());
    let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
    // Created by hand, so that it gets the usual permissions and not a temporary file's.
    let create = |path: &Path| fs::File::create_new(path);
    Ok((tempfile::Builder::new().prefix(".boundless-").make_in(folder, create)?, target))
}

//! Zip archives of patterns and their rule files.
//!
//! Only the chosen pattern and the rule files are unpacked, and only into memory. The limits are
//! checked against the archive's directory first, and no file may turn out larger than that says.

use std::io::Read;

use flate2::bufread::DeflateDecoder;
use rawzip::{CompressionMethod, ZipArchive, ZipArchiveEntryWayfinder, ZipSliceArchive};

use super::document::{Loaded, ReadOptions};
use super::encoding::Text;
use super::error::{Warning, foreign};
use super::limits::{MAX_FILE_BYTES, PIECE};
use super::rule_text::RuleFiles;
use super::{choices, gzip, reader};
use crate::problem::{Code, Problem};
use crate::rule::{Rulebook, excerpt};
use crate::task::{Stint, pause, reserve};

const MOST_ENTRIES: usize = 50_000;
const PATTERNS: [&str; 10] =
    ["rle", "mc", "mcl", "cells", "lif", "life", "l", "life105", "life106", "lif106"];
/// These are taken for patterns only in an archive that has no others.
const PERHAPS_PATTERNS: [&str; 3] = ["txt", "csv", ""];
const RULES: [&str; 3] = ["rule", "table", "tree"];

pub(super) fn is_zip(bytes: &[u8]) -> bool {
    bytes.starts_with(b"PK\x03\x04") || bytes.starts_with(b"PK\x05\x06")
}

/// Reads the chosen pattern, with the archive's rule files at hand.
pub(super) async fn decode(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, Problem> {
    let archive = Archive::open(bytes).await?;
    let (choice, count) = (options.choice.unwrap_or(0), archive.patterns.len());
    let entry = archive.patterns.get(choice).ok_or_else(|| match count {
        0 if archive.rules.is_empty() => unreadable(Code::NO_PATTERN_FILE),
        0 => foreign(Code::RULE_TABLE),
        _ => choices::missing(choice, count),
    })?;
    let mut inner = ReadOptions { choice: None, ..options.clone() };
    let mut rule_files = archive.rule_files(entry.folder(), &mut inner.book).await?;
    let bytes = archive.unpack(entry).await?;
    if is_zip(&bytes) {
        return Err(foreign(Code::ZIP_ARCHIVE));
    }
    let mut loaded = Box::pin(reader::decode(&bytes, &inner)).await?;
    rule_files.append(&mut loaded.rule_files);
    if count > 1 && options.choice.is_none() {
        loaded.warnings.insert(0, Warning::SeveralPatterns { count });
    }
    Ok(Loaded { choices: archive.choices(), rule_files, ..loaded })
}

fn unreadable(reason: Code) -> Problem {
    Code::UNREADABLE_ZIP.with_phrase("reason", reason)
}

fn damaged<E>(_: E) -> Problem {
    unreadable(Code::ZIP_DAMAGE)
}

pub(super) struct Archive<'a> {
    zip: ZipSliceArchive<&'a [u8]>,
    /// In the archive's order.
    patterns: Vec<Entry>,
    rules: Vec<Entry>,
}

/// A file in an archive.
struct Entry {
    path: String,
    place: ZipArchiveEntryWayfinder,
    /// `None` if it is encrypted.
    method: Option<CompressionMethod>,
}

impl Entry {
    fn folder(&self) -> &str {
        self.path.rsplit_once('/').map_or("", |(folder, _)| folder)
    }

    /// The file's name without its extension, and that in lower case. A `.gz` is left out.
    fn name(&self) -> (&str, String) {
        let name = self.path.rsplit('/').next().unwrap_or("");
        let name = name.strip_suffix(".gz").unwrap_or(name);
        let (stem, extension) = name.rsplit_once('.').unwrap_or((name, ""));
        (stem, extension.to_ascii_lowercase())
    }
}

impl<'a> Archive<'a> {
    pub async fn open(bytes: &'a [u8]) -> Result<Self, Problem> {
        let zip = ZipArchive::from_slice(bytes).map_err(damaged)?;
        let (mut patterns, mut others, mut rules) = (Vec::new(), Vec::new(), Vec::new());
        let mut stint = Stint::default();
        for (index, record) in zip.entries().enumerate() {
            if index >= MOST_ENTRIES {
                return Err(Code::TOO_MANY_FILES.with_phrase("limit", Code::ZIP_LIMIT));
            }
            let record = record.map_err(damaged)?;
            let path = String::from_utf8_lossy(record.file_path().as_bytes()).replace('\\', "/");
            stint.spend(8 + path.len() / 8).await;
            let method =
                Some(record.compression_method()).filter(|_| !record.flags().is_encrypted());
            let entry = Entry { path, place: record.wayfinder(), method };
            let (stem, extension) = entry.name();
            // macOS adds a hidden twin of each file.
            if record.is_dir() || stem.is_empty() || stem.starts_with('.') {
                continue;
            } else if PATTERNS.contains(&&*extension) {
                patterns.push(entry);
            } else if RULES.contains(&&*extension) {
                rules.push(entry);
            } else if PERHAPS_PATTERNS.contains(&&*extension) && !is_notice(stem) {
                others.push(entry);
            }
        }
        Ok(Self { zip, patterns: if patterns.is_empty() { others } else { patterns }, rules })
    }

    /// The path of each pattern, if there is more than one.
    pub fn choices(&self) -> Vec<String> {
        let paths = self.patterns.iter().map(|entry| excerpt(&entry.path));
        if self.patterns.len() > 1 { paths.collect() } else { Vec::new() }
    }

    /// Adds the rule files to `book`, and gives their texts. Of two with the same name, that in
    /// `folder` counts, and a `.rule` rather than an older kind.
    pub async fn rule_files(
        &self,
        folder: &str,
        book: &mut Rulebook,
    ) -> Result<Vec<String>, Problem> {
        let sizes = self.rules.iter().map(|entry| entry.place.uncompressed_size_hint());
        RuleFiles::expect(self.rules.len(), sizes.fold(0, u64::saturating_add))?;
        let mut entries: Vec<&Entry> = self.rules.iter().collect();
        entries.sort_by_cached_key(|entry| (entry.folder() == folder, entry.name().1 == "rule"));
        let mut files = RuleFiles::default();
        for entry in entries {
            let bytes = self.unpack(entry).await?;
            // A file that is no rule must not keep the patterns from opening.
            let Ok(text) = Text::new(&bytes).await else { continue };
            match book.add_named(entry.name().0, text.as_str()) {
                Ok(name) => files.push(book.text(&name).unwrap_or("").into())?,
                Err(problem) if problem.code == Code::RULE_TOO_LARGE => return Err(problem),
                Err(_) => {}
            }
        }
        Ok(files.texts)
    }

    /// A file's bytes, which are unpacked further if they are gzip.
    async fn unpack(&self, entry: &Entry) -> Result<Vec<u8>, Problem> {
        let size = entry.place.uncompressed_size_hint();
        if size > MAX_FILE_BYTES as u64 {
            return Err(Code::FILE_TOO_LARGE.into());
        }
        let file = self.zip.get_entry(entry.place).map_err(damaged)?;
        let inflated: Box<dyn Read> = match entry.method {
            Some(CompressionMethod::STORE) => Box::new(file.data()),
            Some(CompressionMethod::DEFLATE) => Box::new(DeflateDecoder::new(file.data())),
            _ => return Err(unreadable(Code::ZIP_METHOD)),
        };
        let mut source =
            gzip::unpacked(file.verifying_reader(inflated.take(size + 1))).map_err(damaged)?;
        let (mut bytes, mut piece) = (Vec::new(), vec![0; 4 * PIECE]);
        loop {
            let length = source.read(&mut piece).map_err(damaged)?;
            let needed = bytes.len() + length;
            if length == 0 {
                return Ok(bytes);
            } else if needed > MAX_FILE_BYTES {
                return Err(Code::FILE_TOO_LARGE.into());
            } else if needed > bytes.capacity() {
                let room = (2 * bytes.len()).max(size as usize).clamp(needed, MAX_FILE_BYTES);
                reserve(room).await;
                bytes.reserve_exact(room - bytes.len());
            }
            bytes.extend_from_slice(&piece[..length]);
            pause().await;
        }
    }
}

fn is_notice(stem: &str) -> bool {
    let stem = stem.to_ascii_lowercase();
    ["readme", "licen", "copying"].iter().any(|word| stem.contains(word))
}

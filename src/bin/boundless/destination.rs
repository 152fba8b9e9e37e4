//! Where `boundless run` writes its result, and in which format.

use std::cell::Cell;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use boundless_model::problem::Problem;
use boundless_studio::format::{self, Format};
use boundless_studio::workspace::Snapshot;
use clap::ValueEnum;
use clap::error::ErrorKind;
use flate2::{Compression, write::GzEncoder};

use crate::memory::Limit;
use crate::output;

/// `--format`.
#[derive(Clone, Copy, ValueEnum)]
pub enum Layout {
    Rle,
    #[value(alias = "txt")]
    Cells,
    #[value(aliases = ["lif", "life", "lif105"])]
    Life105,
    #[value(alias = "lif106")]
    Life106,
    Mc,
    #[value(name = "json", alias = "snapshot")]
    Snapshot,
}

impl Layout {
    fn of_file(name: &Path) -> Option<Self> {
        let stem = name.file_stem().unwrap_or_default().to_string_lossy();
        match output::extension(name).as_str() {
            // LifeWiki tells its two kinds of .lif apart in this way.
            "lif" | "life" if stem.ends_with("_106") => Some(Self::Life106),
            ending => Self::from_str(ending, false).ok(),
        }
    }

    /// `None` for a snapshot.
    fn format(self) -> Option<Format> {
        match self {
            Self::Rle => Some(Format::Rle),
            Self::Cells => Some(Format::Cells),
            Self::Life105 => Some(Format::Life105),
            Self::Life106 => Some(Format::Life106),
            Self::Mc => Some(Format::Macrocell),
            Self::Snapshot => None,
        }
    }
}

pub struct Destination {
    /// `None` for standard output.
    path: Option<PathBuf>,
    /// `None` for a snapshot.
    format: Option<Format>,
    is_gzipped: bool,
}

impl Destination {
    pub fn new(path: PathBuf, layout: Option<Layout>) -> Result<Self, clap::Error> {
        if path == Path::new("-") {
            let format = layout.unwrap_or(Layout::Rle).format();
            return Ok(Self { path: None, format, is_gzipped: false });
        }
        let is_gzipped = output::extension(&path) == "gz";
        let name = if is_gzipped { path.with_extension("") } else { path.clone() };
        let Some(layout) = layout.or_else(|| Layout::of_file(&name)) else {
            let path = output::printable(&path.to_string_lossy());
            let advice = match output::extension(&name).as_str() {
                "mcl" | "zip" => "such files are only read; .rle, .mc and .json keep every state",
                _ => {
                    "it must end in .rle, .cells, .lif, .life106, .mc or .json, or have a --format"
                }
            };
            let message = format!("invalid value '{path}' for '--output <FILE>': {advice}\n");
            return Err(clap::Error::raw(ErrorKind::ValueValidation, message));
        };
        Ok(Self { path: Some(path), format: layout.format(), is_gzipped })
    }

    pub fn is_piped(&self) -> bool {
        self.path.is_none()
    }

    /// Fails if it cannot be written.
    pub fn check(&self) -> Result<()> {
        self.path.as_deref().map_or(Ok(()), output::check_writable)
    }

    /// Gives what other programs will get wrong about the file, if anything.
    pub fn save(&self, snapshot: &Snapshot, limit: Limit) -> Result<Option<Problem>> {
        if let Some(path) = &self.path {
            output::replace(path, |file, grace| {
                if !self.is_gzipped {
                    return self.write(snapshot, file, limit, || grace.check());
                }
                let mut encoder = GzEncoder::new(file, Compression::default());
                self.write(snapshot, &mut encoder, limit, || grace.check())?;
                Ok(encoder.try_finish()?)
            })?;
        } else {
            output::pipe(|pipe| self.write(snapshot, pipe, limit, || Ok(())))?;
        }
        let document = snapshot.notes.document(snapshot.present.clone());
        Ok(self.format.and_then(|format| format::caveat(&document, format)).map(Problem::from))
    }

    /// `goes_on` is asked often, and can stop it.
    fn write(
        &self,
        snapshot: &Snapshot,
        file: &mut dyn Write,
        limit: Limit,
        goes_on: impl Fn() -> Result<()>,
    ) -> Result<()> {
        let failure = Cell::new(None);
        let sink = &mut |text: &str| {
            if let Err(error) = file.write_all(text.as_bytes()) {
                failure.set(Some(error));
            }
        };
        let check = || failure.take().map_or_else(&goes_on, |error| Err(error.into()));
        let work = async {
            let Some(format) = self.format else { return snapshot.stream(sink).await };
            format::stream(&snapshot.notes.document(snapshot.present.clone()), format, sink).await
        };
        limit.finish("writing it", work, check)??;
        check()
    }
}

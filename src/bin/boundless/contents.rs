//! The bytes of an input, unpacked, without holding a large one in memory.

use std::fs::File;
use std::io::{self, Read, Seek, Write};

use anyhow::{Context, Error, Result, ensure};
use boundless_model::problem::{Code, Problem};
use boundless_studio::format::{self, MAX_FILE_BYTES};
use memmap2::Mmap;

use crate::memory::Limit;

pub enum Contents {
    Held(Vec<u8>),
    /// In a file, of which only the part that is being read needs to be in memory.
    Mapped(Mmap),
}

impl Contents {
    pub fn of_file(mut file: File, limit: Limit) -> Result<Self> {
        let facts = file.metadata()?;
        ensure!(facts.len() <= MAX_FILE_BYTES as u64, Problem::from(Code::FILE_TOO_LARGE));
        if facts.is_file() && facts.len() > most_held(limit) {
            let mut start = [0; 2];
            file.read_exact(&mut start)?;
            file.rewind()?;
            // Some file systems cannot map a file.
            if !format::is_gzip(&start)
                && let Ok(contents) = Self::mapped(&file)
            {
                return Ok(contents);
            }
        }
        Self::of_stream(file, limit)
    }

    pub fn of_stream(source: impl Read, limit: Limit) -> Result<Self> {
        let (mut source, mut bytes) = (format::unpacked(source).map_err(explained)?, Vec::new());
        source.by_ref().take(most_held(limit) + 1).read_to_end(&mut bytes).map_err(explained)?;
        if bytes.len() as u64 <= most_held(limit) {
            bytes.shrink_to_fit();
            return Ok(Self::Held(bytes));
        }
        // It has no name, so it goes with the process however that ends.
        let trouble = "it is too large to hold, and cannot be put in the temporary folder";
        let mut spill = tempfile::tempfile().context(trouble)?;
        let mut length = 0;
        while !bytes.is_empty() {
            length += bytes.len();
            ensure!(length <= MAX_FILE_BYTES, Problem::from(Code::FILE_TOO_LARGE));
            spill.write_all(&bytes).context(trouble)?;
            bytes.clear();
            source.by_ref().take(1 << 20).read_to_end(&mut bytes).map_err(explained)?;
        }
        Self::mapped(&spill).context(trouble)
    }

    fn mapped(file: &File) -> io::Result<Self> {
        // SAFETY: the file must not change while it is read. That cannot be enforced, but only a
        // large input is mapped, and this command replaces files without changing them.
        unsafe { Mmap::map(file) }.map(Self::Mapped)
    }

    pub fn bytes(&self) -> &[u8] {
        match self {
            Self::Held(bytes) => bytes,
            Self::Mapped(map) => map,
        }
    }

    /// Gives back the memory of what has been read. It is fetched again if it is needed.
    pub fn let_go(&self) {
        #[cfg(unix)]
        if let Self::Mapped(map) = self {
            // SAFETY: the mapping is of a file and is never written, so it loses nothing.
            _ = unsafe { map.unchecked_advise(memmap2::UncheckedAdvice::DontNeed) };
        }
    }
}

/// The size of the largest input that is simply read into memory.
fn most_held(limit: Limit) -> u64 {
    (limit.bytes() as u64 / 16 + (1 << 20)).min(128 << 20)
}

/// An error that is not the system's comes from unpacking.
fn explained(error: io::Error) -> Error {
    if error.raw_os_error().is_some() {
        error.into()
    } else {
        Problem::from(Code::DAMAGED_GZIP).into()
    }
}

//! Unpacking gzip within the file limit. The page needs it only inside a zip archive and for a
//! script's paste, and otherwise uses the browser's own decompressor.

use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::limits::MAX_FILE_BYTES;

/// Whether a file that starts so is gzipped.
pub fn is_gzip(start: &[u8]) -> bool {
    start.starts_with(&[0x1f, 0x8b])
}

/// What `source` holds, unpacked if it is gzip. It ends one byte past the file limit.
pub fn unpacked<'a>(source: impl Read + 'a) -> io::Result<impl Read + 'a> {
    let mut source: Box<dyn Read> = Box::new(source);
    // Web servers sometimes compress a compressed file again.
    for _ in 0..2 {
        let mut start = Vec::new();
        source.by_ref().take(2).read_to_end(&mut start)?;
        let is_packed = is_gzip(&start);
        source = Box::new(io::Cursor::new(start).chain(source));
        if is_packed {
            source = Box::new(MultiGzDecoder::new(source));
        }
    }
    Ok(source.take(MAX_FILE_BYTES as u64 + 1))
}

/// The bytes unpacked if they are gzip, and as they are otherwise.
pub fn gunzip(bytes: &[u8]) -> Result<std::borrow::Cow<'_, [u8]>, crate::problem::Problem> {
    use crate::problem::Code;
    if !is_gzip(bytes) {
        return Ok(bytes.into());
    }
    Ok(unpack(bytes).map_err(|_| Code::DAMAGED_GZIP)?.ok_or(Code::FILE_TOO_LARGE)?.into())
}

/// `None` if the result would pass the limit.
fn unpack(packed: &[u8]) -> io::Result<Option<Vec<u8>>> {
    /// Anything larger is measured before it is stored, so that refusing it takes little memory.
    const STORED_UNMEASURED: u64 = 32 << 20;
    let (mut source, mut bytes) = (unpacked(packed)?, Vec::new());
    source.by_ref().take(STORED_UNMEASURED).read_to_end(&mut bytes)?;
    let size = bytes.len() + io::copy(&mut source, &mut io::sink())? as usize;
    if size > MAX_FILE_BYTES {
        return Ok(None);
    }
    if size > bytes.len() {
        bytes.clear();
        bytes.reserve_exact(size);
        unpacked(packed)?.read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
}

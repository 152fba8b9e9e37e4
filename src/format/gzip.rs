//! Unpacking gzip within the file limit. The page uses the browser's own decompressor instead.

use std::borrow::Cow;
use std::io::{self, Read};

use flate2::read::MultiGzDecoder;

use super::{Cause, MAX_FILE_BYTES, ReadError};

/// Anything larger is measured before it is stored, so that refusing it takes little memory.
const STORED_UNMEASURED: u64 = 32 << 20;

/// The bytes unpacked if they are gzip, and as they are otherwise.
pub fn gunzip(bytes: &[u8]) -> Result<Cow<'_, [u8]>, ReadError> {
    let mut bytes = Cow::Borrowed(bytes);
    // Web servers sometimes compress a compressed file again.
    for _ in 0..2 {
        if bytes.starts_with(&[0x1f, 0x8b]) {
            bytes = unpack(&bytes).map_err(|_| Cause::Gzip)?.ok_or(Cause::TooLarge)?.into();
        }
    }
    Ok(bytes)
}

/// `None` if the result would pass the limit.
fn unpack(packed: &[u8]) -> io::Result<Option<Vec<u8>>> {
    let mut decoder = MultiGzDecoder::new(packed).take(MAX_FILE_BYTES as u64 + 1);
    let mut bytes = Vec::new();
    decoder.by_ref().take(STORED_UNMEASURED).read_to_end(&mut bytes)?;
    let size = bytes.len() + io::copy(&mut decoder, &mut io::sink())? as usize;
    if size > MAX_FILE_BYTES {
        return Ok(None);
    }
    if size > bytes.len() {
        bytes.clear();
        bytes.reserve_exact(size);
        MultiGzDecoder::new(packed).read_to_end(&mut bytes)?;
    }
    Ok(Some(bytes))
}

//! Pattern files: RLE, plaintext, Life 1.05, Life 1.06, dblife and macrocell.
//!
//! Reading goes by content and forgives what happens to text on its way through editors, forums
//! and mail. It gives the right pattern or names the cause, and whatever it drops or doubts
//! becomes a [`Warning`]. What is written reads back the same, here and in Golly.
//!
//! Reading is in layers, each of which knows only those before it:
//!
//! 1. `encoding` makes text of bytes, and `text` cuts it into lines.
//! 2. `syntax` and `header` tell what one line looks like.
//! 3. `find` looks for a pattern among prose. Apart from it, `decoders` turn lines into cells.
//! 4. `reader` goes through a file with both.

mod decoders;
mod document;
mod encoders;
mod encoding;
mod error;
mod find;
#[cfg(not(target_arch = "wasm32"))]
mod gzip;
mod header;
mod limits;
mod metadata;
mod reader;
mod syntax;
mod text;

pub use document::{Description, Document, Format, Loaded, ReadOptions};
pub use encoders::{Sink, Spool, caveat, encode, stream, write};
pub use encoding::utf8_piece;
pub use error::{ReadError, UnknownFormat, Warning, WriteError};
#[cfg(not(target_arch = "wasm32"))]
pub use gzip::{is_gzip, unpacked};
pub use limits::MAX_FILE_BYTES;
pub use reader::{confine, decode, read, read_with};

#[cfg(test)]
mod tests {
    mod reading;
    mod stopping;
    mod writing;
}

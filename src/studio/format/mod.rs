//! Pattern files: RLE, plaintext, Life 1.05, Life 1.06 and macrocell, and for reading also dblife,
//! MCell, apgcodes, grids of 0 and 1, and zip archives.
//!
//! Reading goes by content and forgives what happens to text on its way through editors, forums
//! and mail. It gives the right pattern or names the cause, and whatever it drops or doubts
//! becomes a [`Warning`]. What is written reads back the same, here and in Golly.
//!
//! Reading is in layers, each of which knows only those before it:
//!
//! 1. `encoding` makes text of bytes, and `text` cuts it into lines.
//! 2. `syntax`, `header`, `apgcode` and `digits` tell what one line looks like.
//! 3. `rule_text`, `find`, `rare` and `choices` look for rule files and patterns among prose. Apart
//!    from them, `decoders` turn lines into cells.
//! 4. `reader` goes through a file with both, and `zip` hands it one file of an archive.

mod apgcode;
mod choices;
mod decoders;
mod digits;
mod document;
mod encoders;
mod encoding;
mod error;
mod find;
#[cfg(any(feature = "states", not(target_arch = "wasm32")))]
mod gzip;
mod header;
#[cfg(feature = "states")]
mod inventory;
mod limits;
mod metadata;
mod rare;
mod reader;
mod rule_text;
mod syntax;
mod text;
#[cfg(feature = "states")]
mod zip;

pub use apgcode::is_apgcode;
pub use document::{Description, Document, Format, Loaded, ReadOptions};
pub use encoders::{Sink, Spool, caveat, encode, stream, stream_cells, write};
pub use encoding::utf8_piece;
pub use error::{ReadError, UnknownFormat, Warning, WriteError};
#[cfg(feature = "states")]
pub use gzip::gunzip;
#[cfg(not(target_arch = "wasm32"))]
pub use gzip::{is_gzip, unpacked};
#[cfg(feature = "states")]
pub use inventory::{choices, rule_files, text_of};
pub use limits::MAX_FILE_BYTES;
pub use reader::{confine, decode, read, read_with};

#[cfg(test)]
mod tests {
    mod others;
    mod reading;
    mod several;
    mod states;
    mod stopping;
    mod support;
    mod writing;
}

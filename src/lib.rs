//! Conway's Game of Life on an infinite universe.
//!
//! [`read`] a file into a [`Document`], run its [`Pattern`] in a [`Universe`], and [`write()`] it:
//!
//! ```
//! let document = boundless_life::read(b"bo$2bo$3o!")?.document;
//! let mut universe = boundless_life::Universe::new(document.pattern, document.rule, document.generation);
//! universe.step(1u64 << 40)?;
//! assert_eq!(universe.bounds().map(|bounds| bounds.x), Some((1u64 << 38).into()));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What these pages list stays compatible, though the wording of messages may change. Items that
//! are hidden from them promise nothing.

pub use boundless_engines::engine::{EngineChoice, EngineKind};
pub use boundless_engines::universe::{AdvanceError, Progress, Universe};
pub use boundless_model::pattern::{Pattern, Point, Rect};
pub use boundless_model::rule::{Rule, RuleError};
pub use boundless_model::task::Budget;
pub use boundless_studio::format::{
    Description, Document, Format, Loaded, ReadError, UnknownFormat, Warning, WriteError, read,
    write,
};
pub use num_bigint::{BigInt, BigUint};

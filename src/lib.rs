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

mod analysis;
#[cfg(feature = "studio")]
mod edit;
mod engine;
mod format;
mod history;
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod pattern;
#[cfg(feature = "studio")]
mod picture;
mod raster;
mod rule;
mod task;
mod universe;
// The lean module compiles its own, in embed.rs.
#[cfg(all(target_arch = "wasm32", feature = "studio"))]
mod wasm;
mod workspace;

pub use engine::{Budget, EngineChoice, EngineKind};
pub use format::{
    Description, Document, Format, Loaded, ReadError, UnknownFormat, Warning, WriteError, read,
    write,
};
pub use num_bigint::{BigInt, BigUint};
pub use pattern::{Pattern, Point, Rect};
pub use rule::{Rule, RuleError};
pub use universe::{AdvanceError, Progress, Universe};

/// The insides, for this package's own command, tests and fuzzers. Anything here may change.
#[doc(hidden)]
#[allow(unused_imports, missing_docs)]
pub mod unstable {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(analysis, engine, format, history, pattern, raster, rule, task, universe, workspace);
    #[cfg(feature = "studio")]
    expose!(edit, picture);
    #[cfg(not(target_arch = "wasm32"))]
    expose!(library);
}

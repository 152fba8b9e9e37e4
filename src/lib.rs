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
//! A cell has a [state](Pattern::state), which in Life is 0 or 1. [`read_with`] can keep the marks of
//! a History or Super rule, and finds rule files in a [`Rulebook`]:
//!
//! ```
//! use boundless_life::{Point, ReadOptions, Universe};
//!
//! let mut options = ReadOptions::default();
//! options.marks = true;
//! options.book.add("@RULE Swap\n@TABLE\nn_states:3\nneighborhood:oneDimensional\nsymmetries:none\n1002\n2001")?;
//! for (file, state) in [("x = 1, y = 1, rule = LifeHistory\nC!", 4), ("x = 1, y = 1, rule = Swap\nA!", 2)] {
//!     let document = boundless_life::read_with(file.as_bytes(), &options)?.document;
//!     let mut universe = Universe::new(document.pattern, document.rule, document.generation);
//!     universe.step(1u8)?;
//!     assert_eq!(universe.pattern().state(&Point::new(0, 0)), state);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! What these pages list stays compatible, though the wording of messages may change. Items that
//! are hidden from them promise nothing.

pub use boundless_engines::engine::{EngineChoice, EngineKind};
pub use boundless_engines::universe::{AdvanceError, Progress, Universe};
pub use boundless_model::pattern::{Pattern, Point, Rect};
pub use boundless_model::rule::{Rule, RuleError, Rulebook};
pub use boundless_model::task::Budget;
pub use boundless_studio::format::{
    Description, Document, Format, Loaded, ReadError, ReadOptions, UnknownFormat, Warning,
    WriteError, read, read_with, write,
};
pub use num_bigint::{BigInt, BigUint};

//! Conway's Game of Life on an infinite universe.

#[cfg(feature = "studio")]
mod analysis;
#[cfg(feature = "studio")]
mod edit;
mod format;
mod history;
#[cfg(not(target_arch = "wasm32"))]
mod library;
mod pattern;
#[cfg(feature = "studio")]
mod picture;
mod raster;
mod rule;
#[cfg(target_arch = "wasm32")]
mod wasm;
mod workspace;

/// The insides, for this package's own command, tests and fuzzers. Anything here may change.
#[doc(hidden)]
#[allow(unused_imports, missing_docs)]
pub mod unstable {
    macro_rules! expose {
        ($($module:ident),*) => { $(pub mod $module { pub use crate::$module::*; })* };
    }
    expose!(format, history, pattern, raster, rule, workspace);
    #[cfg(feature = "studio")]
    expose!(analysis, edit, picture);
    #[cfg(not(target_arch = "wasm32"))]
    expose!(library);
}

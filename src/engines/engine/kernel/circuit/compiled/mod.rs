//! A program as machine code, made while we run.
//!
//! The program is first [unrolled](steps) over a whole block. A browser is then given that as a
//! small WebAssembly module. For a processor with AVX2 or AVX-512 it is written out directly.

#[cfg(not(any(target_arch = "wasm32", target_arch = "x86_64")))]
mod absent;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(any(target_arch = "wasm32", target_arch = "x86_64"))]
mod steps;
#[cfg(target_arch = "wasm32")]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

#[cfg(not(any(target_arch = "wasm32", target_arch = "x86_64")))]
pub use self::absent::Compiled;
#[cfg(target_arch = "wasm32")]
pub use self::browser::Compiled;
#[cfg(target_arch = "x86_64")]
pub use self::x86::Compiled;

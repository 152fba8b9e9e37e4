//! What version 0.1.0 promised of the crate and the command. These tests pass on that version too.
//!
//! Add to them at a release, and never change them to suit the code: if one fails, so does
//! somebody's program. The wording of messages is no part of the promise.

#![cfg(not(target_arch = "wasm32"))]

mod command;
mod library;
mod signatures;

//! The contract of the engines, and of the patterns and frames that pass in and out of them.

#![cfg(not(target_arch = "wasm32"))]

mod agreement;
mod choice;
mod chunks;
mod classics;
mod cycles;
mod layers;
mod limits;
mod naive;
mod patterns;
mod reference;
mod slices;
mod states;
mod support;

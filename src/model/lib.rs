//! What everything else is made of: cells, rules, problems, and long work that can stop.

pub mod pattern;
pub mod problem;
pub mod rule;
pub mod task;

/// Whether this build has the rules with more than two states or a longer range. What is behind a
/// test of it is left out of the embed's first module.
pub const STATES: bool = cfg!(feature = "states");

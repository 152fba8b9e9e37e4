//! What everything else is made of: cells, rules, and long work that can stop.

pub mod pattern;
pub mod rule;
pub mod task;

//! What everything else is made of: cells, rules, problems, and long work that can stop.

pub mod pattern;
pub mod problem;
pub mod rule;
pub mod task;

//! Editing, history and snapshots, through the workspace that the page drives.

mod editing;
mod model;
mod snapshots;
mod support;
mod time;

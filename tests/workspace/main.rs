//! Editing, history and snapshots, through the workspace that the page drives.

mod blocks;
mod editing;
mod identity;
mod large;
mod model;
mod snapshots;
mod states;
mod stored_states;
mod stored_story;
mod support;
mod time;

//! Undo and the timeline.

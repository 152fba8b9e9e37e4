//! A universe with its history and its notes.

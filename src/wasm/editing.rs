//! The editor, for the page.

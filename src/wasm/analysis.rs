//! What a pattern is, for the page.

//! Pictures, for the page.

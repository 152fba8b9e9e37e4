//! The library of named patterns.

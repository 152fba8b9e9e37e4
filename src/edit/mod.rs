//! Edits to patterns: shapes, transforms and selections.

//! Pictures of patterns: PNG, SVG and GIF.

//! Rules: parsing, canonical names, transition tables and bounded grids.

//! What a pattern is: period, speed and census.

//! Places in the universe.

use boundless_model::pattern::{Point, Rect};
use wasm_bindgen::prelude::*;

use crate::crossing::declare::typescript;
use crate::crossing::{Integer, mirrors};

mirrors! {
    /// A cell's place. `y` grows downwards.
    struct Point {
        x: Integer,
        y: Integer,
    }

    /// A rectangle of cells, from its top left.
    struct Rect {
        x: Integer,
        y: Integer,
        width: Integer,
        height: Integer,
    }
}

typescript! {
    Vec<Point>,
    /// The corners of a line that bends.
    pub struct Points(Vec<Point>);
}

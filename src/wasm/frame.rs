//! Frames. Their kind and their size are chosen here, and the page only reads them.

use boundless_engines::raster::{FrameKind, Viewport};
use js_sys::{ArrayBuffer, Uint8Array};
use wasm_bindgen::prelude::*;

use crate::crossing::{Bytes, Declared, Integer, Js, Thrown, mirrors, names, records};
use crate::session::Session;

mirrors! {
    /// A window of `width` × `height` blocks of 2^`scale` cells a side; `x` and `y` count blocks.
    struct Viewport {
        x: Integer,
        y: Integer,
        scale: u32,
        width: u32,
        height: u32,
    }
}

names! {
    /// `bits`: a bit a block, lowest bit leftmost. `density`: a byte a block, 0 only if it is empty.
    /// `states`: a byte a cell, its state. `tinted`: two bytes a block, its density and a state.
    enum FrameKind {
        Bits => "bits",
        Density => "density",
        States => "states",
        Tinted => "tinted",
    }
}

records! {
    /// The cells of a viewport, packed for painting.
    pub struct Frame {
        kind: FrameKind,
        viewport: Viewport,
        /// Rows, top to bottom, each padded to whole bytes.
        data: Bytes,
    }
}

impl Frame {
    /// Copies what was drawn for `viewport` out of the module, into `spare` if that has room.
    pub fn new(
        kind: FrameKind,
        viewport: Viewport,
        drawn: &[u8],
        spare: Option<ArrayBuffer>,
    ) -> Self {
        let size = drawn.len() as u32;
        let data = match spare.filter(|spare| spare.byte_length() >= size) {
            Some(spare) => Uint8Array::new_with_byte_offset_and_length(&spare, 0, size),
            None => Uint8Array::new_with_length(size),
        };
        data.copy_from(drawn);
        Self { kind, viewport, data }
    }
}

#[wasm_bindgen]
impl Session {
    /// The present cells. The frame uses `spare`, the buffer of an old one, if it can.
    pub fn draw(
        &mut self,
        viewport: &Js<Viewport>,
        spare: Option<ArrayBuffer>,
    ) -> Thrown<Js<Frame>> {
        let viewport = Viewport::from_js(viewport)?;
        let kind = self.workspace.universe().draw(&viewport, &mut self.frame);
        Ok(Frame::new(kind, viewport, &self.frame, spare).to_js())
    }
}

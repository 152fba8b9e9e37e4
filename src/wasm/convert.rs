//! Conversions between JavaScript's values and the core's. Big integers cross as `bigint`.

use std::fmt::Display;

use js_sys::{Array, Object, Reflect, Uint8Array};
use num_bigint::{BigInt, BigUint};
use wasm_bindgen::prelude::*;

use crate::pattern::{Point, Rect};
use crate::raster::Viewport;
use crate::task::{pause, reserve};

/// A large file crosses in pieces of this many bytes, since copying it takes longer than a slice.
const PIECE: u32 = 1 << 20;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = String)]
    fn to_text(value: &JsValue) -> String;
    #[wasm_bindgen(js_name = Number)]
    pub fn parse_number(text: &str) -> f64;
}

/// A result whose error is thrown as an `Error`.
pub type Thrown<T> = Result<T, JsError>;

/// An error to throw. Unlike `?`, it is compiled once for all error types.
pub fn thrown(error: impl Display) -> JsError {
    fn inner(error: &dyn Display) -> JsError {
        JsError::new(&error.to_string())
    }
    inner(&error)
}

/// An object with these properties.
pub fn object(fields: &[(&str, JsValue)]) -> JsValue {
    let object = Object::new();
    for (name, value) in fields {
        // Setting a property of a fresh object cannot fail.
        let _ = Reflect::set(&object, &JsValue::from_str(name), value);
    }
    object.into()
}

/// An array of these values.
pub fn array(values: impl Iterator<Item = JsValue>) -> JsValue {
    values.collect::<Array>().into()
}

/// A property, or `undefined`.
pub fn field(object: &JsValue, name: &str) -> JsValue {
    Reflect::get(object, &JsValue::from_str(name)).unwrap_or_default()
}

/// A property as JavaScript would print it.
pub fn text_field(object: &JsValue, name: &str) -> String {
    to_text(&field(object, name))
}

/// The items of an array.
pub fn items(array: &JsValue) -> Vec<JsValue> {
    Array::from(array).to_vec()
}

/// An integer as a `bigint`.
pub fn integer_out(value: &BigInt) -> JsValue {
    i64::try_from(value).map_or_else(|_| JsValue::bigint_from_str(&value.to_string()), Into::into)
}

/// A count as a `bigint`.
pub fn count_out(value: &BigUint) -> JsValue {
    u64::try_from(value).map_or_else(|_| JsValue::bigint_from_str(&value.to_string()), Into::into)
}

/// A file's bytes, copied into the module.
pub async fn bytes_in(file: Uint8Array) -> Vec<u8> {
    reserve(file.length() as usize).await;
    let mut bytes = Vec::with_capacity(file.length() as usize);
    for start in (0..file.length()).step_by(PIECE as usize) {
        bytes.extend(file.subarray(start, start + PIECE).to_vec());
        pause().await;
    }
    bytes
}

/// A file's bytes, copied out of the module.
pub async fn bytes_out(bytes: &[u8]) -> Uint8Array {
    let file = Uint8Array::new_with_length(bytes.len() as u32);
    for (start, piece) in (0..).step_by(PIECE as usize).zip(bytes.chunks(PIECE as usize)) {
        file.subarray(start, start + PIECE).copy_from(piece);
        pause().await;
    }
    file
}

/// An id as a string, which the page only ever compares.
pub fn id_out(id: u64) -> JsValue {
    format!("{id:x}").into()
}

/// A `bigint` as an integer.
pub fn integer_in(value: &JsValue) -> Thrown<BigInt> {
    match i64::try_from(value.clone()) {
        Ok(small) => Ok(small.into()),
        Err(other) => to_text(&other).parse().map_err(|_| JsError::new("Expected a whole number.")),
    }
}

/// A `bigint` as a count.
pub fn count_in(value: &JsValue) -> Thrown<BigUint> {
    integer_in(value)?.try_into().map_err(|_| JsError::new("A count cannot be negative."))
}

/// `{x, y}` as a point.
pub fn point_in(value: &JsValue) -> Thrown<Point> {
    Ok(Point { x: integer_in(&field(value, "x"))?, y: integer_in(&field(value, "y"))? })
}

/// A rectangle as `{x, y, width, height}`, or `null`.
pub fn rect_out(rect: Option<&Rect>) -> JsValue {
    rect.map_or(JsValue::NULL, |rect| {
        object(&[
            ("x", integer_out(&rect.x)),
            ("y", integer_out(&rect.y)),
            ("width", integer_out(&rect.width)),
            ("height", integer_out(&rect.height)),
        ])
    })
}

/// `{x, y, scale, width, height}` as a viewport.
pub fn viewport_in(value: &JsValue) -> Thrown<Viewport> {
    let Point { x, y } = point_in(value)?;
    let [scale, width, height] = ["scale", "width", "height"]
        .map(|name| field(value, name).as_f64().unwrap_or_default() as u32);
    Ok(Viewport { x, y, scale, width, height })
}

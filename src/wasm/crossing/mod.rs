//! How values cross between Rust and JavaScript.
//!
//! A value is declared once, with a macro of [`declare`]. That gives both its TypeScript type, by
//! `tsify`, and its conversions, so the two cannot differ. A method then takes or returns
//! `Js<Rect>`, which TypeScript sees as `Rect`. A value that is not of its type is an error.
//!
//! The conversions do not go through serde, whose code would not fit in an embed.

pub mod declare;
mod plain;
mod problem;

use js_sys::{Object, Reflect};
use wasm_bindgen::prelude::*;

pub(crate) use declare::{mirrors, names, records};
pub use plain::{Bytes, Count, Id, Integer, Nothing};
pub use problem::{Thrown, thrown, unexpected};

#[wasm_bindgen]
extern "C" {
    /// A value as JavaScript would print it.
    #[wasm_bindgen(js_name = String)]
    pub fn to_text(value: &JsValue) -> String;
}

/// A value that can be a field of a record.
pub trait Crossing: Sized {
    fn to_value(&self) -> JsValue;
    fn from_value(value: &JsValue) -> Thrown<Self>;
}

/// A value whose type has a name in TypeScript, so that a method can take or return it.
pub trait Declared: Crossing {
    type Js: JsCast;

    fn to_js(&self) -> Self::Js {
        self.to_value().unchecked_into()
    }

    fn from_js(value: &Self::Js) -> Thrown<Self> {
        Self::from_value(value.as_ref())
    }
}

/// A `T` while it is on JavaScript's side.
pub type Js<T> = <T as Declared>::Js;

/// The place of `value` among `names`.
pub fn place_among(value: &JsValue, names: &[&str]) -> Thrown<usize> {
    let text = value.as_string();
    let place = names.iter().position(|name| Some(*name) == text.as_deref());
    place.ok_or_else(|| unexpected(value))
}

/// Gives a fresh object the property for a Rust field.
pub fn set_field(object: &Object, name: &str, value: JsValue) {
    // Setting a property of a fresh object cannot fail.
    let _ = Reflect::set(object, &key(name), &value);
}

/// The property for a Rust field.
pub fn field(object: &JsValue, name: &str) -> Thrown<JsValue> {
    Reflect::get(object, &key(name)).map_err(|_| unexpected(object))
}

/// `file_name` as `fileName`, and `r#mod` as `mod`.
fn key(name: &str) -> JsValue {
    let mut key = String::with_capacity(name.len());
    let mut starts_word = false;
    for letter in name.bytes() {
        if letter == b'#' {
            key.clear();
        } else if letter != b'_' {
            key.push(char::from(if starts_word { letter.to_ascii_uppercase() } else { letter }));
        }
        starts_word = letter == b'_';
    }
    key.into()
}

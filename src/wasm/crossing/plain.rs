//! The values that records are made of.

use js_sys::{Array, Uint8Array};
use num_bigint::{BigInt, BigUint};
use wasm_bindgen::prelude::*;

use super::declare::typescript;
use super::{Crossing, Declared, Thrown, to_text, unexpected};

/// `tsify` goes by a type's name, so these are declared under names that mean nothing else there.
pub type Integer = BigInt;
pub type Count = BigUint;
pub type Bytes = Uint8Array;
pub type Nothing = ();

#[wasm_bindgen(typescript_custom_section)]
const ALIASES: &str = "export type Integer = bigint;
export type Count = bigint;
export type Bytes = Uint8Array<ArrayBuffer>;
export type Nothing = void;";

/// The id of a work or an edit. It crosses as hex digits.
#[derive(Clone, Copy)]
pub struct Id(pub u64);

typescript! {
    Id,
    /// Only ever compared.
    pub struct Id(String);
}

impl Crossing for Id {
    fn to_value(&self) -> JsValue {
        format!("{:x}", self.0).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        let id = u64::from_str_radix(&String::from_value(value)?, 16);
        id.map(Self).map_err(|_| unexpected(value))
    }
}

impl Crossing for Integer {
    fn to_value(&self) -> JsValue {
        i64::try_from(self).map_or_else(|_| JsValue::bigint_from_str(&self.to_string()), Into::into)
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        match i64::try_from(value.clone()) {
            Ok(small) => Ok(small.into()),
            Err(_) => to_text(value).parse().map_err(|_| unexpected(value)),
        }
    }
}

impl Crossing for Count {
    fn to_value(&self) -> JsValue {
        u64::try_from(self).map_or_else(|_| JsValue::bigint_from_str(&self.to_string()), Into::into)
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        Integer::from_value(value)?.try_into().map_err(|_| unexpected(value))
    }
}

impl Declared for Count {
    type Js = js_sys::BigInt;
}

impl Crossing for f64 {
    fn to_value(&self) -> JsValue {
        (*self).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.as_f64().ok_or_else(|| unexpected(value))
    }
}

/// A fraction is dropped, and a number that is too large becomes the largest.
impl Crossing for u32 {
    fn to_value(&self) -> JsValue {
        (*self).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        let number = value.as_f64().filter(|number| *number >= 0.0);
        number.map(|number| number as u32).ok_or_else(|| unexpected(value))
    }
}

impl Crossing for bool {
    fn to_value(&self) -> JsValue {
        (*self).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.as_bool().ok_or_else(|| unexpected(value))
    }
}

impl Crossing for String {
    fn to_value(&self) -> JsValue {
        self.into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.as_string().ok_or_else(|| unexpected(value))
    }
}

impl Crossing for Bytes {
    fn to_value(&self) -> JsValue {
        self.into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        value.dyn_ref().cloned().ok_or_else(|| unexpected(value))
    }
}

impl Crossing for Nothing {
    fn to_value(&self) -> JsValue {
        JsValue::UNDEFINED
    }

    fn from_value(_: &JsValue) -> Thrown<Self> {
        Ok(())
    }
}

impl<T: Crossing> Crossing for Option<T> {
    fn to_value(&self) -> JsValue {
        self.as_ref().map_or(JsValue::NULL, T::to_value)
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        if value.is_null() { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

impl<T: Crossing> Crossing for Vec<T> {
    fn to_value(&self) -> JsValue {
        self.iter().map(T::to_value).collect::<Array>().into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        let array: &Array = value.dyn_ref().ok_or_else(|| unexpected(value))?;
        let mut items = Self::new();
        for item in array.iter() {
            items.push(T::from_value(&item)?);
        }
        Ok(items)
    }
}

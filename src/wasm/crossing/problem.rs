//! Problems on their way to JavaScript, where `www/src/problems` puts them into words.

use boundless_model::problem::{Argument, Code, Problem};
use js_sys::Object;
use wasm_bindgen::prelude::*;

use super::{Crossing, set_field, to_text};

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"import type { Problem } from "../../src/problems/problem.ts";"#;

#[wasm_bindgen(typescript_custom_section)]
const CODES: &str = boundless_model::problem::TYPESCRIPT;

/// A result whose error is thrown as an `Error`.
pub type Thrown<T> = Result<T, JsError>;

/// An error to throw, which carries its `problem` as those of TypeScript's `failure` do.
pub fn thrown(problem: impl Into<Problem>) -> JsError {
    // This part is compiled once for all types.
    fn inner(problem: &Problem) -> JsError {
        let error = JsError::new(problem.code.name());
        set_field(JsValue::from(error.clone()).unchecked_ref(), "problem", problem.to_value());
        error
    }
    inner(&problem.into())
}

/// The error for a value that is not of its type.
pub fn unexpected(value: &JsValue) -> JsError {
    thrown(Code::UNKNOWN_VALUE.with("value", to_text(value)))
}

/// It crosses as `{code, args, line}`, and only outwards.
impl Crossing for Problem {
    fn to_value(&self) -> JsValue {
        let (object, args) = (Object::new(), Object::new());
        for (place, argument) in &self.args {
            let value = match argument {
                Argument::Text(text) => text.into(),
                Argument::Phrase(phrase) => phrase.to_value(),
            };
            set_field(&args, place, value);
        }
        set_field(&object, "code", self.code.name().into());
        set_field(&object, "args", args.into());
        if let Some(line) = self.line {
            set_field(&object, "line", line.into());
        }
        object.into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        Err(unexpected(value))
    }
}

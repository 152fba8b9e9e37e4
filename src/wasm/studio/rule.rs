//! A rule taken apart for the rule picker's controls, and put together again.

use boundless_model::rule::{Grid, Rule, Shape};
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Js, Thrown, names, records};
use crate::session::{Session, parse_rule};

names! {
    enum Shape {
        Plane => "plane",
        Torus => "torus",
        KleinBottle => "kleinBottle",
        CrossSurface => "crossSurface",
        Sphere => "sphere",
    }
}

records! {
    pub struct RuleParts {
        /// The canonical spelling of the rule that was taken apart.
        whole: String,
        /// The same without its grid.
        body: String,
        /// Null on the infinite plane, where the sides are empty.
        shape: Option<Shape>,
        /// The sides are text, so that the parser judges what was typed.
        width: String,
        height: String,
    }
}

impl From<&Rule> for RuleParts {
    fn from(rule: &Rule) -> Self {
        let grid = rule.grid();
        Self {
            whole: rule.to_string(),
            body: rule.unbounded().to_string(),
            shape: grid.map(|grid| grid.shape()),
            width: grid.map(|grid| grid.width().to_string()).unwrap_or_default(),
            height: grid.map(|grid| grid.height().to_string()).unwrap_or_default(),
        }
    }
}

#[wasm_bindgen]
impl Session {
    /// The parts of the rule in force.
    #[wasm_bindgen(js_name = ruleParts)]
    pub fn rule_parts(&self) -> Js<RuleParts> {
        RuleParts::from(self.workspace.universe().rule()).to_js()
    }

    /// The parts of a rule in any spelling.
    #[wasm_bindgen(js_name = splitRule)]
    pub fn split_rule(&self, rule: &str) -> Thrown<Js<RuleParts>> {
        Ok(RuleParts::from(&parse_rule(rule)?).to_js())
    }

    /// The text of a rule with these parts, which may be no valid rule. It keeps the twist and the
    /// shift of `whole`, unless the shape is another.
    #[wasm_bindgen(js_name = joinRule)]
    pub fn join_rule(&self, parts: &Js<RuleParts>) -> Thrown<String> {
        let RuleParts { whole, body, shape, width, height } = RuleParts::from_js(parts)?;
        let Some(shape) = shape else { return Ok(body) };
        let suffix = Grid::suffix(shape, [&width, &height], parse_rule(&whole)?.grid());
        Ok(format!("{body}:{suffix}"))
    }
}

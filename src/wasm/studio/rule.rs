//! Rules: their files and their marks, and their parts for the rule picker's controls.

use boundless_model::rule::{Grid, Marks, Rule, Shape};
use boundless_studio::format;
use js_sys::Uint8Array;
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Js, Nothing, Thrown, names, records, thrown};
use crate::files::copy_in;
use crate::pending::Pending;
use crate::session::Session;

names! {
    enum Shape {
        Plane => "plane",
        Torus => "torus",
        KleinBottle => "kleinBottle",
        CrossSurface => "crossSurface",
        Sphere => "sphere",
    }

    enum Marks {
        History => "history",
        Super => "super",
        Investigator => "investigator",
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

    /// The text of a rule with these parts, which may be no valid rule. It keeps the twist and the
    /// shift of `whole`, unless the shape is another.
    #[wasm_bindgen(js_name = joinRule)]
    pub fn join_rule(&self, parts: &Js<RuleParts>) -> Thrown<String> {
        let RuleParts { whole, body, shape, width, height } = RuleParts::from_js(parts)?;
        let Some(shape) = shape else { return Ok(body) };
        // Life takes every grid, and needs no file.
        let grid = whole.split_once(':').map_or("", |(_, grid)| grid);
        let before = Rule::parse(&format!("Life:{grid}")).map_err(thrown)?.grid();
        Ok(format!("{body}:{}", Grid::suffix(shape, [&width, &height], before)))
    }

    /// Changes to the same two-state rule with these marks, or with none, as one edit.
    #[wasm_bindgen(js_name = changeMarks)]
    pub fn change_marks(&self, marks: Option<Js<Marks>>) -> Thrown<Pending<Nothing>> {
        let marks = marks.as_ref().map(Marks::from_js).transpose()?;
        Ok(self.task(async move |work| work.change_marks(marks).await))
    }

    /// The text of the file of the rule in force, if it has one.
    #[wasm_bindgen(js_name = ruleFile)]
    pub fn rule_file(&self) -> Option<String> {
        self.workspace.universe().rule().file().map(String::from)
    }

    /// The names of the rule files that were added, or came with a pattern.
    #[wasm_bindgen(js_name = ruleNames)]
    pub fn rule_names(&self) -> Vec<String> {
        self.workspace.rules().book.names().map(String::from).collect()
    }

    /// The text of one of those.
    #[wasm_bindgen(js_name = ruleText)]
    pub fn rule_text(&self, name: &str) -> Option<String> {
        self.workspace.rules().book.text(name).map(String::from)
    }

    /// Whether one of those does just what its name means without it.
    #[wasm_bindgen(js_name = isRedundant)]
    pub fn is_redundant(&self, name: String) -> Pending<bool> {
        self.task(async move |work| {
            let (Ok(known), Ok(filed)) = (Rule::parse(&name), work.rules().resolve(&name).await)
            else {
                return Ok(false);
            };
            Ok(filed.acts_as(&known).await)
        })
    }

    /// Forgets one of those. The rule in force stays.
    #[wasm_bindgen(js_name = removeRule)]
    pub fn remove_rule(&self, name: &str) {
        self.workspace.rules_mut().book.remove(name);
    }

    /// The text of each rule in a rule file, a zip archive or a post. None is added.
    #[wasm_bindgen(js_name = ruleFiles)]
    pub fn rule_files(&self, file: Uint8Array) -> Pending<Vec<String>> {
        self.task(async move |_| format::rule_files(&copy_in(file).await).await)
    }
}

//! What the page needs to know of a rule to show it.

use boundless_model::rule::{Colouring, IconShape, Icons, Lattice, Law, Look, Marks, Rule};
use wasm_bindgen::prelude::*;

use super::rule::RuleParts;
use crate::crossing::{Bytes, Declared, Js, names, records};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

#[derive(Clone, Copy)]
pub enum Family {
    Binary,
    Generations,
    History,
    Super,
    Investigator,
    Range,
    Table,
}

names! {
    /// `binary` has two states and range 1. A `table` comes from a rule file, or is built in.
    enum Family {
        Binary => "binary",
        Generations => "generations",
        History => "history",
        Super => "super",
        Investigator => "investigator",
        Range => "range",
        Table => "table",
    }

    /// Whether a rule file chose the colours, or they are defaults. A theme may use its own `gradient`.
    enum Colouring {
        File => "file",
        Distinct => "distinct",
        Gradient => "gradient",
    }

    enum IconShape {
        Circles => "circles",
        Diamonds => "diamonds",
        Hexagons => "hexagons",
        Triangles => "triangles",
    }
}

records! {
    /// Empty if the state has no name.
    pub struct StateName {
        en: String,
        zh: String,
    }

    /// An icon for each state but 0, in one size. Black shows the background.
    pub struct IconSet {
        size: u32,
        /// If so, a pixel's brightness is how much of the state's colour it shows.
        is_grey: bool,
        /// Red, green and blue, in reading order, from state 1 on.
        pixels: Bytes,
    }

    pub struct RuleInfo {
        parts: RuleParts,
        /// Its common name.
        name: Option<String>,
        family: Family,
        states: u32,
        lattice: Lattice,
        /// Red, green and blue for each state. The defaults suit a dark background.
        colours: Bytes,
        colouring: Colouring,
        names: Vec<StateName>,
        icon_shape: Option<IconShape>,
        /// From the smallest size up.
        icons: Vec<IconSet>,
        has_file: bool,
    }
}

outcomes! {
    PendingRuleInfo: RuleInfo,
}

impl From<&Rule> for RuleInfo {
    fn from(rule: &Rule) -> Self {
        let Look { colours, colouring, names, icons, .. } = rule.look();
        let (icon_shape, sets) = match icons {
            Icons::None => (None, Vec::new()),
            Icons::Shape(shape) => (Some(shape), Vec::new()),
            Icons::Bitmaps(sets) => (None, sets),
        };
        let icons = sets.iter().map(|set| IconSet {
            size: set.size as u32,
            is_grey: set.is_grey,
            pixels: set.pixels.as_flattened().into(),
        });
        let names = names.into_iter().map(|name| StateName { en: name.english, zh: name.chinese });
        Self {
            parts: rule.into(),
            name: rule.name().map(String::from),
            family: family(rule),
            states: rule.states().into(),
            lattice: rule.lattice(),
            colours: colours.as_flattened().into(),
            colouring,
            names: names.collect(),
            icon_shape,
            icons: icons.collect(),
            has_file: rule.file().is_some(),
        }
    }
}

fn family(rule: &Rule) -> Family {
    match rule.law() {
        Law::Binary(_) => Family::Binary,
        Law::Generations(_) => Family::Generations,
        Law::Marked(law) => match law.marks() {
            Marks::History => Family::History,
            Marks::Super => Family::Super,
            Marks::Investigator => Family::Investigator,
        },
        Law::Range(_) => Family::Range,
        Law::Tree(_) => Family::Table,
    }
}

#[wasm_bindgen]
impl Session {
    /// The rule in force.
    #[wasm_bindgen(js_name = ruleInfo)]
    pub fn rule_info(&self) -> Js<RuleInfo> {
        RuleInfo::from(self.workspace.universe().rule()).to_js()
    }

    /// The rule that `setRule` would make of a text.
    #[wasm_bindgen(js_name = describeRule)]
    pub fn describe_rule(&self, rule: String) -> Pending<RuleInfo> {
        self.task(async move |work| Ok(RuleInfo::from(&work.resolve(&rule).await?)))
    }
}

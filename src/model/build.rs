//! Turns the JSON files that Rust shares with the page into constants.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

type Entries = BTreeMap<String, String>;

fn main() -> Result<(), Box<dyn Error>> {
    let out = PathBuf::from(env::var("OUT_DIR")?);
    let read = |path| {
        println!("cargo::rerun-if-changed={path}");
        fs::read_to_string(path)
    };
    let english = serde_json::from_str(&read("problem/english.json")?)?;
    fs::write(out.join("codes.rs"), codes(&english))?;
    let rules: Entries = serde_json::from_str(&read("rule/presets.json")?)?;
    fs::write(out.join("presets.rs"), presets(rules.iter()))?;
    let mut families: BTreeMap<String, Entries> = serde_json::from_str(&read("rule/names.json")?)?;
    let synonyms = families.remove("synonyms").unwrap_or_default();
    fs::write(out.join("synonyms.rs"), presets(synonyms.iter()))?;
    Ok(fs::write(out.join("common.rs"), presets(families.values().flatten()))?)
}

/// A `Code` for each entry, and the same entries declared for TypeScript. So neither language can
/// name a code that is not in the file.
fn codes(sections: &BTreeMap<String, Entries>) -> String {
    let (mut constants, mut english, mut fields) = (String::new(), String::new(), String::new());
    for (name, template) in sections.values().flatten() {
        let constant = name.to_uppercase().replace('-', "_");
        constants += &format!("/// `{template}`\npub const {constant}: Self = Self({name:?});\n");
        english += &format!("(Code::{constant}, {template:?}),\n");
        fields += &format!("  {name:?}: {template:?};\n");
    }
    let typescript = format!("export interface CoreEnglish {{\n{fields}}}");
    format!(
        "impl Code {{\n{constants}}}
        const ENGLISH: &[(Code, &str)] = &[\n{english}];
        /// Every code with its sentence as a literal type, from which TypeScript knows its places.
        pub const TYPESCRIPT: &str = {typescript:?};"
    )
}

fn presets<'a>(rules: impl Iterator<Item = (&'a String, &'a String)>) -> String {
    let items = rules.map(|(name, rule)| format!("named({name:?}, {rule:?}),\n"));
    format!("&[\n{}]", items.collect::<String>())
}

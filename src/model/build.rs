//! Makes a `Code` of each entry of `problem/english.json`, and declares the same entries for
//! TypeScript. So neither language can name a code that is not in that file.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::{env, fs};

const CATALOGUE: &str = "problem/english.json";

type Sections = BTreeMap<String, BTreeMap<String, String>>;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed={CATALOGUE}");
    let sections: Sections = serde_json::from_str(&fs::read_to_string(CATALOGUE)?)?;
    let (mut constants, mut english, mut fields) = (String::new(), String::new(), String::new());
    for (name, template) in sections.values().flatten() {
        let constant = name.to_uppercase().replace('-', "_");
        constants += &format!("/// `{template}`\npub const {constant}: Self = Self({name:?});\n");
        english += &format!("(Code::{constant}, {template:?}),\n");
        fields += &format!("  {name:?}: {template:?};\n");
    }
    let typescript = format!("export interface CoreEnglish {{\n{fields}}}");
    let source = format!(
        "impl Code {{\n{constants}}}
        const ENGLISH: &[(Code, &str)] = &[\n{english}];
        /// Every code with its sentence as a literal type, from which TypeScript knows its places.
        pub const TYPESCRIPT: &str = {typescript:?};"
    );
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("codes.rs"), source)?)
}

//! The pattern library, embedded from the files beside this one.
//!
//! `catalog.json` describes the two-state patterns and holds the cells of the small ones; the others
//! have a file in `big/`. `states.json` has the patterns of the other rules. The page reads the same
//! data through `www/src/library/`.

use std::sync::LazyLock;

use serde_json::{Value, json};

macro_rules! big_files {
    ($($file:literal),* $(,)?) => {
        [$(($file, include_str!(concat!("big/", $file)))),*]
    };
}

const BIG_FILES: &[(&str, &str)] = &big_files![
    "breeder.rle",
    "loafer-gun.rle",
    "logarithmic-growth.rle",
    "metacatacryst.rle",
    "metapixel-galaxy.mc",
    "prime-sieves.rle",
    "turing-machine.rle",
    "twin-prime-sieve.rle",
];

static CATALOGS: LazyLock<[Vec<Value>; 2]> = LazyLock::new(|| {
    [include_str!("catalog.json"), include_str!("states.json")]
        .map(|text| serde_json::from_str(text).expect("a catalog is a JSON array"))
});

static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| CATALOGS.iter().flatten().map(Entry::new).collect());

/// One pattern of the library, described in English.
#[derive(Debug)]
pub struct Entry {
    /// What the command, the element and links call it, such as `gosper-glider-gun`.
    pub name: &'static str,
    /// What people call it.
    pub title: &'static str,
    /// The shelf of the gallery that it is on.
    pub category: &'static str,
    /// Who found or built it.
    pub by: Option<&'static str>,
    /// When it was found or built.
    pub year: Option<u64>,
    /// One sentence on why it is interesting.
    pub about: &'static str,
    /// An RLE or macrocell file with no comments.
    pub cells: &'static str,
    source: &'static Value,
}

/// Every pattern, in the gallery's order.
pub fn entries() -> &'static [Entry] {
    &ENTRIES
}

/// The pattern with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static Entry> {
    entries().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

impl Entry {
    fn new(source: &'static Value) -> Self {
        let text = |value: &'static Value| value.as_str().unwrap_or_default();
        let big = BIG_FILES.iter().find(|(file, _)| source["file"] == *file);
        Self {
            name: text(&source["name"]),
            title: text(&source["title"]["en"]),
            category: text(&source["category"]),
            by: source["discoverer"].as_str(),
            year: source["year"].as_u64(),
            about: text(&source["about"]["en"]),
            cells: big.map_or(text(&source["cells"]), |(_, contents)| contents),
            source,
        }
    }

    /// Who found or built it and when, or nothing.
    pub fn credit(&self) -> String {
        let year = self.year.map(|year| format!(", {year}")).unwrap_or_default();
        self.by.map(|by| format!("{by}{year}")).unwrap_or_default()
    }

    /// What `boundless list --json` says of it. What is not known or does not apply is null.
    pub fn json(&self) -> Value {
        let decimal = |key: &str| self.source[key].as_u64().map(|number| number.to_string());
        json!({
            "name": self.name,
            "title": self.title,
            "category": self.category,
            "discoverer": self.by,
            "year": self.year,
            "description": self.about,
            "rule": self.source["rule"],
            "kind": self.source["kind"],
            "period": decimal("period"),
            "speed": self.source["speed"],
            "lifespan": decimal("lifespan"),
        })
    }
}

//! The library's stated figures, and what the analysis says of known and random patterns.

mod bench;
mod census;
mod exhibits;
mod identify;
mod library;
mod parts;
mod states;
mod teaching;
mod vitals;

use boundless_library as patterns;
use boundless_life::{Pattern, Universe};
use boundless_model::task::Budget;
use boundless_studio::analysis::{Census, CensusTaker, Identifier, Identity};
use boundless_studio::format;

const UNLIMITED: f64 = f64::INFINITY;

fn read(text: &str) -> Universe {
    let mut options = format::ReadOptions::default();
    options.marks = true;
    let loaded = format::read_with(text.as_bytes(), &options).unwrap();
    assert!(loaded.warnings.is_empty(), "{:?}", loaded.warnings);
    Universe::new(loaded.document.pattern, loaded.document.rule, 0u32.into())
}

fn named(name: &str) -> Universe {
    read(patterns::find(name).unwrap().cells)
}

fn in_rule(rule: &str, cells: Pattern) -> Universe {
    Universe::new(cells, rule.parse().unwrap(), 0u32.into())
}

/// A square of random cells, half of them alive, centred on the origin.
fn soup(seed: u64, side: i64) -> Pattern {
    let mut state = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1;
    let places = (0..side * side).map(|i| (i % side - side / 2, i / side - side / 2));
    let coin = |_: &(i64, i64)| {
        state ^= state << 13;
        state ^= state >> 7;
        state ^= state << 17;
        state >> 40 & 1 == 1
    };
    places.filter(coin).collect()
}

fn identifier(universe: &Universe) -> Identifier {
    Identifier::new(universe.pattern(), universe.rule().clone(), universe.generation().clone())
}

fn identify(universe: &Universe) -> Identity {
    identifier(universe).run(&Budget::new(&|| 0.0, UNLIMITED)).unwrap()
}

fn census_now(universe: &Universe) -> Census {
    let (rule, generation) = (universe.rule().clone(), universe.generation().clone());
    let mut taker = CensusTaker::new(universe.pattern(), rule, generation);
    taker.run(&Budget::new(&|| 0.0, UNLIMITED)).unwrap().unwrap()
}

/// Such as "2 block, 1 xs7_3lo".
fn summary(census: &Census) -> String {
    let rows = census.rows().into_iter();
    let rows =
        rows.map(|(kind, all)| format!("{} {}", all.len(), kind.name.unwrap_or(&kind.apgcode)));
    rows.collect::<Vec<_>>().join(", ")
}

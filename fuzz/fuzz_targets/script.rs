//! Any script is followed without a panic, its pastes can be made, and saving does not make them again.

#![no_main]

use boundless_life::{Budget, Universe};
use boundless_model::task::complete;
use boundless_studio::format::{Format, ReadOptions, write};
use boundless_studio::story::Pastes;
use boundless_studio::workspace::Snapshot;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.memory_limit = 16 << 20;
    options.marks = true;
    let open = |bytes: &[u8]| complete(Snapshot::load(bytes, &options, Some(true)));
    let Ok((Snapshot { present, notes, .. }, loaded)) = open(bytes) else { return };
    assert!(loaded.warnings.iter().all(|warning| !warning.to_string().contains(char::is_control)));
    if !loaded.scripted || present.pattern.population().bits() > 12 || !present.rule.is_binary() {
        return;
    }
    let saved = write(&notes.document(present.clone()), Format::Macrocell).unwrap();
    assert_eq!(open(saved.as_bytes()).unwrap().0.present.pattern, present.pattern);

    let target = &present.generation + 4u8;
    let mut universe = Universe::new(present.pattern, present.rule, present.generation);
    _ = Pastes::of(&notes.story).advance(&mut universe, &target, &Budget::new(&|| 0.0, 1.0));
});

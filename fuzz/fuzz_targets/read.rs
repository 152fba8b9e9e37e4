//! Any bytes are read or refused without a panic, and what is read survives being written.

#![no_main]

use boundless_studio::format::{Format, ReadOptions, read_with, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.memory_limit = 16 << 20;
    options.marks = bytes.len() % 5 != 0;
    let mut loaded = read_with(bytes, &options);
    if let Some(last) = loaded.as_ref().ok().and_then(|first| first.choices.len().checked_sub(1)) {
        options.choice = Some(last);
        loaded = read_with(bytes, &options);
    }
    let document = match loaded {
        Ok(loaded) => loaded.document,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let all = [Format::Macrocell, Format::Rle, Format::Life105, Format::Life106];
    let fitting = match document.pattern.population().bits() {
        11.. => 1,
        _ if document.pattern.has_states() || document.rule.file().is_some() => 2,
        _ => all.len(),
    };
    // One format an input keeps the fuzzer quick.
    let text = write(&document, all[bytes.len() % fitting]).unwrap();
    let mut options = ReadOptions::default();
    options.marks = true;
    let again = read_with(text.as_bytes(), &options).unwrap().document;
    assert_eq!(again.pattern, document.pattern);
    assert_eq!(again.rule, document.rule);
    assert_eq!(again.generation, document.generation);
});

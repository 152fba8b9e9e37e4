//! Any bytes are read or refused without a panic, and what is read survives being written.

#![no_main]

use boundless_studio::format::{Format, ReadOptions, read, read_with, write};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut options = ReadOptions::default();
    options.memory_limit = 16 << 20;
    let document = match read_with(bytes, &options) {
        Ok(loaded) => loaded.document,
        Err(error) => return assert!(!error.to_string().contains(char::is_control)),
    };
    let is_small = document.pattern.population().bits() <= 10;
    let all = [Format::Macrocell, Format::Rle, Format::Life105, Format::Life106];
    // One format an input keeps the fuzzer quick.
    let format = if is_small { all[bytes.len() % all.len()] } else { Format::Macrocell };
    let again = read(write(&document, format).unwrap().as_bytes()).unwrap().document;
    assert_eq!(again.pattern, document.pattern);
    assert_eq!(again.rule, document.rule);
    assert_eq!(again.generation, document.generation);
});

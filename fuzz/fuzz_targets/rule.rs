//! Any text is a rule, or a rule file, or is refused without a panic. A rule's canonical spelling is
//! that rule, given its file, and its law keeps within its states and leaves empty space empty.

#![no_main]

use boundless_model::rule::{Rule, Rulebook};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut book = Rulebook::new();
    let name = book.add(text);
    let Ok(rule) = Rule::resolve(name.as_deref().unwrap_or(text), &book, true) else { return };

    let mut carried = Rulebook::new();
    if let Some(file) = rule.file() {
        carried.add(file).unwrap();
    }
    let again = Rule::resolve(&rule.to_string(), &carried, true).unwrap();
    assert_eq!((&again, again.look()), (&rule, rule.look()));

    let state = |dx: i64, dy: i64| {
        let byte = text.as_bytes()[(dx + 3 * dy).rem_euclid(text.len() as i64) as usize];
        (u16::from(byte) % rule.states()) as u8
    };
    for odd in [false, true] {
        assert_eq!(rule.next(odd, 0, 0, |_, _| 0), 0);
        assert!(u16::from(rule.next(odd, 0, 0, state)) < rule.states());
    }

    let Some(grid) = rule.grid() else { return };
    let Some((columns, rows)) = grid.columns().zip(grid.rows()) else { return };
    let range = i64::from(rule.range());
    for x in [columns.start - range, 0, columns.end + range - 1] {
        for y in [rows.start - range, 0, rows.end + range - 1] {
            assert!(
                grid.source(x, y).is_none_or(|(x, y)| columns.contains(&x) && rows.contains(&y))
            );
        }
    }
});

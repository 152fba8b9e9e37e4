//! Any text is a rule or is refused without a panic, and a rule's canonical spelling is that rule.

#![no_main]

use boundless_life::Rule;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(rule) = text.parse::<Rule>() else { return };
    assert_eq!(rule.to_string().parse(), Ok(rule.clone()));
    assert!(!rule.transitions(false).next(0) && !rule.transitions(true).next(0));

    let Some(grid) = rule.grid() else { return };
    let Some((columns, rows)) = grid.columns().zip(grid.rows()) else { return };
    for x in [columns.start - 1, 0, columns.end] {
        for y in [rows.start - 1, 0, rows.end] {
            assert!(
                grid.source(x, y).is_none_or(|(x, y)| columns.contains(&x) && rows.contains(&y))
            );
        }
    }
});

use crate::support::*;

/// Written by the first release. It must load for ever, so never change it.
const VERSION_1: &str = include_str!("samples/version-1.json");

fn view() -> View {
    View { x: far(), y: (-3).into(), zoom: "1.5e-7".into() }
}

fn notes() -> Notes {
    Notes {
        name: "滑翔机 \"<b>\"".into(),
        author: "A\\B".into(),
        comments: vec!["First line".into(), String::new(), "\ttab 😀".into()],
        labels: vec![Label { at: Point::new(-far(), 2), text: "here".into() }],
        ..Notes::default()
    }
}

/// A HighLife glider at generation 12, with a far block that was drawn at generation 4.
fn sample() -> Workspace {
    let work = loaded(&format!("x = 3, y = 3, rule = B36/S23\n{GLIDER}"));
    work.go(4u8);
    let block = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Point::new(far() + x, y));
    work.ok(work.stroke(&block, 1));
    work.finish();
    work.set_notes(notes());
    work.go(12u8);
    work
}

fn assert_restores_the_sample(text: &str) {
    let (work, expected) = (empty(), sample());
    assert_eq!(work.open(text).unwrap().view, Some(view()));
    assert_eq!((work.generation(), &*work.work().notes), (12, &notes()));
    assert_eq!(work.universe().rule().to_string(), "B36/S23");
    for generation in [12u8, 5, 3, 20] {
        work.go(generation);
        expected.go(generation);
        assert_eq!(work.cells(), expected.cells());
    }
}

#[test]
fn a_snapshot_restores_cells_rule_generation_view_notes_and_the_past() {
    let text = complete(sample().snapshot(Some(view()), true)).unwrap();
    assert_restores_the_sample(&text);
    let indented = format!("\u{feff}{:#}\n", text.parse::<serde_json::Value>().unwrap());
    assert_restores_the_sample(&indented);
}

#[test]
fn a_snapshot_may_come_with_prose_or_in_a_code_fence() {
    assert_restores_the_sample(&format!("Try this:\r\n```json\r\n{VERSION_1}```\r\nThanks"));
    assert_eq!(loaded("Data:\n{\"a\": 1}\nx = 3, y = 1\n3o!").cells(), pattern("3o!"));
}

#[test]
fn version_1_still_loads() {
    assert_restores_the_sample(VERSION_1);
}

#[test]
fn without_its_past_a_snapshot_starts_the_timeline() {
    let text = complete(sample().snapshot(None, false)).unwrap();
    let work = loaded(&text);
    work.go(20u8);
    work.ok(work.reset());
    assert_eq!(complete(work.snapshot(None, false)).unwrap(), text);
}

#[test]
fn reset_survives_a_reload_however_many_edits_came_after() {
    let work = loaded(GLIDER);
    for generation in 1..=10u8 {
        work.go(generation);
        work.draw(&[(-9, 0)]);
    }
    let reloaded = loaded(&complete(work.snapshot(None, true)).unwrap());
    assert_eq!(reloaded.cells(), work.cells());
    reloaded.ok(reloaded.reset());
    assert_eq!((reloaded.generation(), reloaded.cells()), (0, pattern(GLIDER)));
}

#[test]
fn a_snapshot_is_small_at_hashlife_scale() {
    let work = loaded(GUN);
    work.go(BigUint::from(1u8) << 70);
    let text = complete(work.snapshot(None, false)).unwrap();
    assert!(text.len() < 200_000, "{} bytes", text.len());
    assert_eq!(loaded(&text).cells(), work.cells());
}

#[test]
fn empty_bounded_and_flashing_universes_restore_exactly() {
    for text in [
        "x = 0, y = 0\n!",
        "x = 3, y = 3, rule = B3/S23:K9*,8\n3o$o!",
        "x = 3, y = 3, rule = B017/S1\n3o$o!",
    ] {
        let work = loaded(text);
        work.go(7u8);
        let restored = loaded(&complete(work.snapshot(None, false)).unwrap());
        work.go(12u8);
        restored.go(12u8);
        assert_eq!(
            complete(restored.export(Format::Rle)).unwrap(),
            complete(work.export(Format::Rle)).unwrap()
        );
    }
}

#[test]
fn a_snapshot_opened_on_a_small_grid_warns_of_the_cells_that_it_loses() {
    let (text, work) = (complete(sample().snapshot(None, true)).unwrap(), empty());
    let loaded = work.ok(work
        .load(text.as_bytes(), Opening { rule: "B3/S23:T40".parse().ok(), ..Opening::default() }));
    assert_eq!(loaded.warnings, [boundless_life::Warning::OutsideGrid(4u8.into())]);
    assert_eq!(work.universe().rule().to_string(), "B3/S23:T40,40");
    assert_eq!(work.history().timeline().start(), 12u8.into());
}

#[test]
fn a_newer_or_damaged_snapshot_is_named_and_changes_nothing() {
    let good = complete(loaded(GLIDER).snapshot(Some(view()), true)).unwrap();
    let work = loaded("3o!");
    for (from, to, message) in [
        ("\"version\":1", "\"version\":3", "newer"),
        ("\"version\":1", "\"version\":0", "\"version\""),
        ("boundless-snapshot", "other", "not a Boundless snapshot"),
        ("3o!", "2o!", "do not add up"),
        ("\"cells\"", "\"sells\"", "\"cells\""),
        ("\"rule\":\"B3", "\"rule\":\"B9", "\"rule\""),
        ("\"generation\":\"0", "\"generation\":\"-1", "\"generation\""),
        ("1.5e-7", "0", "\"zoom\""),
        ("[\"now\"]", "[]", "\"timeline\""),
    ] {
        let error = work.open(&good.replace(from, to)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    for length in 1..good.len() {
        let error = work.open(&good[..length]).unwrap_err();
        assert_eq!(error, Code::DAMAGED_SNAPSHOT.with_phrase("reason", Code::JSON_SYNTAX));
    }
    assert_eq!(work.cells(), pattern("3o!"));
}

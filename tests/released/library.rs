//! Programs that use the crate.

use std::cell::Cell;

use boundless_life::*;

fn glider() -> Pattern {
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().collect()
}

fn life(pattern: Pattern) -> Universe {
    Universe::new(pattern, Rule::default(), 0u8.into())
}

#[test]
fn a_file_is_read_run_and_written_in_every_format() {
    let file = b"#N Glider\n#O Guy\n#C Small\n#CXRLE Pos=0,0 Gen=4\nx = 3, y = 3, rule = 23/36\nbo$2bo$3o!";
    let Loaded { document, warnings, .. } = read(file).unwrap();
    let Description { name, author, comments, .. } = &document.description;
    assert_eq!([name, author, &comments[0]], ["Glider", "Guy", "Small"]);
    assert_eq!((&document.pattern, warnings), (&glider(), vec![]));

    let mut universe = Universe::new(document.pattern, document.rule, document.generation);
    universe.step(40u8).unwrap();
    assert_eq!(universe.generation(), &44u8.into());
    assert_eq!(universe.bounds(), Some(Rect::new(10, 10, 3, 3)));
    assert_eq!(
        (universe.rule().to_string(), universe.rule().name()),
        ("B36/S23".into(), Some("HighLife"))
    );

    let later = Document::new(universe.pattern(), Rule::default(), 0u8.into());
    for (name, format, mark) in [
        ("rle", Format::Rle, "x = 3, y = 3"),
        ("cells", Format::Cells, "OOO"),
        ("life105", Format::Life105, "#Life 1.05"),
        ("life106", Format::Life106, "#Life 1.06"),
        ("mc", Format::Macrocell, "[M2]"),
    ] {
        assert_eq!(name.parse(), Ok(format));
        let text = write(&later, format).unwrap();
        assert!(text.contains(mark), "{text}");
        assert_eq!(read(text.as_bytes()).unwrap().document.pattern.population(), 5u8.into());
    }
}

#[test]
fn a_pattern_is_edited_and_put_into_a_universe() {
    let far = Point::new(BigInt::from(1) << 80, -1);
    let dot = Pattern::new().with_cells([far.clone()], true);
    assert!(dot.get(&far) && !dot.is_empty());
    assert_eq!(dot.bounds(), Some(Rect::new(far.x.clone(), -1, 1, 1)));
    assert!(dot.with_cells([far], false).is_empty());

    let mut universe = life(dot);
    universe.set_pattern(glider());
    assert_eq!(universe.population(), 5u8.into());
    universe.restore(glider(), "B/S".parse().unwrap(), 7u8.into());
    universe.step(1u8).unwrap();
    assert_eq!((universe.generation(), universe.bounds()), (&8u8.into(), None));
}

#[test]
fn each_engine_runs_in_slices_of_a_budget() {
    for (choice, kind, name) in [
        (EngineChoice::Tile, EngineKind::Tile, "tile"),
        (EngineChoice::HashLife, EngineKind::HashLife, "hashlife"),
    ] {
        let mut universe = life(read(b"b2o$2o$bo!").unwrap().document.pattern);
        universe.set_engine(choice);
        universe.set_threads(2);
        let clock = || 0.0;
        let mut slices = 1;
        while universe.advance(&1103u16.into(), &Budget::new(&clock, 0.0)) == Ok(Progress::Yielded)
        {
            slices += 1;
        }
        assert!(slices > 1 && universe.memory_bytes() > 0);
        assert_eq!((universe.population(), universe.engine()), (116u8.into(), kind));
        assert_eq!([kind.name(), &kind.to_string()], [name; 2]);
    }
    assert_eq!(EngineChoice::default(), EngineChoice::Auto);
}

#[test]
fn a_budget_is_spent_by_its_own_clock() {
    let time = Cell::new(5.0);
    let clock = || time.get();
    let budget = Budget::new(&clock, 2.0);
    assert_eq!((budget.now(), budget.is_spent()), (5.0, false));
    time.set(7.5);
    assert!(budget.is_spent());
}

#[test]
fn a_run_that_cannot_be_made_says_why() {
    let mut universe = Universe::new(glider(), Rule::default(), 9u8.into());
    let clock = || 0.0;
    let back = universe.advance(&8u8.into(), &Budget::new(&clock, f64::INFINITY));
    assert_eq!(back, Err(AdvanceError::Backwards));
    assert_eq!(universe.step(BigUint::from(1u8) << 100_000), Err(AdvanceError::GenerationLimit));

    universe.restore(glider(), "B12/S".parse().unwrap(), 0u8.into());
    universe.set_engine(EngineChoice::Tile);
    universe.set_memory_limit(1 << 20);
    assert_eq!(universe.step(100_000u32), Err(AdvanceError::OutOfMemory { limit: 1 << 20 }));
}

#[test]
fn bad_input_is_told_apart_by_variant() {
    let refusal = |text: &str| text.parse::<Rule>().unwrap_err();
    assert_eq!(refusal(""), RuleError::Empty);
    assert!(
        matches!(refusal("B9/S23"), RuleError::Invalid(text, why) if text == "B9/S23" && !why.is_empty())
    );
    assert!(matches!(refusal("B3/S23:X9"), RuleError::Grid(..)));
    assert!("doc".parse::<Format>().unwrap_err().to_string().contains("doc"));
    assert_eq!(read(b"#C\nx = 1, y = 1, rule = B9\no!").unwrap_err().line, Some(2));

    let far = Pattern::from_iter([(0, 0), (1 << 40, 1 << 40)]);
    let document = Document::new(far, Rule::default(), 0u8.into());
    assert_eq!(write(&document, Format::Cells), Err(WriteError::TooLarge));
}

#[test]
fn doubts_about_a_file_are_told_apart_by_variant() {
    for (file, warning) in [
        ("x = 1, y = 1\no!\nx = 1, y = 1\no!", Warning::SecondPattern(3)),
        ("x = 3, y = 3\nbo$2b", Warning::CutShort(2)),
        ("x = 3, y = 1, rule = B3/S23:T2,2\n3o!", Warning::OutsideGrid(1u8.into())),
        ("x = 2, y = 1, rule = LifeHistory\nAB!", Warning::MarksDropped),
        ("#CXRLE Gen=-1\nx = 1, y = 1\no!", Warning::NegativeGeneration),
    ] {
        assert_eq!(read(file.as_bytes()).unwrap().warnings, [warning], "{file}");
    }
}

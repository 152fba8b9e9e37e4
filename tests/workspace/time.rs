use crate::support::*;

#[test]
fn redo_stops_at_the_present() {
    let work = empty();
    work.draw(&[(0, 0)]);
    work.draw(&[(5, 0)]);
    assert!(work.back());
    assert_eq!([work.forth(), work.forth(), work.forth()], [true, false, false]);
    assert_eq!(work.cells(), pattern("o4bo!"));
}

#[test]
fn a_blinker_turns_after_its_clearing_is_undone() {
    let work = loaded("$3o!");
    work.ok(work.clear());
    work.back();
    work.go(1u8);
    assert_eq!(work.cells(), pattern("bo$bo$bo!"));
}

#[test]
fn a_run_after_going_back_and_changing_the_rule_is_a_fresh_run() {
    let (work, fresh) = (soup(40), soup(40));
    work.go(300u32);
    work.go(0u8);
    for work in [&work, &fresh] {
        work.ok(work.set_rule("B36/S23".parse().unwrap()));
        work.go(300u32);
    }
    assert_eq!(work.cells(), fresh.cells());
}

#[test]
fn a_run_of_many_slices_is_one_undo_step() {
    let work = loaded(GLIDER);
    for generation in 1..=50u8 {
        while work.go_to(&generation.into(), 0.008).unwrap() == Progress::Yielded {}
    }
    work.finish();
    work.back();
    assert_eq!((work.generation(), work.cells()), (0, pattern(GLIDER)));
    work.forth();
    assert_eq!(work.generation(), 50);
}

#[test]
fn undoing_a_load_brings_back_the_notes_and_the_timeline() {
    let work = loaded(&format!("#N Glider\n{GLIDER}"));
    work.go(8u8);
    work.open("#N Block\n2o$2o!").unwrap();
    work.back();
    assert_eq!((work.work().notes.name.as_str(), work.generation()), ("Glider", 8));
    work.go(0u8);
    assert_eq!(work.cells(), pattern(GLIDER));
}

#[test]
fn one_step_back_from_a_huge_generation_is_exact() {
    let (work, direct) = (loaded(GUN), loaded(GUN));
    work.go(1u64 << 40);
    work.go((1u64 << 40) - 1);
    direct.go((1u64 << 40) - 1);
    assert_eq!(work.cells(), direct.cells());
    assert_eq!(work.history().timeline().end, BigUint::from(1u64 << 40));
}

#[test]
fn travel_stops_at_the_generation_that_a_file_starts_from() {
    let work = loaded(&format!("#CXRLE Gen=100\nx = 3, y = 3\n{GLIDER}"));
    work.go(104u8);
    work.go(3u8);
    assert_eq!((work.generation(), work.cells()), (100, pattern(GLIDER)));
}

#[test]
fn a_step_back_in_a_long_run_recomputes_little() {
    let work = soup(100);
    (1..=2000u32).for_each(|generation| work.go(generation));
    // With no time to recompute in, the universe is left near the checkpoint it went back to.
    work.go_to(&1999u32.into(), 0.0).unwrap();
    assert!((1900..=1999).contains(&work.generation()), "{}", work.generation());
}

#[test]
fn history_keeps_within_its_share_of_memory_and_stays_exact() {
    const LIMIT: usize = 8 << 20;
    let (work, mut seen) = (soup(300), Vec::new());
    work.set_memory_limit(LIMIT);
    for generation in 1..=150u32 {
        work.go(generation);
        work.draw(&[(-500, 10 * i64::from(generation)), (-498, 10 * i64::from(generation))]);
        seen.push(work.cells());
        assert!(work.memory_bytes() - work.universe().memory_bytes() < LIMIT / 6);
    }
    let start = u32::try_from(work.history().timeline().start()).unwrap();
    assert!((1..148).contains(&start), "the timeline starts at {start}");
    work.go(start + 1);
    assert_eq!(work.cells(), seen[start as usize]);
    work.ok(work.reset());
    assert_eq!(work.cells(), soup(300).cells());
}

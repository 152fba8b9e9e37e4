//! Whatever goes wrong with the card, another engine carries on, with a warning and the right cells.

use std::sync::atomic::Ordering::Relaxed;

use boundless_life::{EngineChoice, EngineKind, Pattern, Universe};
use boundless_model::problem::{Argument, Code};

use crate::contract::assert_same;
use crate::stand_in::{attach, fetch, open, pair, play};
use crate::support::advance_briefly;

/// The reason in the warning, if there is one.
fn reason(universe: &mut Universe) -> Option<Code> {
    match universe.take_warning()?.args.pop() {
        Some((_, Argument::Phrase(reason))) => Some(reason.code),
        other => panic!("{other:?}"),
    }
}

pub fn a_card_that_fails_at_any_moment_loses_nothing() {
    let [mut card, mut processor] = pair("B017/S1:T301,203", 300);
    let controls = attach(&mut card);
    // From the compilation, through the check and the load, to play with the copy far behind.
    for (turns, is_playing) in
        [(0, true), (3, true), (14, true), (25, true), (40, false), (41, true)]
    {
        let start = u32::try_from(card.generation()).unwrap();
        card.set_engine(EngineChoice::Gpu);
        controls.is_lost.store(false, Relaxed);
        for _ in 0..turns {
            let target = card.generation() + 7u8;
            advance_briefly(&mut card, &target, 50);
        }
        assert!(turns < 40 || !card.has_landed());
        controls.is_lost.store(true, Relaxed);
        if is_playing {
            play(&mut card, start + 301);
        } else {
            fetch(&mut card, true);
        }
        assert_eq!((reason(&mut card), card.engine()), (Some(Code::GPU_LOST), EngineKind::Tile));
        assert_same(&mut card, &mut processor);
        card.set_engine(EngineChoice::Auto);
    }
}

pub fn a_device_that_is_destroyed_loses_nothing() {
    let ([mut card, mut processor], (opener, destroy)) = (pair("B3/S23", 200), open().unwrap());
    card.set_card(opener);
    card.step(30u8).unwrap();
    let edit = Pattern::from_iter([(0, 0), (1, 0), (2, 0)]);
    processor.step(30u8).unwrap();
    [&mut card, &mut processor].into_iter().for_each(|universe| universe.flip(&edit));
    card.step(21u8).unwrap();
    assert_eq!(card.engine(), EngineKind::Gpu);
    destroy();
    card.step(30u8).unwrap();
    assert_eq!(reason(&mut card), Some(Code::GPU_LOST));
    assert_same(&mut card, &mut processor);
}

pub fn a_card_with_wrong_results_is_never_given_the_cells() {
    let [mut card, mut processor] = pair("B3/S23", 200);
    attach(&mut card).lies.store(true, Relaxed);
    play(&mut card, 20);
    assert_eq!(reason(&mut card), Some(Code::GPU_WRONG));
    assert_same(&mut card, &mut processor);
}

pub fn what_the_card_cannot_hold_runs_elsewhere_with_one_warning() {
    for (rule, code) in [
        ("B3/S23:K40*,30", Code::GPU_GRID),
        ("B3/S23:T40+3,30", Code::GPU_GRID),
        ("WireWorld", Code::GPU_RULE),
        ("R3,C0,S5-9,B6-8,NN", Code::GPU_RULE),
        ("B3/S23:T2000000000,2000000000", Code::GPU_TOO_LARGE),
        ("B3/S23:T100000,100000", Code::GPU_MEMORY),
    ] {
        let [mut card, mut processor] = pair(rule, 30);
        assert!(!card.suits_card());
        card.step(5u8).unwrap();
        assert_eq!(reason(&mut card), Some(code), "{rule}");
        card.set_pattern(card.pattern());
        card.step(5u8).unwrap();
        assert_eq!(reason(&mut card), None);
        assert_same(&mut card, &mut processor);
    }
    // This one outgrows the card, and later a small one is welcome again.
    let [mut card, mut processor] = pair("/2/3", 20);
    attach(&mut card).largest_buffer.store(21_000, Relaxed);
    play(&mut card, 60);
    assert!(card.suits_card() && card.engine() == EngineKind::Gpu);
    play(&mut card, 400);
    assert_eq!(reason(&mut card), Some(Code::GPU_TOO_LARGE));
    assert_same(&mut card, &mut processor);
    card.set_pattern(Pattern::from_iter([(0, 0), (1, 0)]));
    play(&mut card, 401);
    assert_eq!(card.engine(), EngineKind::Gpu);
}

pub fn the_card_gives_way_under_a_memory_limit_and_returns_under_a_higher_one() {
    let [mut card, mut processor] = pair("B3/S23:T2000,2000", 60);
    for (mebibytes, engine) in [(16, EngineKind::Gpu), (2, EngineKind::Tile), (16, EngineKind::Gpu)]
    {
        card.set_memory_limit(mebibytes << 20);
        card.step(3u8).unwrap();
        assert!(card.engine() == engine && card.memory_bytes() <= mebibytes << 20);
        assert_eq!(reason(&mut card), (engine != EngineKind::Gpu).then_some(Code::GPU_MEMORY));
    }
    assert_same(&mut card, &mut processor);
}

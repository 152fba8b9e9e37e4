//! Large universes: no call does much at one go, and the memory stays within its limit.
//!
//! Work is measured in calls to the allocator, since each node that is made or freed is one, and in
//! slices on a clock that ticks when it is read.

use std::alloc::{GlobalAlloc, Layout};
use std::cell::Cell;

use boundless_engines::raster::Viewport;
use boundless_life::{
    AdvanceError, BigInt, BigUint, Budget, EngineChoice, Pattern, Point, Progress, Rect, Universe,
};
use boundless_model::pattern::Op;
use boundless_model::task::{CountingAllocator, heap_bytes};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{ENGINES, advance_briefly, export_briefly, seeded, soup, universe};

thread_local!(static CALLS: Cell<usize> = const { Cell::new(0) });

struct CallCounter;

// SAFETY: every call is passed on as it is.
unsafe impl GlobalAlloc for CallCounter {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        CALLS.set(CALLS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { CountingAllocator.alloc(layout) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        CALLS.set(CALLS.get() + 1);
        // SAFETY: the caller keeps the same contract.
        unsafe { CountingAllocator.dealloc(block, layout) }
    }
}

#[global_allocator]
static HEAP: CallCounter = CallCounter;

/// The most calls to the allocator in a slice: a few milliseconds' worth.
const SLICE: usize = 40_000;
const MIB: usize = 1 << 20;

/// Blinkers at random in a square of side 2^`bits`, at an even or an odd generation.
fn blinkers(count: usize, bits: u32, is_odd: bool) -> Pattern {
    let mut seed = 7u64;
    let mut place = || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> (64 - bits)) as i64
    };
    let blinker = |(x, y)| (-1..2).map(move |i| if is_odd { (x, y + i) } else { (x + i, y) });
    (0..count).map(|_| (place(), place())).flat_map(blinker).collect()
}

fn square_soup(side: i64) -> Pattern {
    soup(1, side, (-side / 2, -side / 2)).into_iter().collect()
}

/// Does `work`, and fails if it calls the allocator more than `most` times.
#[track_caller]
fn within<T>(most: usize, work: impl FnOnce() -> T) -> T {
    let before = CALLS.get();
    let result = work();
    assert!(CALLS.get() - before <= most, "{} calls", CALLS.get() - before);
    result
}

fn look_at(universe: &Universe) {
    let (mut frame, x) = (Vec::new(), BigInt::from(-8));
    for scale in [0, 24, 80] {
        let view = Viewport { x: x.clone(), y: x.clone(), scale, width: 64, height: 64 };
        universe.draw(&view, &mut frame);
    }
    assert!(universe.bounds().is_some() && universe.population() > BigUint::ZERO);
}

#[test]
fn an_export_comes_in_small_slices_and_leaves_the_engine_loaded() {
    for pattern in [square_soup(3000), blinkers(10_000, 30, false)] {
        let [mut sliced, mut whole] =
            [0; 2].map(|_| universe(pattern.clone(), "B3/S23", EngineChoice::Tile));
        sliced.step(3u8).unwrap();
        whole.step(3u8).unwrap();
        assert!(sliced.exported().is_none() && !sliced.is_quick_to_export());
        while within(SLICE, || export_briefly(&mut sliced, 0)) == Progress::Yielded {
            within(SLICE / 4, || look_at(&sliced));
            assert!(sliced.exported().is_none());
        }
        assert_eq!(sliced.exported(), Some(&whole.pattern()));
        // A load would look at the clock every few hundred leaves.
        assert_eq!(advance_briefly(&mut sliced, &4u8.into(), 40), Progress::Done);
    }
}

#[test]
fn changing_engines_under_a_scattered_pattern_never_makes_or_frees_many_nodes_at_once() {
    let phases = [false, true].map(|is_odd| blinkers(10_000, 30, is_odd));
    let mut universe = universe(blinkers(10_000, 30, false), "B3/S23", EngineChoice::Tile);
    universe.step(1u8).unwrap();
    for engine in [EngineChoice::HashLife, EngineChoice::Tile, EngineChoice::HashLife] {
        let target = universe.generation() + 3u8;
        within(SLICE / 4, || universe.set_engine(engine));
        for slice in 0.. {
            let progress = within(SLICE, || advance_briefly(&mut universe, &target, 0));
            if slice % 64 == 0 || progress == Progress::Done {
                within(SLICE / 4, || look_at(&universe));
            }
            if progress == Progress::Done {
                break;
            }
        }
        assert_eq!(universe.engine().name(), format!("{engine:?}").to_lowercase());
        assert_eq!(
            universe.cells_in(&phases[0]),
            phases[0].combined(&phases[usize::from(target.bit(0))], Op::And)
        );
    }
    assert_eq!(universe.pattern(), phases[0]);
}

#[test]
fn a_click_on_a_running_soup_neither_exports_nor_reloads_it() {
    for rule in ["B3/S23", "B3/S23:T2100,2100"] {
        let mut universe = universe(square_soup(2000), rule, EngineChoice::Tile);
        let cell = Pattern::from_iter([(5, -9)]);
        universe.step(2u8).unwrap();
        for _ in 0..4 {
            let target = universe.generation() + 1u8;
            assert_eq!(advance_briefly(&mut universe, &target, 30), Progress::Done);
            let (before, tables) = (universe.cells_in(&cell), universe.memory_bytes());
            within(500, || universe.flip(&cell));
            assert_eq!(universe.cells_in(&cell), before.combined(&cell, Op::Xor));
            assert!(universe.exported().is_none() && universe.memory_bytes() == tables);
        }
    }
}

#[test]
fn a_flip_lands_wherever_it_is_and_wherever_the_cells_are() {
    let far = |bits: u32| Point::new(BigInt::from(-3) << bits, BigInt::from(5) << bits);
    let [row, column] =
        [[(-1, 0), (0, 0), (1, 0)], [(0, -1), (0, 0), (0, 1)]].map(Pattern::from_iter);
    for engine in ENGINES {
        for (cells, flip) in [(4, 40), (4, 57), (4, 59), (57, 4), (59, 60), (200, 4), (4, 200)] {
            let mut universe = universe(row.translated(&far(cells)), "B3/S23", engine);
            universe.step(3u8).unwrap();
            universe.flip(&column.translated(&far(flip)));
            universe.step(5u8).unwrap();
            let both = row.translated(&far(cells)).combined(&row.translated(&far(flip)), Op::Or);
            assert_eq!(universe.cells_in(&both), both);
            assert_eq!(universe.pattern(), both);
        }
    }
}

#[test]
fn a_universe_that_has_filled_its_memory_is_exported_within_a_fifth_more() {
    const LIMIT: usize = 8 * MIB;
    for engine in ENGINES {
        let (start, peak) = (heap_bytes(), Cell::new(0));
        let used = || heap_bytes().wrapping_sub(start);
        let clock = || {
            peak.set(used().max(peak.get()));
            0.0
        };
        let budget = Budget::new(&clock, 1.0);
        let mut universe = universe(square_soup(1300), "B2/S", engine);
        universe.set_memory_limit(LIMIT);
        let outcome = universe.advance(&100_000u32.into(), &budget);
        assert_eq!(outcome, Err(AdvanceError::OutOfMemory { limit: LIMIT }));
        assert!(*universe.generation() > BigUint::ZERO);
        assert_eq!(universe.export(&budget), Ok(Progress::Done));
        clock();
        assert!(peak.get() < LIMIT + LIMIT / 5 + MIB / 2, "{engine:?}: {}", peak.get());
        let said = universe.memory_bytes();
        assert!((said * 2 / 3..said * 3 / 2).contains(&used()), "{engine:?}: {said}, {}", used());
        let cells = universe.pattern();
        universe.shed();
        assert_eq!(universe.memory_bytes(), 0);
        assert!(used() < cells.memory_bytes() * 5 / 4);
    }
}

#[test]
fn a_lower_memory_limit_takes_effect_at_the_next_step() {
    let mut universe = universe(square_soup(300), "B3/S23", EngineChoice::HashLife);
    universe.step(1000u32).unwrap();
    assert!(universe.memory_bytes() > 3 * MIB);
    universe.set_memory_limit(2 * MIB);
    universe.step(1u8).unwrap();
    assert!(universe.memory_bytes() <= 2 * MIB);
}

#[derive(Clone, Debug)]
enum Action {
    /// Sets off on some generations, for some looks at the clock.
    Advance(u32, u32),
    Export(u32),
    Flip(u64, (i64, i64)),
    Switch(EngineChoice),
}

fn actions() -> impl Strategy<Value = Vec<Action>> {
    let action = prop_oneof![
        6 => (1..6u32, prop_oneof![0..4u32, 0..300u32]).prop_map(|(n, looks)| Action::Advance(n, looks)),
        2 => (0..2u32).prop_map(Action::Export),
        4 => (any::<u64>(), (-790..750i64, select(&[-790, -30, 740i64]))).prop_map(|(seed, at)| Action::Flip(seed, at)),
        1 => select(&ENGINES).prop_map(Action::Switch),
    ];
    prop::collection::vec(action, 25)
}

proptest! {
    #![proptest_config(seeded(12))]

    /// The small universes of `agreement` are too quick to be caught in the middle of a pass.
    #[test]
    fn edits_and_exports_in_the_middle_of_other_work_change_nothing_else(
        rule in select(&["B3/S23", "B3/S23:T1540,1540", "B013/S2", "B013/S23:K1540*,1540"]),
        engine in select(&ENGINES),
        actions in actions(),
    ) {
        let mut busy = universe(square_soup(1540), rule, engine);
        let mut plain = universe(busy.pattern(), rule, EngineChoice::Tile);
        busy.step(1u8).unwrap();
        for action in actions {
            plain.step(busy.generation() - plain.generation()).unwrap();
            match action {
                Action::Advance(generations, looks) => {
                    let target = busy.generation() + generations;
                    advance_briefly(&mut busy, &target, looks);
                }
                Action::Export(looks) => drop(export_briefly(&mut busy, looks)),
                Action::Flip(seed, at) => {
                    let cells = soup(seed, 45, at).into_iter().collect();
                    busy.flip(&cells);
                    plain.set_pattern(plain.pattern().combined(&cells, Op::Xor));
                    let mask = Pattern::filled(&Rect::new(at.0 - 30, at.1 - 30, 99, 99));
                    assert_eq!(busy.cells_in(&mask), plain.pattern().combined(&mask, Op::And));
                }
                Action::Switch(engine) => busy.set_engine(engine),
            }
        }
        busy.step(4u8).unwrap();
        plain.step(busy.generation() - plain.generation()).unwrap();
        assert_eq!(busy.pattern(), plain.pattern());
    }
}

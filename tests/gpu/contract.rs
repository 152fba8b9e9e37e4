//! Results never depend on the card.

use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;

use boundless_engines::raster::Viewport;
use boundless_life::{BigInt, EngineChoice, EngineKind, Point, Progress, Rect, Universe};
use boundless_model::task::{complete, system_clock};
use boundless_studio::edit::Soup;
use boundless_studio::workspace::{Notes, Workspace};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;

use crate::naive::{Action, Naive, act, actions, mixed_soups, rule};
use crate::stand_in::{attach, fetch, pair, play};
use crate::support::{advance_briefly, seeded, soup};

const WIDE: &str = "R70,C3,S4000-9500,B3000-9900:P400,300";
const BOSCO: &str = "R5,C0,M1,S34..58,B34..45,NM";

pub fn every_family_on_every_kind_of_edge_agrees_with_counting_neighbours() {
    let mut runner = TestRunner::new(seeded(1));
    for text in [
        "B3/S23",
        "B36/S23:T33,17",
        "B3/S23:T5,1",
        "B2-a/S12:P65,31",
        "B0123478/S01234678:T64,47",
        "B017/S1:P37,0",
        "B2/S34H:T0,29",
        "B13/S012V:T31,0",
        "W110:P0,45",
        "/2/3",
        "345/2/6:P71,53",
        "23/34/200:T39,40",
        "R2,C0,S5-9,B6-8",
        "R3,C5,S8-12,15,20-31,B9-14:P45,37",
        "R2,C0,S3-9,B0-4,11:T35,21",
        "R17,C0,S200-600,B150-400:T34,41",
    ] {
        let rule = rule(text);
        let longest = if rule.range() > 1 { 5 } else { 40 };
        let mut universe = Naive::new(&[], &rule, 0).universe(EngineChoice::Gpu);
        for _ in 0..3 {
            let case = (mixed_soups(), 0..2u64, actions(longest));
            let (cells, generation, mut actions) = case.new_tree(&mut runner).unwrap().current();
            // Each of these would cost a compilation.
            actions.retain(|action| !matches!(action, Action::Switch(_) | Action::Shed));
            let mut naive = Naive::new(&cells, &rule, generation);
            universe.restore(naive.pattern(), rule.clone(), generation.into());
            for action in [Action::Step(1)].iter().chain(&actions) {
                let before = naive.clone();
                naive.take(action);
                act(&mut universe, action, &before, &naive);
                naive.assert_agrees(&universe);
            }
            assert_eq!(universe.pattern(), naive.pattern(), "{text}");
            assert_eq!(
                (universe.engine(), universe.take_warning()),
                (EngineKind::Gpu, None),
                "{text}"
            );
        }
    }
}

pub fn assert_same(card: &mut Universe, processor: &mut Universe) {
    processor.step(card.generation() - processor.generation()).unwrap();
    assert_eq!((card.population(), card.bounds()), (processor.population(), processor.bounds()));
    fetch(card, true);
    assert!(card.pattern() == processor.pattern(), "{}", card.rule());
}

pub fn worlds_of_many_workgroups_agree_with_the_processor() {
    let bosco = format!("{BOSCO}:T611,333");
    for (rule, generations) in
        [("B3/S23:T1001,703", 150u32), ("345/2/4:P673,449", 70), (&bosco, 9), (WIDE, 1)]
    {
        let [mut card, mut processor] = pair(rule, 1024);
        card.step(generations).unwrap();
        assert!(card.engine() == EngineKind::Gpu && card.population() > 1000u32.into(), "{rule}");
        assert_same(&mut card, &mut processor);
        // A far target is given up for a nearer one, with work for it under way.
        advance_briefly(&mut card, &1_000_000u32.into(), 1);
        card.step(1u8).unwrap();
        assert_same(&mut card, &mut processor);
        card.set_engine(EngineChoice::Auto);
        card.step(3u8).unwrap();
        assert_ne!(card.engine(), EngineKind::Gpu);
        assert_same(&mut card, &mut processor);
    }
}

pub fn a_world_that_travels_in_pieces_arrives_whole() {
    let [mut card, mut processor] = pair("B3/S23:T1001,140001", 0);
    // The first piece ends near row 61,070, and the last row meets the first.
    let soups = [-70_000, 61_000, 69_901].map(|top| soup(1, 100, (-500, top)));
    for universe in [&mut card, &mut processor] {
        universe.set_pattern(soups.concat().into_iter().collect());
    }
    card.step(1u8).unwrap();
    assert_eq!(card.engine(), EngineKind::Gpu);
    assert_same(&mut card, &mut processor);
}

pub fn the_area_grows_with_the_cells_however_far_from_the_origin() {
    let far = Point::new((BigInt::from(1) << 200u8) - 77, (BigInt::from(-1) << 90u8) + 5);
    for (rule, generations) in [("/2/3", 330u32), ("R2,C0,S1-3,B2-3", 120)] {
        let [mut card, mut processor] = pair(rule, 20);
        for universe in [&mut card, &mut processor] {
            universe.set_pattern(universe.pattern().translated(&far));
        }
        card.step(generations).unwrap();
        assert!(card.bounds().unwrap().width > 400.into() && card.engine() == EngineKind::Gpu);
        for scale in [0, 4, 33, 90, 200] {
            let [x, y] = [&far.x, &far.y].map(|at| (at >> scale) - 20);
            processor.step(card.generation() - processor.generation()).unwrap();
            assert_same_frames(&card, &processor, &Viewport { x, y, scale, width: 41, height: 41 });
        }
        assert_same(&mut card, &mut processor);
    }
}

fn assert_same_frames(card: &Universe, processor: &Universe, viewport: &Viewport) {
    let (mut drawn, mut wanted) = (Vec::new(), Vec::new());
    card.draw(viewport, &mut drawn);
    viewport.draw_in(processor.rule(), &processor.pattern(), &mut wanted);
    assert!(drawn == wanted, "{viewport:?}");
}

pub fn play_reads_back_only_a_count_and_the_picture() {
    for rule in ["B3/S23:T1021,765", "345/2/5:P1021,765"] {
        let [mut card, mut processor] = pair(rule, 1024);
        let controls = attach(&mut card);
        play(&mut card, 1);
        let views = [
            (0, 470),
            (0, -13),
            (1, -270),
            (2, 100),
            (3, -70),
            (4, -9),
            (5, -20),
            (7, -5),
            (70, -1),
        ];
        for (generation, (scale, x)) in (2..).zip(views) {
            let sight = Viewport { x: x.into(), y: (-11).into(), scale, width: 53, height: 37 };
            controls.words_read.store(0, Relaxed);
            assert!(card.set_sight(sight.clone()).is_some());
            // A new sight is pictured where the cells stand, and then with each step.
            fetch(&mut card, false);
            for generation in [generation - 1, generation] {
                play(&mut card, generation);
                processor.step(card.generation() - processor.generation()).unwrap();
                assert_eq!(card.set_sight(sight.clone()), None);
                assert_same_frames(&card, &processor, &sight);
                assert_eq!(card.population(), processor.population());
            }
            assert!(!card.has_landed() && controls.words_read.load(Relaxed) < 53 * 37 * 4 + 200);
        }
        // Even a reader that has not fetched the cells gets the right ones.
        assert!(card.pattern() == processor.pattern());
        play(&mut card, 30);
        assert_same(&mut card, &mut processor);
        assert_eq!(card.engine(), EngineKind::Gpu);
    }
}

pub fn a_workspace_edits_undoes_and_rewinds_on_the_card() {
    let stories = [EngineChoice::Gpu, EngineChoice::Tile].map(|engine| {
        let (work, mut seen) = (Workspace::new(system_clock, 1), Vec::new());
        work.universe_mut().set_engine(engine);
        let (rect, torus) = (Rect::new(-1100, -900, 2200, 1800), rule("B3/S23:T2200,1800"));
        let soup = Soup { density: 0.4, seed: 3 };
        complete(work.new_soup(&rect, soup, None, Some(torus), Notes::default())).unwrap();
        let mut go_to = |generation: boundless_life::BigUint| {
            while work.go_to(&generation, 0.01).unwrap() == Progress::Yielded {}
            work.finish();
            seen.push((work.universe().population(), work.get(&Point::new(-1100, 3))));
        };
        go_to(9u8.into());
        complete(work.stroke(&[Point::new(-1100, 3), Point::new(1099, 40)], 1)).unwrap();
        go_to(20u8.into());
        go_to(4u8.into());
        go_to(15u8.into());
        for _ in 0..4 {
            go_to(work.undo().unwrap());
        }
        go_to(work.redo().unwrap());
        go_to(12u8.into());
        let is_on_card = work.universe().engine() == EngineKind::Gpu;
        assert_eq!(is_on_card, engine == EngineChoice::Gpu);
        (seen, complete(work.present()).unwrap().pattern)
    });
    assert_eq!(stories[0], stories[1]);
}

pub fn the_command_runs_on_the_card() {
    let arguments = "run r-pentomino -g 1103 --engine gpu --json".split(' ');
    let output = Command::new(env!("CARGO_BIN_EXE_boundless")).args(arguments).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["population"], &report["engine"]], ["116", "gpu"]);
    assert_eq!(report["warnings"], serde_json::json!([]));
}

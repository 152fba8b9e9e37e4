//! The referee's bounds, checked on models of patterns and of the ways in which they are run.

use super::*;
use crate::engine::auto::pace::Pace;

/// The operations of the kernel for Life.
const LIFE: usize = 84;

/// A pattern, as the engines feel it.
#[derive(Clone, Copy)]
struct Model {
    /// Its tiles at each generation, and the share of them that is awake.
    tiles: fn(f64) -> f64,
    awake: fn(f64) -> f64,
    is_soup: bool,
    /// How many times as long as tiles HashLife takes while it learns.
    slowness: f64,
    /// The generations that HashLife must see, from `regular_from` on, to have learnt it all.
    lesson: f64,
    regular_from: f64,
    /// How many times as long anything takes, at each moment of the run.
    drag: fn(f64) -> f64,
}

const MACHINE: Model = Model {
    tiles: |_| 1000.0,
    awake: |_| 1.0,
    is_soup: false,
    slowness: 3.0,
    lesson: 2000.0,
    regular_from: 0.0,
    drag: |_| 1.0,
};
const PUFFER: Model = Model { tiles: |generation| 10.0 + generation / 20.0, ..MACHINE };
const BREEDER: Model =
    Model { tiles: |generation| 100.0 + generation * generation / 4e4, ..MACHINE };
const SOUP: Model = Model {
    tiles: |_| 5000.0,
    awake: |generation| 0.03 + 1.0 / (1.0 + generation / 500.0),
    is_soup: true,
    slowness: 8.0,
    regular_from: 20_000.0,
    ..MACHINE
};

fn chaotic(model: Model) -> Model {
    Model { lesson: f64::INFINITY, ..model }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Way {
    Jump,
    /// Requests that each take about a frame.
    FullSpeed,
    SingleSteps,
}

const BETWEEN_STEPS: Standing = Standing {
    kind: EngineKind::HashLife,
    tenure: 0.0,
    cost: 0.0,
    work: 0.0,
    has_just_gained: true,
    step: 0.0,
    covered: 0.0,
    nodes: 0.0,
};

const WAYS: [Way; 3] = [Way::Jump, Way::FullSpeed, Way::SingleSteps];
const LENGTHS: [f64; 6] = [1e3, 3e3, 1e4, 3e4, 1e5, 3e5];

impl Model {
    fn bulk(&self, generation: f64) -> Bulk {
        let tiles = (self.tiles)(generation);
        let [cells, nodes] = if self.is_soup { [400.0, 4.0] } else { [20.0, 3.0] };
        Bulk { cells: cells * tiles, tiles, nodes: nodes * tiles, planes: 1 }
    }

    fn work(&self, generation: f64) -> f64 {
        (self.tiles)(generation) * (self.awake)(generation)
    }

    /// The seconds a generation. The real tile engine is a third slower than the referee assumes.
    fn cost(&self, kind: EngineKind, generation: f64, learnt: f64) -> f64 {
        let on_tiles = self.work(generation) * 24e-9;
        match kind {
            EngineKind::Tile | EngineKind::Chunk | EngineKind::Gpu => on_tiles,
            EngineKind::HashLife if learnt < self.lesson => on_tiles * self.slowness,
            EngineKind::HashLife => on_tiles / 100.0,
        }
    }

    /// The seconds that a run takes on one engine, or else on those that the referee picks.
    fn seconds(&self, way: Way, length: f64, forced: Option<EngineKind>) -> f64 {
        let (mut referee, mut pace) = (Referee::new(self.bulk(0.0), LIFE), Pace::default());
        let (mut generation, mut learnt, mut time) = (0.0, 0.0, 0.0);
        let request = |generation: f64, cost: f64| match way {
            Way::Jump => length - generation,
            Way::FullSpeed => (0.008 / cost).min(generation + 1.0),
            Way::SingleSteps => 1.0,
        };
        let first = referee.favours_hashlife(request(0.0, 1.0));
        let mut kind =
            forced.unwrap_or(if first { EngineKind::HashLife } else { EngineKind::Tile });
        while generation < length {
            let cost = self.cost(kind, generation, learnt) * (self.drag)(time);
            let most = (length - generation).min(1.0 + generation / 50.0);
            let done = (referee.slice() / cost).min(most);
            if kind == EngineKind::HashLife && generation >= self.regular_from {
                learnt += done;
            }
            let lap =
                Lap { seconds: done * cost, work: done * self.work(generation), generations: done };
            (generation, time) = (generation + done, time + lap.seconds);
            pace.record(lap);
            referee.count(kind, lap);
            referee.intent = if way == Way::Jump { Intent::Jump } else { Intent::Play };
            let (bulk, remaining) = (self.bulk(generation), request(generation, cost));
            let (tenure, cost, work, nodes) =
                (pace.seconds(), pace.cost(), pace.work(), bulk.nodes);
            let now = Standing { kind, tenure, cost, work, nodes, ..BETWEEN_STEPS };
            if forced.is_none() && referee.wants_a_look(&now, remaining) {
                let mut seconds = bulk.nodes * LOOK_SECONDS;
                let next = referee.choose(&now, bulk, remaining);
                if next != kind {
                    (kind, pace) = (next, Pace::default());
                    seconds += bulk.tiles * LOAD_SECONDS;
                }
                referee.count_change(seconds);
                time += seconds;
            }
        }
        time
    }

    /// Checks that in every way and at every length, the run takes at most `factor` times what it
    /// would on the engine of this kind, and the fixed credit of play.
    #[track_caller]
    fn assert_within(&self, ways: &[Way], factor: f64, kind: EngineKind) {
        for (way, length) in ways.iter().flat_map(|&way| LENGTHS.map(|length| (way, length))) {
            let [chosen, forced] = [None, Some(kind)].map(|kind| self.seconds(way, length, kind));
            let fixed = if way == Way::Jump { 0.004 } else { PLAY_CREDIT * 1.25 };
            let case = (way, length, self.slowness, self.lesson, (self.tiles)(length));
            assert!(chosen <= forced * factor + fixed, "{case:?}: {chosen} for {forced}");
        }
    }
}

#[test]
fn no_pattern_takes_half_as_long_again_as_on_tiles() {
    for model in [MACHINE, PUFFER, BREEDER, SOUP] {
        for slowness in [1.1, 1.5, 3.0, 10.0, 40.0] {
            let model = Model { slowness, ..model };
            model.assert_within(&WAYS, 1.5, EngineKind::Tile);
            chaotic(model).assert_within(&WAYS, 1.5, EngineKind::Tile);
        }
    }
}

#[test]
fn a_jump_on_an_explosion_takes_little_longer_than_on_tiles() {
    for model in [PUFFER, BREEDER] {
        chaotic(Model { slowness: 4.0, is_soup: true, ..model }).assert_within(
            &[Way::Jump],
            1.2,
            EngineKind::Tile,
        );
    }
}

#[test]
fn single_steps_on_steady_chaos_get_no_more_credit_than_a_jump() {
    let [chosen, tiles] = [None, Some(EngineKind::Tile)]
        .map(|kind| chaotic(MACHINE).seconds(Way::SingleSteps, 2e3, kind));
    assert!(chosen < tiles * 1.4, "{chosen} for {tiles}");
}

#[test]
fn a_fresh_soup_takes_little_longer_than_on_tiles() {
    for way in WAYS {
        let [chosen, tiles] =
            [None, Some(EngineKind::Tile)].map(|kind| SOUP.seconds(way, 5e3, kind));
        assert!(chosen < tiles * 1.05, "{way:?}");
    }
}

#[test]
fn a_machine_that_slows_down_does_not_make_a_soup_look_like_growth() {
    let model = Model { drag: |time| 1.0 + 400.0 * time.min(0.02), ..SOUP };
    let [chosen, tiles] =
        [None, Some(EngineKind::Tile)].map(|kind| model.seconds(Way::Jump, 1e3, kind));
    assert!(chosen < tiles * 1.05, "{chosen} for {tiles}");
}

#[test]
fn a_periodic_machine_takes_a_small_multiple_of_its_time_on_hashlife() {
    for lesson in [100.0, 2000.0, 30_000.0] {
        let machine = Model { lesson, ..MACHINE };
        machine.assert_within(&[Way::Jump], 3.0, EngineKind::HashLife);
        machine.assert_within(&WAYS, 6.0, EngineKind::HashLife);
    }
}

#[test]
fn a_jump_on_regular_growth_takes_a_bounded_multiple_of_its_time_on_hashlife() {
    for model in [PUFFER, BREEDER] {
        // A longer lesson would cost a breeder more than `MOST_CREDIT`.
        for lesson in [100.0, 2000.0, 10_000.0] {
            Model { lesson, ..model }.assert_within(&[Way::Jump], 5.0, EngineKind::HashLife);
        }
    }
}

#[test]
fn regular_growth_reaches_hashlife_however_it_is_run() {
    for (model, way) in [PUFFER, BREEDER].into_iter().flat_map(|model| WAYS.map(|way| (model, way)))
    {
        let [chosen, tiles] =
            [None, Some(EngineKind::Tile)].map(|kind| model.seconds(way, 3e5, kind));
        assert!(chosen < tiles / 10.0, "{way:?}: {chosen} for {tiles}");
    }
}

#[test]
fn a_soup_that_has_settled_reaches_hashlife() {
    for way in WAYS {
        let [chosen, tiles] =
            [None, Some(EngineKind::Tile)].map(|kind| SOUP.seconds(way, 1e7, kind));
        assert!(chosen < tiles / 10.0, "{way:?}");
    }
}

#[test]
fn a_soup_that_settles_before_it_is_first_judged_reaches_hashlife_at_once() {
    let model = Model { awake: |_| 0.02, regular_from: 0.0, ..SOUP };
    let [chosen, forced] =
        [None, Some(EngineKind::HashLife)].map(|kind| model.seconds(Way::Jump, 1e7, kind));
    assert!(chosen < forced * 1.5, "{chosen} for {forced}");
}

#[test]
fn a_soup_whose_cost_levels_off_high_reaches_hashlife_if_it_repeats_and_loses_little_if_not() {
    for awake in [|_| 0.3, |_| 1.0] {
        let model = Model { awake, regular_from: 200.0, lesson: 100.0, ..SOUP };
        model.assert_within(&[Way::Jump], 5.0, EngineKind::HashLife);
        chaotic(model).assert_within(&[Way::Jump], 1.2, EngineKind::Tile);
    }
}

#[test]
fn tiles_that_have_fallen_asleep_unseen_get_the_cells_back() {
    let awake = |generation: f64| if generation < 100.0 { 1.0 } else { 0.05 };
    let model = chaotic(Model { awake, slowness: 10.0, ..MACHINE });
    let [chosen, tiles] =
        [None, Some(EngineKind::Tile)].map(|kind| model.seconds(Way::Jump, 1e6, kind));
    assert!(chosen < tiles * 1.4, "{chosen} for {tiles}");
}

#[test]
fn a_lead_over_tiles_that_were_only_presumed_awake_earns_no_credit() {
    let model = chaotic(Model { tiles: |_| 2000.0, awake: |_| 0.1, slowness: 4.0, ..MACHINE });
    let [chosen, tiles] =
        [None, Some(EngineKind::Tile)].map(|kind| model.seconds(Way::Jump, 3e4, kind));
    assert!(chosen < tiles * 1.35, "{chosen} for {tiles}");
}

#[test]
fn growth_at_the_very_start_is_not_projected_over_a_whole_jump() {
    let mut outlook = Outlook::new(100.0, LIFE);
    outlook.count(50.0, 100.0);
    outlook.count(100.0, 110.0);
    assert!(outlook.ahead(1e5) < 3.0 * 1e5 * outlook.cost());
}

#[test]
fn a_slow_first_step_does_not_move_a_huge_pattern_to_tiles() {
    let mut referee =
        Referee::new(Bulk { cells: 7e6, tiles: 500_000.0, nodes: 20_000.0, planes: 1 }, LIFE);
    referee.count(EngineKind::HashLife, Lap { seconds: 0.05, work: 0.0, generations: 1.0 });
    let now = Standing { tenure: 0.05, cost: 0.05, nodes: 20_000.0, ..BETWEEN_STEPS };
    assert!(!referee.wants_a_look(&now, 1.0));
}

#[test]
fn hashlife_that_has_no_credit_left_finishes_a_step_only_if_that_is_quicker_than_tiles() {
    let mut referee = Referee::new(MACHINE.bulk(0.0), LIFE);
    let cost = referee.tiles.cost() * 2.0;
    referee.count(EngineKind::HashLife, Lap { seconds: 1.0, work: 0.0, generations: 0.0 });
    let at = |covered| Standing { tenure: 1.0, cost, step: 1024.0, covered, ..BETWEEN_STEPS };
    assert!(referee.has_hashlife_lost(&at(400.0), 2048.0));
    assert!(!referee.has_hashlife_lost(&at(600.0), 2048.0));
}

use boundless_life::{Pattern, Point, Rect, Universe};
use boundless_model::pattern::Op;
use boundless_model::task::Budget;
use boundless_studio::analysis::{Forecast, Kind, Settled};
use num_bigint::BigInt;
use serde_json::json;

use crate::{UNLIMITED, identifier, identify, in_rule, named, read, soup, summary};

fn beside(name: &str, other: &str, x: i64, y: i64) -> Universe {
    let other = named(other).pattern().translated(&Point::new(x, y));
    in_rule("B3/S23", named(name).pattern().combined(&other, Op::Or))
}

fn forecast(universe: &Universe) -> Forecast {
    Forecast::new(universe.pattern(), universe.rule().clone(), universe.generation().clone())
}

#[test]
fn a_glider_is_reported_in_full() {
    let expected = json!({
        "kind": "spaceship", "period": "4", "dx": "1", "dy": "1", "speed": "c/4 diagonal",
        "settlesAt": "0", "unidentifiedCells": 0,
        "census": [{ "apgcode": "xq4_153", "name": "glider", "count": 1 }],
        "heat": 4.0, "mod": "2", "minPopulation": "5", "maxPopulation": "5",
        "temperature": null, "volatility": null, "strictVolatility": null,
        "rotor": null, "stator": null,
        "minRule": "B3aijn/S2ae3jnr", "maxRule": "B2ikn34-r5-n678/S0234-k5678",
    });
    assert_eq!(identify(&read("bo$2bo$3o!")).to_json(), expected);
}

#[test]
fn the_r_pentomino_leaves_its_famous_ash() {
    let identity = identify(&named("r-pentomino"));
    assert_eq!((identity.kind, identity.settles_at), (Kind::Settles, Some(1103u32.into())));
    let ash = "8 block, 6 glider, 4 beehive, 4 blinker, 1 boat, 1 loaf, 1 ship";
    assert_eq!(summary(&identity.census.unwrap()), ash);
}

#[test]
fn the_end_is_the_same_generation_from_any_start() {
    let mut universe = named("r-pentomino");
    for (steps, end) in [(501u32, 1103u32), (601, 1103), (1, 1103), (7, 1110)] {
        universe.step(steps).unwrap();
        assert_eq!(identify(&universe).settles_at, Some(end.into()));
    }
}

#[test]
fn guns_and_puffers_are_recognised_in_any_phase_and_at_any_age() {
    for (name, kind, period) in
        [("gosper-glider-gun", Kind::Gun, 30), ("space-rake", Kind::Puffer, 20)]
    {
        let mut universe = named(name);
        for steps in [1u32, 7, 11, 3000] {
            universe.step(steps).unwrap();
            let identity = identify(&universe);
            assert_eq!((identity.kind, identity.period), (kind, Some(period)), "{name} +{steps}");
        }
    }
}

#[test]
fn a_guns_period_is_that_of_its_output_wherever_that_is_thinned() {
    // Two guns of period 30, whose streams meet far from both, and let every other glider pass.
    let gun = named("gosper-glider-gun").pattern();
    let mirrored = gun.live().scan().unwrap().cells().map(|(x, y)| (110 - x, y - 5)).collect();
    let identity = identify(&in_rule("B3/S23", gun.combined(&mirrored, Op::Or)));
    assert_eq!((identity.kind, identity.period), (Kind::Gun, Some(60)));
}

#[test]
fn a_glider_bound_for_a_distant_block_has_not_settled() {
    let identity = identify(&beside("glider", "block", 500, 500));
    assert!(identity.settles_at.unwrap() > 1980u32.into());
    // However far it has to go, one that misses has.
    let identity = identify(&beside("glider", "block", 1_000_000_020, 1_000_000_000));
    assert_eq!((identity.kind, identity.settles_at), (Kind::Settles, Some(0u32.into())));
}

#[test]
fn a_glider_that_steps_into_anothers_place_is_not_taken_for_standing_still() {
    let pair = beside("glider", "glider", 6, 6).pattern();
    let pulsar = named("pulsar").pattern().translated(&Point::new(40, -40));
    let octagon = named("octagon-2").pattern().translated(&Point::new(-40, 40));
    for (gliders, company) in
        [(&pair, &pulsar), (&beside("glider", "glider", 5, 5).pattern(), &octagon)]
    {
        let identity = identify(&in_rule("B3/S23", gliders.combined(company, Op::Or)));
        assert_eq!(identity.settles_at, Some(0u32.into()));
        assert!(summary(&identity.census.unwrap()).starts_with("2 glider"));
    }
}

#[test]
fn a_gun_that_fires_into_a_distant_eater_is_no_gun() {
    let gun = named("gosper-glider-gun").pattern();
    let eaten = (0..8).map(|x| {
        let eater = read("2o$obo$2bo$2b2o!").pattern().translated(&Point::new(310 + x, 300));
        identify(&in_rule("B3/S23", gun.combined(&eater, Op::Or)))
    });
    assert!(eaten.into_iter().any(|found| (found.kind, found.period) == (Kind::Settles, Some(30))));
}

#[test]
fn what_cannot_be_shown_is_unknown() {
    for name in ["spacefiller", "persian-rug"] {
        let identity = identify(&named(name));
        assert_eq!((identity.kind, identity.period), (Kind::Unknown, None), "{name}");
        assert!(identity.to_json()["census"].is_null());
    }
}

#[test]
fn an_empty_universe_is_already_dead() {
    let found = identify(&in_rule("B3/S23", Pattern::new())).to_json();
    assert_eq!((&found["kind"], &found["settlesAt"]), (&json!("dies"), &json!("0")));
    assert_eq!(found["census"], json!([]));
}

#[test]
fn size_and_distance_are_no_obstacle() {
    let far: BigInt = BigInt::from(1) << 70;
    let glider = named("glider").pattern().translated(&Point::new(-&far, far));
    let identity = identify(&in_rule("B3/S23", glider.clone()));
    assert_eq!(
        Some(&identity.census.unwrap().objects[0].bounds.y),
        Some(&glider.bounds().unwrap().y)
    );

    let mut blinkers = named("blinker").pattern();
    for doubling in 3..23 {
        for offset in [Point::new(1 << doubling, 0), Point::new(0, 1 << doubling)] {
            blinkers = blinkers.combined(&blinkers.translated(&offset), Op::Or);
        }
    }
    let identity = identify(&in_rule("B3/S23", blinkers));
    assert_eq!((identity.kind, identity.period), (Kind::Oscillator, Some(2)));
    assert!(identity.census.is_none());
}

#[test]
fn bounded_grids_and_other_rules_are_followed() {
    let glider = || named("glider").pattern();
    let on_torus = identify(&in_rule("B3/S23:T16,16", glider()));
    assert_eq!((on_torus.kind, on_torus.period), (Kind::Oscillator, Some(64)));
    assert_eq!(summary(&on_torus.census.unwrap()), "1 glider");
    assert_eq!(identify(&in_rule("B3/S23:T30+1,20", glider())).kind, Kind::Oscillator);
    let walled = identify(&in_rule("B3/S23:P40,40", glider()));
    assert_eq!(summary(&walled.census.unwrap()), "1 block");

    let domino = Pattern::filled(&Rect::new(0, 0, 1, 2));
    let moon = domino.combined(&Pattern::from_iter([(1, -1), (1, 2)]), Op::Or);
    assert_eq!(identify(&in_rule("B2/S", moon)).speed().unwrap(), "c orthogonal");
    let flashing = identify(&read("x = 7, y = 4, rule = B013568/S01\nbo4bo$b2ob3o$2o3bo$2bobo!"));
    assert_eq!((flashing.kind, flashing.period), (Kind::Spaceship, Some(168)));
}

#[test]
fn a_search_in_the_smallest_slices_finds_the_same() {
    let universe = named("b-heptomino");
    let (mut identifier, mut slices) = (identifier(&universe), 0);
    let identity = loop {
        slices += 1;
        if let Some(identity) = identifier.run(&Budget::new(&|| 0.0, 0.0)) {
            break identity;
        }
    };
    assert!(slices > 148);
    assert_eq!(identity.to_json(), identify(&universe).to_json());
}

#[test]
fn the_forecast_finds_deaths_and_endings_and_gives_up_on_guns() {
    let end = |name| forecast(&named(name)).run(&Budget::new(&|| 0.0, UNLIMITED)).unwrap();
    assert_eq!(end("diehard"), Some(Settled { generation: 130u32.into(), dies: true }));
    assert_eq!(end("acorn"), Some(Settled { generation: 5206u32.into(), dies: false }));
    assert_eq!(end("gosper-glider-gun"), None);
}

#[test]
fn a_run_that_heeds_the_forecast_does_not_pass_the_end() {
    for seed in 0..8 {
        let mut forecast = forecast(&in_rule("B3/S23", soup(seed, 16)));
        let mut furthest = forecast.clear_until();
        let end = loop {
            match forecast.run(&Budget::new(&|| 0.0, 0.0)) {
                Some(end) => break end.unwrap(),
                None => furthest = forecast.clear_until(),
            }
        };
        assert!(furthest <= end.generation, "seed {seed}");
    }
}

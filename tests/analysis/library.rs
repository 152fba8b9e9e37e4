use std::collections::HashSet;

use boundless_library::{entries, find};
use boundless_life::{Point, Rect};

use crate::{identify, named, summary};

#[test]
fn every_entry_is_described_and_loads_without_a_warning() {
    assert!(entries().len() >= 120);
    let mut names = HashSet::new();
    for entry in entries() {
        assert!(names.insert(entry.name), "{} is there twice", entry.name);
        assert!(entry.name.bytes().all(|c| matches!(c, b'a'..=b'z' | b'0'..=b'9' | b'-')));
        assert!(!entry.title.is_empty() && entry.about.ends_with('.'), "{}", entry.name);
        let universe = named(entry.name);
        assert!(universe.bounds().is_some(), "{}", entry.name);
        assert_eq!(entry.json()["rule"], universe.rule().to_string(), "{}", entry.name);
    }
}

#[test]
fn the_promised_names_are_there() {
    let names = "block beehive boat blinker toad beacon pulsar glider lwss hwss r-pentomino acorn \
        diehard gosper-glider-gun simkin-glider-gun breeder glider-fleet classic-demo";
    for name in names.split(' ') {
        assert_eq!(find(name).unwrap().name, name);
    }
    assert_eq!(find("LWSS").unwrap().name, "lwss");
    assert!(find("no-such-pattern").is_none());
}

#[test]
fn every_stated_kind_period_speed_and_lifespan_is_what_a_run_shows() {
    let mut faults = Vec::new();
    for entry in entries().iter().filter(|entry| !entry.json()["kind"].is_null()) {
        let (stated, found) = (entry.json(), identify(&named(entry.name)).to_json());
        let fields =
            [("kind", "kind"), ("period", "period"), ("speed", "speed"), ("lifespan", "settlesAt")];
        for (claim, finding) in fields {
            if !stated[claim].is_null() && stated[claim] != found[finding] {
                let (stated, found) = (&stated[claim], &found[finding]);
                faults.push(format!("{}: {claim} is {found}, not {stated}", entry.name));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn oscillators_and_spaceships_first_repeat_at_their_stated_period() {
    for entry in entries() {
        let stated = entry.json();
        if stated["kind"] != "oscillator" && stated["kind"] != "spaceship" {
            continue;
        }
        let mut universe = named(entry.name);
        let shape = |universe: &boundless_life::Universe| {
            let Rect { x, y, .. } = universe.bounds().unwrap();
            let moves = stated["kind"] == "spaceship";
            universe.pattern().translated(&if moves {
                Point::new(-x, -y)
            } else {
                Point::default()
            })
        };
        let start = shape(&universe);
        let period = (1..1000).find(|_| universe.step(1u32).is_ok() && shape(&universe) == start);
        assert_eq!(stated["period"], period.unwrap().to_string(), "{}", entry.name);
    }
}

#[test]
fn the_fleet_is_four_gliders_that_head_four_ways() {
    let census = identify(&named("glider-fleet")).census.unwrap();
    assert_eq!(summary(&census), "4 glider");
    let headings: HashSet<_> = census.objects.iter().map(|glider| glider.displacement).collect();
    assert_eq!(headings.len(), 4);
    assert_eq!(named("glider-fleet").bounds(), Some(Rect::new(0, 0, 23, 23)));
}

#[test]
fn descriptions_tell_the_truth_about_what_is_left() {
    let left = |name| summary(&identify(&named(name)).census.unwrap());
    assert_eq!(left("glider-synthesis"), "1 pentadecathlon");
    assert_eq!(left("kickback"), "1 glider");
    assert!(left("gliders-by-the-dozen").starts_with("12 glider"));
    assert!(left("acorn").contains("1 mango"));

    let population_at = |name, generation: u32| {
        let mut universe = named(name);
        universe.step(generation).unwrap();
        u64::try_from(universe.population()).unwrap()
    };
    assert_eq!([0, 50].map(|generation| population_at("classic-demo", generation)), [66, 89]);
    assert_eq!(
        [0, 12].map(|generation| population_at("highlife-replicator", generation)),
        [12, 24]
    );
    assert_eq!(population_at("parity-replicator", 16), 8 * population_at("parity-replicator", 0));
}

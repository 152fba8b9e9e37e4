use boundless_library::entries;
use boundless_life::{Point, Universe};
use boundless_model::task::Budget;
use boundless_studio::analysis::{Census, CensusTaker, Kind};

use crate::{UNLIMITED, census_now, identify, in_rule, named, read, soup, summary};

fn assert_adds_up(census: &Census, universe: &Universe) {
    let counted: usize = census.objects.iter().map(|object| object.population).sum();
    assert_eq!(universe.population(), (counted + census.unidentified).into());
}

#[test]
fn objects_have_their_standard_codes() {
    for (name, apgcode) in [
        ("block", "xs4_33"),
        ("blinker", "xp2_7"),
        ("glider", "xq4_153"),
        ("lwss", "xq4_6frc"),
        ("beacon", "xp2_318c"),
        ("pentadecathlon", "xp15_4r4z4r4"),
        ("pulsar", "xp3_co9nas0san9oczgoldlo0oldlogz1047210127401"),
    ] {
        assert_eq!(census_now(&named(name)).species[0].apgcode, apgcode);
    }
}

#[test]
fn close_objects_are_apart_unless_they_need_each_other() {
    for (cells, objects) in [
        ("2ob2o$2ob2o!", "2 block"),
        ("2o$o2bo$2b2o!", "1 aircraft carrier"),
        ("2b2o$2b2o2$4o$o2bo!", "1 block on table"),
        ("2b3o2$o5bo$o5bo$o5bo2$2b3o!", "4 blinker"),
        ("2ob2o$2ob2o2$2ob2o$2ob2o!", "4 block"),
    ] {
        assert_eq!(summary(&census_now(&read(cells))), objects);
        assert_eq!(summary(&identify(&read(cells)).census.unwrap()), objects);
    }
}

#[test]
fn an_object_in_several_pieces_is_one_in_every_phase() {
    let names = "beacon pulsar pentadecathlon hwss figure-eight copperhead schick-engine unix";
    for name in names.split(' ') {
        let mut universe = named(name);
        let species = census_now(&universe).species;
        for _ in 0..species[0].period {
            universe.step(1u32).unwrap();
            let census = census_now(&universe);
            assert_eq!((census.objects.len(), census.unidentified), (1, 0), "{name}");
            assert_eq!(census.species, species, "{name}");
        }
    }
}

#[test]
fn every_periodic_pattern_of_the_library_is_one_object_under_its_own_name() {
    let groups = ["honey-farm", "traffic-light", "herringbone"];
    let mut faults = Vec::new();
    for entry in entries().iter().filter(|entry| !groups.contains(&entry.name)) {
        let stated = entry.json();
        let is_periodic =
            ["still-life", "oscillator", "spaceship"].iter().any(|&kind| stated["kind"] == kind);
        if is_periodic && named(entry.name).rule().is_binary() {
            let census = identify(&named(entry.name)).census.unwrap();
            let name = census.species.first().and_then(|species| species.name);
            let misnamed = name.is_some_and(|name| !name.eq_ignore_ascii_case(entry.title));
            if census.objects.len() != 1 || census.unidentified > 0 || misnamed {
                faults.push(format!("{}: {}", entry.name, summary(&census)));
            }
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}

#[test]
fn the_census_of_a_settled_soup_accounts_for_every_cell() {
    let rules = ["B3/S23", "B36/S23", "B3/S23:T48,48"];
    for (seed, rule) in (0..36).zip(rules.into_iter().cycle()) {
        let mut universe = in_rule(rule, soup(seed, 24));
        let identity = identify(&universe);
        assert!(matches!(identity.kind, Kind::Settles | Kind::Dies), "seed {seed}");
        let census = identity.census.unwrap();
        universe.step(census.generation.clone()).unwrap();
        assert_eq!(census.unidentified, 0, "seed {seed}");
        assert_adds_up(&census, &universe);

        // Long afterwards, the other method finds the same objects.
        universe.step(1001u32).unwrap();
        assert_eq!(summary(&census_now(&universe)), summary(&census), "seed {seed}");
    }
}

#[test]
fn the_census_of_a_boiling_soup_adds_up_too() {
    for seed in 0..4 {
        let mut universe = in_rule("B3/S23", soup(seed, 96));
        universe.step(150u32).unwrap();
        let census = census_now(&universe);
        assert!(census.unidentified > 0 && !census.objects.is_empty());
        assert_adds_up(&census, &universe);
    }
}

#[test]
fn an_object_across_the_seam_of_a_torus_is_whole() {
    let corners = [(-5, -5), (4, -5), (-5, 4), (4, 4)].into_iter().collect();
    assert_eq!(summary(&census_now(&in_rule("B3/S23:T10,10", corners))), "1 block");
}

#[test]
fn pointing_finds_the_object_at_a_cell() {
    let universe = read("#CXRLE Pos=-1000,70\nx = 13, y = 3\n2o9bo$2o10bo$10b3o!");
    let name_at = |x: i64, y: i64| {
        let cell = Point::new(x, y);
        let budget = Budget::new(&|| 0.0, UNLIMITED);
        let census = CensusTaker::around(&universe, &cell).run(&budget).unwrap().unwrap();
        census.object_at(&cell).and_then(|object| census.species[object.species].name)
    };
    assert_eq!(name_at(-999, 71), Some("block"));
    assert_eq!(name_at(-989, 71), Some("glider"));
    assert_eq!(name_at(-995, 71), None);
}

#[test]
fn a_hexagonal_rule_has_one_code_for_all_turns_of_the_hexagon() {
    let code = |cells: &str| summary(&census_now(&read(&format!("x=0,y=0,rule=B2/S34H\n{cells}"))));
    assert_eq!([code("2o!"), code("o$o!"), code("o$bo!")], ["1 xp2_3"; 3]);
}

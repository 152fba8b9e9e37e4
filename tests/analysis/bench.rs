use std::collections::BTreeSet;

use boundless_life::{Pattern, Point};
use boundless_model::pattern::Op;
use boundless_model::problem::Code;
use boundless_model::task::complete;
use boundless_studio::analysis::{Bench, Kind, Outcome};
use boundless_studio::edit::Transform;
use num_bigint::BigInt;

use crate::{identify, in_rule, named, read, summary};

fn bench(rule: &str) -> Bench {
    Bench { rule: rule.parse().unwrap(), generation: 0u32.into(), memory_limit: 64 << 20 }
}

fn at(name: &str, x: impl Into<BigInt>, y: i64) -> Pattern {
    named(name).pattern().translated(&Point::new(x, y))
}

fn both(a: &Pattern, b: &Pattern) -> Pattern {
    a.combined(b, Op::Or)
}

fn after(rule: &str, cells: &Pattern, generations: u32) -> Pattern {
    let mut universe = in_rule(rule, cells.clone());
    universe.step(generations).unwrap();
    universe.pattern()
}

fn made(outcome: &Outcome) -> String {
    summary(outcome.identity.census.as_ref().unwrap())
}

/// Every distinct outcome. Each is checked against a run of the place that is given for it.
fn outcomes(part: &Pattern, target: &Pattern) -> BTreeSet<String> {
    let mut found = BTreeSet::new();
    for (placed, outcome) in
        complete(bench("B3/S23").collide(part, target, 0..u32::MAX)).unwrap().hits
    {
        if found.insert(made(&outcome)) && outcome.untouched == 0 {
            let run = identify(&in_rule("B3/S23", both(&placed, target)));
            assert_eq!(summary(&run.census.unwrap()), made(&outcome));
        }
    }
    found
}

#[test]
fn trying_every_collision_of_two_gliders_finds_the_known_syntheses() {
    let glider = at("glider", 0, 0);
    let crossing = complete(Transform::FlipX.pattern(&glider));
    let oncoming = complete(Transform::FlipY.pattern(&crossing));
    let (crossing, oncoming) = (outcomes(&crossing, &glider), outcomes(&oncoming, &glider));
    for expected in ["1 block", "1 blinker", "1 beehive", "1 pond", "1 eater 1", ""] {
        assert!(crossing.contains(expected), "{expected:?} is not among {crossing:?}");
    }
    assert!(oncoming.contains("1 boat") && !crossing.contains("1 boat"));
}

#[test]
fn a_sweep_misses_nothing_that_trying_every_place_and_phase_finds() {
    let far: BigInt = BigInt::from(1) << 70;
    for (part, target) in [("glider", "block"), ("glider", "blinker"), ("lwss", "glider")] {
        let mut expected = BTreeSet::new();
        let places = (0..4).flat_map(|age| (-11..=11).map(move |lane| (age, lane)));
        for (age, lane) in places {
            let (x, y) = if part == "glider" { (lane - 16, -16) } else { (36 + lane, 10) };
            let rest = at(target, 0, 0);
            let all = both(&after("B3/S23", &at(part, x, y), age), &rest);
            let outcome = complete(bench("B3/S23").foresee(&all, &rest));
            if outcome.identity.settles_at != Some(0u32.into()) {
                expected.insert(made(&outcome));
            }
        }
        let found = outcomes(&at(part, 0, 0), &at(target, -&far, 5));
        assert!(expected.len() > 3 && found.is_superset(&expected), "{part} at {target}");
    }
}

#[test]
fn a_sweep_keeps_within_a_bounded_grid() {
    let (glider, block) = (at("glider", 0, 0), at("block", -2, -2));
    let hits = complete(bench("B3/S23:T24,24").collide(&glider, &block, 0..99)).unwrap().hits;
    let is_inside = |part: &Pattern| part.within(Some(-12..12), Some(-12..12)) == *part;
    assert!(!hits.is_empty() && hits.iter().all(|(part, _)| is_inside(part)));
}

#[test]
fn a_sweep_with_nothing_to_hit_is_refused() {
    let refusal = |part: &str, target: &Pattern| {
        complete(bench("B3/S23").collide(&at(part, 0, 0), target, 0..1)).err().unwrap().code
    };
    assert_eq!(refusal("glider", &Pattern::new()), Code::NOTHING_TO_HIT);
    assert_eq!(refusal("glider", &at("glider", 20, 0)), Code::NOTHING_TO_HIT);
    assert_eq!(refusal("r-pentomino", &at("block", 20, 0)), Code::NOTHING_TO_HIT);
    let wide = both(&at("block", 0, 0), &at("block", 0, 1_000_000));
    assert_eq!(refusal("glider", &wide), Code::TOO_MANY_COLLISIONS);
}

#[test]
fn an_outcome_leaves_out_what_the_part_never_touches() {
    let glider = at("glider", 0, 0);
    let rest = both(
        &read("2o$obo$2bo$2b2o!").pattern().translated(&Point::new(10, 10)),
        &at("pulsar", 60, 0),
    );
    let eaten = complete(bench("B3/S23").foresee(&both(&glider, &rest), &rest));
    assert_eq!(
        (eaten.identity.kind, made(&eaten).as_str(), eaten.untouched),
        (Kind::Settles, "", 2)
    );
    let rest = both(&at("block", 9, 9), &at("pulsar", 60, 0));
    let crash = complete(bench("B3/S23").foresee(&both(&glider, &rest), &rest));
    assert_eq!((made(&crash).as_str(), crash.destroyed, eaten.destroyed), ("", 1, 0));
}

#[test]
fn beside_a_gun_an_outcome_is_what_becomes_of_the_part() {
    let (gun, life) = (at("gosper-glider-gun", 0, 0), bench("B3/S23"));
    let foresee = |part: &Pattern, rest: &Pattern| complete(life.foresee(&both(part, rest), rest));
    // Where nothing collides, nothing is said of the objects.
    let told = |outcome: &Outcome| {
        let end = outcome.identity.settles_at.clone().unwrap();
        (end.bits() > 0).then(|| (made(outcome), end))
    };
    // Away from the gun and its stream, the gun makes no difference.
    let block = at("block", -40, 60);
    for lane in -9..9 {
        let glider = at("glider", -60 + lane, 40);
        for other in [&gun, &at("diehard", 60, -60)] {
            let [beside, alone] = [&both(other, &block), &block].map(|rest| foresee(&glider, rest));
            assert_eq!(told(&beside), told(&alone), "lane {lane}");
        }
    }
    // A glider that crosses the stream may miss it, or take one glider out of it.
    let crossing = complete(Transform::FlipX.pattern(&at("glider", -150, -20)));
    let mut seen = BTreeSet::new();
    for delay in 0..8 {
        let outcome = foresee(&crossing.translated(&Point::new(delay, -delay)), &gun);
        seen.extend(outcome.identity.census.is_some().then(|| made(&outcome)));
    }
    assert!(seen.contains("") && seen.len() > 1, "{seen:?}");

    let eater = read("2o$obo$2bo$2b2o!").pattern();
    for guns in [&gun, &both(&gun, &at("gosper-glider-gun", 100, 0))] {
        let eats = |lane: i64| foresee(&eater.translated(&Point::new(lane, 40)), guns).cuts_stream;
        assert!(eats(54) && !eats(20));
    }
    assert_eq!(foresee(&gun, &block).identity.kind, Kind::Gun);
}

#[test]
fn rewinding_is_undone_by_running() {
    let crossing = complete(Transform::FlipX.pattern(&at("glider", -30, 1)));
    let salvo = both(&at("glider", 0, 0), &at("glider", 9, -3));
    for (rule, part) in [
        ("B3/S23", at("glider", BigInt::from(1) << 70, 0)),
        ("B3/S23", at("queen-bee-shuttle", 3, 3)),
        ("B3/S23", both(&salvo, &crossing)),
        ("B3/S23", both(&at("pulsar", 40, 0), &at("lwss", 0, 40))),
        ("/2/3", read("x = 2, y = 2, rule = /2/3\n2A$2B!").pattern()),
    ] {
        for by in [1, 7, 1001] {
            let past = complete(bench(rule).rephased(&part, -by)).unwrap();
            assert!(past != part && after(rule, &past, by as u32) == part, "{part:?} by {by}");
            assert_eq!(complete(bench(rule).rephased(&past, by)).unwrap(), part);
        }
    }
}

#[test]
fn rewinding_leaves_marks_where_they_are_and_takes_a_colour_along() {
    let marked = |rule: &str, cells: &str| {
        let mut options = boundless_life::ReadOptions::default();
        options.marks = true;
        let text = format!("x = 0, y = 0, rule = {rule}\n{cells}");
        boundless_life::read_with(text.as_bytes(), &options).unwrap().document
    };
    for (rule, now, before) in [
        ("LifeHistory", ".D$2.D$3D$4.A$5.A$3.3A!", ".C$2.C$3C!"),
        ("LifeHistory", "3$4.C$5.C$3.3C!", ".A$2.A$3A$4.D$5.D$3.3D!"),
        ("LifeSuper", "3$4.I$5.I$3.3I!", ".I$2.I$3I!"),
    ] {
        let (now, before) = (marked(rule, now), marked(rule, before));
        let bench = Bench { rule: now.rule, ..bench("B3/S23") };
        let past =
            (0..12).fold(now.pattern, |cells, _| complete(bench.rephased(&cells, -1)).unwrap());
        assert_eq!(past, before.pattern, "{rule}");
    }
}

#[test]
fn what_has_no_known_past_is_not_rewound() {
    let leaving = both(&at("glider", 8, 8), &at("block", 0, 0));
    assert!(complete(bench("B3/S23").rephased(&leaving, -4)).is_ok());
    for (part, by) in [(leaving, -40), (at("r-pentomino", 0, 0), -1)] {
        let refusal = complete(bench("B3/S23").rephased(&part, by)).unwrap_err();
        assert_eq!(refusal.code, Code::CANNOT_REWIND);
    }
}

#[test]
fn a_ship_has_one_track_in_all_its_phases() {
    let lane_and_timing = |age: u32| {
        let cells = after("B3/S23", &at("glider", 5, 0), age);
        let tracks = complete(Bench { generation: age.into(), ..bench("B3/S23") }.tracks(&cells));
        let [track] = &tracks[..] else { panic!("a glider is one piece") };
        assert_eq!((track.period, &track.step), (4, &Point::new(1, 1)));
        (
            &track.middle.x - &track.middle.y,
            BigInt::from(track.generation.clone()) - 4 * &track.middle.x,
        )
    };
    assert!((1..9).all(|age| lane_and_timing(age) == lane_and_timing(0)));
}

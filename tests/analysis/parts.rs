//! Each eater, reflector and conduit of the library does its job on the signal that it comes with.

use boundless_library::entries;
use boundless_life::{Pattern, Point, Rect};
use boundless_model::pattern::Op;
use boundless_model::task::complete;
use boundless_studio::analysis::Kind;
use boundless_studio::edit::Transform::{self, Anticlockwise, Clockwise, FlipY};

use crate::{census_now, identify, in_rule, named, summary};

/// A multiple of every part's period, by which all reactions are over.
const LATER: u32 = 600;

type Heading = (i64, i64);

fn after(cells: &Pattern, generations: u32) -> Pattern {
    let mut universe = in_rule("B3/S23", cells.clone());
    universe.step(generations).unwrap();
    universe.pattern()
}

fn without(cells: &Pattern, others: &Pattern) -> Pattern {
    cells.combined(others, Op::AndNot)
}

/// Where `shape` lies among `cells` with no live cell next to it.
fn find(cells: &Pattern, shape: &Pattern) -> Vec<Pattern> {
    let listed = |pattern: &Pattern| {
        let scan = pattern.live().scan().unwrap();
        let [left, top] = [&scan.origin.x, &scan.origin.y].map(|at| i64::try_from(at).unwrap());
        scan.cells().map(|(x, y)| (left + x, top + y)).collect::<Vec<_>>()
    };
    let (left, top) = listed(shape)[0];
    let places = listed(cells).into_iter().map(|(x, y)| Point::new(x - left, y - top));
    let is_alone = |copy: &Pattern| {
        let around = |(x, y): (i64, i64)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
        let near: Pattern = listed(copy).into_iter().flat_map(around).collect();
        cells.combined(&near, Op::And) == *copy
    };
    places.map(|place| shape.translated(&place)).filter(is_alone).collect()
}

fn turned(shape: &Pattern, turns: &[Transform]) -> Pattern {
    turns.iter().fold(shape.clone(), |shape, turn| complete(turn.pattern(&shape)))
}

/// The headings of some gliders, which must be all that `cells` are.
fn headings(cells: &Pattern) -> Vec<Heading> {
    let census = census_now(&in_rule("B3/S23", cells.clone()));
    let are_gliders = census.rows().iter().all(|(species, _)| species.apgcode == "xq4_153");
    assert!(are_gliders && census.unidentified == 0, "{}", summary(&census));
    census.objects.iter().map(|glider| glider.displacement).collect()
}

/// A part without the gliders that it comes with, and their headings.
fn unloaded(name: &str) -> (Pattern, Vec<Heading>) {
    let (cells, mut gliders) = (named(name).pattern(), Pattern::new());
    for orientation in 0..32 {
        let turns = [&[FlipY][..orientation % 2], &[Clockwise; 3][..orientation / 2 % 4]].concat();
        let glider = turned(&after(&named("glider").pattern(), orientation as u32 / 8), &turns);
        gliders = find(&cells, &glider).iter().fold(gliders, |all, one| all.combined(one, Op::Or));
    }
    (without(&cells, &gliders), headings(&gliders))
}

/// The gliders that `cells` become besides `part`, which must be as it was.
fn output(name: &str, cells: &Pattern, part: &Pattern) -> Vec<Heading> {
    let kind = identify(&in_rule("B3/S23", part.clone())).kind;
    assert!(matches!(kind, Kind::StillLife | Kind::Oscillator), "{name} is not at rest");
    let end = after(cells, LATER);
    assert!(without(part, &end).is_empty(), "{name} is damaged");
    headings(&without(&end, part))
}

fn names_in(category: &str) -> Vec<&'static str> {
    entries().iter().filter(|entry| entry.category == category).map(|entry| entry.name).collect()
}

#[test]
fn eaters_leave_nothing_of_their_gliders() {
    assert_eq!(names_in("eater").len(), 3);
    for name in names_in("eater") {
        let (part, input) = unloaded(name);
        assert!(
            !input.is_empty() && output(name, &named(name).pattern(), &part).is_empty(),
            "{name}"
        );
    }
}

#[test]
fn reflectors_turn_one_glider_as_they_say() {
    assert_eq!(names_in("reflector").len(), 7);
    for name in names_in("reflector") {
        let (part, input) = unloaded(name);
        let ([before], [later]) = (&input[..], &output(name, &named(name).pattern(), &part)[..])
        else {
            panic!("{name} does not take one glider and give one");
        };
        let goes_back = ["boojum-reflector", "rectifier"].contains(&name);
        assert_eq!(
            before.0 * later.0 + before.1 * later.1,
            if goes_back { -2 } else { 0 },
            "{name}"
        );
    }
}

#[test]
fn conduits_move_a_herschel_as_their_names_say() {
    let herschel = named("herschel").pattern();
    let conduits = names_in("conduit").into_iter().filter(|&name| name != "syringe");
    assert_eq!(conduits.clone().count(), 11);
    for name in conduits {
        let cells = named(name).pattern();
        let [input] = &find(&cells, &herschel)[..] else { panic!("{name} has no one Herschel") };
        let turn: &[Transform] = match &name[..1] {
            "r" => &[Clockwise],
            "l" => &[Anticlockwise],
            _ => &[],
        };
        let shape = turned(&herschel, &[&[FlipY][..name.matches('x').count()], turn].concat());
        let arrived = after(&cells, name.trim_start_matches(char::is_alphabetic).parse().unwrap());
        let [signal] = &find(&arrived, &shape)[..] else { panic!("no Herschel leaves {name}") };
        let gliders = output(name, &without(&arrived, signal), &without(&cells, input));
        assert!(name != "fx119" || gliders.len() > 1);

        let left = |cells: &Pattern| cells.bounds().map(|Rect { x, .. }| x).unwrap();
        for (_, distance) in
            [("f116", 32), ("f117", 40), ("fx176", 45)].iter().filter(|it| it.0 == name)
        {
            assert_eq!(left(signal) - left(input), (*distance).into(), "{name}");
        }
    }
}

#[test]
fn the_syringe_turns_a_glider_into_a_herschel() {
    let ((part, input), herschel) = (unloaded("syringe"), named("herschel").pattern());
    let arrived = after(&named("syringe").pattern(), 127);
    let [signal] = &find(&arrived, &herschel)[..] else { panic!("no Herschel leaves") };
    assert_eq!((input.len(), output("syringe", &without(&arrived, signal), &part).len()), (1, 0));
}

use boundless_life::{Point, Universe};
use boundless_studio::analysis::{Fate, Outlook, outlooks};

use crate::{in_rule, read, soup};

fn outlook(universe: &Universe, x: i64, y: i64) -> (u8, Fate) {
    let Outlook { neighbours, fate } = outlooks(universe, &Point::new(x, y), 1, 1).unwrap()[0];
    (neighbours, fate)
}

#[test]
fn each_fate_has_its_reason() {
    let blinker = read("3o!");
    assert_eq!(outlook(&blinker, 0, 0), (1, Fate::Lonely));
    assert_eq!(outlook(&blinker, 1, 0), (2, Fate::Survives));
    assert_eq!(outlook(&blinker, 1, -1), (3, Fate::Born));
    assert_eq!(outlook(&blinker, 0, 1), (2, Fate::StaysEmpty));
    assert_eq!(outlook(&read("3o$3o!"), 1, 0), (5, Fate::Crowded));

    let in_other = |rule| in_rule(rule, blinker.pattern());
    assert_eq!(outlook(&in_other("B3/S13"), 1, 0), (2, Fate::WrongNumber));
    assert_eq!(outlook(&in_other("B3/S2-i3"), 1, 0), (2, Fate::WrongShape));
    assert_eq!(outlook(&in_other("B3/S23V"), 1, 1), (1, Fate::StaysEmpty));
    assert_eq!(outlook(&in_other("B3/S23:P8,8"), 4, 0), (0, Fate::Outside));
}

#[test]
fn fading_cells_and_wires_have_fates_of_their_own() {
    let brain = read("x = 3, y = 1, rule = /2/3\nABA!");
    assert_eq!(outlook(&brain, 1, 0), (0, Fate::Fading));
    assert_eq!(outlook(&brain, 1, 1), (2, Fate::Born));
    assert_eq!(outlook(&brain, 0, 0), (0, Fate::WrongNumber));

    let wires = read("x = 5, y = 3, rule = WireWorld\n.AC$BACC$.A!");
    assert_eq!(outlook(&wires, 0, 1), (0, Fate::Tail));
    assert_eq!(outlook(&wires, 1, 1), (0, Fate::Head));
    assert_eq!(outlook(&wires, 2, 0), (2, Fate::Sparks));
    assert_eq!(outlook(&wires, 2, 1), (3, Fate::StaysWire));
    assert_eq!(outlook(&wires, 2, 2), (0, Fate::StaysEmpty));
    assert!(outlooks(&in_rule("Langtons-Ant", soup(1, 4)), &Point::new(0, 0), 1, 1).is_err());
}

#[test]
fn the_outlook_is_what_then_happens() {
    let rules = "B3/S23 B36/S23 B2/S34H B3/S2-i34q B013/S01 B3/S23:T12,10 B3/S23:K12*,10 \
        B3/S23:S11 B3/S23:C12,12 B3/S23:P9,9 B3/S23:T0,8 /2/3 345/2/4:T12,10 12/2/9H";
    for (seed, rule) in (0..).zip(rules.split(' ')) {
        let mut universe = in_rule(rule, soup(seed, 14));
        for _ in 0..4 {
            let before = outlooks(&universe, &Point::new(-12, -12), 24, 24).unwrap();
            universe.step(1u32).unwrap();
            let after = universe.pattern();
            for (i, Outlook { fate, .. }) in (0..).zip(before) {
                let alive = after.state(&Point::new(i % 24 - 12, i / 24 - 12)) == 1;
                assert_eq!(matches!(fate, Fate::Born | Fate::Survives), alive, "{rule}");
            }
        }
    }
}

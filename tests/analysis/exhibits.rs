//! What the library's descriptions say of its patterns in rules with more states.

use std::collections::{BTreeMap, BTreeSet};

use boundless_life::{Point, Universe};

use crate::named;

type Cells = BTreeMap<(i64, i64), u8>;

fn cells(universe: &Universe) -> Cells {
    let (pattern, bounds) = (universe.pattern(), universe.bounds().unwrap());
    let span = |start, length| {
        let start = i64::try_from(start).unwrap();
        start..start + i64::try_from(length).unwrap()
    };
    let (columns, rows) = (span(&bounds.x, &bounds.width), span(&bounds.y, &bounds.height));
    let places = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    let states = places.map(|(x, y)| ((x, y), pattern.state(&Point::new(x, y))));
    states.filter(|&(_, state)| state != 0).collect()
}

/// A pattern after some generations, placed so that it started with its top left corner at the origin.
fn after(name: &str, generations: u32) -> Cells {
    let mut universe = named(name);
    let [left, top, ..] = edges(&cells(&universe));
    universe.step(generations).unwrap();
    cells(&universe).into_iter().map(|((x, y), state)| ((x - left, y - top), state)).collect()
}

/// Left, top, right and bottom.
fn edges(cells: &Cells) -> [i64; 4] {
    let (xs, ys): (BTreeSet<i64>, BTreeSet<i64>) = cells.keys().copied().unzip();
    [xs.first(), ys.first(), xs.last(), ys.last()].map(|edge| *edge.unwrap())
}

fn size(cells: &Cells) -> [i64; 2] {
    let [left, top, right, bottom] = edges(cells);
    [right - left + 1, bottom - top + 1]
}

fn count(cells: &Cells, state: u8) -> usize {
    cells.values().filter(|&&other| other == state).count()
}

fn is_kept_by(cells: &Cells, symmetry: impl Fn(i64, i64) -> (i64, i64)) -> bool {
    cells.iter().all(|(&(x, y), state)| cells.get(&symmetry(x, y)) == Some(state))
}

#[test]
fn seeds_grow_with_the_symmetry_of_their_lattice() {
    assert_eq!(size(&after("brain-wave", 40)), [82, 82]);
    for (name, side, states) in [("fireworks", 1, 20), ("bloomerang", 5, 10)] {
        let grown = after(name, 60);
        assert!(grown.values().collect::<BTreeSet<_>>().len() >= states, "{name}");
        assert!(is_kept_by(&grown, |x, y| (y, x)) && is_kept_by(&grown, |x, y| (side - 1 - x, y)));
    }
    let snowflake = after("snowflake", 27);
    assert!(size(&snowflake) == [55, 55] && is_kept_by(&snowflake, |x, y| (x - y, x)));
}

#[test]
fn trails_show_where_life_has_been() {
    let lane = after("glider-trail", 80);
    assert_eq!((count(&lane, 1), size(&lane)), (5, [23, 23]));
    let envelope = after("r-pentomino-envelope", 1103);
    assert_eq!(count(&envelope, 1) + count(&envelope, 3), 116);
    assert_eq!(count(&envelope, 3) + count(&envelope, 4), 5);
    let fleet = after("coloured-gliders", 40);
    assert_eq!([1, 9, 11, 17, 19].map(|state| count(&fleet, state)), [5; 5]);
    assert_eq!(fleet.len(), 25 + 3 * count(&fleet, 2));
    assert!(count(&fleet, 10) > 30 && count(&fleet, 12) > 30);
}

#[test]
fn the_majority_leaves_smooth_shores() {
    let shore =
        |cells: Cells| cells.keys().filter(|&&(x, y)| !cells.contains_key(&(x + 1, y))).count();
    let [before, later] = [0, 40].map(|generations| shore(after("majority-vote", generations)));
    assert!(later > 0 && later * 5 < before, "{before} became {later}");
}

#[test]
fn langtons_ant_builds_a_highway() {
    let ant = |generations| {
        let cells = after("langtons-ant", generations);
        let (&(x, y), _) = cells.iter().find(|(_, state)| **state > 1).unwrap();
        [x, y, cells.len() as i64]
    };
    let gain = |from, to| [0, 1, 2].map(|n| (ant(to)[n] - ant(from)[n]).abs());
    assert_eq!(gain(10_500, 10_500 + 5 * 104), [10, 10, 60]);
    assert_ne!(gain(9_000, 9_000 + 5 * 104), [10, 10, 60]);
}

#[test]
fn the_other_ants_draw_their_pictures() {
    let mut universe = named("symmetric-ant");
    universe.step(1000u32).unwrap();
    let is_symmetric = |_: &u32| {
        universe.step(4u32).unwrap();
        let colour = |state: u8| if state < 4 { state } else { state / 4 - 1 };
        let mut picture: Cells =
            cells(&universe).into_iter().map(|(at, state)| (at, colour(state))).collect();
        picture.retain(|_, colour| *colour != 0);
        let [left, top, right, bottom] = edges(&picture);
        is_kept_by(&picture, |x, y| (left + right - x, y))
            || is_kept_by(&picture, |x, y| (x, top + bottom - y))
    };
    assert!((0..200).filter(is_symmetric).count() >= 3);

    let square = after("square-ant", 20_000);
    let [width, height] = size(&square);
    assert!(width > 30 && width == height && square.len() as i64 * 10 > width * height * 9);

    // The rectangle is tilted, so its corners are the cells farthest to the left, up and right.
    let spiral = after("fibonacci-turmite", 10_211);
    let corner = |key: fn(&&(i64, i64)) -> i64| *spiral.keys().min_by_key(key).unwrap();
    let side = |(x, y): (i64, i64), (u, v): (i64, i64)| ((x - u) as f64).hypot((y - v) as f64);
    let top = corner(|cell| cell.1);
    let ratio = side(top, corner(|cell| -cell.0)) / side(top, corner(|cell| cell.0));
    assert!((ratio - 1.618).abs() < 0.1, "{ratio}");

    let length = |generations| size(&after("counting-ant", generations)).into_iter().max().unwrap();
    assert!((4..=8).contains(&(length(16_000) - length(1_000))), "four doublings add four digits");
}

#[test]
fn wireworld_passes_and_stops_electrons() {
    let arrivals = |name, end, period| {
        (0..period).filter(|&generation| after(name, generation)[&end] == 1).count()
    };
    assert_eq!(arrivals("wireworld-clock", (29, 1), 10), 1);
    assert_eq!([1, 5].map(|y| arrivals("wireworld-diodes", (27, y), 10)), [1, 0]);
    // The clocks send three and two, and one of each cancel.
    assert_eq!(
        [(12, 1), (12, 7), (30, 4)].map(|end| arrivals("wireworld-xor", end, 36)),
        [3, 2, 3]
    );
}

#[test]
fn langtons_loop_copies_itself() {
    let (parent, family) = (after("langtons-loop", 0), after("langtons-loop", 151));
    assert!(parent.iter().all(|(&(x, y), state)| family.get(&(x + 11, y)) == Some(state)));
    assert!(after("langtons-loop", 600).len() > 8 * parent.len());
}

#[test]
fn von_neumanns_lines_build_and_cross() {
    assert_eq!(size(&after("von-neumann-builder", 60)), [15, 2]);
    let stairs = after("hutton-staircase", 200);
    assert_eq!((size(&stairs), stairs.len()), ([29, 15], 54));
    let crossings: Vec<u8> =
        (0..5).map(|generation| after("nobili-crossing", generation)[&(8, 4)]).collect();
    assert!(crossings.contains(&29) && crossings.contains(&30), "{crossings:?}");
}

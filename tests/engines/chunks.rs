//! Long ranges, and trees on bounded grids, against the definition of their laws.

use std::collections::BTreeMap;

use boundless_engines::engine::Cpu;
use boundless_engines::raster::Viewport;
use boundless_life::{
    AdvanceError, BigInt, BigUint, EngineChoice, EngineKind, Pattern, Point, Progress, Rect, Rule,
    Universe,
};
use boundless_model::pattern::{Op, Plane};
use boundless_model::rule::Rulebook;
use boundless_model::task::complete;
use proptest::prelude::*;

use crate::support::{advance_briefly, export_briefly, seeded};

type Cells = BTreeMap<(i64, i64), u8>;

struct Dice(u64);

impl Dice {
    fn roll(&mut self, sides: u64) -> u64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963);
        (self.0 >> 33) % sides
    }

    fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.roll(choices.len() as u64) as usize]
    }

    fn digits(&mut self, count: u64) -> String {
        (0..count).map(|_| format!("{:x}", self.roll(16))).collect()
    }

    /// The part of a square on the rule's grid, with about half of its cells in state 1.
    fn soup(&mut self, rule: &Rule, side: i64, (left, top): (i64, i64)) -> Cells {
        let cells = (0..side * side).map(|i| (left + i % side, top + i / side));
        let cells = cells.filter(|&cell| source(rule, cell) == Some(cell));
        let states = u64::from(rule.states());
        let state = |dice: &mut Self| if dice.roll(3) == 0 { 1 } else { dice.roll(states) as u8 };
        cells.map(|cell| (cell, state(self))).filter(|&(_, state)| state > 0).collect()
    }

    /// Any long-range rule. Its sums are in small intervals all over, so that few soups die.
    fn range_rule(&mut self) -> Rule {
        loop {
            let (kind, radius) = (self.pick(KINDS.as_bytes()) as char, 1 + self.roll(5));
            let (states, area) = (self.pick(&[2, 2, 3, 7, 256]), (2 * radius + 1).pow(2));
            let lattice = self.pick(&["", "", "H", "L"]);
            let listed = match kind {
                '@' => self.digits(area / 4) + lattice,
                'W' if states < 16 && self.roll(2) == 0 => {
                    format!("{},{}{lattice}", self.digits(area), self.digits(states))
                }
                'W' => self.digits(area * (1 + radius % 2)) + lattice,
                _ => String::new(),
            };
            let most = if matches!(kind, 'G' | 'W') { 6 * area } else { area };
            let (most, width) = (2 + self.roll(most), 1 + self.roll(5));
            let [survival, birth] = [(); 2].map(|()| {
                let firsts = (self.roll(3)..most).step_by(2 * width as usize);
                let sums = firsts.map(|first| format!("{first}-{}", first + self.roll(width)));
                sums.collect::<Vec<_>>().join(",")
            });
            let grid = match self.pick(&["", "", ":T", ":P"]) {
                "" => String::new(),
                shape => format!("{shape}{},{}", 1 + self.roll(90), 1 + self.roll(40)),
            };
            let text = format!("R{radius},C{states},S{survival},B{birth},N{kind}{listed}{grid}");
            if let Ok(rule) = text.parse() {
                return rule;
            }
        }
    }
}

const KINDS: &str = "MMMMNC2BD+X*#HA3LG@WW";

/// A tree in which every neighbour matters, and in a different way.
fn tree_rule(neighbours: usize, grid: &str) -> Rule {
    let mut text = format!("@RULE Mix\n@TREE\nnum_states=3\nnum_neighbors={neighbours}\n");
    text += &format!("num_nodes={}\n", 5 * neighbours + 1);
    for level in 0..=neighbours {
        for sum in 0..if level == neighbours { 1 } else { 5 } {
            let child = |state: usize| match (sum * 2 + state * (1 + level % 4)) % 5 {
                sum if level == 0 => sum % 3,
                sum => 5 * (level - 1) + sum,
            };
            text += &format!("{} {} {} {}\n", level + 1, child(0), child(1), child(2));
        }
    }
    let mut book = Rulebook::new();
    book.add(&text).unwrap();
    Rule::resolve(&format!("Mix{grid}"), &book, false).unwrap()
}

fn source(rule: &Rule, (x, y): (i64, i64)) -> Option<(i64, i64)> {
    rule.grid().map_or(Some((x, y)), |grid| grid.source(x, y))
}

fn pattern_of(cells: &Cells) -> Pattern {
    let digit = |place: u8| -> Plane {
        cells.iter().filter(|(_, state)| *state >> place & 1 == 1).map(|(cell, _)| *cell).collect()
    };
    complete(Pattern::from_digits((0..8).map(digit).collect()))
}

/// The next generation, by the rule's own definition.
fn next(rule: &Rule, odd: bool, cells: &Cells) -> Cells {
    let range = i64::from(rule.range());
    let span = |grid: Option<std::ops::Range<i64>>, axis: fn(&(i64, i64)) -> i64| {
        let all = || cells.keys().map(axis);
        grid.unwrap_or(all().min().unwrap_or(0) - range..all().max().unwrap_or(0) + range + 1)
    };
    let columns = span(rule.grid().and_then(|grid| grid.columns()), |cell| cell.0);
    let rows = span(rule.grid().and_then(|grid| grid.rows()), |cell| cell.1);
    let (left, top) = (columns.start - range, rows.start - range);
    let state = |cell| source(rule, cell).and_then(|cell| cells.get(&cell).copied()).unwrap_or(0);
    let row = |y| (left..columns.end + range).map(|x| state((x, y))).collect();
    let sheet: Vec<Vec<u8>> = (top..rows.end + range).map(row).collect();
    let after = |(x, y): (i64, i64)| {
        let at = |dx: i64, dy: i64| sheet[(y + dy - top) as usize][(x + dx - left) as usize];
        ((x, y), rule.next(odd, x, y, at))
    };
    let all = rows.flat_map(|y| columns.clone().map(move |x| (x, y)));
    all.map(after).filter(|&(_, state)| state > 0).collect()
}

fn universe(pattern: Pattern, rule: &Rule, generation: u64) -> Universe {
    let mut universe = Universe::new(pattern, rule.clone(), generation.into());
    universe.set_engine(EngineChoice::Tile);
    universe
}

/// Checks all that can be read of a universe, with the pattern itself last.
fn check(universe: &mut Universe, expected: &Pattern, at: &Point, dice: &mut Dice) {
    let rule = universe.rule().clone();
    assert_eq!(universe.population(), expected.population(), "{rule}");
    assert_eq!(universe.bounds(), expected.bounds(), "{rule}");
    let scale = dice.pick(&[0, 0, 1, 2, 3, 5, 9, 30, 70]);
    let [x, y] = [&at.x, &at.y].map(|at| (at >> scale) - dice.roll(50));
    let view = Viewport { x, y, scale, width: 61, height: 53 };
    let (mut drawn, mut wanted) = (Vec::new(), Vec::new());
    assert_eq!(universe.draw(&view, &mut drawn), view.draw_in(&rule, expected, &mut wanted));
    assert!(drawn == wanted, "{rule} at scale {scale}");
    let side = dice.pick(&[40, 5000]);
    let mask = Pattern::filled(&Rect::new(&at.x - 21, &at.y - 9, side, side));
    assert_eq!(universe.cells_in(&mask), expected.combined(&mask, Op::And), "{rule}");
    while export_briefly(universe, 1) == Progress::Yielded {}
    assert_eq!(universe.pattern(), *expected, "{rule}");
}

/// Runs a soup with stops and edits, on each processor in turn.
fn run(rule: &Rule, dice: &mut Dice, generations: u64, side: i64) {
    let corner = (dice.roll(30) as i64 - 10 - side / 2, -(dice.roll(side as u64) as i64));
    let (mut cells, first) = (dice.soup(rule, side, corner), dice.roll(2));
    let is_far = rule.grid().is_none() && dice.roll(4) == 0;
    let far = BigInt::from(u8::from(is_far)) << 200u32;
    let at = Point::new(&far + 0, -far);
    let mut universe = universe(pattern_of(&cells).translated(&at), rule, first);
    universe.set_cpu(dice.pick(&Cpu::all()));
    for generation in first..first + generations {
        let target = BigUint::from(generation + 1);
        // An edit may come in the middle of a generation.
        let is_done = advance_briefly(&mut universe, &target, 1) == Progress::Done;
        if is_done {
            cells = next(rule, generation % 2 == 1, &cells);
        }
        if dice.roll(3) == 0 {
            let corner = (dice.roll(50) as i64 - 30, dice.roll(30) as i64 - 20);
            let mut flips = dice.soup(rule, 5, corner);
            for (cell, state) in &mut flips {
                *state ^= cells.insert(*cell, *state).unwrap_or(0);
            }
            universe.flip(&pattern_of(&flips).translated(&at));
        }
        if !is_done {
            while advance_briefly(&mut universe, &target, 3) == Progress::Yielded {}
            cells = next(rule, generation % 2 == 1, &cells);
        }
        assert_eq!(universe.engine(), EngineKind::Chunk);
        check(&mut universe, &pattern_of(&cells).translated(&at), &at, dice);
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn long_ranges_follow_their_definition_through_stops_and_edits(seed: u64) {
        let mut dice = Dice(seed);
        let rule = dice.range_rule();
        run(&rule, &mut dice, if rule.range() > 3 { 3 } else { 5 }, 24);
    }
}

#[test]
fn trees_follow_their_definition_on_every_grid() {
    let grids = ":P70,9 :T70,9 :T9+4,70 :T70,9-2 :T1,1 :T2,67 :T0,5 :T66,0 :P0,7 :K70*,8 :K8,70* \
        :K70*+1,9 :K9,12*+1 :C70,7 :C1,3 :S67 :S2";
    let mut dice = Dice(1);
    for grid in grids.split(' ').chain([""]) {
        run(&tree_rule(8, grid), &mut dice, 8, 80);
        // One cell shows whether its effect wakes the cells across each edge.
        run(&tree_rule(dice.pick(&[4, 8]), grid), &mut dice, 40, 2);
    }
}

#[test]
fn a_cell_on_the_rim_wakes_every_cell_that_it_is_joined_to() {
    for grid in [":T130+70,66", ":T66,130-3", ":K130*+1,66", ":K66,130*", ":C130,66", ":S130"] {
        let rule = tree_rule(8, grid);
        let bounds = rule.grid().unwrap();
        let (columns, rows) = (bounds.columns().unwrap(), bounds.rows().unwrap());
        let xs = [columns.start - 1, columns.start, 9, columns.end];
        let ys = [rows.start - 1, 9, rows.end - 1, rows.end];
        for cell in xs.into_iter().flat_map(|x| ys.map(|y| source(&rule, (x, y)).unwrap())) {
            let cells = Cells::from([(cell, 1)]);
            let mut universe = universe(pattern_of(&cells), &rule, 0);
            universe.step(2u8).unwrap();
            let expected = pattern_of(&next(&rule, true, &next(&rule, false, &cells)));
            assert_eq!(universe.pattern(), expected, "{cell:?} on {grid}");
        }
    }
}

#[test]
fn wide_neighbourhoods_stop_often_and_give_the_right_cells() {
    let rules = [
        "R500,C3,S2-9000,B3000-12000,NM",
        "R150,C2,S2-9000,B3000-12000,NM:T310,420",
        "R200,C2,S2-9000,B3000-12000,NN",
        "R60,C2,S2-4000,B1000-3000,NC",
        "R40,C2,S2-3000,B1000-2000,NL",
        "R20,C2,S2-50000,B30000-90000,NG",
        "R30,C2,S2-700,B0-400,NB:P150,170",
        "R12,C2,S2-300,B100-250,NM",
    ];
    for (rule, cpu) in rules.into_iter().zip(Cpu::all().into_iter().cycle()) {
        let (rule, mut dice) = (rule.parse::<Rule>().unwrap(), Dice(7));
        let cells = dice.soup(&rule, 150, (-90, -40));
        let mut universe = universe(pattern_of(&cells), &rule, 0);
        universe.set_cpu(cpu);
        let mut stops = 0;
        while advance_briefly(&mut universe, &1u8.into(), 1) == Progress::Yielded {
            assert_eq!(universe.population(), cells.len().into());
            stops += 1;
        }
        assert!(stops >= rule.range() / 40, "{rule} stopped {stops} times");
        let (after, range, mut seen) = (universe.pattern(), i64::from(rule.range()), [false; 2]);
        let sheet: Vec<Vec<u8>> = (-90..60)
            .map(|x| (-40..110).map(|y| cells.get(&(x, y)).copied().unwrap_or(0)).collect())
            .collect();
        let state =
            |(x, y): (i64, i64)| sheet.get((x + 90) as usize)?.get((y + 40) as usize).copied();
        for _ in 0..(3_000_000 / (4 * range * range)).clamp(12, 400) {
            let [x, y] = [-90, -40].map(|at| at - range + dice.roll(150 + 2 * range as u64) as i64);
            let Some((x, y)) = source(&rule, (x, y)) else { continue };
            let at = |dx, dy| source(&rule, (x + dx, y + dy)).and_then(state).unwrap_or(0);
            let expected = rule.next(false, x, y, at);
            assert_eq!(after.state(&Point::new(x, y)), expected, "{rule} at {x}, {y}");
            seen[usize::from(expected == 1)] = true;
        }
        assert_eq!(seen, [true; 2], "{rule}");
    }
}

#[test]
fn running_out_of_memory_leaves_a_whole_generation_that_carries_on_with_more() {
    let rule: Rule = "R2,C4,S3-9,B2-4,NM".parse().unwrap();
    let soup = pattern_of(&Dice(3).soup(&rule, 20, (-5, -5)));
    let (mut tight, limit) = (universe(soup.clone(), &rule, 0), 200_000);
    tight.set_memory_limit(limit);
    assert_eq!(tight.step(1000u32), Err(AdvanceError::OutOfMemory { limit }));
    let mut roomy = universe(soup, &rule, 0);
    roomy.step(tight.generation().clone()).unwrap();
    assert!(*tight.generation() > 10u8.into() && tight.pattern() == roomy.pattern());
    assert!(tight.memory_bytes() <= limit + limit / 10);
    tight.set_memory_limit(50 * limit);
    [&mut tight, &mut roomy].into_iter().for_each(|universe| universe.step(30u8).unwrap());
    assert_eq!(tight.pattern(), roomy.pattern());
}

#[test]
fn a_spaceship_leaves_no_chunks_behind() {
    // Life, as a long-range rule.
    let rule: Rule = "R1,C2,S2-3,B3,NM".parse().unwrap();
    let glider = Pattern::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let mut universe = universe(glider.clone(), &rule, 0);
    universe.set_memory_limit(150_000);
    universe.step(8000u32).unwrap();
    assert_eq!(universe.pattern(), glider.translated(&Point::new(2000, 2000)));
}

#[test]
fn cells_that_have_become_periodic_skip_ahead() {
    let glider = Pattern::from_iter([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)]);
    let blinker = Pattern::from_iter([(0, 0), (1, 0), (2, 0)]);
    let far = BigUint::from(10u8).pow(40);
    for (pattern, grid) in [(glider, ":T20,10"), (blinker, "")] {
        let rule: Rule = format!("R1,C2,S2-3,B3,NM{grid}").parse().unwrap();
        let [mut jumper, mut walker] = [(); 2].map(|()| universe(pattern.clone(), &rule, 0));
        assert_eq!(advance_briefly(&mut jumper, &(&far + 7u8), 5000), Progress::Done);
        walker.step(7u8).unwrap();
        assert_eq!(jumper.pattern(), walker.pattern());
    }
}

//! Long ranges, and trees on bounded grids, against the definition of their laws.

use boundless_engines::engine::Cpu;
use boundless_life::{
    AdvanceError, BigInt, BigUint, EngineChoice, EngineKind, Pattern, Point, Progress, Rule,
    Universe,
};
use boundless_model::pattern::Op;
use boundless_model::rule::Rulebook;
use proptest::prelude::*;
use proptest::sample::select;

use crate::naive::{Action, Naive, actions, check, mixed_soup, rule};
use crate::support::{advance_briefly, export_briefly, seeded};

/// Life, as a long-range rule.
const LIFE: &str = "R1,C2,S2-3,B3,NM";
const GLIDER: [(i64, i64); 5] = [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)];

/// Any long-range rule. Its sums are in small intervals all over, so that few soups die.
fn range_rules() -> impl Strategy<Value = Rule> {
    let shape = (select(&b"MMMMNC2BD+X*#HA3LG@WWW"[..]), 1..=5usize, select(&["", "", "H", "L"]));
    let grid = (select(&["", "", ":T", ":P"]), 1..50, 1..30);
    let noise = prop::collection::vec(0..16usize, 300);
    let states = select(&[2, 2, 3, 7, 256usize]);
    (shape, grid, states, 1..6usize, noise).prop_filter_map("not a rule", |choices| {
        let ((kind, radius, lattice), (shape, width, height), states, gap, noise) = choices;
        let (area, mut noise) = ((2 * radius + 1).pow(2), noise.into_iter().cycle());
        let mut digits = |n| noise.by_ref().take(n).map(|d| format!("{d:x}")).collect::<String>();
        let listed = match kind {
            b'@' => digits(area / 4) + lattice,
            b'W' if states < 16 && gap < 4 => {
                format!("{},{}{lattice}", digits(area), digits(states))
            }
            b'W' => digits(area * (1 + radius % 2)) + lattice,
            _ => String::new(),
        };
        let most = if b"GW".contains(&kind) { 6 * area } else { area };
        let [survival, birth] = [(); 2].map(|()| {
            let mut roll = || noise.next().unwrap_or(0);
            let firsts = (roll() % 3..3 + most * roll() / 16).step_by(2 * gap);
            let sums = firsts.map(|first| format!("{first}-{}", first + roll() % gap));
            sums.collect::<Vec<_>>().join(",")
        });
        let grid =
            if shape.is_empty() { String::new() } else { format!("{shape}{width},{height}") };
        let kind = char::from(kind);
        format!("R{radius},C{states},S{survival},B{birth},N{kind}{listed}{grid}").parse().ok()
    })
}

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

fn in_chunks(pattern: Pattern, text: &str) -> Universe {
    let mut universe = Universe::new(pattern, rule(text), BigUint::ZERO);
    universe.set_engine(EngineChoice::Tile);
    universe
}

proptest! {
    #![proptest_config(seeded(70))]

    #[test]
    fn long_ranges_match_their_definition(
        rule in range_rules(),
        (seed, x, y, generation) in (any::<u64>(), -20..4i64, -20..4i64, 0..2u64),
        actions in actions(3),
    ) {
        // The definition is slow, and a pattern may grow by its range in each generation.
        let actions = &actions[..actions.len().min(12 / (1 + rule.range() as usize))];
        let naive = Naive::new(&mixed_soup(seed, 20, (x, y), 3), &rule, generation);
        check(naive, &[&[Action::Step(2)], actions].concat());
    }
}

#[test]
fn trees_match_their_definition_on_every_grid() {
    let grids = ":P70,9 :T70,9 :T9+4,70 :T70,9-2 :T1,1 :T2,67 :T0,5 :T66,0 :P0,7 :K70*,8 :K8,70* \
        :K70*+1,9 :K9,12*+1 :C70,7 :C1,3 :S67 :S2";
    for (seed, grid) in (0..).zip(grids.split(' ')) {
        let flip = Action::Flip(mixed_soup(seed, 3, (-2, -1), 2));
        let start = Naive::new(&[((0, 0), 2)], &tree_rule(4 + seed as usize % 2 * 4, grid), 0);
        check(start, &[Action::Step(1), flip, Action::Interrupt(40, 1), Action::Step(3)]);
    }
}

#[test]
fn a_cell_on_the_rim_wakes_every_cell_that_it_is_joined_to() {
    for grid in [":T130+70,66", ":T66,130-3", ":K130*+1,66", ":K66,130*", ":C130,66", ":S130"] {
        let rule = tree_rule(8, grid);
        let grid = rule.grid().unwrap();
        let (columns, rows) = (grid.columns().unwrap(), grid.rows().unwrap());
        let xs = [columns.start - 1, columns.start, 9, columns.end];
        let ys = [rows.start - 1, 9, rows.end - 1, rows.end];
        for cell in xs.into_iter().flat_map(|x| ys.map(|y| grid.source(x, y).unwrap())) {
            let mut naive = Naive::new(&[(cell, 1)], &rule, 0);
            let mut universe = naive.universe(EngineChoice::Auto);
            universe.step(2u8).unwrap();
            naive.step(2);
            assert_eq!(universe.pattern(), naive.pattern(), "{cell:?} on {grid}");
        }
    }
}

#[test]
fn wide_neighbourhoods_stop_often_and_give_the_right_cells() {
    let rules = [
        "R500,C3,S2-5000,B2000-6000,NM",
        "R150,C2,S2-9000,B3000-9000,NM:T310,420",
        "R200,C2,S2-9000,B3000-12000,NN",
        "R60,C2,S2-4000,B1000-3000,NC",
        "R40,C2,S2-3000,B1000-2000,NL",
        "R20,C2,S2-50000,B30000-90000,NG",
        "R30,C2,S2-700,B0-400,NB:P190,170",
        "R12,C2,S2-300,B100-250,NM",
    ];
    for (text, cpu) in rules.into_iter().zip(Cpu::all().into_iter().cycle()) {
        let naive = Naive::new(&mixed_soup(7, 150, (-90, -40), 9), &rule(text), 0);
        let (mut universe, mut stops) = (naive.universe(EngineChoice::Auto), 0);
        universe.set_cpu(cpu);
        while advance_briefly(&mut universe, &1u8.into(), 1) == Progress::Yielded {
            assert_eq!(universe.population(), naive.cells.len().into());
            stops += 1;
        }
        let (after, range) = (universe.pattern(), i64::from(naive.rule.range()));
        assert!(stops >= range / 40, "{text} stopped {stops} times");
        // The definition is too slow for every cell.
        let source = |x, y| naive.rule.grid().map_or(Some((x, y)), |grid| grid.source(x, y));
        let (mut seen, span) = ([false; 2], 150 + 2 * range);
        for i in 0..(500_000 / (range * range)).clamp(8, 300) {
            let (x, y) = (i * 7919 % span - 90 - range, i * 104_729 % span - 40 - range);
            let Some((x, y)) = source(x, y) else { continue };
            let at = |dx, dy| source(x + dx, y + dy).and_then(|cell| naive.cells.get(&cell));
            let expected = naive.rule.next(false, x, y, |dx, dy| at(dx, dy).copied().unwrap_or(0));
            assert_eq!(after.state(&Point::new(x, y)), expected, "{text} at {x}, {y}");
            seen[usize::from(expected == 1)] = true;
        }
        assert_eq!(seen, [true; 2], "{text}");
    }
}

#[test]
fn an_edit_at_any_point_of_a_generation_is_taken_in() {
    let text = "R9,C5,S50-170,B60-120,NC";
    let start = Naive::new(&mixed_soup(4, 400, (-130, -200), 9), &rule(text), 0).pattern();
    let (mut edited, mut stops) = (in_chunks(start, text), 0);
    edited.step(1u8).unwrap();
    for generation in 2..8u8 {
        let mut cells = edited.pattern();
        for _ in 0..generation / 2 {
            assert_eq!(advance_briefly(&mut edited, &generation.into(), 1), Progress::Yielded);
            stops += 1;
            let patch =
                Naive::new(&mixed_soup(4, 30, (9 * stops, 150), 2), &rule(text), 0).pattern();
            let after = cells.combined(&patch, Op::Or);
            edited.flip(&cells.combined(&after, Op::Xor));
            cells = after;
        }
        let mut fresh = in_chunks(cells, text);
        fresh.step(1u8).unwrap();
        edited.step(1u8).unwrap();
        while export_briefly(&mut edited, 0) == Progress::Yielded {}
        assert_eq!(edited.pattern(), fresh.pattern());
    }
}

#[test]
fn far_from_the_origin_cells_run_as_they_do_near_it() {
    let text = "R2,C3,S4-14,B6-9,NL";
    let mut naive = Naive::new(&mixed_soup(5, 20, (-10, -10), 4), &rule(text), 0);
    let far = Point::new(BigInt::from(3) << 200u32, -(BigInt::from(1) << 59u32));
    let mut universe = in_chunks(naive.pattern().translated(&far), text);
    universe.step(6u8).unwrap();
    naive.step(6);
    let expected = naive.pattern().translated(&far);
    assert_eq!((universe.engine(), universe.bounds()), (EngineKind::Chunk, expected.bounds()));
    assert!(universe.pattern() == expected && !expected.is_empty());
}

#[test]
fn running_out_of_memory_leaves_a_whole_generation_that_carries_on_with_more() {
    let text = "R2,C4,S3-9,B2-4,NM";
    let soup = Naive::new(&mixed_soup(3, 20, (-5, -5), 4), &rule(text), 0).pattern();
    let (mut tight, limit) = (in_chunks(soup.clone(), text), 400_000);
    tight.set_memory_limit(limit);
    assert_eq!(tight.step(1000u32), Err(AdvanceError::OutOfMemory { limit }));
    let mut roomy = in_chunks(soup, text);
    roomy.step(tight.generation().clone()).unwrap();
    assert!(*tight.generation() > 10u8.into() && tight.pattern() == roomy.pattern());
    assert!(tight.memory_bytes() <= limit + limit / 10);
    tight.set_memory_limit(50 * limit);
    [&mut tight, &mut roomy].into_iter().for_each(|universe| universe.step(30u8).unwrap());
    assert_eq!(tight.pattern(), roomy.pattern());
}

#[test]
fn a_spaceship_leaves_no_chunks_behind() {
    let glider = Pattern::from_iter(GLIDER);
    let mut universe = in_chunks(glider.clone(), LIFE);
    universe.set_memory_limit(300_000);
    universe.step(8000u32).unwrap();
    assert_eq!(universe.pattern(), glider.translated(&Point::new(2000, 2000)));
}

#[test]
fn cells_that_have_become_periodic_skip_ahead() {
    let blinker = Pattern::from_iter([(0, 0), (1, 0), (2, 0)]);
    let far = BigUint::from(10u8).pow(40);
    for (pattern, grid) in [(Pattern::from_iter(GLIDER), ":T20,10"), (blinker, "")] {
        let text = format!("{LIFE}{grid}");
        let [mut jumper, mut walker] = [(); 2].map(|()| in_chunks(pattern.clone(), &text));
        assert_eq!(advance_briefly(&mut jumper, &(&far + 7u8), 5000), Progress::Done);
        walker.step(7u8).unwrap();
        assert_eq!(jumper.pattern(), walker.pattern());
    }
}

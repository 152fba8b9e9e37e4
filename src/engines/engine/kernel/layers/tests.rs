use super::super::Cpu;
use super::*;

type Square = [[u8; SIDE]; SIDE];

/// A square that is partly empty. The rest is in a few states up to `highest`, or in any of them.
fn square(seed: &mut u64, highest: u8) -> Square {
    let mut below = |end: u64| {
        *seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (*seed >> 33) % end
    };
    let count = [2, 3, 4, 6, 60][below(5) as usize];
    let mut states: Vec<u8> = (0..count).map(|_| 1 + below(highest.into()) as u8).collect();
    states.extend(vec![1; below(2) as usize * count]);
    states.extend(vec![0; states.len() * (1 + below(2) as usize)]);
    [[(); SIDE]; SIDE].map(|row| row.map(|()| states[below(states.len() as u64) as usize]))
}

fn stack(square: &Square, depth: usize, cpu: &Cpu) -> Vec<Stored> {
    let mut stack = vec![Stored::EMPTY; depth];
    for (place, block) in stack.iter_mut().enumerate() {
        for (y, row) in square.iter().enumerate() {
            let push = |bits: u32, state: &u8| bits << 1 | u32::from(state >> place & 1);
            block.0[cpu.position(y)] = row.iter().rev().fold(0, push);
        }
    }
    stack
}

/// The next generation, without the ring that is `inset` from the edge and all beyond it.
fn next(rule: &Rule, square: &Square, inset: usize) -> Square {
    let mut next = [[0; SIDE]; SIDE];
    for y in inset + 1..SIDE - inset - 1 {
        for x in inset + 1..SIDE - inset - 1 {
            let at = |dx, dy| square[(y as i64 + dy) as usize][(x as i64 + dx) as usize];
            next[y][x] = rule.next(false, 0, 0, at);
        }
    }
    next
}

/// Advances a mixed batch of squares by two generations, with every vector width.
fn check(rule: &Rule, squares: usize, highest: &[u8]) {
    let seed = &mut u64::from(rule.states());
    let before: Vec<_> = highest.iter().cycle().take(squares).map(|&h| square(seed, h)).collect();
    let after: Vec<_> = before.iter().map(|square| next(rule, &next(rule, square, 0), 1)).collect();
    for cpu in Cpu::all() {
        let kernels = Kernels::new(rule, &cpu);
        let depth = kernels.depth();
        let stacks = |all: &[Square]| all.iter().flat_map(|one| stack(one, depth, &cpu)).collect();
        let (mut blocks, expected): (Vec<_>, Vec<_>) = (stacks(&before), stacks(&after));
        kernels.advance_stacks(&mut blocks, depth, 2, false);
        for (i, (block, expected)) in blocks.iter().zip(&expected).enumerate() {
            for at in (2..SIDE - 2).map(|y| cpu.position(y)) {
                let row = block.0[at] & !0 << 2 & !0 >> 2;
                assert_eq!(row, expected.0[at], "{rule}: digit {} of {}", i % depth, i / depth);
            }
        }
    }
}

#[test]
fn cells_fade_through_any_number_of_states() {
    for states in [3, 4, 5, 8, 9, 18, 33, 100, 129, 255, 256] {
        let rule = format!("345/26/{states}").parse().unwrap();
        check(&rule, BATCH + 3, &[(states - 1) as u8]);
    }
}

#[test]
fn marks_follow_their_definitions_in_every_neighbourhood() {
    for base in ["B3/S23", "B24/S34H", "B13/S012V", "B0123478/S01234678"] {
        let base: Rule = base.parse().unwrap();
        for (marks, squares, highest) in [
            (Marks::History, 20, &[2, 6, 3][..]),
            (Marks::Super, 200, &[25, 25, 2, 25, 6, 25, 7, 13]),
            (Marks::Investigator, 40, &[20, 1, 20]),
        ] {
            check(&base.with_marks(marks).unwrap(), squares, highest);
        }
    }
}

//! A small soup that is run for a few hundred generations, to try out a rule.
//!
//! An engine first designs a circuit for a rule of range 1, which takes many times longer than such
//! a trial. So those rules are run cell by cell instead, on a small grid whose rim stays dead.

use num_bigint::BigUint;

use crate::pattern::{Builder, Pattern};
use crate::problem::Problem;
use crate::rule::{Rule, Transitions};
use crate::task::{Budget, pause, system_clock};
use crate::universe::{Progress, Universe};

const SIDE: usize = 128;
/// Where the soup's top left goes, so that one of 40 cells lies in the middle.
const INSET: usize = 44;

pub enum Dish {
    Grid { rows: Vec<[u8; SIDE]>, age: u32, table: Transitions, last_state: u8 },
    Engine(Box<Universe>),
}

impl Dish {
    /// `soup` has its top left at (0, 0). The rule has no B0 and no marks.
    pub fn new(soup: Pattern, rule: &Rule) -> Self {
        let Some(scan) = soup.live().scan().filter(|_| rule.binary().is_some()) else {
            return Self::Engine(Box::new(Universe::new(soup, rule.clone(), BigUint::ZERO)));
        };
        let mut rows = vec![[0; SIDE]; SIDE];
        for (x, y) in scan.cells() {
            rows[INSET + y as usize][INSET + x as usize] = 1;
        }
        let (table, last_state) = (rule.transitions(false), (rule.states() - 1) as u8);
        Self::Grid { rows, age: 0, table, last_state }
    }

    /// The cells in state 1 at a later generation.
    pub async fn run_to(&mut self, generation: u32) -> Result<Pattern, Problem> {
        loop {
            pause().await;
            match self {
                Self::Grid { rows, age, table, last_state } if *age < generation => {
                    *rows = step(rows, table, *last_state);
                    *age += 1;
                }
                Self::Grid { rows, .. } => return Ok(alive_in(rows)),
                Self::Engine(universe) => {
                    let slice = Budget::new(&system_clock, 0.001);
                    if universe.advance(&generation.into(), &slice)? == Progress::Done {
                        return Ok(universe.pattern());
                    }
                }
            }
        }
    }
}

fn step(rows: &[[u8; SIDE]], table: &Transitions, last_state: u8) -> Vec<[u8; SIDE]> {
    let mut next = vec![[0; SIDE]; SIDE];
    for y in (1..SIDE - 1).filter(|&y| rows[y - 1..=y + 1] != [[0; SIDE]; 3]) {
        let mut block = 0;
        for x in 0..SIDE - 1 {
            // The block slides right, and the next column comes in at the low bit of each row.
            let alive = |y: usize| u16::from(rows[y][x + 1] == 1);
            block = block << 1 & 0o666 | alive(y - 1) << 6 | alive(y) << 3 | alive(y + 1);
            next[y][x] = match rows[y][x] {
                0 | 1 if x > 0 && table.next(block) => 1,
                state if state > 0 && state < last_state => state + 1,
                _ => 0,
            };
        }
    }
    next
}

fn alive_in(rows: &[[u8; SIDE]]) -> Pattern {
    let mut cells = Builder::new();
    for (y, row) in (-(INSET as i64)..).zip(rows) {
        for (x, _) in (-(INSET as i64)..).zip(row).filter(|(_, state)| **state == 1) {
            cells.cell(x, y);
        }
    }
    cells.finish().into()
}

//! A rule in which colours are part of the cells' states.
//!
//! Besides its own state, a cell has a **tint**, and perhaps a **duty**: the tint that its place
//! gives to whatever lives there. Areas that go on dyeing are then part of the pattern, and nothing
//! has to be done between one generation and the next. So the engines can run this rule like any
//! other, and HashLife can jump in it.

use rustc_hash::FxHashMap;

use super::stain::Kind;
use crate::rule::{CENTRE, Rule, Transitions, Tree};

const ALIVE: u8 = 1;
/// The bits of one tint's count of parents.
const TALLY_BITS: u8 = 4;

/// What a state stands for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Cell {
    /// Its state in the rule underneath.
    pub state: u8,
    /// 0 for none.
    pub tint: u8,
    pub duty: Option<u8>,
}

/// What matters about the cells that have been read so far.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Notes {
    /// The live neighbours, as in a table of [`Transitions`].
    block: u16,
    /// How many of them have each tint.
    tally: u32,
    centre: u8,
}

/// The states of a dyed rule.
pub(super) struct Automaton {
    kind: Kind,
    /// A two-state or Generations rule that does not alternate.
    pub base: Rule,
    /// What each state stands for. State 0 is an empty cell.
    pub cells: Vec<Cell>,
    states: FxHashMap<Cell, u8>,
}

impl Automaton {
    /// `tints` are those of the stains. `None` if there would be more than 256 states.
    pub fn new(kind: Kind, base: Rule, tints: &[u8]) -> Option<Self> {
        let mut automaton = Self { kind, base, cells: Vec::new(), states: FxHashMap::default() };
        for duty in std::iter::once(None).chain(tints.iter().copied().map(Some)) {
            for &tint in [0].iter().chain(tints) {
                for state in 0..automaton.base.states() {
                    let cell = automaton.settled(Cell { state: state as u8, tint, duty }, None);
                    if !automaton.states.contains_key(&cell) {
                        automaton.states.insert(cell, u8::try_from(automaton.cells.len()).ok()?);
                        automaton.cells.push(cell);
                    }
                }
            }
        }
        Some(automaton)
    }

    /// The cell once its place has done its duty. `ambient` is that of places that have none.
    pub fn settled(&self, cell: Cell, ambient: Option<u8>) -> Cell {
        let given = cell.duty.or(ambient);
        match self.kind {
            Kind::Dye if cell.state != ALIVE => Cell { tint: 0, ..cell },
            Kind::Dye => Cell { tint: given.unwrap_or(cell.tint), ..cell },
            // A place keeps the first tint that it gets, and so has no further duty.
            Kind::Envelope => match given {
                _ if cell.tint != 0 => Cell { duty: None, ..cell },
                Some(tint @ 1..) if cell.state == ALIVE => Cell { tint, duty: None, ..cell },
                _ => cell,
            },
        }
    }

    /// The state that stands for a settled cell.
    pub fn state_of(&self, cell: Cell) -> u8 {
        self.states[&cell]
    }

    /// The rule that the engines run.
    pub fn rule(&self, ambient: Option<u8>) -> Rule {
        let table = self.base.transitions(false);
        let (prospects, neighbours) = (Prospects::of(table), self.base.neighbourhood().mask());
        let note = |mut notes: Notes, offset: (i8, i8), state: u8| {
            let (cell, bit) = (self.cells[usize::from(state)], bit_at(offset.0, offset.1));
            if bit == CENTRE {
                return Notes { centre: state, ..notes };
            }
            if cell.state == ALIVE {
                notes.block |= bit;
                if self.kind == Kind::Dye && cell.tint != 0 && neighbours & bit != 0 {
                    notes.tally += 1 << (TALLY_BITS * (cell.tint - 1));
                }
            }
            let (block, may_bear) = prospects.0[&(bit, notes.block)];
            Notes { block, tally: if may_bear { notes.tally } else { 0 }, centre: 0 }
        };
        let decide = |notes: Notes| {
            let cell = self.cells[usize::from(notes.centre)];
            let state = self.base.next(false, 0, 0, |dx, dy| match bit_at(dx as i8, dy as i8) {
                CENTRE => cell.state,
                bit => u8::from(notes.block & bit != 0),
            });
            let inherits = self.kind == Kind::Dye && cell.state != ALIVE;
            let tint = if inherits { commonest(notes.tally) } else { cell.tint };
            self.state_of(self.settled(Cell { state, tint, ..cell }, ambient))
        };
        self.base.with_tree("Dyed", self.cells.len(), note, decide)
    }
}

/// The bit of the cell at this offset, in a block of [`Transitions`].
fn bit_at(dx: i8, dy: i8) -> u16 {
    1 << (4 - 3 * dy - dx)
}

/// The tint that most parents have, or the first of those that tie. 0 only if none has any.
fn commonest(tally: u32) -> u8 {
    let count = |tint: u8| tally >> (TALLY_BITS * (tint - 1)) & ((1 << TALLY_BITS) - 1);
    let tints = 1..=u32::BITS as u8 / TALLY_BITS;
    tints.rev().filter(|&tint| count(tint) > 0).max_by_key(|&tint| count(tint)).unwrap_or(0)
}

/// By the neighbour that was read last and the block so far: the first block that has the same
/// fates whatever is read next, and whether one of those is a birth. In Life that leaves only a
/// count, which keeps the tree small.
struct Prospects(FxHashMap<(u16, u16), (u16, bool)>);

impl Prospects {
    fn of(table: Transitions) -> Self {
        let (mut prospects, mut read) = (FxHashMap::default(), 0);
        let blocks_of = |mask: u16| (0..512).filter(move |block| block & !mask == 0);
        for bit in Tree::MOORE.iter().map(|&(dx, dy)| bit_at(dx, dy)).filter(|&bit| bit != CENTRE) {
            read |= bit;
            let mut firsts = FxHashMap::<Vec<bool>, u16>::default();
            for block in blocks_of(read) {
                let fates = blocks_of(!read).map(|rest| table.next(block | rest)).collect();
                let may_bear = blocks_of(!read & !CENTRE).any(|rest| table.next(block | rest));
                prospects.insert((bit, block), (*firsts.entry(fates).or_insert(block), may_bear));
            }
        }
        Self(prospects)
    }
}

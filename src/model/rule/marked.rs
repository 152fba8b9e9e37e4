//! History, Super and Investigator rules: a two-state rule whose cells carry marks.
//!
//! In History and Super the odd states are alive, and only state 6, the wall, changes what lives.
//! History is Super's first seven states. In Investigator only states 0 and 1 follow the rule, and
//! the others are fixtures that act on them.

use std::fmt;

use super::law::bits;
use super::{Binary, Gate, Transitions, map};

/// A scheme of marks, which is a suffix of the rule's name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marks {
    /// A trail, marked cells and walls.
    History,
    /// Those, with more colours and labels.
    Super,
    /// Fixed cells that feed, kill or give birth.
    Investigator,
}

impl Marks {
    /// Every scheme.
    pub const ALL: [Self; 3] = [Self::History, Self::Super, Self::Investigator];

    /// The number of states.
    pub fn states(self) -> u16 {
        match self {
            Self::History => 7,
            Self::Super => 26,
            Self::Investigator => 21,
        }
    }

    /// What follows the two-state rule's name.
    pub fn suffix(self) -> &'static str {
        match self {
            Self::History => "History",
            Self::Super => "Super",
            Self::Investigator => "Investigator",
        }
    }

    /// What comes before this scheme's suffix, if the text ends with it.
    pub(super) fn strip(self, text: &str) -> Option<&str> {
        let (base, end) = text.split_at_checked(text.len().checked_sub(self.suffix().len())?)?;
        (end.eq_ignore_ascii_case(self.suffix()) && !base.is_empty()).then_some(base)
    }
}

/// A set of states, with a bit for each.
const fn set(states: &[u8]) -> u32 {
    match states {
        [] => 0,
        [first, rest @ ..] => 1 << *first | set(rest),
    }
}

fn has(set: u32, state: u8) -> bool {
    set.checked_shr(state.into()).is_some_and(|rest| rest & 1 == 1)
}

const WALL: u8 = 6;
/// Super's live states that leave no trail.
const TRACELESS: u32 = set(&[13, 15, 17, 19, 21, 23, 25]);
const ALIVE: u32 = set(&[1, 3, 5, 7, 9, 11]) | TRACELESS;

/// A two-state rule that does not flash, and its marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Marked {
    binary: Binary,
    /// The table of `binary` with B0 emulated.
    table: Transitions,
    marks: Marks,
    gate: Gate,
}

impl Marked {
    /// Investigator's states that kill a neighbour in state 1, with a bit for each.
    pub const KILLERS: u32 = set(&[2, 3, 6, 7, 14, 16]);
    /// Those that turn a neighbour in state 0 to state 1.
    pub const SPAWNERS: u32 = set(&[8, 9, 12, 13, 14]);
    /// Those beside which a birth by the rule needs a neighbour in state 1.
    pub const CATALYSTS: u32 = set(&[15, 16]);
    /// Those that a cell in state 0 counts as alive.
    pub const ALIVE_FOR_BIRTH: u32 = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 17, 19]);
    /// Those that a cell in state 1 counts as alive.
    pub const ALIVE_FOR_SURVIVAL: u32 = set(&[1, 2, 4, 6, 8, 10, 12, 15, 16, 18, 20]);

    /// `None` if the rule cannot carry marks.
    pub(super) fn new(binary: Binary, marks: Marks) -> Option<Self> {
        let can = !binary.alternates() && !binary.is_wolfram();
        can.then(|| Self { binary, table: binary.transitions(false), marks, gate: Gate::open() })
    }

    /// The rule under the marks.
    pub fn binary(&self) -> &Binary {
        &self.binary
    }

    /// The scheme of marks.
    pub fn marks(&self) -> Marks {
        self.marks
    }

    /// The next state of the centre of a 3×3 block, which is in reading order.
    #[inline]
    pub fn next(&self, block: &[u8; 9]) -> u8 {
        let mask = self.binary.neighbourhood().mask();
        let mut near = 0;
        for (place, &state) in block.iter().enumerate() {
            near |= u32::from(mask >> (8 - place) & 1) << (state % 32);
        }
        let favours = |alive: u32| self.table.next(bits(block, |state| has(alive, state)));
        match (self.marks, block[4]) {
            (Marks::History | Marks::Super, state) => next_mark(state, favours(ALIVE), near),
            (_, 0) if near & Self::SPAWNERS != 0 => 1,
            (_, 0) if near & Self::CATALYSTS != 0 && !has(near, 1) => 0,
            (_, 0) => favours(Self::ALIVE_FOR_BIRTH).into(),
            (_, 1) => (near & Self::KILLERS == 0 && favours(Self::ALIVE_FOR_SURVIVAL)).into(),
            (_, state @ (6 | 10 | 12 | 19)) => state + 1,
            (_, state @ (7 | 11 | 13 | 20)) => state - 1,
            (_, state) => state,
        }
    }
}

/// A cell's next state in History or Super. `lives` is the two-state rule's verdict, and `near` has
/// a bit for each state among the neighbours.
fn next_mark(state: u8, lives: bool, near: u32) -> u8 {
    let is_by_wall = has(near, WALL);
    match state {
        7 | 8 | 13.. if is_by_wall => 0,
        _ if has(ALIVE, state) && lives && !is_by_wall => state,
        5 => 4,
        1 | 3 | 7 | 9 | 11 => state + 1,
        _ if has(TRACELESS, state) => 0,
        WALL => WALL,
        4 | 8 if lives => state - 1,
        _ if lives => newborn(near & ALIVE),
        14 => 0,
        16 if near & (ALIVE | set(&[14])) != 0 => 14,
        18 if has(near, 22) => 22,
        20 if has(near, 18) => 18,
        22 if has(near, 20) => 20,
        24 if near & (ALIVE | set(&[14, 18])) != 0 => 18,
        _ => state,
    }
}

/// The state of a cell that is born to parents in these states.
fn newborn(parents: u32) -> u8 {
    // A colour is inherited if the parents agree, leaving aside one kind of marked parent.
    for (aside, colours) in [(set(&[3]), TRACELESS), (set(&[7]), set(&[9, 11]))] {
        let rest = parents & !aside;
        if rest.is_power_of_two() && rest & colours != 0 {
            return rest.trailing_zeros() as u8;
        }
    }
    if parents != 0 && parents & !(TRACELESS | set(&[7])) == 0 { 13 } else { 1 }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match map::reordered(self.binary) {
            Binary::LIFE => write!(f, "Life{}", self.marks.suffix()),
            binary => write!(f, "{binary}{}", self.marks.suffix()),
        }
    }
}

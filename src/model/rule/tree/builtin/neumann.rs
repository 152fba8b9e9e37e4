//! John von Neumann's 29 states ("Theory of Self-Reproducing Automata", 1966), and two variants.
//!
//! Arrows carry pulses. There are ordinary ones and special ones, and a pulse of each kind destroys
//! the other. A confluent cell fires two generations after all its ordinary inputs do. A pulse into
//! empty space sensitises it, and the next three or four bits choose what is built there.
//!
//! Renato Nobili (1994) lets two lines cross in a confluent cell. Tim Hutton (2008) also builds
//! relative to the writing arrow, and lets a line retract after it has written.

use super::super::nodes::{Inputs, Nodes};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Variant {
    Original,
    Nobili,
    Hutton,
}

/// What a state stands for.
#[derive(Clone, Copy)]
pub enum Cell {
    /// The bits received so far, which start with a 1. Empty space has none.
    Forming(u8),
    /// Its heading is 0 to 3, anticlockwise from the east.
    Arrow { special: bool, excited: bool, heading: u8 },
    /// Whether it fires now, and whether it will in the next generation.
    Confluent { now: bool, next: bool },
    /// Whether it passes a pulse across, and up or down.
    Crossing([bool; 2]),
}

use Cell::*;

const EMPTY: Cell = Forming(0);
const QUIET: Cell = Confluent { now: false, next: false };

impl Cell {
    pub fn of(state: u8) -> Self {
        let bit = |first: u8, place: u8| (state - first) >> place & 1 == 1;
        match state {
            0..=8 => Forming(state),
            9..=24 => Arrow { special: bit(9, 3), excited: bit(9, 2), heading: (state - 9) % 4 },
            25..=28 => Confluent { now: bit(25, 1), next: bit(25, 0) },
            _ => Crossing([bit(28, 0), bit(28, 1)]),
        }
    }

    fn state(self) -> u8 {
        match self {
            Forming(bits) => bits,
            Arrow { special, excited, heading } => {
                9 + 8 * u8::from(special) + 4 * u8::from(excited) + heading % 4
            }
            Confluent { now, next } => 25 + 2 * u8::from(now) + u8::from(next),
            Crossing([false, false]) => QUIET.state(),
            Crossing([across, upright]) => 28 + u8::from(across) + 2 * u8::from(upright),
        }
    }
}

/// All that matters to a cell about one of its neighbours.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Seen {
    #[default]
    Nothing,
    /// An arrow that points at the cell.
    Input { special: bool, excited: bool },
    /// Beside a confluent cell, any other arrow.
    Output,
    /// Beside an arrow, a confluent cell that excites it.
    Firing,
    /// Ahead of one of Hutton's arrows, a cell with these bits so far.
    Site(u8),
    /// Ahead of one of Hutton's arrows, a special arrow at rest.
    Written,
}

/// The neighbours, by the heading that leads from each to the cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Around([Seen; 4]);

const INPUTS: Inputs = &[(0, 0), (-1, 0), (0, 1), (1, 0), (0, -1)];
const ORDINARY: Seen = Seen::Input { special: false, excited: true };
const SPECIAL: Seen = Seen::Input { special: true, excited: true };
const RESTING: Seen = Seen::Input { special: false, excited: false };

impl Around {
    fn has(self, seen: Seen) -> bool {
        self.0.contains(&seen)
    }

    /// Whether it is to the left or right, and whether it is above or below.
    fn axes(self, is_wanted: impl Fn(Seen) -> bool) -> [bool; 2] {
        [0, 1].map(|axis| is_wanted(self.0[axis]) || is_wanted(self.0[axis + 2]))
    }

    fn ahead(self, heading: u8) -> Seen {
        self.0[usize::from(heading ^ 2)]
    }

    /// Whether an arrow gets a pulse of its own kind, which cannot come from ahead.
    fn excites(mut self, special: bool, heading: u8) -> bool {
        self.0[usize::from(heading ^ 2)] = Seen::Nothing;
        self.has(Seen::Input { special, excited: true }) || self.has(Seen::Firing)
    }
}

impl Variant {
    pub fn nodes(self) -> Nodes {
        let note = |(own, mut around): (u8, Around), offset, state| {
            let Some(way) = INPUTS[1..].iter().position(|&input| input == offset) else {
                return (state, around);
            };
            around.0[way] = self.see(Cell::of(own), way as u8, Cell::of(state));
            (own, around)
        };
        let states = if self == Self::Original { 29 } else { 32 };
        Nodes::of(states, INPUTS, note, |(own, around)| self.next(Cell::of(own), around).state())
    }

    fn see(self, cell: Cell, way: u8, neighbour: Cell) -> Seen {
        let is_writing =
            self == Self::Hutton && matches!(cell, Arrow { heading, .. } if heading ^ 2 == way);
        match (cell, neighbour) {
            (_, Forming(bits)) if is_writing => Seen::Site(bits),
            (_, Arrow { special: true, excited: false, .. }) if is_writing => Seen::Written,
            // An arrow at rest matters to few cells. Not seeing it keeps the notes few.
            (
                Forming(_) | Arrow { special: false, .. } | Arrow { excited: false, .. },
                Arrow { excited: false, .. },
            )
            | (Arrow { .. }, Arrow { special: true, excited: false, .. }) => Seen::Nothing,
            (_, Arrow { special, excited, heading }) if heading == way => {
                Seen::Input { special, excited }
            }
            (Confluent { .. } | Crossing(_), Arrow { .. }) => Seen::Output,
            (Arrow { .. }, Confluent { now: true, .. }) => Seen::Firing,
            (Arrow { .. }, Crossing(axes)) if axes[usize::from(way % 2)] => Seen::Firing,
            _ => Seen::Nothing,
        }
    }

    fn next(self, cell: Cell, around: Around) -> Cell {
        match cell {
            Forming(bits) if self == Self::Hutton => build_relatively(bits, around),
            Forming(bits) => {
                build(2 * bits + u8::from(around.has(ORDINARY) || around.has(SPECIAL)), 0)
            }
            Arrow { special, excited, heading } => {
                let usual = if around.has(Seen::Input { special: !special, excited: true }) {
                    EMPTY
                } else {
                    Arrow { special, excited: around.excites(special, heading), heading }
                };
                match (self, special) {
                    (Self::Hutton, false) if !around.has(SPECIAL) => pen(excited, heading, around),
                    (Self::Hutton, true) if excited => special_pen(heading, around),
                    _ => None,
                }
                .unwrap_or(usual)
            }
            _ if around.has(SPECIAL) => EMPTY,
            _ if self.is_crossing(cell, around) => Crossing(around.axes(|seen| seen == ORDINARY)),
            _ => {
                let cell = if let Crossing(_) = cell { QUIET } else { cell };
                let next = around.has(ORDINARY) && !around.has(RESTING);
                // With nowhere to send it, one of Nobili's cells keeps its pulse, as a memory.
                if self == Self::Nobili && !next && !around.has(Seen::Output) {
                    return cell;
                }
                Confluent { now: matches!(cell, Confluent { next: true, .. }), next }
            }
        }
    }

    fn is_crossing(self, cell: Cell, around: Around) -> bool {
        let count = |is_wanted: fn(&Seen) -> bool| around.0.into_iter().filter(is_wanted).count();
        match (self, cell) {
            (Self::Nobili, _) => {
                around.axes(|seen| seen == ORDINARY || seen == RESTING) == [true; 2]
                    && around.axes(|seen| seen == Seen::Output) == [true; 2]
            }
            (Self::Hutton, Crossing(_)) => true,
            (Self::Hutton, Confluent { now: false, next: false }) => {
                count(|seen| matches!(seen, Seen::Input { .. })) == 2
                    && count(|seen| *seen == Seen::Output) == 2
            }
            _ => false,
        }
    }
}

/// What some bits build, with arrows turned from `heading`.
fn build(bits: u8, heading: u8) -> Cell {
    let arrow = |special, turns: u8| Arrow { special, excited: false, heading: heading + turns };
    match bits {
        0..=0b1000 => Forming(bits),
        0b10000 => arrow(false, 0),
        0b10001 => arrow(false, 1),
        0b1001 => arrow(false, 2),
        0b1010 => arrow(false, 3),
        0b1111 => QUIET,
        _ => arrow(true, bits - 0b1011),
    }
}

/// Hutton's building. The writer sends a 1 as an ordinary pulse, and a 0 as a special one.
fn build_relatively(bits: u8, around: Around) -> Cell {
    let writer = (0..4).find(|&way| [ORDINARY, SPECIAL].contains(&around.0[usize::from(way)]));
    match (2 * bits + u8::from(around.has(ORDINARY)), writer) {
        (0, Some(heading)) => Arrow { special: false, excited: false, heading },
        // The definition leaves open what two writers build, or none. These are Golly's results.
        (0b1011, Some(heading)) if around.0[usize::from(heading)] == SPECIAL => {
            Cell::of(25 + heading)
        }
        (0b1010, None) => Cell::of(7),
        (0b1100, None) => Cell::of(17),
        (0b1110, None) => Cell::of(15),
        (0b10000, None) => Cell::of(8),
        (bits, writer) => build(bits, writer.unwrap_or(0)),
    }
}

/// What is different for one of Hutton's ordinary arrows, when it is the end of a line that writes.
fn pen(excited: bool, heading: u8, around: Around) -> Option<Cell> {
    let is_fed = around.excites(false, heading);
    match (around.ahead(heading), excited) {
        // It retracts. After a confluent cell, the pulse starts the next one in its place.
        (Seen::Site(0b111), true) => Some(Forming(is_fed.into())),
        (Seen::Site(0b1000) | Seen::Written, _)
        | (Seen::Site(0b100), true)
        | (Seen::Site(0b101), false)
            if is_fed =>
        {
            Some(EMPTY)
        }
        (Seen::Site(0..=0b11), true) if !is_fed => Some(Arrow { special: true, excited, heading }),
        _ => None,
    }
}

/// The same for an excited special arrow, which is how such an end sends a 0.
fn special_pen(heading: u8, around: Around) -> Option<Cell> {
    let arrow = |special, excited| Some(Arrow { special, excited, heading });
    let is_fed = around.has(ORDINARY);
    match around.ahead(heading) {
        Seen::Site(0) => arrow(true, around.has(SPECIAL)),
        _ if !is_fed && !around.has(RESTING) => None,
        Seen::Site(..=0b100) => arrow(!is_fed, true),
        Seen::Site(_) if !is_fed => arrow(false, false),
        _ => None,
    }
}

//! Langton's ant (1986), and the turmites: Turing machines that walk on a plane of coloured cells.
//!
//! A turmite reads its cell's colour and its own mood, which is its Turing state. From those it
//! repaints the cell, changes its mood, and steps to a neighbour. It may step to several, or to
//! none. Turmites that arrive together destroy each other.
//!
//! The first states are the bare colours. Then come the turmites: by colour, then by mood, and then
//! by heading, clockwise from the north.

use super::super::nodes::{FOUR, Nodes};
use crate::rule::names::is_same;

/// The letters of the ways to go, clockwise: from the north, or from straight ahead.
const COMPASS: &str = "NESW";
const TURNS: &str = "NRUL";

/// How many of each thing a turmite's states tell apart.
#[derive(Clone, Copy)]
pub struct Census {
    pub colours: usize,
    pub moods: usize,
    /// Four, or one for an absolute turmite, which goes by the compass.
    pub headings: usize,
}

impl Census {
    fn states(self) -> usize {
        self.colours * (1 + self.moods * self.headings)
    }

    /// A state's colour, and the mood and heading of the turmite on it, if there is one.
    pub fn decode(self, state: usize) -> (usize, Option<(usize, usize)>) {
        let Some(number) = state.checked_sub(self.colours) else { return (state, None) };
        let (place, heading) = (number / self.headings, number % self.headings);
        (place / self.moods, Some((place % self.moods, heading)))
    }
}

#[derive(Clone, Copy)]
struct Action {
    colour: usize,
    /// A bit for each way to go.
    ways: usize,
    mood: usize,
}

pub(super) struct Turmite {
    pub census: Census,
    /// By mood, and then by colour.
    actions: Vec<Action>,
}

/// Who steps on to a cell.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
enum Arrivals {
    #[default]
    None,
    /// Its mood and heading.
    One(usize, usize),
    Several,
}

impl Turmite {
    /// The turmite that a name describes, and the canonical form of that name.
    pub fn named(text: &str) -> Option<(String, Self)> {
        if is_same(text, "Langtons-Ant") {
            return Some(("Langtons-Ant".into(), Self::ant("RL")?));
        }
        let (family, spec) = text.rsplit_once('_').filter(|(_, spec)| spec.is_ascii())?;
        let (capitals, small) = (spec.to_ascii_uppercase(), spec.to_ascii_lowercase());
        if is_same(family, "LangtonsAnt") {
            Some((format!("LangtonsAnt_{capitals}"), Self::ant(&capitals)?))
        } else if is_same(family, "Turmite") {
            Some((format!("Turmite_{small}"), Self::listed(&small, 4, digit)?))
        } else if is_same(family, "AbsoluteTurmite") {
            let turmite = Self::listed(&capitals, 1, |letter| Some(1 << COMPASS.find(letter)?))?;
            let case =
                |(place, c): (usize, char)| if place % 3 == 1 { c } else { c.to_ascii_lowercase() };
            let spec: String = capitals.char_indices().map(case).collect();
            Some((format!("AbsoluteTurmite_{spec}"), turmite))
        } else {
            None
        }
    }

    /// An ant that takes the turn of each colour, and paints the next colour.
    fn ant(turns: &str) -> Option<Self> {
        let action = |(colour, letter): (usize, char)| {
            Some(Action {
                colour: (colour + 1) % turns.len(),
                ways: 1 << TURNS.find(letter)?,
                mood: 0,
            })
        };
        Self::new(turns.char_indices().map(action).collect::<Option<_>>()?, 4)
    }

    /// Three characters for each action: the colour, the ways and the mood.
    fn listed(spec: &str, headings: usize, ways: fn(char) -> Option<usize>) -> Option<Self> {
        let action = |characters: &[u8]| {
            let [colour, way, mood] = <[u8; 3]>::try_from(characters).ok()?.map(char::from);
            Some(Action { colour: digit(colour)?, ways: ways(way)?, mood: digit(mood)? })
        };
        Self::new(spec.as_bytes().chunks(3).map(action).collect::<Option<_>>()?, headings)
    }

    /// A name does not say how many colours there are, so it is the fewest that fit.
    fn new(actions: Vec<Action>, headings: usize) -> Option<Self> {
        let census = |colours| Census { colours, moods: actions.len() / colours, headings };
        let census = (2..=actions.len().min(256)).map(census).find(|census| {
            census.colours * census.moods == actions.len()
                && actions.iter().all(|a| a.colour < census.colours && a.mood < census.moods)
        })?;
        (census.states() <= 256).then_some(Self { census, actions })
    }

    /// The colour that a cell has next, and the action and heading of any turmite that leaves it.
    fn leave(&self, state: u8) -> (usize, Option<(Action, usize)>) {
        match self.census.decode(state.into()) {
            (colour, None) => (colour, None),
            (colour, Some((mood, heading))) => {
                let action = self.actions[mood * self.census.colours + colour];
                (action.colour, Some((action, heading)))
            }
        }
    }

    pub fn nodes(&self) -> Nodes {
        let Census { colours, moods, headings } = self.census;
        let note = |(arrivals, _): (Arrivals, usize), offset, state| {
            let (colour, leaver) = self.leave(state);
            // The way that leads from that neighbour to the cell.
            let way = match offset {
                (0, 0) => return (arrivals, colour),
                (0, 1) => 0,
                (-1, 0) => 1,
                (0, -1) => 2,
                _ => 3,
            };
            let comer = leaver
                .filter(|(action, heading)| action.ways >> ((4 + way - heading) % 4) & 1 == 1);
            match (arrivals, comer) {
                (_, None) => (arrivals, 0),
                (Arrivals::None, Some((action, _))) => {
                    (Arrivals::One(action.mood, way % headings), 0)
                }
                _ => (Arrivals::Several, 0),
            }
        };
        Nodes::of(self.census.states(), FOUR, note, |notes| match notes {
            (Arrivals::One(mood, heading), colour) => {
                (colours + (colour * moods + mood) * headings + heading) as u8
            }
            (_, colour) => colour as u8,
        })
    }
}

fn digit(character: char) -> Option<usize> {
    character.to_digit(16).map(|value| value as usize)
}

//! How `play` shows a cell's state: by its colour on a terminal, and otherwise by a character.

use std::fmt::Write;
use std::io::{self, IsTerminal};

use boundless_life::Rule;
use boundless_model::rule::Rgb;

const LIVE: char = '█';
const DEAD: char = '·';
/// For a state past the digits and the letters.
const OTHER: char = '+';

pub enum Ink {
    Plain,
    Coloured {
        /// The terminal's code for the colour of state 0.
        background: String,
        /// Its code for each state's mark.
        marks: Vec<String>,
    },
}

impl Ink {
    /// Two states need no colours, and so keep the terminal's own.
    pub fn new(rule: &Rule) -> Self {
        let is_refused = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        if rule.states() == 2 || is_refused || !io::stdout().is_terminal() {
            return Self::Plain;
        }
        let depth = std::env::var("COLORTERM").unwrap_or_default();
        let code = |[r, g, b]: Rgb| match depth.as_str() {
            "truecolor" | "24bit" => format!("2;{r};{g};{b}"),
            _ => format!("5;{}", 16 + 36 * sixth(r) + 6 * sixth(g) + sixth(b)),
        };
        let mut colours = rule.look().colours;
        // The colours were chosen against the rule's background, so that is painted too.
        let background = code(colours[0]);
        colours[0] = colours[0].map(|channel| channel / 2 + 64);
        Self::Coloured { background, marks: colours.into_iter().map(code).collect() }
    }

    /// The text that shows a row of states, which takes one column for each.
    pub fn row(&self, states: &[u8]) -> String {
        let Self::Coloured { background, marks } = self else {
            let mark = |&state: &u8| match state {
                0 => DEAD,
                1 => LIVE,
                _ => char::from_digit(state.into(), 36).unwrap_or(OTHER),
            };
            return states.iter().map(mark).collect();
        };
        let mut text = format!("\x1b[48;{background}m");
        for run in states.chunk_by(|a, b| a == b) {
            _ = write!(text, "\x1b[38;{}m", marks[usize::from(run[0])]);
            text.extend(std::iter::repeat_n(if run[0] == 0 { DEAD } else { LIVE }, run.len()));
        }
        text + "\x1b[0m"
    }
}

/// The nearest of the six levels that a terminal of 256 colours has: 0, 95, 135, 175, 215 and 255.
fn sixth(channel: u8) -> u8 {
    if channel < 48 { 0 } else { ((channel - 35) / 40).max(1) }
}

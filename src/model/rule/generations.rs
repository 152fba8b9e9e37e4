//! Generations rules, in which a cell that dies fades through further states before it is empty.
//!
//! Only state 1 counts as a neighbour, and only state 0 can be born.

use std::fmt;

use super::law::bits;
use super::{Binary, Gate, Law, Refusal, hexagonal, map};
use crate::problem::Code;

/// A two-state rule without B0, and a number of states from 3 to 256.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Generations {
    binary: Binary,
    states: u16,
    gate: Gate,
}

impl Generations {
    /// What decides birth, and the survival of state 1.
    pub fn binary(&self) -> &Binary {
        &self.binary
    }

    /// The number of states.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// The next state of the centre of a 3×3 block, which is in reading order.
    #[inline]
    pub fn next(&self, block: &[u8; 9]) -> u8 {
        after(block[4], self.binary.table.next(bits(block, |state| state == 1)), self.states)
    }
}

/// What becomes of a cell, given whether its neighbours would have it born or let it survive.
#[inline]
pub(super) fn after(state: u8, is_favoured: bool, states: u16) -> u8 {
    match state {
        0 | 1 if is_favoured => 1,
        1.. if u16::from(state) + 1 < states => state + 1,
        _ => 0,
    }
}

/// Parses a two-state rule with a number of states. Two states give that rule itself.
pub(super) fn parse(text: &str) -> Result<Law, Refusal> {
    let (rule, count) = split(text).ok_or(Refusal::Invalid(Code::EXTRA_SLASH))?;
    let states = count.parse().ok().filter(|states| (2..=256).contains(states));
    let states = states.ok_or(Refusal::Invalid(Code::STATE_COUNT))?;
    let binary = match Binary::parse(&rule) {
        Err(Refusal::HexagonalLetters) => hexagonal::parse(&rule)?,
        Err(Refusal::Invalid(reason)) => return Err(Refusal::Invalid(reason)),
        Ok(binary) if map::is_meant(&rule) => map::reordered(binary),
        Ok(binary) if !binary.is_wolfram() => binary,
        // Such as g2Life, which begins like this notation.
        _ => return Err(Refusal::Name),
    };
    match states {
        2 => Ok(Law::Binary(binary)),
        _ if binary.table.next(0) => Err(Refusal::Invalid(Code::FADING_B0)),
        _ => Ok(Law::Generations(Generations { binary, states, gate: Gate::open() })),
    }
}

/// The two-state rule and the digits of the count, from `345/2/4V`, `B2/S/C3` or `g4b2s345`.
fn split(text: &str) -> Option<(String, &str)> {
    const SLASHES: [char; 3] = ['/', '_', '\\'];
    let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
    if let Some(rest) = text.strip_prefix(['g', 'G']) {
        let (count, rule) = rest.split_at(digits(rest));
        return Some((rule.strip_prefix(SLASHES).unwrap_or(rule).into(), count));
    }
    let (rule, end) = text.rsplit_once(SLASHES)?;
    let end = end.trim_start_matches(['c', 'C', 'g', 'G']);
    let (count, neighbourhood) = end.split_at(digits(end));
    Some((format!("{rule}{neighbourhood}"), count))
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (rule, states) = (map::reordered(self.binary).to_string(), self.states);
        match rule.strip_prefix('B').and_then(|halves| halves.split_once("/S")) {
            Some((birth, rest)) => {
                let (survival, letter) = rest.split_at(rest.trim_end_matches(['H', 'V']).len());
                write!(f, "{survival}/{birth}/{states}{letter}")
            }
            None => write!(f, "{rule}/{states}"),
        }
    }
}

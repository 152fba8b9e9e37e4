//! Choosing the state that stands for a pixel of many cells.
//!
//! All that is known of a pixel is its density, and the density of each binary digit of its states.
//! Those cost the same however many cells it has, and do not depend on the engine. The choice is
//! always a state that the rule has, and is 0 only for an empty pixel.

use crate::rule::{Law, Marks, Rule};

/// Pixels are chosen for so many at a time, in loops that the compiler turns into vector code.
pub(super) const RUN: usize = 64;

/// How a rule with more than two states is drawn.
#[derive(Clone, Copy, Debug)]
pub struct Tint {
    method: Method,
    /// The highest state.
    pub(super) last: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Method {
    /// The mean state, where states are ages and their colours a gradient.
    Mean,
    /// Each digit as most cells have it. That is the commonest state, if over half are in it.
    Majority,
    /// The same, among the living cells (the odd states) if there are any.
    Living,
}

impl Tint {
    /// The way to draw `rule`, or `None` if it has two states.
    pub fn of(rule: &Rule) -> Option<Self> {
        let method = match rule.law() {
            Law::Binary(_) => return None,
            Law::Generations(_) | Law::Range(_) => Method::Mean,
            Law::Marked(law) if law.marks() != Marks::Investigator => Method::Living,
            Law::Marked(_) | Law::Tree(_) => Method::Majority,
        };
        (rule.states() > 2).then(|| Self { method, last: (rule.states() - 1) as u8 })
    }

    /// The number of binary digits in the highest state.
    pub fn digits(self) -> usize {
        self.last.ilog2() as usize + 1
    }

    /// The states of a run of pixels, from the density of their live cells and of each digit.
    pub(super) fn choose(self, scale: u32, live: &[u8; RUN], digits: &[[u8; RUN]]) -> [u8; RUN] {
        // Past 16×16 cells a density is rounded, and a rare digit looks commoner than it is.
        let is_rounded = scale > 4;
        let mut states = [0; RUN];
        if self.method == Method::Mean {
            let mut sums = [0u16; RUN];
            for (place, digit) in digits.iter().enumerate() {
                for i in 0..RUN {
                    sums[i] += u16::from(digit[i]) << place;
                }
            }
            for i in 0..RUN {
                let mean = (f32::from(sums[i]) / f32::from(live[i].max(1)) + 0.499) as u8;
                states[i] = if is_rounded && live[i] == 1 { 0 } else { mean.min(self.last) };
            }
        } else {
            for (place, digit) in digits.iter().enumerate() {
                for i in 0..RUN {
                    states[i] |= u8::from(digit[i] > live[i] / 2) << place;
                }
            }
        }
        if self.method == Method::Living {
            prefer_living(&mut states, live, digits, if scale >= 4 { 2 } else { 0 });
        }
        // Digits of different cells may spell no state. The commonest digit then stands alone.
        let (mut commonest, mut most) = ([0; RUN], [0; RUN]);
        for (place, digit) in digits.iter().enumerate() {
            for i in 0..RUN {
                commonest[i] = if digit[i] > most[i] { 1 << place } else { commonest[i] };
                most[i] = most[i].max(digit[i]);
            }
        }
        for i in 0..RUN {
            let is_state = states[i].wrapping_sub(1) < self.last;
            states[i] = if is_state { states[i] } else { commonest[i].max(live[i].min(1)) };
        }
        states
    }
}

/// Gives a pixel with living cells the digits that most of those must have: the ones that are too
/// common for the marks alone to account for, even if the densities are out by `error`.
fn prefer_living(states: &mut [u8; RUN], live: &[u8; RUN], digits: &[[u8; RUN]], error: u8) {
    let (living, mut chosen) = (&digits[0], [1; RUN]);
    for (place, digit) in digits.iter().enumerate().skip(1) {
        for i in 0..RUN {
            let marks = live[i].saturating_sub(living[i]).saturating_add(error);
            chosen[i] |= u8::from(digit[i].saturating_sub(marks) > living[i] / 2) << place;
        }
    }
    for i in 0..RUN {
        states[i] = if living[i] > 0 { chosen[i] } else { states[i] };
    }
}

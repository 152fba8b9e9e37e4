//! What a cell's state means in each family of rules, and what it becomes in another rule.

use num_bigint::BigUint;

use crate::STATES;
use crate::pattern::{Op, Pattern, Plane};
use crate::problem::{Code, Problem};
use crate::rule::{Law, Marks, Rule};
use crate::task::with_states;

/// The state of a wall, in History and Super.
pub const WALL: u8 = 6;

/// What the states above 1 are.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Meaning {
    /// How long ago a cell died.
    Ages,
    /// Marks on dead cells, if they are even, and on live ones.
    Marks,
    /// Things that act on the live cells.
    Fixtures,
    /// Whatever a table says.
    Unknown,
}

fn meaning(rule: &Rule) -> Meaning {
    match rule.law() {
        Law::Marked(law) if law.marks() == Marks::Investigator => Meaning::Fixtures,
        Law::Marked(_) => Meaning::Marks,
        Law::Tree(_) => Meaning::Unknown,
        _ => Meaning::Ages,
    }
}

/// Whether only the odd states are alive, as in History and Super.
pub fn has_trails(rule: &Rule) -> bool {
    meaning(rule) == Meaning::Marks
}

/// The cells that count towards the population.
pub fn living<'a>(pattern: &'a Pattern, rule: &Rule) -> &'a Plane {
    if has_trails(rule) { &pattern.digits()[0] } else { pattern.live() }
}

/// `state`, if the rule has it.
pub fn checked(state: i32, rule: &Rule) -> Result<u8, Problem> {
    let last = i32::from(rule.states()) - 1;
    if !(0..=last).contains(&state) {
        return Err(Code::NO_SUCH_STATE.with("state", state).with("last", last));
    }
    Ok(state as u8)
}

/// The cells in one state other than 0.
pub async fn only(pattern: &Pattern, state: u8) -> Plane {
    let digits = pattern.digits();
    let Some(mut cells) = digits.get(state.ilog2() as usize).cloned() else { return Plane::new() };
    for (place, digit) in digits.iter().enumerate() {
        let op = if state >> place & 1 == 1 { Op::And } else { Op::AndNot };
        cells = cells.combine(digit, op).await;
    }
    cells
}

/// Makes cells of the rule `from` fit the rule `to`, and counts those that change.
///
/// States keep their numbers where they mean the same in both rules, or where either is a table.
/// Otherwise only the cells that count as neighbours stay, in state 1.
pub async fn convert(pattern: &mut Pattern, from: &Rule, to: &Rule) -> BigUint {
    if !STATES || !pattern.has_states() {
        return BigUint::ZERO;
    }
    let after = with_states(converted(pattern, from, to)).await;
    let count = after.combine(pattern, Op::Xor).await.population();
    *pattern = after;
    count
}

async fn converted(pattern: &Pattern, from: &Rule, to: &Rule) -> Pattern {
    let (old, new) = (meaning(from), meaning(to));
    if to.states() == 2 || (old != new && old != Meaning::Unknown && new != Meaning::Unknown) {
        return match old {
            Meaning::Ages | Meaning::Fixtures => only(pattern, 1).await.into(),
            Meaning::Marks | Meaning::Unknown => living(pattern, from).clone().into(),
        };
    }
    let beyond = pattern.at_least(to.states()).await;
    let stand_ins = match (old, new) {
        // From Super to History: its other trails become the one trail, and its labels go.
        (Meaning::Marks, Meaning::Marks) => {
            let state_for = |state: u8| if matches!(state, 8 | 10 | 12) { 2 } else { state % 2 };
            pattern.combine(&beyond.clone().into(), Op::And).await.restated(state_for).await
        }
        (_, Meaning::Marks | Meaning::Fixtures) => beyond.clone().into(),
        _ => Pattern::in_state(beyond.clone(), (to.states() - 1) as u8),
    };
    pattern.combine(&beyond.into(), Op::AndNot).await.combine(&stand_ins, Op::Or).await
}

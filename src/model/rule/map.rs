//! MAP rules: the whole table in base64, one bit for each state of the cell and its neighbours.

use super::transitions::{CENTRE, Neighbourhood, Transitions};
use super::{Binary, Refusal};
use crate::problem::Code;

// Six bits a character with no bytes in between, which is less code than a call to a base64 library.
const DIGITS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

/// The cells whose states make up a place in the string, from the highest bit down.
fn order(neighbourhood: Neighbourhood) -> &'static [u16] {
    match neighbourhood {
        Neighbourhood::Moore => &[0o400, 0o200, 0o100, 0o40, CENTRE, 0o10, 4, 2, 1],
        // The manual is silent on this one. Golly itself takes the bottom row first.
        Neighbourhood::Hexagonal => &[2, 1, 0o40, CENTRE, 0o10, 0o400, 0o200],
        Neighbourhood::VonNeumann => &[0o200, 0o40, CENTRE, 0o10, 2],
    }
}

/// The place of a block's bit in the string.
fn place(cells: u16, neighbourhood: Neighbourhood) -> usize {
    order(neighbourhood).iter().fold(0, |bits, cell| bits << 1 | usize::from(cells & cell != 0))
}

/// `None` if the text is not meant as a MAP rule.
pub(super) fn parse(text: &str) -> Option<Result<(Transitions, Neighbourhood), Refusal>> {
    is_meant(text).then(|| decode(text[3..].trim_end_matches('=')))
}

fn decode(digits: &str) -> Result<(Transitions, Neighbourhood), Refusal> {
    let is_complete =
        |(table, _): (&str, _)| matches!(table.trim_end_matches('=').len(), 86 | 22 | 6);
    let neighbourhood = match digits.len() {
        86 => Neighbourhood::Moore,
        22 => Neighbourhood::Hexagonal,
        6 => Neighbourhood::VonNeumann,
        _ if digits.rsplit_once('/').is_some_and(is_complete) => return Err(Refusal::Generations),
        _ => return Err(Refusal::Invalid(Code::MAP_LENGTH)),
    };
    let values: Option<Vec<usize>> =
        digits.bytes().map(|byte| DIGITS.iter().position(|&digit| digit == byte)).collect();
    let values = values.ok_or(Refusal::Invalid(Code::MAP_ALPHABET))?;
    let table = Transitions::from_fn(|cells| {
        let place = place(cells, neighbourhood);
        values[place / 6] >> (5 - place % 6) & 1 == 1
    });
    Ok((table, neighbourhood))
}

pub(super) fn spell(table: Transitions, neighbourhood: Neighbourhood) -> String {
    let mut values = vec![0; (1usize << order(neighbourhood).len()).div_ceil(6)];
    for cells in (0..512).filter(|&cells| table.next(cells)) {
        let place = place(cells, neighbourhood);
        values[place / 6] |= 1 << (5 - place % 6);
    }
    "MAP".chars().chain(values.into_iter().map(|value: usize| char::from(DIGITS[value]))).collect()
}

/// In Generations and marked rules, Golly takes a hexagonal MAP's top row first. Given a rule that
/// was read in either order, this is what the same text means in the other.
pub(super) fn reordered(rule: Binary) -> Binary {
    if rule.neighbourhood() != Neighbourhood::Hexagonal {
        return rule;
    }
    let swap = |cells: u16| cells & 0o070 | cells >> 7 | (cells & 3) << 7;
    let table = Transitions::from_fn(|cells| rule.table.next(swap(cells)));
    Binary::planar(table, Neighbourhood::Hexagonal)
}

/// Whether the text is meant as a MAP rule.
pub(super) fn is_meant(text: &str) -> bool {
    text.get(..3).is_some_and(|prefix| prefix.eq_ignore_ascii_case("MAP"))
}

//! Paul Callahan's letters for hexagonal rules, as in `B2o/S2m34H`.
//!
//! Two neighbours are `o` if they touch, `m` if one cell parts them, and `p` if they are opposite.
//! Three are `o` in a row, `p` if none touch, and otherwise `m`. Four take the letter of the two
//! dead cells. Such a rule is spelled as a MAP, which Golly can read.

use super::{Binary, CENTRE, Neighbourhood, Refusal, Transitions, notation};
use crate::problem::Code;

/// The bits of the neighbours, clockwise from the north.
const RING: [u16; 6] = [0o200, 0o010, 0o001, 0o002, 0o040, 0o400];
const LETTERS: &str = "omp";

/// Parses a text that ends in H.
pub(super) fn parse(text: &str) -> Result<Binary, Refusal> {
    let text = text.to_ascii_lowercase();
    let (birth, survival) = notation::halves(text.trim_end_matches('h'))?;
    let letters = |count| if (2..=4).contains(&count) { LETTERS } else { "" };
    let conditions = |half| notation::conditions(half, Code::HEXAGONAL_COUNT, 6, &letters);
    let halves = [conditions(birth)?, conditions(survival)?];
    let table = Transitions::from_fn(|cells| {
        let ring = RING.iter().fold(0u8, |ring, bit| ring << 1 | u8::from(cells & bit != 0));
        halves[usize::from(cells & CENTRE != 0)][ring.count_ones() as usize] >> letter(ring) & 1
            == 1
    });
    Ok(Binary::planar(table, Neighbourhood::Hexagonal))
}

/// The place in [`LETTERS`] of a circle of six bits, or 0 if it has no letter.
fn letter(ring: u8) -> u32 {
    let few = if ring.count_ones() > 3 { !ring & 63 } else { ring };
    let pairs = |apart: u32| (few & (few << apart | few >> (6 - apart))).count_ones();
    match few.count_ones() {
        2 => (0..2).find(|gap| pairs(gap + 1) != 0).unwrap_or(2),
        3 => 2 - pairs(1),
        _ => 0,
    }
}

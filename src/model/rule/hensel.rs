//! Alan Hensel's letters, which name the arrangements of neighbours up to rotation and reflection.

use super::transitions::CENTRE;

/// One arrangement for each letter, in alphabetical order, for one to four neighbours.
/// Five to seven neighbours take the letter of their dead cells.
#[rustfmt::skip]
const SHAPES: [(&str, &[u16]); 5] = [
    ("", &[]),
    ("ce", &[0o001, 0o002]),
    ("aceikn", &[0o003, 0o005, 0o012, 0o050, 0o014, 0o104]),
    ("aceijknqry", &[0o013, 0o105, 0o052, 0o007, 0o016, 0o142, 0o015, 0o106, 0o051, 0o141]),
    ("aceijknqrtwyz", &[
        0o017, 0o505, 0o252, 0o055, 0o152, 0o143, 0o107, 0o146, 0o053, 0o151, 0o116, 0o145, 0o154,
    ]),
];

/// The bits of the neighbours, clockwise from the north-west.
const RING: [u16; 8] = [0o400, 0o200, 0o100, 0o010, 0o001, 0o002, 0o004, 0o040];

/// The letters that may follow a count of 0 to 8.
pub(super) fn letters(count: usize) -> &'static str {
    SHAPES[count.min(8 - count)].0
}

/// The place of an arrangement's letter in [`letters`]; 0 where there are no letters.
pub(super) fn letter_index(cells: u16) -> usize {
    let live = ring(cells & !CENTRE);
    let few = if live.count_ones() > 4 { !live } else { live };
    let mirrored = few.reverse_bits().rotate_left(1);
    let matches =
        |shape: u8| (0..4).any(|quarter| [few, mirrored].contains(&shape.rotate_left(2 * quarter)));
    SHAPES[few.count_ones() as usize].1.iter().position(|&shape| matches(ring(shape))).unwrap_or(0)
}

/// The neighbours as a circle of bits, in which a quarter turn is a rotation by two.
fn ring(cells: u16) -> u8 {
    RING.iter().rev().fold(0, |bits, bit| bits << 1 | u8::from(cells & bit != 0))
}

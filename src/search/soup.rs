//! apgsearch's soups: 16×16 cells from the SHA-256 of a text, and their images under a symmetry.

use boundless_model::problem::{Code, Problem};
use boundless_model::rule::excerpt;
use boundless_studio::analysis::parts::Cell;
use sha2::{Digest, Sha256};

/// A rotation or a reflection about the origin.
type Turn = fn(Cell) -> Cell;

const HALF: Turn = |(x, y)| (-x, -y);
const QUARTER: Turn = |(x, y)| (-y, x);
const FLIP: Turn = |(x, y)| (x, -y);
const DIAGONAL: Turn = |(x, y)| (y, x);

/// What becomes of the square's two triangles, each of which includes the diagonal.
#[derive(Clone, Copy)]
enum Square {
    Whole,
    /// Only the upper triangle is used, since a mirror makes the lower one.
    Upper,
    /// The upper triangle goes to the next quadrant, which no mirror would fill.
    Split,
}

/// One of the sixteen symmetries of a square soup.
#[derive(Clone, Copy)]
pub struct Symmetry {
    /// As Catagolue spells it.
    pub name: &'static str,
    /// On each axis, 1 if the centre lies between two cells, and 0 if it lies in one.
    between: Cell,
    square: Square,
    /// Each in turn adds the image of all the cells so far.
    turns: &'static [Turn],
}

impl Symmetry {
    /// All of them, with the one that is no symmetry first.
    pub const ALL: [Self; 16] = {
        use Square::*;
        const fn new(
            name: &'static str,
            between: Cell,
            square: Square,
            turns: &'static [Turn],
        ) -> Symmetry {
            Symmetry { name, between, square, turns }
        }
        [
            new("C1", (0, 0), Whole, &[]),
            new("C2_1", (0, 0), Whole, &[HALF]),
            new("C2_2", (0, 1), Whole, &[HALF]),
            new("C2_4", (1, 1), Whole, &[HALF]),
            new("C4_1", (0, 0), Whole, &[HALF, QUARTER]),
            new("C4_4", (1, 1), Whole, &[HALF, QUARTER]),
            new("D2_+1", (0, 0), Whole, &[FLIP]),
            new("D2_+2", (0, 1), Whole, &[FLIP]),
            new("D2_x", (0, 0), Upper, &[DIAGONAL]),
            new("D4_+1", (0, 0), Whole, &[HALF, FLIP]),
            new("D4_+2", (1, 0), Whole, &[HALF, FLIP]),
            new("D4_+4", (1, 1), Whole, &[HALF, FLIP]),
            new("D4_x1", (0, 0), Split, &[HALF, DIAGONAL]),
            new("D4_x4", (1, 1), Split, &[HALF, DIAGONAL]),
            new("D8_1", (0, 0), Upper, &[HALF, FLIP, DIAGONAL]),
            new("D8_4", (1, 1), Upper, &[HALF, FLIP, DIAGONAL]),
        ]
    };

    /// The symmetry of this name, in either case.
    pub fn named(name: &str) -> Result<Self, Problem> {
        let found = Self::ALL.into_iter().find(|known| known.name.eq_ignore_ascii_case(name));
        found.ok_or_else(|| {
            let known = Self::ALL.map(|known| known.name).join(", ");
            Code::UNKNOWN_SYMMETRY.with("name", excerpt(name)).with("known", known)
        })
    }

    /// The live cells of the soup that `text` gives. A cell on a mirror is listed more than once.
    pub(crate) fn soup(&self, text: &str) -> Vec<Cell> {
        let digest = Sha256::digest(text);
        // In half cells, so that every turn is about the origin.
        let mut cells = Vec::with_capacity(272 << self.turns.len());
        for (y, row) in (0..).zip(digest.as_chunks::<2>().0) {
            let mut bits = u16::from_be_bytes(*row).reverse_bits();
            while bits != 0 {
                let x = i64::from(bits.trailing_zeros());
                bits &= bits - 1;
                let (u, v) = (2 * x + self.between.0, 2 * y + self.between.1);
                match self.square {
                    Square::Whole => cells.push((u, v)),
                    Square::Upper => cells.extend((x >= y).then_some((u, v))),
                    Square::Split => {
                        cells.extend((x >= y).then_some((-u, v)));
                        cells.extend((x <= y).then_some((u, v)));
                    }
                }
            }
        }
        for turn in self.turns {
            for index in 0..cells.len() {
                cells.push(turn(cells[index]));
            }
        }
        cells.into_iter().map(|(u, v)| (u >> 1, v >> 1)).collect()
    }
}

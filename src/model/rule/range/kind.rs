//! The neighbourhoods of long-range rules, as a weight for each offset.

use crate::problem::Code;
use crate::rule::Lattice;

/// A kind of neighbourhood. Its cells lie within r of the centre along both axes, and each has the
/// weight 1, the centre included, except where it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RangeKind {
    /// The whole square.
    Moore,
    /// |dx| + |dy| ≤ r.
    VonNeumann,
    /// dx² + dy² ≤ r² + r.
    Circular,
    /// dx² + dy² ≤ r².
    Euclidean,
    /// dx + dy is odd; and the centre.
    Checkerboard,
    /// dx + dy is even.
    AlignedCheckerboard,
    /// The row and the column.
    Cross,
    /// The two diagonals.
    Saltire,
    /// The row, the column and the diagonals.
    Star,
    /// The two rows and the two columns beside the centre; and the centre.
    Hash,
    /// |dx − dy| ≤ r.
    Hexagonal,
    /// The row, the column and the falling diagonal.
    Asterisk,
    /// The arms to the north, the west and the south-east.
    Tripod,
    /// The triangles within r steps by a corner. It reaches 2r to each side.
    Triangular,
    /// The weights are (r + 1 − |dx|)(r + 1 − |dy|), and one more at the centre.
    Gaussian,
    /// Any set of cells; and the centre.
    Custom,
    /// Any weights from −127 to 127, the centre's included.
    Weighted,
}

use RangeKind::*;

#[rustfmt::skip]
const LETTERS: [(char, RangeKind); 17] = [
    ('M', Moore), ('N', VonNeumann), ('C', Circular), ('2', Euclidean), ('B', Checkerboard),
    ('D', AlignedCheckerboard), ('+', Cross), ('X', Saltire), ('*', Star), ('#', Hash),
    ('H', Hexagonal), ('A', Asterisk), ('3', Tripod), ('L', Triangular), ('G', Gaussian),
    ('@', Custom), ('W', Weighted),
];

/// A neighbourhood of some radius.
#[derive(Debug)]
pub(super) struct Weights {
    pub kind: RangeKind,
    pub radius: i32,
    pub lattice: Lattice,
    /// The square in reading order, if it is custom or weighted.
    listed: Vec<i8>,
}

impl Weights {
    /// Parses what follows the N, in capitals. It also gives the states' weights, if there are any.
    pub fn parse(text: &str, radius: u32) -> Result<(Self, Option<Vec<i8>>), Code> {
        let known = LETTERS.iter().find_map(|&(l, kind)| Some((kind, text.strip_prefix(l)?)));
        let (kind, rest) = known.ok_or(Code::NEIGHBOURHOOD_LETTER)?;
        let longest = match kind {
            Gaussian => 50,
            Triangular => 250,
            _ => 500,
        };
        if !(1..=longest).contains(&radius) {
            return Err(Code::RANGE_LIMIT);
        }
        let lattice = match kind {
            Hexagonal | Asterisk | Tripod => Lattice::Hexagonal,
            Triangular => Lattice::Triangular,
            Custom | Weighted if rest.ends_with('H') => Lattice::Hexagonal,
            Custom | Weighted if rest.ends_with('L') => Lattice::Triangular,
            _ => Lattice::Square,
        };
        let (digits, area) =
            (rest.strip_suffix(['H', 'L']).unwrap_or(rest), (2 * radius + 1).pow(2));
        let (listed, values) = match kind {
            Custom => (custom(digits, area as usize).ok_or(Code::CUSTOM_DIGITS)?, None),
            Weighted => {
                let (cells, states) = digits.split_once(',').unzip();
                let listed = weighted(cells.unwrap_or(digits), area as usize);
                let values = states.map(|states| hexadecimal(states).ok_or(Code::STATE_WEIGHTS));
                (listed.ok_or(Code::WEIGHT_DIGITS)?, values.transpose()?)
            }
            _ if rest.is_empty() => (Vec::new(), None),
            _ => return Err(Code::NEIGHBOURHOOD_LETTER),
        };
        Ok((Self { kind, radius: radius as i32, lattice, listed }, values))
    }

    pub fn range(&self) -> i32 {
        if self.kind == Triangular { 2 * self.radius } else { self.radius }
    }

    #[inline]
    pub fn at(&self, dx: i32, dy: i32) -> i32 {
        let (r, across, down) = (self.radius, dx.abs(), dy.abs());
        if across > self.range() || down > r {
            return 0;
        }
        let is_centre = dx == 0 && dy == 0;
        let is_inside = match self.kind {
            Moore => true,
            VonNeumann => across + down <= r,
            Circular => dx * dx + dy * dy <= r * r + r,
            Euclidean => dx * dx + dy * dy <= r * r,
            Checkerboard => (across + down) % 2 == 1,
            AlignedCheckerboard => (across + down) % 2 == 0,
            Cross => dx == 0 || dy == 0,
            Saltire => across == down,
            Star => dx == 0 || dy == 0 || across == down,
            Hash => across == 1 || down == 1,
            Hexagonal => (dx - dy).abs() <= r,
            Asterisk => dx == 0 || dy == 0 || dx == dy,
            Tripod => (dx == 0 && dy < 0) || (dy == 0 && dx < 0) || (dx == dy && dx > 0),
            Triangular => across + down <= 2 * r + i32::from(dy < 0),
            Gaussian => return (r + 1 - across) * (r + 1 - down) + i32::from(is_centre),
            Custom | Weighted => {
                return self.listed[((dy + r) * (2 * r + 1) + dx + r) as usize].into();
            }
        };
        (is_inside || is_centre).into()
    }

    /// Each offset that has a weight, and that weight.
    pub fn all(&self) -> impl Iterator<Item = (i32, i32, i32)> {
        let (across, down) = (self.range(), self.radius);
        let row = move |dy| (-across..=across).map(move |dx| (dx, dy, self.at(dx, dy)));
        (-down..=down).flat_map(row).filter(|&(_, _, weight)| weight != 0)
    }
}

fn hexadecimal(digits: &str) -> Option<Vec<i8>> {
    digits.chars().map(|digit| digit.to_digit(16).map(|value| value as i8)).collect()
}

/// A bit for each cell but the centre.
fn custom(digits: &str, area: usize) -> Option<Vec<i8>> {
    let digits = hexadecimal(digits).filter(|digits| digits.len() == area / 4)?;
    let mut cells: Vec<i8> =
        digits.iter().flat_map(|digit| [3, 2, 1, 0].map(|bit| digit >> bit & 1)).collect();
    cells.insert(area / 2, 1);
    Some(cells)
}

/// One digit for each cell, or two, with the sign in the highest bit.
fn weighted(digits: &str, area: usize) -> Option<Vec<i8>> {
    let digits = hexadecimal(digits).filter(|digits| [area, 2 * area].contains(&digits.len()))?;
    let weight = |digits: &[i8]| {
        let size = digits[1..].iter().fold(digits[0] & 7, |high, low| high * 16 + low);
        if digits[0] < 8 { size } else { -size }
    };
    Some(digits.chunks(digits.len() / area).map(weight).collect())
}

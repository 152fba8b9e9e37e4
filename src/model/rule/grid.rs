//! Bounded grids: the suffix of a rule, as in `B3/S23:T30,20`, and how its edges are joined.
//!
//! A grid of width w and height h has its top left cell at (-⌊w/2⌋, -⌊h/2⌋). A side of 0 is
//! infinite. Shifts are stored reduced, so equal suffixes give equal grids.

use std::fmt;
use std::ops::Range;

use crate::problem::Code;

/// The longest side of a bounded grid.
const MAX_GRID_SIDE: u32 = 2_000_000_000;

/// How the edges of a grid are joined.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// Not at all: the cells beyond are dead.
    Plane,
    /// Each to its opposite. With one infinite side it is a tube.
    Torus,
    /// Each to its opposite, one pair with a twist.
    KleinBottle,
    /// Each to its opposite, both pairs with a twist.
    CrossSurface,
    /// The top to the left, and the right to the bottom.
    Sphere,
}

const LETTERS: [(char, Shape); 5] = [
    ('P', Shape::Plane),
    ('T', Shape::Torus),
    ('K', Shape::KleinBottle),
    ('C', Shape::CrossSurface),
    ('S', Shape::Sphere),
];

/// A pair of opposite edges: their length, and how they are joined to each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Edges {
    length: i64,
    twisted: bool,
    shift: i64,
}

/// A bounded grid. At least one side is finite.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Grid {
    shape: Shape,
    /// The top and bottom edges.
    across: Edges,
    /// The left and right edges.
    down: Edges,
}

impl Grid {
    /// How the edges are joined.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Whether a pair of edges is joined with a shift.
    pub fn is_shifted(&self) -> bool {
        self.across.shift != 0 || self.down.shift != 0
    }

    /// The number of columns, or 0 if they are endless.
    pub fn width(&self) -> u32 {
        self.across.length as u32
    }

    /// The number of rows, or 0 if they are endless.
    pub fn height(&self) -> u32 {
        self.down.length as u32
    }

    /// The x of the cells inside, or `None` if they are endless.
    #[inline]
    pub fn columns(&self) -> Option<Range<i64>> {
        self.across.span()
    }

    /// The y of the cells inside, or `None` if they are endless.
    #[inline]
    pub fn rows(&self) -> Option<Range<i64>> {
        self.down.span()
    }

    /// For a cell of the ring just outside the grid, the cell inside whose state it takes, or
    /// `None` if it is dead. A cell inside is its own source. On a plane or a torus with no shift,
    /// the cell may be any distance outside.
    #[inline]
    pub fn source(&self, x: i64, y: i64) -> Option<(i64, i64)> {
        let (across, down) = (self.across, self.down);
        let (left, top) = (-(across.length / 2), -(down.length / 2));
        let (x, y) = (x - left, y - top);
        let (side_x, side_y) = (across.side(x), down.side(y));
        let (x, y) = match self.shape {
            _ if side_x == 0 && side_y == 0 => (x, y),
            Shape::Plane => return None,
            Shape::CrossSurface | Shape::Sphere if side_x != 0 && side_y != 0 => {
                (x - side_x, y - side_y)
            }
            Shape::Sphere => (y - side_y, x - side_x),
            _ => (across.cross(x, side_y), down.cross(y, side_x)),
        };
        Some((x + left, y + top))
    }

    /// Parses what follows a rule's colon. A grid that is endless both ways is no grid.
    pub(super) fn parse(text: &str) -> Result<Option<Self>, Code> {
        let mut characters = text.chars();
        let Some(letter) = characters.next() else { return Ok(None) };
        let known = LETTERS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&letter));
        let shape = known.ok_or(Code::GRID_SYNTAX)?.1;
        let (across, down) = match characters.as_str().split_once(',') {
            Some((across, down)) => (Edges::parse(across)?, Edges::parse(down)?),
            None => {
                let across = Edges::parse(characters.as_str())?;
                (across, Edges { length: across.length, ..Edges::default() })
            }
        };
        let grid = Self { shape, across, down }.normalised()?;
        Ok((across.length != 0 || down.length != 0).then_some(grid))
    }

    /// The grid as a long-range rule has it: a plane or a plain torus, with each side at least twice
    /// the range. As in Golly, a shorter side is lengthened, and so is a side of 0.
    pub(super) fn for_range(mut self, range: u32) -> Result<Self, Code> {
        for edges in [&mut self.across, &mut self.down] {
            if !matches!(self.shape, Shape::Plane | Shape::Torus) || edges.shift != 0 {
                return Err(Code::RANGE_GRID);
            }
            edges.length = edges.length.max(2 * i64::from(range));
        }
        Ok(self)
    }

    fn normalised(mut self) -> Result<Self, Code> {
        let Self { shape, across, down } = &mut self;
        let check = |holds: bool, reason| if holds { Ok(()) } else { Err(reason) };
        let finite = across.length != 0 && down.length != 0;
        let shifted = across.shift != 0 || down.shift != 0;
        let (klein, torus) = (*shape == Shape::KleinBottle, *shape == Shape::Torus);
        check(finite || torus || *shape == Shape::Plane, Code::ENDLESS_SIDE)?;
        check(klein || !(across.twisted || down.twisted), Code::NEEDLESS_TWIST)?;
        check(!(across.twisted && down.twisted), Code::TWO_TWISTS)?;
        check(!shifted || klein || torus, Code::NEEDLESS_SHIFT)?;
        check(!shifted || finite, Code::ENDLESS_SHIFT)?;
        check(*shape != Shape::Sphere || across.length == down.length, Code::OBLONG_SPHERE)?;
        if klein {
            down.twisted = !across.twisted;
        }
        for edges in [&mut *across, &mut *down] {
            edges.shift %= edges.length.max(1);
            edges.twisted |= *shape == Shape::CrossSurface;
            if klein && edges.shift != 0 {
                check(edges.twisted, Code::UNTWISTED_SHIFT)?;
                // Any shift of a twisted edge comes to a shift by one, and to none if it is odd.
                edges.shift = 1 - edges.length % 2;
            }
        }
        check(across.shift == 0 || down.shift == 0, Code::TWO_SHIFTS)?;
        Ok(self)
    }
}

impl Edges {
    /// Parses a length, then perhaps `*`, then perhaps a signed shift.
    fn parse(text: &str) -> Result<Self, Code> {
        let number = |digits: &str| {
            if !digits.bytes().all(|byte| byte.is_ascii_digit()) || digits.is_empty() {
                return Err(Code::GRID_SYNTAX);
            }
            let value = digits.parse::<u32>().ok().filter(|&value| value <= MAX_GRID_SIDE);
            value.map(i64::from).ok_or(Code::SIDE_LIMIT)
        };
        let (size, shift) = text.split_at(text.find(['+', '-']).unwrap_or(text.len()));
        let shift = match shift.split_at_checked(1) {
            None => 0,
            Some(("-", digits)) => -number(digits)?,
            Some((_, digits)) => number(digits)?,
        };
        let twisted = size.strip_suffix('*');
        Ok(Self { length: number(twisted.unwrap_or(size))?, twisted: twisted.is_some(), shift })
    }

    #[inline]
    fn span(self) -> Option<Range<i64>> {
        let start = -(self.length / 2);
        (self.length != 0).then_some(start..start + self.length)
    }

    /// -1 before the first cell, 1 after the last, and 0 between.
    #[inline]
    fn side(self, place: i64) -> i64 {
        if self.length == 0 { 0 } else { i64::from(place >= self.length) - i64::from(place < 0) }
    }

    /// Where a place along these edges comes out after crossing them in the given direction.
    #[inline]
    fn cross(self, place: i64, direction: i64) -> i64 {
        let moved = match direction {
            0 => place,
            // Golly's manual draws this shift the other way, but files come from the program.
            _ if self.twisted => self.length - 1 - place - self.shift,
            _ => place + direction * self.shift,
        };
        if self.side(moved) == 0 { moved } else { moved.rem_euclid(self.length) }
    }
}

impl Grid {
    /// What follows the colon for a shape with these sides, which are not checked. It has the twist
    /// and the shift of `before`, if that has the same shape.
    pub fn suffix(shape: Shape, sides: [&str; 2], before: Option<Self>) -> String {
        let across = Edges { twisted: true, ..Edges::default() };
        let fresh = Self { shape, across, down: Edges::default() };
        let grid = before.filter(|grid| grid.shape == shape).unwrap_or(fresh);
        let mut text = String::new();
        _ = grid.write(&mut text, [&sides[0], &sides[1]]);
        text
    }

    fn write(&self, out: &mut dyn fmt::Write, sides: [&dyn fmt::Display; 2]) -> fmt::Result {
        let letter = LETTERS.iter().find(|(_, shape)| *shape == self.shape).map_or('P', |l| l.0);
        let pairs = [(letter, sides[0], self.across), (',', sides[1], self.down)];
        let count = if self.shape == Shape::Sphere { 1 } else { 2 };
        for (before, side, edges) in pairs.into_iter().take(count) {
            write!(out, "{before}{side}")?;
            if edges.twisted && self.shape == Shape::KleinBottle {
                out.write_str("*")?;
            }
            if edges.shift != 0 {
                write!(out, "{:+}", edges.shift)?;
            }
        }
        Ok(())
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, [&self.across.length, &self.down.length])
    }
}

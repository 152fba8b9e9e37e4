//! Where a script's places and times are in the universe.
//!
//! Figures and pastes count cells as the file does. The camera counts from the middle of the RLE as
//! it was written, or of a bounded grid, and time counts from the file's generation. A file that is
//! saved later has another middle and another generation, so a comment records the first ones.

use num_bigint::{BigInt, BigUint};
use num_traits::ToPrimitive;

use super::words::written;
use crate::history::Moment;
use crate::pattern::{Point, Rect};
use crate::rule::Lattice;

const RECORD: &str = "Boundless has read the script, and made its pastes up to this generation.";

pub struct Place {
    /// The script's generation 0.
    start: BigUint,
    /// The cell that the script calls (0, 0).
    pub origin: (i64, i64),
    /// The cell at whose top left corner the camera is at X 0 Y 0.
    middle: (i64, i64),
    lattice: Lattice,
    /// Whether it was read from the comment.
    pub is_recorded: bool,
}

impl Place {
    /// `corner` is where the file's rows began, in a format that has rows.
    pub fn of(comments: &[String], present: &Moment, corner: Option<Point>) -> Self {
        let lattice = present.rule.lattice();
        if let Some(place) = comments.iter().find_map(|line| Self::read(line, lattice)) {
            return place;
        }
        let mut middle = (0, 0);
        if let Some(Rect { x, y, width, height }) = present.pattern.bounds()
            && present.rule.grid().is_none()
        {
            let corner = corner.unwrap_or(Point::new(x.clone(), y.clone()));
            let half = |length: BigInt| i64::from((length / 2u8).to_i32().unwrap_or(0));
            middle = (half(x + width - corner.x), half(y + height - corner.y));
        }
        // LifeViewer moves triangles to where they point as they would at (0, 0).
        let is_moved = lattice == Lattice::Triangular;
        let origin = if is_moved { (-(middle.0 % 2), -(middle.1 % 2)) } else { (0, 0) };
        Self { start: present.generation.clone(), origin, middle, lattice, is_recorded: false }
    }

    fn read(comment: &str, lattice: Lattice) -> Option<Self> {
        let words: Vec<_> = comment.strip_prefix(RECORD)?.split([' ', ',']).collect();
        let ["", "Start", start, "origin", x, y, "middle", across, down] = words[..] else {
            return None;
        };
        let number = |word: &str| word.parse::<i32>().ok().map(i64::from);
        let (origin, middle) = ((number(x)?, number(y)?), (number(across)?, number(down)?));
        let start = Some(start).filter(|digits| digits.len() <= 302)?.parse().ok()?;
        Some(Self { start, origin, middle, lattice, is_recorded: true })
    }

    /// The comment that [`Self::of`] reads.
    pub fn record(&self) -> String {
        let Self { start, origin: (x, y), middle: (across, down), .. } = self;
        format!("{RECORD} Start {start} origin {x},{y} middle {across},{down}")
    }

    pub fn generation(&self, time: u64) -> BigUint {
        &self.start + time
    }

    /// A figure's point, as a tag has it: a whole number is the middle of a cell.
    pub fn point(&self, (x, y): (f64, f64)) -> (f64, f64) {
        (x + self.origin.0 as f64, y + self.origin.1 as f64)
    }

    /// The point in the middle of the screen. Among hexagons, X and Y go across and down the screen.
    pub fn centre(&self, (x, y): (f64, f64)) -> (f64, f64) {
        let lean = if self.lattice == Lattice::Hexagonal { (y + 1.0) / 2.0 } else { 0.0 };
        self.point((x + lean + self.middle.0 as f64 - 0.5, y + self.middle.1 as f64 - 0.5))
    }

    /// The X and the Y that [`Self::centre`] takes to `point`.
    pub fn camera_on(&self, point: (f64, f64)) -> (f64, f64) {
        let y = point.1 - self.centre((0.0, 0.0)).1;
        (point.0 - self.centre((0.0, y)).0, y)
    }
}

pub fn written_point((x, y): (f64, f64)) -> String {
    [written(x), written(y)].join(",")
}

//! Makes figures of a work's labels and tags, as `docs/stories.md` describes them.
//!
//! Positions are fixed-point, with [`CELL`] to a cell and 0 at the middle of cell 0. Speeds stay
//! fractions, so a figure is still on its spaceship after any number of generations.

use std::ops::RangeInclusive;

use boundless_model::pattern::Point;
use boundless_model::rule::{Rgb, Rule};
use boundless_studio::story::Tag;
use boundless_studio::workspace::Notes;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{Signed, ToPrimitive};

pub const CELL: i32 = 1 << 16;
const LONGEST_TEXT: usize = 400;
/// Beyond the universe's reach, and still quick to work with.
const LONGEST_NUMBER: usize = 700;
/// Letters that scale do not show until they would be this many CSS pixels high.
const FIRST_SEEN: f64 = 5.0;
const THICKEST: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Label,
    Arrow,
    Line,
    Box,
    Polygon,
}

/// A numerator, and a denominator above 0.
type Fraction = (BigInt, BigInt);

pub struct Figure {
    pub kind: Kind,
    /// A label's one point, a line's ends, a box's first and last cell, or a polygon's corners.
    points: Vec<Point>,
    pub from: Option<BigInt>,
    pub until: Option<BigInt>,
    /// Cells a generation.
    pub track: Option<[Fraction; 2]>,
    zooms: RangeInclusive<f64>,
    pub colour: Option<Rgb>,
    pub text: String,
    /// The height of a label's letters in cells. Without it, the label is on a plate.
    pub size: Option<f64>,
    pub thickness: f32,
    pub is_closed: bool,
    pub is_filled: bool,
}

/// The figures that make sense. The others are left out, as on the page.
pub fn figures_in(notes: &Notes) -> Vec<Figure> {
    let plain = notes.labels.iter().map(|label| {
        let (x, y, text) = (label.at.x.to_string(), label.at.y.to_string(), label.text.clone());
        let fields = [("kind", "label".into()), ("x", x), ("y", y), ("text", text)];
        Tag(fields.map(|(name, value)| (name.into(), value)).into())
    });
    plain.chain(notes.story.tags()).filter_map(|tag| Figure::read(&tag)).collect()
}

impl Figure {
    fn read(tag: &Tag) -> Option<Self> {
        let kind = match tag.get("kind")? {
            "label" => Kind::Label,
            "arrow" => Kind::Arrow,
            "line" => Kind::Line,
            "box" => Kind::Box,
            "polygon" => Kind::Polygon,
            _ => return None,
        };
        let flag = |name| tag.get(name).is_some_and(|value| !matches!(value, "false" | "off"));
        let has_inside = matches!(kind, Kind::Box | Kind::Polygon);
        let text = wording(tag.get("text").unwrap_or_default());
        let thickness = optional(tag, "thickness", amount)?.filter(|&pixels| pixels > 0.0);
        (kind != Kind::Label || !text.is_empty()).then_some(Self {
            kind,
            points: points_of(kind, tag)?,
            from: optional(tag, "from", |text| text.parse().ok())?,
            until: optional(tag, "until", |text| text.parse().ok())?,
            track: optional(tag, "track", velocity)?,
            zooms: optional(tag, "min-zoom", amount)?.unwrap_or(0.0)
                ..=optional(tag, "max-zoom", amount)?.unwrap_or(f64::INFINITY),
            colour: tag.get("color").and_then(colour),
            text,
            size: optional(tag, "size", amount)?.filter(|_| kind == Kind::Label),
            thickness: (thickness.unwrap_or(2.0) as f32).min(THICKEST),
            is_closed: has_inside && !flag("open"),
            is_filled: has_inside && flag("fill"),
        })
    }

    /// Whether it shows at so many CSS pixels a cell.
    pub fn shows_at(&self, zoom: f64) -> bool {
        self.zooms.contains(&zoom) && self.size.is_none_or(|cells| cells * zoom >= FIRST_SEEN)
    }

    /// Whether it is an arrow that rises from a label's point, so that a plate above that would cover it.
    pub fn rises_from(&self, label: &Self) -> bool {
        self.kind == Kind::Arrow
            && self.points[0] == label.points[0]
            && self.points[1].y < self.points[0].y
    }

    pub fn is_in_time(&self, generation: &BigInt) -> bool {
        self.from.as_ref().is_none_or(|from| from <= generation)
            && self.until.as_ref().is_none_or(|until| generation <= until)
    }

    /// Its points in this generation. On a torus they come round.
    pub fn points_at(&self, generation: &BigInt, rule: &Rule) -> Vec<Point> {
        let Some(track) = &self.track else { return self.points.clone() };
        let time = (generation - self.from.clone().unwrap_or_default()) * CELL;
        let [mut x, mut y] =
            track.each_ref().map(|(cells, period)| (cells * &time).div_floor(period));
        let torus = rule.grid().filter(|_| rule.to_string().contains(":T"));
        if let Some((grid, last)) = torus.zip(self.points.last()) {
            for (moved, at, side) in
                [(&mut x, &last.x, grid.columns()), (&mut y, &last.y, grid.rows())]
            {
                let Some(side) = side else { continue };
                let start = BigInt::from(side.start) * CELL - CELL / 2;
                let length = BigInt::from(side.end - side.start) * CELL;
                *moved = (at + &*moved - &start).mod_floor(&length) + start - at;
            }
        }
        self.points.iter().map(|point| Point::new(&point.x + &x, &point.y + &y)).collect()
    }
}

/// Any CSS colour.
pub fn colour(text: &str) -> Option<Rgb> {
    let [red, green, blue, _] = csscolorparser::parse(text).ok()?.to_rgba8();
    Some([red, green, blue])
}

/// The outer `None` is for a value that makes no sense, and the inner for a missing one.
fn optional<T>(tag: &Tag, name: &str, parse: impl Fn(&str) -> Option<T>) -> Option<Option<T>> {
    match tag.get(name).map(str::trim) {
        None | Some("") => Some(None),
        Some(text) if text.len() > 2 * LONGEST_NUMBER => None,
        Some(text) => parse(text).map(Some),
    }
}

fn points_of(kind: Kind, tag: &Tag) -> Option<Vec<Point>> {
    let point = |x, y| Some(Point::new(position(tag.get(x)?)?, position(tag.get(y)?)?));
    match kind {
        Kind::Label => Some(vec![point("x", "y")?]),
        Kind::Arrow | Kind::Line => Some(vec![point("x", "y")?, point("to-x", "to-y")?]),
        Kind::Box => {
            let (first, size) = (point("x", "y")?, point("width", "height")?);
            let last = Point::new(&first.x + &size.x - CELL, &first.y + &size.y - CELL);
            (size.x.is_positive() && size.y.is_positive()).then(|| vec![first, last])
        }
        Kind::Polygon => {
            let words = tag.get("points")?.split([',', ' ', '\n']).filter(|word| !word.is_empty());
            let numbers: Vec<_> = words.map(position).collect::<Option<_>>()?;
            let (pairs, []) = numbers.as_chunks() else { return None };
            (pairs.len() > 1).then(|| pairs.iter().cloned().map(|[x, y]| Point { x, y }).collect())
        }
    }
}

/// `12`, `-0.25` or `1/3`.
fn fraction(text: &str) -> Option<Fraction> {
    let text = Some(text.trim()).filter(|text| text.len() <= LONGEST_NUMBER)?;
    let (number, divisor) = text.split_once('/').unwrap_or((text, "1"));
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let divisor = divisor.parse::<BigInt>().ok().filter(BigInt::is_positive)?;
    let numerator = format!("{whole}{decimals}").parse().ok()?;
    Some((numerator, divisor * BigInt::from(10).pow(decimals.len() as u32)))
}

fn position(text: &str) -> Option<BigInt> {
    fraction(text).map(|(numerator, denominator)| numerator * CELL / denominator)
}

fn amount(text: &str) -> Option<f64> {
    let exact = fraction(text).and_then(|(over, under)| Some(over.to_f64()? / under.to_f64()?));
    exact.or_else(|| text.parse().ok()).filter(|&value| value >= 0.0)
}

fn velocity(text: &str) -> Option<[Fraction; 2]> {
    let (x, y) = text.split_once(',')?;
    Some([fraction(x)?, fraction(y)?])
}

/// Its lines, with single spaces and no control characters.
fn wording(text: &str) -> String {
    let mut kept: String = text.trim().chars().take(LONGEST_TEXT).collect();
    if kept.len() < text.trim().len() {
        kept.push('…');
    }
    let words = |line: &str| {
        let words = line.split(|letter: char| letter == ' ' || letter.is_control());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ")
    };
    kept.lines().map(words).collect::<Vec<_>>().join("\n")
}

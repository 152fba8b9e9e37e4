//! Reading the tags `life-dye` and `life-envelope`.

use num_bigint::{BigInt, BigUint};

use crate::pattern::{LIMIT_BITS, Rect};
use crate::problem::{Code, Problem};
use crate::rule::excerpt;
use crate::story::Tag;

/// The most colours, for dyes and envelopes together.
pub const MOST_COLOURS: u8 = 8;
const MOST_STAINS: usize = 256;
/// A longer number is past the limit of coordinates, and would be slow to parse.
const MOST_DIGITS: usize = 302;

/// What a tag colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    /// Live cells, and their descendants.
    Dye,
    /// The places where cells have lived.
    Envelope,
}

impl Kind {
    pub fn of(tag: &Tag) -> Option<Self> {
        match tag.get("kind")? {
            "dye" => Some(Self::Dye),
            "envelope" => Some(Self::Envelope),
            _ => None,
        }
    }
}

/// A dye or an envelope.
#[derive(Clone, Debug)]
pub(super) struct Stain {
    pub kind: Kind,
    /// `None` is everywhere.
    pub area: Option<Rect>,
    pub from: BigUint,
    /// The first generation that it leaves alone.
    pub end: Option<BigUint>,
    /// Its colour's place among the colours, from 1, or 0 for `none`.
    pub tint: u8,
}

impl Stain {
    pub fn is_active(&self, generation: &BigUint) -> bool {
        self.from <= *generation && self.end.as_ref().is_none_or(|end| generation < end)
    }

    /// The generations in which it starts and stops.
    pub fn boundaries(&self) -> impl Iterator<Item = &BigUint> {
        std::iter::once(&self.from).chain(&self.end)
    }
}

/// The stains among some tags, their colours as they are written, and why the first that was left
/// out had to be.
pub(super) fn read(tags: &[Tag]) -> (Vec<Stain>, Vec<String>, Option<Problem>) {
    let (mut stains, mut colours, mut problem) = (Vec::new(), Vec::new(), None);
    // Those change the cells between a timeline's keys, where a shadow would not follow.
    let has_pastes = tags.iter().any(|tag| tag.get("kind") == Some("paste"));
    for tag in tags {
        let Some(kind) = Kind::of(tag) else { continue };
        match stain(tag, kind, &mut colours) {
            _ if has_pastes => problem = Some(Code::DYES_AND_PASTES.into()),
            Ok(_) if stains.len() == MOST_STAINS => _ = problem.get_or_insert_with(too_many),
            Ok(stain) => stains.push(stain),
            Err(fault) => _ = problem.get_or_insert(fault),
        }
    }
    (stains, colours, problem)
}

fn too_many() -> Problem {
    Code::TOO_MANY_DYES.with("tags", MOST_STAINS).with("colours", MOST_COLOURS)
}

fn stain(tag: &Tag, kind: Kind, colours: &mut Vec<String>) -> Result<Stain, Problem> {
    let invalid = |name: &str| {
        Code::INVALID_DYE.with("name", name).with("value", excerpt(tag.get(name).unwrap_or("")))
    };
    let number = |name: &str| tag.get(name).and_then(nearest).ok_or_else(|| invalid(name));
    let side = |name: &str| match tag.get(name) {
        None => Ok(BigInt::from(1)),
        _ => Some(number(name)?).filter(|side| *side > BigInt::ZERO).ok_or_else(|| invalid(name)),
    };
    let generation = |name: &str| match tag.get(name) {
        None => Ok(None),
        _ => BigUint::try_from(number(name)?).map(Some).map_err(|_| invalid(name)),
    };
    let mut area = None;
    if ["x", "y", "width", "height"].iter().any(|name| tag.get(name).is_some()) {
        let (x, y) = (number("x")?, number("y")?);
        area = Some(Rect { x, y, width: side("width")?, height: side("height")? });
    }
    let from = generation("from")?.unwrap_or_default();
    let end = generation("until")?.map(|until| until + 1u8);

    let colour = tag.get("color").unwrap_or("").trim();
    let known = colours.iter().position(|known| known == colour);
    let tint = match known {
        _ if colour.eq_ignore_ascii_case("none") => 0,
        Some(place) => place + 1,
        None if colours.len() == usize::from(MOST_COLOURS) => return Err(too_many()),
        None => {
            colours.push(colour.into());
            colours.len()
        }
    };
    Ok(Stain { kind, area, from, end, tint: tint as u8 })
}

/// The whole number that is nearest to a decimal one.
fn nearest(text: &str) -> Option<BigInt> {
    let text = text.trim();
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    if whole.len() > MOST_DIGITS || !fraction.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let away = if text.starts_with('-') { -1 } else { 1 };
    let number: BigInt = whole.parse::<BigInt>().ok()? + if fraction >= "5" { away } else { 0 };
    (number.bits() <= u64::from(LIMIT_BITS)).then_some(number)
}

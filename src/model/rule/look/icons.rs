//! The @ICONS section of a rule file: the name of a shape, or bitmaps in a subset of XPM.

use rustc_hash::FxHashMap;

use super::Rgb;
use crate::rule::file::{Heading, RuleFile};

/// What is drawn in a large cell that is not in state 0.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Icons {
    /// Nothing but its colour.
    None,
    /// One shape for all states.
    Shape(IconShape),
    /// Pictures in one or more sizes, from the smallest up.
    Bitmaps(Vec<IconSet>),
}

/// A shape that a rule file can ask for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IconShape {
    /// `circles`.
    Circles,
    /// `diamonds`.
    Diamonds,
    /// `hexagons`.
    Hexagons,
    /// `triangles`, for four states: 1 is the lower left half, 2 the upper right, and 3 both.
    Triangles,
}

/// An icon for each state but 0, in one size.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IconSet {
    /// The pixels along a side: 7, 15 or 31.
    pub size: usize,
    /// If so, a pixel's brightness is how much of the state's colour it shows. If not, it shows its
    /// own colour. Either way, black shows the background.
    pub is_grey: bool,
    /// The icons from state 1 to the last, each in reading order.
    pub pixels: Vec<Rgb>,
}

/// The file's icons, for `count` states, if it has any that make sense.
pub(super) fn read(file: &RuleFile, count: usize) -> Option<Icons> {
    let mut sets: Vec<IconSet> = Vec::new();
    let mut lines = file.lines(Heading::Icons).map(|(_, line)| line.trim()).peekable();
    while let Some(line) = lines.next() {
        let shape = match line {
            "circles" => IconShape::Circles,
            "diamonds" => IconShape::Diamonds,
            "hexagons" => IconShape::Hexagons,
            "triangles" => IconShape::Triangles,
            "XPM" => {
                let own = std::iter::from_fn(|| lines.next_if(|&line| line != "XPM"));
                let strings = own.filter_map(|line| line.strip_prefix('"')?.split('"').next());
                let is_new = |set: &IconSet| sets.iter().all(|other| other.size != set.size);
                sets.extend(bitmaps(strings, count).filter(is_new));
                continue;
            }
            _ => continue,
        };
        return Some(Icons::Shape(shape));
    }
    sets.sort_by_key(|set| set.size);
    (!sets.is_empty()).then_some(Icons::Bitmaps(sets))
}

fn bitmaps<'a>(mut strings: impl Iterator<Item = &'a str>, count: usize) -> Option<IconSet> {
    let header: Vec<usize> =
        strings.next()?.split_whitespace().map_while(|n| n.parse().ok()).collect();
    let [size @ (7 | 15 | 31), height, colours, width @ (1 | 2), ..] = header[..] else {
        return None;
    };
    let mut palette = FxHashMap::default();
    for string in strings.by_ref().take(colours) {
        let (key, rest) = string.split_at_checked(width)?;
        palette.insert(key.as_bytes(), colour(rest.split_whitespace().last()?)?);
    }
    let (given, area, mut pixels) = ((height / size).min(count), size * size, Vec::new());
    for row in strings.take(given * size) {
        for key in row.as_bytes().chunks(width).take(size) {
            pixels.push(*palette.get(key)?);
        }
    }
    if given == 0 || pixels.len() != given * area {
        return None;
    }
    // The last icon serves the remaining states.
    for _ in given..count {
        pixels.extend_from_within(pixels.len() - area..);
    }
    Some(IconSet { size, is_grey: palette.values().all(|[r, g, b]| r == g && g == b), pixels })
}

/// `#RRGGBB`, or with four digits for each channel, or `None` for the background.
fn colour(word: &str) -> Option<Rgb> {
    if word.eq_ignore_ascii_case("None") {
        return Some([0; 3]);
    }
    let digits = word.strip_prefix('#').filter(|digits| matches!(digits.len(), 6 | 12))?;
    let channel =
        |n: usize| u8::from_str_radix(digits.get(n * digits.len() / 3..)?.get(..2)?, 16).ok();
    Some([channel(0)?, channel(1)?, channel(2)?])
}

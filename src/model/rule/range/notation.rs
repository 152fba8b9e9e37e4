//! The three notations of long-range rules.
//!
//! | Notation | Bosco's Rule |
//! | --- | --- |
//! | Mirek Wojtowicz's | `R5,C0,M1,S34..58,B34..45,NM` |
//! | Kellie Evans's | `5,34,45,34,58` |
//! | HROT | `R5,C0,S33-57,B34-45` |
//!
//! As in Golly, the first two are spelled as the first, and the third as itself.

use super::{RangeKind, Sums, Weights};
use crate::problem::Code;
use crate::rule::Refusal;

/// A rule as it was written.
pub(super) struct Spec {
    pub weights: Weights,
    /// What follows the N.
    neighbourhood: String,
    /// For each state.
    pub values: Vec<i8>,
    /// Whether the cell counts itself, if the notation says.
    pub middle: Option<bool>,
    pub birth: Sums,
    pub survival: Sums,
}

impl Spec {
    /// Parses a text in capitals.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let parsed = match text.splitn(6, ',').collect::<Vec<_>>()[..] {
            // Such as R2D2, which begins like this notation.
            [_] => return Err(Refusal::Name),
            [r, b0, b1, s0, s1] if !r.starts_with('R') => {
                Self::parse_fields(&format!("R{r},M1,S{s0}..{s1},B{b0}..{b1}"))
            }
            _ => Self::parse_fields(text),
        };
        parsed.map_err(Refusal::Invalid)
    }

    fn parse_fields(text: &str) -> Result<Self, Code> {
        let (text, neighbourhood) = text.split_once(",N").unwrap_or((text, "M"));
        let field = |letter: char| {
            let Some((_, rest)) = text.split_once(letter) else { return Ok(None) };
            let end = rest.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest.len());
            if rest.contains(letter) {
                return Err(Code::RANGE_SYNTAX);
            }
            Ok(Some(rest[..end].trim_end_matches(',')))
        };
        if text.contains(|c: char| c.is_alphabetic() && !"RCMSB".contains(c)) {
            return Err(Code::RANGE_SYNTAX);
        }
        let radius = number(field('R')?.ok_or(Code::RANGE_SYNTAX)?)?;
        let states = field('C')?.map_or(Ok(2), number)?.max(2) as usize;
        let middle = match field('M')? {
            None => None,
            Some(digit @ ("0" | "1")) => Some(digit == "1"),
            Some(_) => return Err(Code::RANGE_SYNTAX),
        };
        let survival = counts(field('S')?.ok_or(Code::RANGE_SYNTAX)?)?;
        let birth = counts(field('B')?.ok_or(Code::RANGE_SYNTAX)?)?;
        if states > 256 {
            return Err(Code::STATE_COUNT);
        }
        let (weights, values) = Weights::parse(neighbourhood, radius as u32)?;
        let values =
            values.unwrap_or_else(|| (0..states).map(|state| i8::from(state == 1)).collect());
        if values.len() != states {
            return Err(Code::STATE_WEIGHTS);
        }
        Ok(Self { weights, neighbourhood: neighbourhood.into(), values, middle, birth, survival })
    }

    /// The canonical spelling, if no count is past `most`, the count of all the neighbours.
    pub fn spell(&self, most: i32) -> Result<String, Code> {
        let middle = i32::from(self.middle == Some(true));
        if self
            .birth
            .ends()
            .chain(self.survival.ends())
            .any(|(_, high)| high > (most + middle).into())
        {
            return Err(Code::COUNT_LIMIT);
        }
        let states = if self.values.len() == 2 { 0 } else { self.values.len() };
        let (start, neighbourhood) =
            (format!("R{},C{states}", self.weights.radius), &self.neighbourhood);
        // Golly refuses S0 with M1. A cell that counts itself never has that count.
        let own = if self.weights.kind == RangeKind::Weighted { 0 } else { middle };
        let survival = self.survival.moved(0, &(own..=i32::MAX));
        if let (Some(_), [s], [b]) = (self.middle, survival.intervals(), self.birth.intervals())
            && *s.start() >= middle
        {
            return Ok(format!(
                "{start},M{middle},S{}..{},B{}..{},N{neighbourhood}",
                s.start(),
                s.end(),
                b.start(),
                b.end()
            ));
        }
        let [survival, birth] = [(&survival, -own), (&self.birth, 0)].map(|(counts, by)| {
            let item =
                |(low, high)| if low == high { format!("{low}") } else { format!("{low}-{high}") };
            counts.moved(by, &(0..=most)).ends().map(item).collect::<Vec<_>>().join(",")
        });
        let end = if neighbourhood == "M" { String::new() } else { format!(",N{neighbourhood}") };
        Ok(format!("{start},S{survival},B{birth}{end}"))
    }
}

/// A number too large to hold is taken as the largest, which is past every limit.
fn number(digits: &str) -> Result<i32, Code> {
    if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(Code::RANGE_SYNTAX);
    }
    Ok(digits.parse().unwrap_or(i32::MAX))
}

/// A list such as `2,5-7` or `34..58`, which may be empty.
fn counts(list: &str) -> Result<Sums, Code> {
    let mut ends = Vec::new();
    for item in list.split_terminator(',') {
        let (low, high) = item.split_once("..").or(item.split_once('-')).unwrap_or((item, item));
        let (low, high) = (number(low)?, number(high)?);
        if low > high {
            return Err(Code::FALLING_COUNTS);
        }
        ends.push((low.into(), high.into()));
    }
    Ok(Sums::new(ends.into_iter(), &Sums::ANY))
}

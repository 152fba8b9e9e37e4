//! The words of a script, and the numbers that they spell.
//!
//! A script is all that stands between `[[` and `]]`, which are words of their own. It may be in
//! several pieces, and a piece or a quotation may go on from one comment to the next.

use crate::task::Stint;

const MOST_WORDS: usize = 250_000;
/// In bytes.
const LONGEST_QUOTATION: usize = 2000;
/// Every number is below this, so that it is exact as a float and sums of them fit an integer.
const LARGEST: f64 = 1e12;

/// Blogs curl the quotes in what is pasted into them. A quotation ends with the sort that it began with.
const QUOTES: [&[char]; 2] = [&['"'], &['“', '”']];

enum Word<'a> {
    Plain(&'a str),
    Quoted(String),
}

/// The words that are still to be read. Each method takes nothing unless it gives something.
pub struct Words<'a> {
    /// The next is last.
    rest: Vec<Word<'a>>,
    /// Whether the script was too long to be read whole.
    pub is_cut: bool,
}

impl<'a> Words<'a> {
    pub async fn of(comments: &'a [String]) -> Self {
        let (mut rest, mut stint) = (Vec::new(), Stint::default());
        let (mut is_inside, mut quotation) = (false, None::<String>);
        let mut quotes = QUOTES[0];
        for mut word in comments.iter().flat_map(|line| line.split_whitespace()) {
            stint.spend(1).await;
            if let Some(text) = &mut quotation {
                text.push(' ');
            } else if !is_inside || matches!(word, "[[" | "]]") {
                is_inside = word == "[[";
            } else if let Some(sort) = QUOTES.into_iter().find(|sort| word.starts_with(*sort)) {
                (word, quotes) = (word.strip_prefix(sort).unwrap_or(word), sort);
                quotation = Some(String::new());
            } else if word != "#C" {
                rest.push(Word::Plain(word));
            }
            if let Some(text) = &mut quotation {
                let end = word.strip_suffix(quotes);
                *text += end.unwrap_or(word);
                while text.len() > LONGEST_QUOTATION {
                    text.pop();
                }
                rest.extend(quotation.take_if(|_| end.is_some()).map(Word::Quoted));
            }
            if rest.len() == MOST_WORDS {
                break;
            }
        }
        rest.reverse();
        Self { is_cut: rest.len() == MOST_WORDS, rest }
    }

    /// What `read` makes of the next word, unless that is a quotation.
    pub fn take<T>(&mut self, read: impl FnOnce(&'a str) -> Option<T>) -> Option<T> {
        let Some(Word::Plain(word)) = self.rest.last() else { return None };
        let value = read(word)?;
        self.rest.pop();
        Some(value)
    }

    pub fn word(&mut self) -> Option<&'a str> {
        self.take(Some)
    }

    pub fn is(&mut self, wanted: &str) -> bool {
        self.take(|word| (word == wanted).then_some(())).is_some()
    }

    pub fn quotation(&mut self) -> Option<String> {
        match self.rest.pop_if(|word| matches!(word, Word::Quoted(_)))? {
            Word::Quoted(text) => Some(text),
            Word::Plain(_) => None,
        }
    }

    /// `12`, `-.5` or `1/3`.
    pub fn number(&mut self) -> Option<f64> {
        self.take(number)
    }

    pub fn pair(&mut self) -> Option<(f64, f64)> {
        Some((self.number()?, self.number()?))
    }

    pub fn integer(&mut self) -> Option<i64> {
        self.take(|word| number(word).filter(|value| value.fract() == 0.0))
            .map(|value| value as i64)
    }

    /// A whole number, `least` or more.
    pub fn count(&mut self, least: u64) -> Option<u64> {
        let fits = |value: &f64| value.fract() == 0.0 && *value >= least as f64;
        self.take(|word| number(word).filter(fits)).map(|value| value as u64)
    }

    pub fn zoom(&mut self) -> Option<f64> {
        self.take(|word| zoom(number(word)?))
    }
}

/// Pixels a cell, from a script's zoom, in which -4 is a quarter.
pub fn zoom(written: f64) -> Option<f64> {
    Some(if written < 0.0 { -1.0 / written } else { written })
        .filter(|zoom| (1e-4..=1e3).contains(zoom))
}

fn number(word: &str) -> Option<f64> {
    let value = match word.split_once('/') {
        Some((above, below)) => decimal(above)? / decimal(below)?,
        None => decimal(word)?,
    };
    (value.abs() < LARGEST).then_some(value)
}

/// The standard library's reader and writer of floats would add their tables to the WebAssembly.
fn decimal(word: &str) -> Option<f64> {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, ""));
    let fraction = fraction.get(..6).filter(|_| word.len() > 18).unwrap_or(fraction);
    let digits: i64 = [whole, fraction].concat().parse().ok()?;
    Some(digits as f64 / 10f64.powi(fraction.len() as i32))
}

/// `value` to six decimal places, without the zeros at their end.
pub fn written(value: f64) -> String {
    let millionths = (value.abs() * 1e6).round() as u128;
    let sign = if value < 0.0 && millionths > 0 { "-" } else { "" };
    let text = format!("{sign}{}.{:06}", millionths / 1_000_000, millionths % 1_000_000);
    text.trim_end_matches('0').trim_end_matches('.').into()
}

/// A velocity as two fractions, since a third of a cell a generation would drift as a decimal.
pub fn written_velocity((x, y): (f64, f64)) -> String {
    [fraction(x), fraction(y)].join(",")
}

/// The first step of its continued fraction that is as good as `value`.
fn fraction(value: f64) -> String {
    let (mut rest, mut above, mut below) = (value, [0.0, 1.0], [1.0, 0.0]);
    loop {
        let whole = rest.floor();
        above = [above[1], whole * above[1] + above[0]];
        below = [below[1], whole * below[1] + below[0]];
        if (above[1] / below[1] - value).abs() < 1e-12 || below[1] > 1e9 || rest == whole {
            let (above, below) = (above[1] as i64, below[1] as i64);
            return if below == 1 { above.to_string() } else { format!("{above}/{below}") };
        }
        rest = 1.0 / (rest - whole);
    }
}

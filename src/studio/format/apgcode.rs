//! What one of Catagolue's codes looks like: `xs` and a population, or `xp` or `xq` and a period,
//! then `_` and the cells.

/// A code in a line of text.
pub(super) struct Apgcode<'a> {
    pub whole: &'a str,
    /// What a still life's code says of itself.
    pub population: Option<u64>,
    pub cells: &'a str,
    /// What follows a slash, as in the address of the object's page.
    pub rule: Option<&'a str>,
}

impl<'a> Apgcode<'a> {
    /// The first code in a text.
    pub fn first_in(text: &'a str) -> Option<Self> {
        text.split(is_gap).find_map(|whole| {
            let (prefix, cells) = whole.split_once('_')?;
            let (kind, number) = prefix.split_at_checked(2)?;
            let number = number.parse().ok().filter(|_| matches!(kind, "xs" | "xp" | "xq"))?;
            let rest = &super::text::starting_at(text, whole)[whole.len()..];
            let rule = rest
                .strip_prefix('/')
                .and_then(|rest| rest.split(|c| is_gap(c) && c != '-').next());
            let population = (kind == "xs").then_some(number);
            let rule = rule.filter(|rule| !rule.is_empty());
            (!cells.is_empty()).then_some(Self { whole, population, cells, rule })
        })
    }
}

fn is_gap(c: char) -> bool {
    !c.is_ascii_alphanumeric() && c != '_'
}

/// Whether a word is a code that only describes an object: one that grows, or is oversized.
fn lacks_cells(word: &str) -> bool {
    let rest = ["yl", "ov_s", "ov_p", "ov_q"].iter().find_map(|kind| word.strip_prefix(kind));
    word.contains('_') && rest.is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
}

pub(super) fn has_code_without_cells(text: &str) -> bool {
    text.split(is_gap).any(lacks_cells)
}

/// Whether a text is an apgcode, perhaps with a slash and a rule, and nothing else.
pub fn is_apgcode(text: &str) -> bool {
    let code = text.split_once('/').map_or(text, |(code, _)| code);
    let has_cells = Apgcode::first_in(text).is_some_and(|found| found.whole == code);
    (has_cells || lacks_cells(code)) && !text.contains('.')
}

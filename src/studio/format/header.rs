//! The line `x = 3, y = 3, rule = B3/S23` that starts an RLE pattern.

use super::syntax::is_rle;
use super::text::{after, is_integer};
use crate::STATES;
use crate::rule::Rule;

const MOST_FIELDS: usize = 12;
const SEPARATORS: [char; 4] = [' ', '\t', ',', ';'];

/// What a header says. The size is only a hint, and may be wrong.
#[derive(Clone, Copy, Default)]
pub struct Header<'a> {
    pub width: Option<i64>,
    pub height: Option<i64>,
    pub rule: Option<&'a str>,
    /// The cells that follow on the same line.
    pub rest: &'a str,
}

impl<'a> Header<'a> {
    /// `None` if the text is not a header, such as a sentence that starts with `x = 3`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let mut header = Self { rest: text, ..Self::default() };
        let mut has_fields = false;
        // Each field may be read to the end of the line, so their number is limited.
        for _ in 0..MOST_FIELDS {
            let Some((key, value)) = field(header.rest) else { break };
            let is = |name: &str| key.eq_ignore_ascii_case(name);
            let length = if is("x") || is("y") {
                let length = value.find(|c| !matches!(c, '0'..='9' | '-')).unwrap_or(value.len());
                let size = is_integer(&value[..length]).then_some(&value[..length])?;
                let side = if is("x") { &mut header.width } else { &mut header.height };
                *side = Some(size.parse().unwrap_or(i64::MAX));
                length
            } else if after(key, "rul").is_some() {
                header.take_rule(value)
            } else if has_fields {
                value.find(SEPARATORS).unwrap_or(value.len())
            } else {
                return None;
            };
            has_fields = true;
            header.rest = value[length..].trim_start_matches(SEPARATORS);
        }
        if has_fields && header.rule.is_none() && header.rest.contains('/') {
            let length = header.take_rule(header.rest);
            Rule::parse(header.rule?).ok()?;
            header.rest = header.rest[length..].trim_start_matches(SEPARATORS);
        }
        if is_remark(header.rest) {
            header.rest = &header.rest[header.rest.len()..];
        }
        (has_fields && (header.rest.is_empty() || is_rle(header.rest))).then_some(header)
    }

    /// Takes the rule from the start of `text`, and gives its length. Rules may hold spaces and
    /// commas, so it is the longest start that is a rule and leaves something that makes sense.
    fn take_rule(&mut self, text: &'a str) -> usize {
        const LONGEST_RULE: usize = 400;
        let bare = |end: usize| text[..end].trim_matches([' ', '\t', ',', ';', '.', '"', '\'']);
        let separators = text.bytes().take(LONGEST_RULE).enumerate();
        let ends = separators.filter(|(_, byte)| SEPARATORS.contains(&char::from(*byte)));
        let leaves_sense = |&end: &usize| {
            let rest = text[end..].trim_start_matches(SEPARATORS);
            let is_spaced = text[..text.len() - rest.len()].ends_with([' ', '\t']);
            let has_cells = || is_spaced && rest.contains(['$', '!', 'o']) && is_rle(rest);
            !bare(end).contains(['$', '!'])
                && (rest.is_empty() || is_remark(rest) || field(rest).is_some() || has_cells())
        };
        let whole = (text.len() <= LONGEST_RULE).then_some(text.len());
        let ends = ends.map(|(place, _)| place).chain(whole).rev().filter(leaves_sense);
        let is_rule = |&end: &usize| bare(end).is_empty() || Rule::parse(bare(end)).is_ok();
        let mut end = ends.clone().find(is_rule);
        if STATES {
            // The name of a rule file is one word.
            end = end.or_else(|| ends.clone().find(|&end| !bare(end).contains([' ', '\t', '='])));
        }
        // Failing that, the parser gets all but the cells, and will say what is wrong.
        let cells = text.find(['$', '!']).and_then(|place| text[..place].rfind(' '));
        let end = end.or(cells).unwrap_or(text.len());
        self.rule = Some(bare(end)).filter(|rule| !rule.is_empty());
        end
    }
}

fn is_remark(text: &str) -> bool {
    text.starts_with(['#', '(']) || text.starts_with("//")
}

/// The key of `key = value`, and all that follows the sign.
fn field(text: &str) -> Option<(&str, &str)> {
    let (key, rest) = text.split_at(text.bytes().take_while(u8::is_ascii_alphabetic).count());
    let value = rest.trim_ascii_start().strip_prefix('=')?;
    (!key.is_empty()).then_some((key, value.trim_ascii_start()))
}

//! The lines around the cells: name, author, comments, and the rule, generation and position.

use num_bigint::BigUint;

use super::document::Description;
use super::error::Warning;
use super::limits::LINE_WIDTH;
use super::text::{Line, after, integer, is_comment, is_integer, pair, point};
use crate::STATES;
use crate::pattern::Point;
use crate::problem::{Code, Problem};
use crate::rule::{Rule, Rulebook};

/// Comments past this are dropped, so that a huge text around a pattern takes no memory.
const MAX_COMMENT_BYTES: usize = 8 << 20;

/// What has been learnt about a pattern so far.
#[derive(Default)]
pub struct Metadata<'a> {
    pub description: Description,
    pub generation: BigUint,
    pub position: Option<Point>,
    /// What Xlife's `#R x y` adds to the coordinates that follow it.
    pub offset: Option<Point>,
    /// Whether a `#Life` line has named the format.
    pub is_titled: bool,
    /// The last line so far that was not marked as a comment.
    pub last_prose: Option<&'a str>,
    /// The rule as written, and its line. It is parsed once it is known to be needed.
    pub rule: Option<(&'a str, usize)>,
    /// The line at which the text of a rule file starts.
    pub rule_text: Option<usize>,
    /// The rule files at hand.
    pub book: Rulebook,
    /// A rule that is only mentioned, as in a damaged header, and its line.
    mention: Option<(&'a str, Line<'a>)>,
    pub warnings: Vec<Warning>,
    /// Whether `Rule:`, `Generation:` and `Position:` comments count. They do in the formats that
    /// have no field of their own for these.
    pub has_keys: bool,
    /// Whether the pattern is in a post's block of code. The prose round that is not its own.
    pub is_in_post: bool,
    comment_bytes: usize,
    /// The length of the last comment's line, if it ended with the space that marks a wrap.
    wrapped: Option<usize>,
}

impl<'a> Metadata<'a> {
    pub fn new(book: Rulebook) -> Self {
        Self { book, ..Self::default() }
    }

    /// Adds a warning, unless there is one of its kind already.
    pub fn warn(&mut self, warning: Warning) {
        let kind = std::mem::discriminant(&warning);
        if !self.warnings.iter().any(|known| std::mem::discriminant(known) == kind) {
            self.warnings.push(warning);
        }
    }

    /// Takes in a line that holds no cells.
    pub fn take(&mut self, line: Line<'a>) -> Result<(), Problem> {
        self.mention = mentioned_rule(line.content()).map(|rule| (rule, line)).or(self.mention);
        self.interpret(line).map_err(|cause| cause.at(line.number))
    }

    /// A block of code begins, so the comments so far were the post's words, or another block's.
    pub fn enter_code(&mut self) {
        self.description.comments.clear();
        (self.is_in_post, self.comment_bytes, self.wrapped) = (true, 0, None);
    }

    /// Falls back on a mentioned rule if none was given. Running it as Life in silence would be
    /// the worst mistake, so there is a warning whether the mention is followed or not.
    pub fn settle_rule(&mut self) {
        let Some((rule, line)) = self.mention.take().filter(|_| self.rule.is_none()) else {
            return;
        };
        if Rule::parse(rule) == Ok(Rule::default()) {
            return;
        }
        if matches!(tagged(line.content()), None | Some((' ', _))) {
            self.rule = Some((rule, line.number));
            self.warn(Warning::GuessedRule(line.number));
        } else {
            self.warn(Warning::UnusedRule(line.number));
        }
    }

    /// Takes in a line that comes after the pattern, and so can only be a comment.
    pub fn take_remark(&mut self, line: Line<'a>) {
        let text = line.content();
        match tagged(text) {
            _ if text.is_empty() => {}
            Some(('C' | 'c' | 'D' | '!' | ' ', words)) => self.comment(words, line),
            _ => self.comment(text, line),
        }
    }

    fn interpret(&mut self, line: Line<'a>) -> Result<(), Problem> {
        let text = line.content();
        if let Some(fields) = after(text, "#CXRLE") {
            return self.extension(fields, line.number);
        }
        let is_title = after(text, "#Life 1.0").is_some();
        self.is_titled |= is_title;
        if text.is_empty() || is_title {
            return Ok(());
        }
        let Some((tag, words)) = tagged(text) else {
            self.last_prose = Some(text);
            if !self.keyed(text, line.number)? {
                self.comment(text, line);
            }
            return Ok(());
        };
        let value = words.trim_ascii();
        let Description { name, author, .. } = &mut self.description;
        match tag.to_ascii_uppercase() {
            // Other programs put a position here, which Golly ignores in RLE.
            'P' if value.is_empty() || pair(value).is_some() => {}
            'R' if value.is_empty() || pair(value).is_some() => {
                self.offset = Some(pair(value).map(point).transpose()?.unwrap_or_default());
            }
            'A' if value.is_empty() => self.offset = Some(Point::default()),
            // Xlife includes another file, which is not at hand, at this place.
            'I' if value
                .split_ascii_whitespace()
                .skip(1)
                .take(2)
                .filter(|word| is_integer(word))
                .count()
                == 2 =>
            {
                self.warn(Warning::Ignored(line.number));
            }
            'R' => self.rule = Some((line.completing(value), line.number)),
            'G' if is_integer(&value.replace(',', "")) => self.set_generation(value)?,
            // In Life 1.05 this stands for the normal rule.
            'N' if value.is_empty() => self.mention = None,
            'O' if value.is_empty() => {}
            'N' if name.is_empty() => *name = value.into(),
            'O' if author.is_empty() => *author = value.into(),
            _ if !self.continues(words) && self.keyed(words, line.number)? => {}
            _ => self.comment(words, line),
        }
        Ok(())
    }

    /// Takes in a comment such as `Name: Glider`, and tells whether it was one.
    fn keyed(&mut self, text: &'a str, line: usize) -> Result<bool, Problem> {
        let Some((key, value)) = text.split_once(':') else { return Ok(false) };
        let (is, value) = (|name: &str| key.eq_ignore_ascii_case(name), value.trim_ascii());
        let Description { name, author, .. } = &mut self.description;
        if is("Name") && name.is_empty() {
            *name = value.into();
        } else if is("Author") && author.is_empty() {
            *author = value.into();
        } else if !self.has_keys {
            return Ok(false);
        } else if is("Rule") && self.rule.is_none() {
            if let Err(Problem { code: Code::UNKNOWN_RULE | Code::EMPTY_RULE, .. }) =
                Rule::resolve(value, &self.book, false)
            {
                self.warn(Warning::Ignored(line));
                return Ok(false);
            }
            self.rule = Some((value, line));
        } else if is("Generation") && is_integer(value) {
            self.set_generation(value)?;
        } else if let Some(pair) = pair(value).filter(|_| is("Position")) {
            self.position = Some(point(pair)?);
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// The fields of `#CXRLE Pos=-7,5 Gen=100`.
    fn extension(&mut self, fields: &str, line: usize) -> Result<(), Problem> {
        let fields: String = fields.split_ascii_whitespace().collect();
        let fields = fields.to_ascii_lowercase();
        let value = |key| {
            let rest = &fields[fields.find(key)? + 4..];
            let end = rest.find(|c: char| c.is_ascii_alphabetic()).unwrap_or(rest.len());
            Some(rest[..end].trim_end_matches([',', ';']))
        };
        match value("pos=").map(pair) {
            Some(Some(pair)) => self.position = Some(point(pair)?),
            Some(None) => self.warn(Warning::Ignored(line)),
            None => {}
        }
        match value("gen=") {
            Some(value) if is_integer(&value.replace(',', "")) => self.set_generation(value)?,
            Some(_) => self.warn(Warning::Ignored(line)),
            None => {}
        }
        Ok(())
    }

    fn set_generation(&mut self, digits: &str) -> Result<(), Problem> {
        match integer(&digits.replace(',', ""), Code::GENERATION)?.to_biguint() {
            Some(generation) => self.generation = generation,
            None => self.warn(Warning::NegativeGeneration),
        }
        Ok(())
    }

    /// A comment goes on from the last if that ends in a space and had no room for the next word.
    fn continues(&self, words: &str) -> bool {
        let first_word = words.split(' ').next().map_or(0, str::len);
        self.wrapped.is_some_and(|length| length + first_word >= LINE_WIDTH)
    }

    /// Adds a comment, which is the part of `line` from `start` on.
    pub fn comment(&mut self, start: &str, line: Line) {
        let words = if line.is_long() { line.starting_at(start) } else { start };
        self.comment_bytes = self.comment_bytes.saturating_add(words.len() + size_of::<String>());
        if self.comment_bytes > MAX_COMMENT_BYTES {
            return self.warn(Warning::LongComments);
        }
        let goes_on = self.continues(start);
        match self.description.comments.last_mut() {
            Some(last) if goes_on => last.extend([" ", words]),
            _ => self.description.comments.push(words.into()),
        }
        self.wrapped = line.raw.ends_with(' ').then_some(line.raw.len());
    }
}

/// A rule that follows a word like `rule`, or that has a line to itself.
fn mentioned_rule(text: &str) -> Option<&str> {
    const MOST_WORDS: usize = 40;
    let words =
        text.split([' ', '\t', '=', '#', ';', '&']).filter(|word| !matches!(*word, "" | "nbsp"));
    let mut is_announced = words.clone().nth(1).is_none();
    words.take(MOST_WORDS).find_map(|word| {
        let has_key = after(word, "rul").is_some();
        let word = after(word, "rule:").unwrap_or(word).trim_end_matches([',', '.', ')']);
        let is_expected = std::mem::replace(&mut is_announced, has_key) || has_key;
        let is_rule = || match Rule::parse(word) {
            Ok(_) => true,
            // Only a build with every rule can tell.
            Err(problem) => !STATES && problem.code == Code::NEEDS_STATES && !is_comment(text),
        };
        // A bare word could be a name that is also prose, such as Life, or a date.
        let is_spelled =
            word.contains('/') && (word.contains(['B', 'b']) || word.len() < text.len());
        let is_named = word.len() < text.len() && text.contains('=');
        (is_expected && (is_spelled || is_named) && is_rule()).then_some(word)
    })
}

/// Whether a comment would be taken for the rule, the generation or the position.
pub(super) fn is_setting(comment: &str) -> bool {
    ["Rule:", "Generation:", "Position:"]
        .iter()
        .any(|key| after(comment.trim_ascii_start(), key).is_some())
}

/// The tag of a comment line, which is a space if it has none, and its words.
fn tagged(text: &str) -> Option<(char, &str)> {
    let unspaced = |words| str::strip_prefix(words, ' ').unwrap_or(words);
    if let Some(words) = text.strip_prefix('!') {
        return Some(('!', unspaced(words)));
    }
    let rest = text.strip_prefix('#')?;
    Some(match rest.as_bytes() {
        [tag] | [tag, b' ' | b'\t', ..] if tag.is_ascii_alphabetic() => {
            (char::from(*tag), rest.get(2..).unwrap_or(""))
        }
        [tag @ (b'R' | b'r'), ..] if Rule::parse(&rest[1..]).is_ok() => {
            (char::from(*tag), &rest[1..])
        }
        _ => (' ', unspaced(rest)),
    })
}

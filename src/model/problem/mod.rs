//! Errors and warnings as a code with arguments, which is how they cross every boundary.
//!
//! `english.json` lists the codes with their English, and the page's catalogue imports the same
//! file. Only [`Code::english`] and `Display` read the sentences, so a WebAssembly module that calls
//! neither does not hold them.
//!
//! ```
//! # use boundless_model::problem::Code;
//! let problem = Code::UNEXPECTED_TEXT.with("text", "%").at(2);
//! assert_eq!(problem.to_string(), "line 2: \"%\" does not belong among the cells");
//! ```

use std::fmt;

/// A kind of error or warning, or a phrase of one. Each entry of `english.json` is a constant here.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Code(&'static str);

include!(concat!(env!("OUT_DIR"), "/codes.rs"));

/// Something that went wrong, or that the user should know of.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// Its kind, which is all that behaviour may depend on.
    pub code: Code,
    /// What goes in the sentence's `{places}`.
    pub args: Vec<(&'static str, Argument)>,
    /// The line of the file that is at fault, counted from 1.
    pub line: Option<usize>,
}

/// What goes in one place of a sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    /// A number, a name or a quotation, which is the same in every language.
    Text(String),
    /// Words, which are translated in turn.
    Phrase(Problem),
}

impl Code {
    /// The code as the page knows it.
    pub fn name(self) -> &'static str {
        self.0
    }

    /// The English sentence, with its places unfilled.
    pub fn english(self) -> &'static str {
        ENGLISH.iter().find(|(code, _)| *code == self).map_or(self.0, |(_, english)| english)
    }

    /// A problem of this kind: see [`Problem::with`].
    pub fn with(self, place: &'static str, text: impl fmt::Display) -> Problem {
        Problem::from(self).with(place, text)
    }

    /// A problem of this kind: see [`Problem::with_phrase`].
    pub fn with_phrase(self, place: &'static str, phrase: impl Into<Problem>) -> Problem {
        Problem::from(self).with_phrase(place, phrase)
    }

    /// A problem of this kind, at a line of a file.
    pub fn at(self, line: usize) -> Problem {
        Problem::from(self).at(line)
    }
}

impl Problem {
    /// That a pattern does not fit in a limit of this many bytes.
    pub fn memory_limit(bytes: usize) -> Self {
        Code::MEMORY_LIMIT.with("mib", bytes.div_ceil(1 << 20))
    }

    /// Fills a place with a number, a name or a quotation. Words go in [`Self::with_phrase`].
    pub fn with(self, place: &'static str, text: impl fmt::Display) -> Self {
        self.fill(place, Argument::Text(text.to_string()))
    }

    /// Fills a place with other words from the catalogue.
    pub fn with_phrase(self, place: &'static str, phrase: impl Into<Self>) -> Self {
        self.fill(place, Argument::Phrase(phrase.into()))
    }

    fn fill(mut self, place: &'static str, argument: Argument) -> Self {
        debug_assert!(self.code.english().contains(&format!("{{{place}}}")), "no place {place}");
        self.args.push((place, argument));
        self
    }

    /// The same, at a line of a file.
    pub fn at(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }
}

impl From<Code> for Problem {
    fn from(code: Code) -> Self {
        Self { code, args: Vec::new(), line: None }
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            let problem = Self { line: None, ..self.clone() };
            return Code::AT_LINE.with("line", line).with_phrase("problem", problem).fmt(f);
        }
        let mut rest = self.code.english();
        while let Some((words, after)) = rest.split_once('{')
            && let Some((place, after)) = after.split_once('}')
        {
            f.write_str(words)?;
            match self.args.iter().find(|(name, _)| *name == place) {
                Some((_, Argument::Text(text))) => f.write_str(text)?,
                Some((_, Argument::Phrase(phrase))) => phrase.fmt(f)?,
                None => debug_assert!(false, "{:?} was given no {place}", self.code),
            }
            rest = after;
        }
        f.write_str(rest)
    }
}

impl std::error::Error for Problem {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_phrase_is_worded_inside_its_sentence() {
        let reason = Code::INVALID_FIELD.with("field", "rule");
        assert_eq!(
            Code::DAMAGED_SNAPSHOT.with_phrase("reason", reason).to_string(),
            "This snapshot is damaged: its \"rule\" is missing or invalid."
        );
    }

    #[test]
    fn braces_in_a_quotation_are_not_places() {
        let problem =
            Code::INVALID_RULE.with("rule", "{reason}").with_phrase("reason", Code::EXTRA_SLASH);
        assert_eq!(
            problem.to_string(),
            "\"{reason}\" is not a valid rule: it has a slash too many"
        );
    }
}

//! The text of a `.rule` file, cut into its sections.
//!
//! A section starts at a line such as `@TABLE`. Only the first of each name counts, and unknown ones
//! are ignored. The text is kept with plain line ends, and with its name on its first line.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::excerpt;
use super::tree::{self, Nodes};
use crate::problem::{Code, Problem};

/// The most bytes that a rule file may have.
pub const LONGEST_RULE_FILE: usize = 16 << 20;
/// With `.rule`, this is the longest name that a file system takes.
const LONGEST_NAME: usize = 250;

/// The sections that mean something.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Table,
    Tree,
    Colours,
    Names,
    Icons,
}

const HEADINGS: [(&str, Heading); 5] = [
    ("@TABLE", Heading::Table),
    ("@TREE", Heading::Tree),
    ("@COLORS", Heading::Colours),
    ("@NAMES", Heading::Names),
    ("@ICONS", Heading::Icons),
];

struct Section {
    heading: Heading,
    /// The number of the heading's line.
    line: usize,
    /// The heading included.
    bytes: Range<usize>,
}

pub(super) struct RuleFile {
    name: String,
    text: String,
    sections: Vec<Section>,
    has_hexagons: bool,
    compiled: OnceLock<Result<Arc<Nodes>, Problem>>,
}

/// The name of the file that would hold a rule, without `.rule`, if any file could.
pub(super) fn file_name(rule: &str) -> Option<String> {
    let is_barred = |c: char| c.is_control() || c.is_whitespace() || c == ':';
    let fits = (1..=LONGEST_NAME).contains(&rule.len()) && !rule.contains(is_barred);
    fits.then(|| rule.replace(['/', '\\'], "_"))
}

impl RuleFile {
    /// Reads a text, under the name of its file if that is known. That name wins, as in Golly, and
    /// with it the text may be an old `.table` or `.tree`, which has no headings.
    pub fn new(given_name: Option<&str>, text: &str) -> Result<Self, Problem> {
        let text = text.trim_start_matches('\u{feff}');
        if text.len() > LONGEST_RULE_FILE {
            let first_line = text.trim_start().lines().next().unwrap_or("");
            let name = given_name.unwrap_or(first_line.trim_start_matches("@RULE"));
            let problem = Code::RULE_TOO_LARGE.with("name", excerpt(name));
            return Err(problem.with_phrase("reason", Code::RULE_FILE_LIMIT));
        }
        let text = text.replace("\r\n", "\n").replace('\r', "\n").replace('\u{a0}', " ");
        let is_first = |place: usize| {
            text[..place]
                .trim_end_matches([' ', '\t'])
                .chars()
                .next_back()
                .is_none_or(|c| c == '\n')
        };
        let start =
            text.match_indices("@RULE").map(|(place, _)| place).find(|&place| is_first(place));
        let (own_name, heading, body) = match start {
            Some(start) => {
                let (title, body) = text[start..].split_once('\n').unwrap_or((&text[start..], ""));
                (title.split_whitespace().nth(1), "", body)
            }
            None if text.lines().any(|line| heading(line).is_some()) => (None, "", &text[..]),
            None if text.contains("num_nodes") => (None, "@TREE\n", &text[..]),
            None => (None, "@TABLE\n", &text[..]),
        };
        let name = given_name.or(own_name).and_then(file_name).ok_or(Code::NOT_A_RULE_FILE)?;
        let text = format!("@RULE {name}\n{heading}{}\n", body.trim_end());
        Ok(Self::cut(name, text))
    }

    fn cut(name: String, text: String) -> Self {
        let (mut sections, mut is_open, mut place) = (Vec::<Section>::new(), false, 0);
        for (index, line) in text.split_inclusive('\n').enumerate() {
            if let Some(word) = heading(line) {
                let known = HEADINGS.iter().find(|(known, _)| *known == word).map(|known| known.1);
                let new =
                    known.filter(|&known| sections.iter().all(|other| other.heading != known));
                sections.extend(new.map(|heading| Section {
                    heading,
                    line: index + 1,
                    bytes: place..place,
                }));
                is_open = new.is_some();
            }
            place += line.len();
            if let Some(section) = sections.last_mut().filter(|_| is_open) {
                section.bytes.end = place;
            }
        }
        let mut file =
            Self { name, text, sections, has_hexagons: false, compiled: OnceLock::new() };
        let has_hexagons = file.lines(Heading::Icons).any(|(_, line)| line.trim() == "hexagons");
        file.has_hexagons = has_hexagons;
        file
    }

    /// This file, followed by those sections of another that it lacks. The other's transitions come
    /// only if it has the same name.
    pub fn completed_by(self: Arc<Self>, other: &Self) -> Arc<Self> {
        let takes_transitions = self.name == other.name && self.transitions().is_none();
        let mut added = String::new();
        for Section { heading, bytes, .. } in &other.sections {
            let is_wanted = match heading {
                Heading::Table | Heading::Tree => takes_transitions,
                _ => self.section(*heading).is_none(),
            };
            if is_wanted {
                added += &other.text[bytes.clone()];
            }
        }
        if added.is_empty() {
            return self;
        }
        Arc::new(Self::cut(self.name.clone(), format!("{}\n{}\n", self.text, added.trim_end())))
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Whether it asks for hexagons as its icons.
    pub fn has_hexagons(&self) -> bool {
        self.has_hexagons
    }

    fn section(&self, heading: Heading) -> Option<&Section> {
        self.sections.iter().find(|section| section.heading == heading)
    }

    /// The lines under a heading, with their numbers.
    pub fn lines(&self, heading: Heading) -> impl Iterator<Item = (usize, &str)> {
        let section =
            self.section(heading).map(|found| (found.line, &self.text[found.bytes.clone()]));
        let (first, text) = section.unwrap_or_default();
        (first..).zip(text.lines()).skip(1)
    }

    /// The section that holds the transitions, if there is one.
    pub fn transitions(&self) -> Option<Heading> {
        let mut headings = self.sections.iter().map(|section| section.heading);
        headings.find(|heading| matches!(heading, Heading::Table | Heading::Tree))
    }

    /// The transitions, which are compiled only once.
    pub async fn nodes(&self) -> Result<Arc<Nodes>, Problem> {
        if let Some(compiled) = self.compiled.get() {
            return compiled.clone();
        }
        let compiled = tree::compile(self).await.map(Arc::new);
        self.compiled.get_or_init(|| compiled).clone()
    }

    pub fn problem(&self, code: Code, reason: Problem) -> Problem {
        code.with("name", excerpt(&self.name)).with_phrase("reason", reason)
    }
}

/// The word of a line that starts a section. An indented one must stand alone, or it may be prose.
fn heading(line: &str) -> Option<&str> {
    let text = Some(line.trim_ascii_start()).filter(|text| text.starts_with('@'))?;
    let word = text.split_ascii_whitespace().next()?;
    (text.len() == line.len() || word == text.trim_ascii_end()).then_some(word)
}

//! Rule files inside a text: after the cells as Golly has them, anywhere in a post, or in the
//! comments of macrocell.
//!
//! A rule's text starts at `@RULE`. It ends at the next, or once it has its transitions, at a pattern
//! or at the end of a block of code. So a sample pattern in its description is part of it.

use super::header::Header;
use super::limits::{MOST_RULE_BYTES, MOST_RULE_FILES, PIECE};
use super::text::{Line, Lines, after, piece};
use crate::problem::{Code, Problem};
use crate::rule::LONGEST_RULE_FILE;
use crate::task::{Stint, reserve};

/// Golly takes nothing after macrocell's nodes, so there each line of a rule file is a comment that
/// starts with this.
pub(super) const CARRIED: &str = "#@ ";
/// The start of a comment that continues such a line.
pub(super) const CARRIED_ON: &str = "#@+";

/// Whether a line's content is the first of a rule file.
pub(super) fn starts(text: &str) -> bool {
    text.strip_prefix("@RULE").is_some_and(|name| name.starts_with([' ', '\t']))
}

/// Whether a line's content can only be part of a rule file.
pub(super) fn is_part(text: &str) -> bool {
    ["@RULE", "@TABLE", "@TREE", "n_states", "num_states"].iter().any(|key| text.starts_with(key))
}

/// What a comment of macrocell carries of a rule file, and whether that starts a line.
pub(super) fn carried(line: Line<'_>) -> Option<(&str, bool)> {
    match line.raw.trim_ascii_start() {
        text if text == CARRIED.trim_ascii_end() => Some(("", true)),
        text => match text.strip_prefix(CARRIED) {
            Some(part) => Some((part, true)),
            None => Some((text.strip_prefix(CARRIED_ON)?, false)),
        },
    }
}

/// What follows the rule file that starts at the first of `lines`.
pub(super) async fn pass(lines: Lines<'_>) -> Lines<'_> {
    Extent::of(lines).await.rest
}

/// The text of every rule file in `lines`.
pub(super) async fn all_in(mut lines: Lines<'_>) -> Result<Vec<String>, Problem> {
    let (mut files, mut stint) = (RuleFiles::default(), Stint::default());
    let mut in_comments = String::new();
    // Looking for the sign is much quicker than going through the lines, and few files have it.
    let mut has_sign = false;
    for part in lines.as_str().as_bytes().chunks(PIECE) {
        has_sign = has_sign || part.contains(&b'@');
        stint.spend(32).await;
    }
    while has_sign && !lines.is_empty() {
        let here = lines.clone();
        let Some(line) = lines.next() else { break };
        stint.spend(line.effort()).await;
        if starts(line.content()) {
            let Extent { end, rest } = Extent::of(here.clone()).await;
            let mut text = String::new();
            for line in here.take_while(|line| line.number < end) {
                // Indentation is kept, but not a forum's quoting.
                let is_bare = line.raw.trim_ascii().len() == line.whole().len();
                let part = if is_bare { line.raw } else { line.whole() };
                // A post may go on in the line that closes its code.
                let end = piece(part).find("[/code]").unwrap_or(part.len());
                add(&mut text, &part[..end], true).await;
                stint.spend(line.effort()).await;
            }
            files.push(text)?;
            lines = rest;
        } else if let Some((part, is_first)) = carried(line) {
            add(&mut in_comments, part, is_first).await;
        }
    }
    if starts(&in_comments) {
        files.push(in_comments)?;
    }
    Ok(files.texts)
}

/// Adds to a text, but not much past the limit, by which it is then refused.
async fn add(text: &mut String, part: &str, starts_line: bool) {
    if text.len() > LONGEST_RULE_FILE {
        return;
    } else if text.len() + part.len() >= text.capacity() {
        reserve(2 * text.capacity() + part.len().min(LONGEST_RULE_FILE)).await;
    }
    if starts_line && !text.is_empty() {
        text.push('\n');
    }
    let mut rest = part;
    while !rest.is_empty() && text.len() <= LONGEST_RULE_FILE {
        text.push_str(piece(rest));
        rest = &rest[piece(rest).len()..];
    }
}

/// The rule files of one text or archive, within the limits.
#[derive(Default)]
pub(super) struct RuleFiles {
    pub texts: Vec<String>,
    bytes: usize,
}

impl RuleFiles {
    /// Fails if so many files, of so many bytes in all, are past the limits.
    pub fn expect(count: usize, bytes: u64) -> Result<(), Problem> {
        match count > MOST_RULE_FILES || bytes > MOST_RULE_BYTES as u64 {
            true => Err(Code::TOO_MANY_FILES.with_phrase("limit", Code::RULE_FILES_LIMIT)),
            false => Ok(()),
        }
    }

    pub fn push(&mut self, text: String) -> Result<(), Problem> {
        self.bytes += text.len();
        self.texts.push(text);
        Self::expect(self.texts.len(), self.bytes as u64)
    }
}

/// Where a rule's text ends.
struct Extent<'a> {
    /// The number of the first line that is not part of it.
    end: usize,
    /// The lines from there on.
    rest: Lines<'a>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Section {
    Transitions,
    Look,
    /// The description, or one that means nothing here.
    Prose,
}

impl<'a> Extent<'a> {
    async fn of(mut lines: Lines<'a>) -> Self {
        lines.next();
        let (mut rest, mut stint) = (lines.clone(), Stint::default());
        let (mut section, mut has_transitions) = (Section::Prose, false);
        while let Some(line) = lines.next() {
            stint.spend(line.effort()).await;
            let text = line.content();
            let is_fence =
                text.is_empty() && !piece(line.raw).trim_matches([' ', '\t', '>']).is_empty();
            let is_pattern = || {
                after(text, "[M2]").is_some()
                    || (text.starts_with(['x', 'X']) && Header::parse(text).is_some())
            };
            if starts(text)
                || (has_transitions && section != Section::Prose && (is_fence || is_pattern()))
            {
                break;
            }
            if text.starts_with('@') {
                section = match text.split_ascii_whitespace().next() {
                    Some("@TABLE" | "@TREE") => Section::Transitions,
                    Some("@COLORS" | "@NAMES" | "@ICONS") => Section::Look,
                    _ => Section::Prose,
                };
                has_transitions |= section == Section::Transitions;
            }
            // A post goes on in words, which would be mistakes in a table.
            if !text.is_empty() && (section != Section::Transitions || !is_words(text)) {
                rest = lines.clone();
            }
        }
        Self { end: rest.number, rest }
    }
}

/// Whether a line cannot be meant as part of a table or a tree.
fn is_words(text: &str) -> bool {
    const KEYS: [&str; 5] = ["var ", "n_", "num_", "neighbo", "symmetries"];
    let is_list = |pair: &[u8]| pair[0] == b',' && pair[1] != b' ';
    let is_title = ["#N ", "#O ", "#C ", "#CXRLE "].iter().any(|tag| text.starts_with(tag));
    is_title
        || !(text.starts_with(|c: char| c.is_ascii_digit() || matches!(c, '#' | '@'))
            || KEYS.iter().any(|key| after(text, key).is_some())
            || text.as_bytes().windows(2).any(is_list)
            || text.matches(',').count() >= 3)
}

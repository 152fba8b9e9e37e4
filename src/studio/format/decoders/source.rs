//! What the decoders of all formats work on.

use crate::format::document::ReadOptions;
use crate::format::metadata::Metadata;
use crate::format::rule_text;
use crate::format::text::{Line, Lines};
use crate::pattern::Pattern;
use crate::problem::Problem;
use crate::rule::{Marks, Rule};
use crate::task::{Pause, Stint};

/// A file that is being read.
pub struct Source<'a> {
    /// What is left to read.
    pub lines: Lines<'a>,
    pub metadata: Metadata<'a>,
    pub options: &'a ReadOptions,
    /// The rule of a format that spreads it over several lines, and whether marks were dropped.
    pub assembled: Option<(Rule, bool)>,
    /// The rule files that were found in the text.
    pub rule_files: Vec<String>,
    /// The whole text, until it has been searched for those.
    unsearched: Option<Lines<'a>>,
    stint: Stint,
}

/// The cells of a file.
pub struct Body {
    pub pattern: Pattern,
    /// Whether the file says where they are. If not, they are centred on a bounded grid.
    pub is_placed: bool,
}

impl<'a> Source<'a> {
    pub fn new(lines: Lines<'a>, options: &'a ReadOptions) -> Self {
        Self {
            unsearched: Some(lines.clone()),
            lines,
            metadata: Metadata::new(options.book.clone()),
            options,
            assembled: None,
            rule_files: Vec::new(),
            stint: Stint::default(),
        }
    }

    /// Accounts for reading a line, and now and then lets the task stop.
    pub fn pace(&mut self, line: Line) -> Pause {
        self.stint.spend(line.effort())
    }

    /// Does the long part of [`Self::rule`], if the rule has a name: finds the rule files in the
    /// text, and compiles the one that is needed.
    pub async fn prepare_rule(&mut self) -> Result<(), Problem> {
        if self.options.rule.is_some() {
            return Ok(());
        }
        self.metadata.settle_rule();
        let Some((rule, _)) = self.metadata.rule else { return Ok(()) };
        if !rule.contains('/')
            && let Some(lines) = self.unsearched.take()
        {
            self.rule_files = rule_text::all_in(lines).await?;
            // A turmite's file is written only for Golly. Here its name says more, such as its colours.
            if let Some(generated) = Rule::parse(rule).ok().and_then(|rule| rule.file_for_golly()) {
                self.rule_files.retain(|text| text.trim_end() != generated.trim_end());
            }
            // Of two with the same name, the first counts.
            for text in self.rule_files.iter().rev() {
                self.metadata.book.add_text(text)?;
                self.stint.spend(text.len()).await;
            }
        }
        self.metadata.book.prepare(rule).await;
        Ok(())
    }

    /// The rule, and whether the cells carry marks of a History or Super rule that it does not keep.
    pub fn rule(&mut self) -> Result<(Rule, bool), Problem> {
        if crate::STATES
            && let Some(assembled) = &self.assembled
        {
            return Ok(assembled.clone());
        }
        let Some(rule) = &self.options.rule else {
            self.metadata.settle_rule();
            let Some((text, line)) = self.metadata.rule else {
                return Ok((self.options.default_rule.clone().unwrap_or_default(), false));
            };
            let resolved = Rule::resolve_marked(text, &self.metadata.book, self.options.marks);
            return resolved.map_err(|error| error.at(line));
        };
        let has_marks = |(text, _)| Rule::parse_marked(text).is_ok_and(|(_, has_marks)| has_marks);
        let keeps_marks = matches!(rule.marks(), Some(Marks::History | Marks::Super));
        Ok((rule.clone(), !keeps_marks && self.metadata.rule.is_some_and(has_marks)))
    }
}

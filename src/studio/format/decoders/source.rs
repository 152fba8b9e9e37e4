//! What the decoders of all formats work on.

use crate::format::document::ReadOptions;
use crate::format::metadata::Metadata;
use crate::format::text::{Line, Lines};
use crate::pattern::Pattern;
use crate::problem::Problem;
use crate::rule::Rule;
use crate::task::{Pause, Stint};

/// A file that is being read.
pub struct Source<'a> {
    /// What is left to read.
    pub lines: Lines<'a>,
    pub metadata: Metadata<'a>,
    pub options: &'a ReadOptions,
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
        Self { lines, metadata: Metadata::default(), options, stint: Stint::default() }
    }

    /// Accounts for reading a line, and now and then lets the task stop.
    pub fn pace(&mut self, line: Line) -> Pause {
        self.stint.spend(line.effort())
    }

    /// The rule, and whether the cells carry the marks of a History or Super rule.
    pub fn rule(&mut self) -> Result<(Rule, bool), Problem> {
        if self.options.rule.is_none() {
            self.metadata.settle_rule();
        }
        let unnamed = self.options.default_rule.clone().unwrap_or_default();
        let own = self.metadata.rule.map_or(Ok((unnamed, false)), |(text, line)| {
            Rule::parse_marked(text).map_err(|error| error.at(line))
        });
        match &self.options.rule {
            Some(rule) => Ok((rule.clone(), own.is_ok_and(|(_, is_marked)| is_marked))),
            None => own,
        }
    }
}

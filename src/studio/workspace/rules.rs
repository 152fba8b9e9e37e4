//! The rules that a workspace knows by name, and changing from one rule to another.

use std::cell::RefMut;

use super::Workspace;
use crate::problem::Problem;
use crate::rule::{Marks, Rule, Rulebook};
use crate::task::{late, with_states};
use crate::{STATES, states};

/// What a rule's text is read with.
#[derive(Clone, Default)]
pub struct Rules {
    /// The rule files at hand.
    pub book: Rulebook,
    /// Whether History and Super rules keep their marks.
    pub marks: bool,
}

impl Rules {
    /// The rule that `text` names. Compiling its file, if it has one, is work that can stop.
    pub async fn resolve(&self, text: &str) -> Result<Rule, Problem> {
        if STATES {
            with_states(self.book.prepare(text)).await;
        }
        Rule::resolve(text, &self.book, self.marks)
    }

    /// What reads back the spelling of a rule that came from this file, or from none.
    pub fn of_file(file: Option<&str>) -> Result<Self, Problem> {
        let mut book = Rulebook::new();
        if let Some(text) = file {
            book.add_text(text)?;
        }
        Ok(Self { book, marks: true })
    }
}

impl Workspace {
    /// What rules' texts are read with here.
    pub fn rules(&self) -> Rules {
        self.rules.borrow().clone()
    }

    /// The same, to change. That has no effect on the rule in force.
    pub fn rules_mut(&self) -> RefMut<'_, Rules> {
        self.rules.borrow_mut()
    }

    /// The rule that `text` names. If that is the rule in force on another grid, it keeps its file
    /// and its marks, which may have come with the pattern.
    pub async fn resolve(&self, text: &str) -> Result<Rule, Problem> {
        if STATES {
            let (body, grid) = text.split_once(':').unwrap_or((text, ""));
            let present = self.universe().rule().clone();
            if body == present.unbounded().to_string() && text != present.to_string() {
                return present.on_grid(grid);
            }
        }
        self.rules().resolve(text).await
    }

    /// Keeps the file of a rule that came with a pattern, unless its name means something already.
    pub(super) fn learn(&self, rule: &Rule) {
        let Some(file) = rule.file() else { return };
        let (name, book) = (rule.unbounded().to_string(), &mut self.rules_mut().book);
        if book.text(&name).is_none() && Rule::parse(&name).is_err() {
            // It has been read once, so it cannot be refused.
            _ = book.add_text(file);
        }
    }

    /// Changes the rule from this generation on. Cells are [converted](states::convert) to it.
    pub async fn set_rule(&self, rule: Rule) -> Result<(), Problem> {
        await_kernel(&rule).await;
        let present = self.present().await?;
        let mut pattern = present.pattern.clone();
        let restated = states::convert(&mut pattern, &present.rule, &rule).await;
        if self.commit(&present, rule, pattern, None).await?.is_change && STATES {
            self.history.borrow_mut().attachment.restated = restated;
        }
        Ok(())
    }

    /// Changes to the same two-state rule with these marks, or with none.
    pub async fn change_marks(&self, marks: Option<Marks>) -> Result<(), Problem> {
        let rule = self.universe().rule().without_marks();
        self.set_rule(marks.map_or(Ok(rule.clone()), |marks| rule.with_marks(marks))?).await
    }
}

/// Any rule but Life needs a circuit, and the code that designs and runs one is late. (So is the
/// code that reads a snapshot, the only file whose past can hold other rules.)
pub(super) async fn await_kernel(rule: &Rule) {
    if rule.unbounded() != Rule::default() {
        late(async {}).await;
    }
}

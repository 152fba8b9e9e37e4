//! The lines before the cells: the format's name, the description, rule, generation and position.

use num_traits::Zero;

use super::output::Output;
use crate::format::document::{Document, Format};
use crate::pattern::Rect;
use crate::rule::Rule;

/// A heading is written in two parts, with the comments between them.
pub struct Heading<'a> {
    pub document: &'a Document,
    pub format: Format,
    pub bounds: &'a Rect,
}

impl Heading<'_> {
    pub fn comment_prefix(&self) -> &'static str {
        match self.format {
            Format::Rle | Format::Macrocell => "#C ",
            Format::Cells => "!",
            Format::Life105 | Format::Life106 => "#D ",
        }
    }

    /// What comes before the comments.
    pub fn open(&self, output: &mut Output) {
        let Document { rule, generation, description, .. } = self.document;
        let Rect { x, y, .. } = self.bounds;
        match self.format {
            Format::Rle => {
                if !generation.is_zero() {
                    output.line(format_args!("#CXRLE Pos={x},{y} Gen={generation}"));
                } else if !x.is_zero() || !y.is_zero() || rule.grid().is_some() {
                    output.line(format_args!("#CXRLE Pos={x},{y}"));
                }
                output.field("#N ", &description.name);
                return output.field("#O ", &description.author);
            }
            // Even without a name, this line tells readers the format.
            Format::Cells if description.name.trim().is_empty() => output.line("!Name:"),
            Format::Cells => {}
            Format::Life105 => output.line("#Life 1.05"),
            Format::Life106 => output.line("#Life 1.06"),
            Format::Macrocell => {
                output.line(format_args!("[M2] (boundless {})", env!("CARGO_PKG_VERSION")));
                output.line(format_args!("#R {rule}"));
                self.generation("#G ", output);
            }
        }
        let prefix = self.comment_prefix();
        output.field(&format!("{prefix}Name: "), &description.name);
        output.field(&format!("{prefix}Author: "), &description.author);
    }

    /// What comes between the comments and the cells.
    pub fn close(&self, output: &mut Output) {
        let (rule, Rect { x, y, width, height }) = (&self.document.rule, self.bounds);
        let is_life = *rule == Rule::default();
        match self.format {
            Format::Rle => output.line(format_args!("x = {width}, y = {height}, rule = {rule}")),
            Format::Cells => {
                if !is_life {
                    output.line(format_args!("!Rule: {rule}"));
                }
                self.generation("!Generation: ", output);
                if rule.grid().is_some() {
                    output.line(format_args!("!Position: {x},{y}"));
                }
            }
            Format::Life105 | Format::Life106 => {
                self.generation("#D Generation: ", output);
                if !is_life {
                    output.line(format_args!("#R {}", survival_first(rule)));
                } else if self.format == Format::Life105 {
                    output.line("#N");
                }
            }
            Format::Macrocell => {}
        }
    }

    fn generation(&self, prefix: &str, output: &mut Output) {
        if !self.document.generation.is_zero() {
            output.line(format_args!("{prefix}{}", self.document.generation));
        }
    }
}

/// The rule in Life 1.05's own notation, survival/birth, if it is plain enough for that.
fn survival_first(rule: &Rule) -> String {
    let rule = rule.to_string();
    let halves = rule.strip_prefix('B').and_then(|rule| rule.split_once("/S"));
    let is_plain = |half: &str| half.bytes().all(|byte| byte.is_ascii_digit());
    match halves.filter(|(birth, survival)| is_plain(birth) && is_plain(survival)) {
        Some((birth, survival)) => format!("{survival}/{birth}"),
        None => rule,
    }
}

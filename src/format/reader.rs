//! Reading a file from start to end: the lines before the cells, the cells, and what follows.

use super::detect::{self, Kind};
use super::notes::Notes;
use super::text::{self, Lines, after};
use super::{
    Cause, Document, Loaded, MAX_FILE_BYTES, ReadError, Warning, coordinates, is_within_limit,
    macrocell, rle, rows,
};
use crate::pattern::{Pattern, Point};
use crate::rule::{Rule, excerpt};
use crate::task::complete;

/// Settings for [`read_with`].
#[derive(Clone, Debug)]
pub struct ReadOptions {
    /// The rule to use, as if the file gave it in place of its own.
    pub rule: Option<Rule>,
    /// The rule of a file that names none, in place of Life.
    pub default_rule: Option<Rule>,
    /// The most bytes that the cells may take. The default is 1 GiB.
    pub memory_limit: usize,
}

impl Default for ReadOptions {
    fn default() -> Self {
        Self { rule: None, default_rule: None, memory_limit: 1 << 30 }
    }
}

/// Reads a pattern file in any format. Outside WebAssembly it may be gzipped.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, &ReadOptions::default())
}

/// [`read`] with another rule or memory limit.
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    complete(decode(bytes, options))
}

/// [`read_with`] as work that can stop.
pub async fn decode(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Cause::TooLarge.into());
    }
    #[cfg(not(target_arch = "wasm32"))]
    let bytes = &super::gunzip(bytes)?;
    let text = text::decode(bytes)?;
    let mut reader = Reader { lines: Lines::new(&text), notes: Notes::default(), options };
    let pattern = reader.body()?;
    reader.epilogue();
    reader.finish(pattern)
}

/// What the readers of all formats work on.
pub(super) struct Reader<'a> {
    /// What is left to read.
    pub lines: Lines<'a>,
    pub notes: Notes<'a>,
    pub options: &'a ReadOptions,
}

/// The cells of a file.
pub(super) struct Body {
    pub pattern: Pattern,
    /// Whether the file says where they are. If not, they are centred on a bounded grid.
    pub is_placed: bool,
}

impl Reader<'_> {
    /// The rule, and whether the cells carry the marks of a History or Super rule.
    pub fn rule(&mut self) -> Result<(Rule, bool), ReadError> {
        if self.options.rule.is_none() {
            self.notes.settle_rule();
        }
        let unnamed = self.options.default_rule.clone().unwrap_or_default();
        let own = self.notes.rule.map_or(Ok((unnamed, false)), |(text, line)| {
            Rule::parse_marked(text).map_err(|error| Cause::from(error).at(line))
        });
        match &self.options.rule {
            Some(rule) => Ok((rule.clone(), own.is_ok_and(|(_, is_marked)| is_marked))),
            None => own,
        }
    }

    fn body(&mut self) -> Result<Body, ReadError> {
        let first = self.lines.clone().find(|line| !line.content().is_empty());
        let first = first.ok_or(Cause::Empty)?;
        let starts = |prefix| after(first.content(), prefix).is_some();
        for (prefix, kind) in [("#MCell", "an MCell file"), ("@RULE", "a rule table")] {
            if starts(prefix) {
                return Err(Cause::Foreign(kind).at(first.number));
            }
        }
        let is_page = starts("<!DOCTYPE") || starts("<html") || starts("<?xml");
        let start = detect::find(self.lines.clone())
            .filter(|start| !is_page || (start.kind == Kind::Rle && start.is_certain));
        let Some(start) = start else {
            let is_comments = self
                .lines
                .clone()
                .all(|line| line.content().is_empty() || line.content().starts_with('#'));
            if starts("#Life 1.0") && is_comments {
                self.notes.has_keys = true;
                return coordinates::read(self);
            }
            let cause = match is_page {
                true => Cause::Foreign("a web page"),
                false => Cause::NoPattern(excerpt(first.content())),
            };
            return Err(cause.at(first.number));
        };
        self.notes.has_keys = matches!(start.kind, Kind::Rows | Kind::Coordinates);
        while self.lines.number < start.lines.number
            && let Some(line) = self.lines.next()
        {
            if detect::resembles_cells(line.content()) {
                self.notes.warn(Warning::Ignored(line.number));
            } else if !is_page {
                self.notes.take(line)?;
            }
        }
        self.lines = start.lines;
        match start.kind {
            Kind::Rle => rle::read(self),
            Kind::Rows => rows::read(self),
            Kind::Coordinates => coordinates::read(self),
            Kind::Macrocell => macrocell::read(self),
        }
    }

    /// What follows the cells is comment, unless it is another pattern.
    fn epilogue(&mut self) {
        if let Some(second) = detect::find(self.lines.clone()).filter(|start| start.is_certain) {
            return self.notes.warn(Warning::SecondPattern(second.lines.number));
        }
        for line in self.lines.clone() {
            if detect::resembles_cells(line.content()) {
                self.notes.warn(Warning::SecondPattern(line.number));
            } else if !line.content().starts_with('<') {
                self.notes.take_remark(line);
            }
        }
    }

    fn finish(mut self, Body { mut pattern, is_placed }: Body) -> Result<Loaded, ReadError> {
        let (rule, is_marked) = self.rule()?;
        if is_marked {
            self.notes.warn(Warning::MarksDropped);
        }
        if let Some(bounds) = pattern.bounds() {
            let far = [&bounds.x + &bounds.width - 1u8, &bounds.y + &bounds.height - 1u8];
            if ![&bounds.x, &bounds.y].into_iter().chain(&far).all(is_within_limit) {
                return Err(Cause::OutOfRange("a coordinate").into());
            }
            if rule.grid().is_some() && !is_placed {
                let (x, y) = (bounds.x + bounds.width / 2u8, bounds.y + bounds.height / 2u8);
                pattern = pattern.translated(&Point::new(-x, -y));
            }
        }
        if let Some(warning) = confine(&mut pattern, &rule) {
            self.notes.warn(warning);
        }
        let Notes { description, generation, warnings, .. } = self.notes;
        Ok(Loaded { document: Document { pattern, rule, generation, description }, warnings })
    }
}

/// Drops the cells that are outside the rule's grid, and warns if there were any.
pub fn confine(pattern: &mut Pattern, rule: &Rule) -> Option<Warning> {
    let (grid, before) = (rule.grid()?, pattern.population());
    *pattern = pattern.within(grid.columns(), grid.rows());
    let dropped = before - pattern.population();
    (dropped.bits() > 0).then_some(Warning::OutsideGrid(dropped))
}

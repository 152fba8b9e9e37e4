//! Reading a file from start to end: the lines before the cells, the cells, and what follows.

use super::apgcode::has_code_without_cells;
use super::choices;
use super::decoders::{self, Body, Source};
use super::document::{Document, Loaded, ReadOptions};
use super::encoding::Text;
use super::error::{ReadError, Warning, foreign, malformed, too_large};
use super::find::{self, Start};
use super::limits::{MAX_FILE_BYTES, is_within_limit};
use super::metadata::Metadata;
use super::syntax::{Kind, is_remark, is_script, opens_code, resembles_cells};
use super::text::{Lines, after};
use super::{digits, rare, rule_text};
use crate::STATES;
use crate::pattern::{LIMIT_BITS, Pattern, Point};
use crate::problem::{Code, Problem};
use crate::rule::{Rule, excerpt};
use crate::task::{complete, with_states};

/// Reads a pattern file in any format. Outside WebAssembly it may be gzipped.
pub fn read(bytes: &[u8]) -> Result<Loaded, ReadError> {
    read_with(bytes, &ReadOptions::default())
}

/// [`read`] with marks, rule files, a choice among several patterns, or another rule.
pub fn read_with(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, ReadError> {
    #[cfg(not(target_arch = "wasm32"))]
    let bytes = &super::gzip::gunzip(bytes).map_err(ReadError::new)?;
    complete(decode(bytes, options)).map_err(ReadError::new)
}

/// [`read_with`] as work that can stop, for a file that is not gzipped.
pub async fn decode(bytes: &[u8], options: &ReadOptions) -> Result<Loaded, Problem> {
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Code::FILE_TOO_LARGE.into());
    }
    #[cfg(feature = "states")]
    if super::zip::is_zip(bytes) {
        return with_states(super::zip::decode(bytes, options)).await;
    }
    let text = Text::new(bytes).await?;
    let mut source = Source::new(text.lines(), options);
    let mut choices = Vec::new();
    if let Some(choice @ 1..) = options.choice {
        if !STATES {
            return Err(Code::NEEDS_STATES.into());
        }
        (choices, source.lines) = with_states(choices::choose(text.lines(), choice)).await?;
    }
    let kind = prologue(&mut source).await?;
    let Body { mut pattern, is_placed } = decoders::read(kind, &mut source).await?;
    if let Some(line) = epilogue(kind, &mut source).await {
        if STATES && choices.is_empty() {
            choices = with_states(choices::names(text.lines())).await;
        }
        // Whoever chose a pattern knows of the others.
        if !STATES || options.choice.is_none_or(|choice| choice + 1 >= choices.len()) {
            source.metadata.warn(Warning::SecondPattern(line));
        }
    }

    if STATES {
        with_states(source.prepare_rule()).await?;
    }
    let (rule, is_marked) = source.rule()?;
    let Source { mut metadata, rule_files, .. } = source;
    let is_unnamed = metadata.rule.is_none() && options.rule.is_none() && rule.file().is_none();
    if STATES && let Some(line) = metadata.rule_text.filter(|_| is_unnamed && choices.is_empty()) {
        metadata.warn(Warning::UnusedRule(line));
    }
    #[cfg(feature = "studio")]
    if text.lines().nearby().any(calls_golly) {
        metadata.warn(Warning::GollyScript);
    }
    if is_marked {
        metadata.warn(Warning::MarksDropped);
    }
    let is_adrift = rule.grid().is_some() && !is_placed;
    // Bounds cost as much as a pattern's edge is long, and few files need them.
    if (is_adrift || pattern.level() > LIMIT_BITS)
        && let Some(bounds) = pattern.bounds()
    {
        let far = [&bounds.x + &bounds.width - 1u8, &bounds.y + &bounds.height - 1u8];
        if ![&bounds.x, &bounds.y].into_iter().chain(&far).all(is_within_limit) {
            return Err(too_large(Code::COORDINATE));
        }
        if is_adrift {
            let (x, y) = (bounds.x + bounds.width / 2u8, bounds.y + bounds.height / 2u8);
            pattern = pattern.translate(&Point::new(-x, -y)).await;
        }
    }
    if let Some(warning) = confine(&mut pattern, &rule) {
        metadata.warn(warning);
    }
    let Metadata { description, generation, warnings, .. } = metadata;
    let document = Document { pattern, rule, generation, description };
    Ok(Loaded {
        document,
        warnings,
        choices,
        rule_files,
        #[cfg(feature = "studio")]
        corner: (kind == Kind::Rle || !is_placed).then(|| metadata.position.unwrap_or_default()),
    })
}

/// Whether a line is one with which a Lua or Python script gets hold of Golly.
#[cfg(feature = "studio")]
fn calls_golly(line: &str) -> bool {
    const STARTS: [&str; 4] = ["import golly", "from golly ", "import glife", "from glife"];
    (line.starts_with("local ") && line.ends_with("golly()"))
        || STARTS.iter().any(|start| line.starts_with(start))
}

/// Reads up to the cells, and tells their kind.
async fn prologue(source: &mut Source<'_>) -> Result<Kind, Problem> {
    let first = loop {
        let line = source.lines.peek().ok_or(Code::EMPTY_FILE)?;
        if !line.content().is_empty() {
            break line;
        }
        source.lines.next();
        source.pace(line).await;
    };
    let starts = |prefix| after(first.content(), prefix).is_some();
    if !STATES && (starts("#MCell") || starts("@RULE")) {
        return Err(Code::NEEDS_STATES.into());
    }
    let is_page = starts("<!DOCTYPE") || starts("<html") || starts("<?xml");
    let mut found = find::first_pattern(source.lines.clone()).await;
    if STATES && !is_page {
        found = with_states(rare::reconsider(found, source.lines.clone())).await?;
    }
    let start = match found.filter(|at| !is_page || (at.kind == Kind::Rle && at.is_certain)) {
        Some(start) => start,
        None if starts("#Life 1.0") && has_only_comments(source.lines.clone()) => {
            Start { kind: Kind::Coordinates, lines: source.lines.clone(), is_certain: true }
        }
        None if is_page => return Err(foreign(Code::WEB_PAGE).at(first.number)),
        // It may be an apgcode or a grid of digits.
        None if !STATES && source.lines.clone().nearby().any(|text| text.contains(['_', '1'])) => {
            return Err(Code::NEEDS_STATES.into());
        }
        None if STATES && source.lines.clone().nearby().any(has_code_without_cells) => {
            return Err(malformed(Code::APGCODE_WITHOUT_CELLS));
        }
        None => {
            return Err(Code::NO_PATTERN.with("text", excerpt(first.content())).at(first.number));
        }
    };
    source.metadata.has_keys = !matches!(start.kind, Kind::Rle | Kind::Macrocell | Kind::MCell);
    let mut in_script = false;
    while source.lines.number < start.lines.number {
        if is_at_rule_text(source) {
            with_states(pass_rule_text(source)).await;
            continue;
        }
        let Some(line) = source.lines.next() else { break };
        if STATES && opens_code(line.raw) {
            source.metadata.enter_code();
        }
        let is_numbers = STATES && start.kind == Kind::Digits && digits::is_numbers(line);
        let is_script = STATES && is_script(line.content(), &mut in_script);
        if !is_script && (resembles_cells(line.content()) || is_numbers) {
            source.metadata.warn(Warning::Ignored(line.number));
        } else if !is_page {
            source.metadata.take(line)?;
        }
        // A tag at the start of a line is no part of its content, but a label is.
        if STATES && opens_code(line.content()) {
            source.metadata.enter_code();
        }
        source.pace(line).await;
    }
    if STATES && source.lines.peek().is_some_and(|line| opens_code(line.raw)) {
        source.metadata.enter_code();
    }
    source.lines = start.lines;
    Ok(start.kind)
}

fn has_only_comments(lines: Lines) -> bool {
    lines.nearby().all(|text| text.is_empty() || text.starts_with('#'))
}

fn is_at_rule_text(source: &Source) -> bool {
    STATES && source.lines.peek().is_some_and(|line| rule_text::starts(line.content()))
}

async fn pass_rule_text(source: &mut Source<'_>) {
    source.metadata.rule_text.get_or_insert(source.lines.number);
    source.lines = rule_text::pass(source.lines.clone()).await;
}

/// What follows cells of this kind is comment, unless it is another pattern. Gives the line of that.
async fn epilogue(kind: Kind, source: &mut Source<'_>) -> Option<usize> {
    let second = match kind {
        Kind::Apgcode | Kind::Digits if STATES => {
            with_states(rare::first(source.lines.clone())).await.ok()?
        }
        _ => find::first_pattern(source.lines.clone()).await,
    };
    if let Some(second) = second.filter(|start| start.is_certain) {
        if STATES && source.metadata.is_in_post {
            with_states(finish_code(source)).await;
        }
        return Some(second.lines.number);
    }
    let (mut in_script, mut in_brackets) = (false, false);
    loop {
        if is_at_rule_text(source) {
            with_states(pass_rule_text(source)).await;
            continue;
        }
        let line = source.lines.next()?;
        let is_script = STATES && is_script(line.content(), &mut in_script);
        let text = line.content();
        let is_prose = STATES && source.metadata.is_in_post && !is_remark(text, &mut in_brackets);
        if !is_script && resembles_cells(text) {
            source.metadata.warn(Warning::SecondPattern(line.number));
        } else if !text.starts_with('<') && !is_prose {
            source.metadata.take_remark(line);
        }
        source.pace(line).await;
    }
}

/// Takes the comments and the script that follow the cells in their block of code.
async fn finish_code(source: &mut Source<'_>) {
    let mut in_brackets = false;
    while let Some(line) = source.lines.next() {
        let is_own = is_remark(line.content(), &mut in_brackets) || line.content().is_empty();
        if !is_own || opens_code(line.raw) {
            return;
        }
        source.metadata.take_remark(line);
        source.pace(line).await;
    }
}

/// Drops the cells that are outside the rule's grid, and warns if there were any.
pub fn confine(pattern: &mut Pattern, rule: &Rule) -> Option<Warning> {
    let (grid, before) = (rule.grid()?, pattern.population());
    *pattern = pattern.within(grid.columns(), grid.rows());
    let dropped = before - pattern.population();
    (dropped.bits() > 0).then_some(Warning::OutsideGrid(dropped))
}

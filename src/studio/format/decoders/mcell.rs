//! Reading MCell's files, in which every line has a tag: `#GAME` names a family of rules, `#RULE` one
//! of them, `#BOARD` and `#WRAP` a grid, and `#L` holds runs of cells.
//!
//! As in Golly, the families Life, Generations and Larger than Life are run, and `#GOLLY` may name any
//! other rule. Of MCell's own tables, only those that equal a known rule are.

use num_bigint::BigInt;

use super::runs::Runs;
use super::source::{Body, Source};
use super::states::{Dialect, StateRuns};
use crate::format::error::Warning;
use crate::format::text::{Line, after, piece};
use crate::pattern::{Pattern, Point};
use crate::problem::{Code, Problem};
use crate::rule::{Law, Rule, excerpt};

const FAMILIES: [&str; 3] = ["Life", "Generations", "Larger than Life"];
/// The starts of MCell's tables for these rules, without the zeros at their ends.
const WIREWORLD: &str =
    "1,0,0,0,0,0,0,0,0,0,0,0,0,2,2,2,2,2,2,2,2,2,0,3,3,3,3,3,3,3,3,3,0,3,1,1,3,3,3,3,3,3";
const LIFE: &str = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY: &str = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";

/// The lines other than cells and comments.
#[derive(Default)]
struct Settings<'a> {
    game: Option<&'a str>,
    /// The first line of `#RULE`, and what it and the further ones hold.
    rule: Option<(&'a str, usize)>,
    table: String,
    golly: Option<(&'a str, usize)>,
    board: Option<(u32, u32)>,
    wraps: bool,
}

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let mut settings = Settings::default();
    let mut runs = StateRuns::new(source.options.memory_limit, 256, Dialect::MCell);
    let mut last = source.lines.next().map_or(1, |title| title.number);
    while let Some(line) = source.lines.peek() {
        let text = line.content();
        if !(text.is_empty() || text.starts_with('#')) || after(text, "#MCell").is_some() {
            break;
        }
        source.lines.next();
        source.pace(line).await;
        let (tag, value) = line.whole().split_once([' ', '\t']).unwrap_or((text, ""));
        if tag != "#L" {
            settings.take(tag, value.trim_ascii(), line, source)?;
            continue;
        }
        // A line that starts with `#` keeps the tags of a page or a post, as a comment should.
        let end = ["[/code]", "</", "<br"].iter().filter_map(|tag| piece(value).find(tag)).min();
        let mut bytes = &value.as_bytes()[..end.unwrap_or(value.len())];
        while !bytes.is_empty() {
            bytes = runs.feed(bytes).map_err(|cause| cause.at(line.number))?;
            runs.rest().await.map_err(|cause| cause.at(line.number))?;
        }
        last = line.number;
    }
    if runs.is_mid_run() {
        source.metadata.warn(Warning::CutShort(last));
    }
    let (rule, is_marked) = settings.rule(source).await?;
    let mut pattern = runs.finish().await?;
    if settings.golly.is_none() && settings.table.strip_prefix(HISTORY).is_some_and(has_more) {
        // Brice Due's longer table numbers its marks in another way.
        let state_for = |state| match state {
            3 => 5,
            5 => 3,
            8 => 4,
            _ => state,
        };
        pattern = pattern.restated(state_for).await;
    }
    let mut pattern = fitted(pattern, &rule, is_marked, source).await;
    let board = settings.board.filter(|_| source.options.rule.is_none());
    if let Some(board) = board {
        pattern = on_board(pattern, board).await;
    }
    source.assembled = Some((rule, is_marked));
    Ok(Body { pattern, is_placed: board.is_some() })
}

fn has_more(rest_of_table: &str) -> bool {
    rest_of_table.contains(|c| c != '0' && c != ',')
}

impl<'a> Settings<'a> {
    fn take(
        &mut self,
        tag: &str,
        value: &'a str,
        line: Line<'a>,
        source: &mut Source<'a>,
    ) -> Result<(), Problem> {
        match tag.get(..tag.len().min(10)).unwrap_or("").to_ascii_uppercase().as_str() {
            "#GAME" => self.game = Some(value),
            "#GOLLY" => self.golly = Some((value, line.number)),
            "#RULE" => {
                self.rule.get_or_insert((value, line.number));
                self.table.extend(value.chars().take(4096usize.saturating_sub(self.table.len())));
            }
            "#BOARD" => {
                let sides = value.split_once(['x', 'X']);
                let side = |text: &str| text.trim_ascii().parse().ok();
                self.board = sides.and_then(|(width, height)| side(width).zip(side(height)));
                if self.board.is_none() {
                    source.metadata.warn(Warning::Ignored(line.number));
                }
                self.board = self.board.filter(|&(width, height)| width > 0 && height > 0);
            }
            "#WRAP" => self.wraps = value != "0",
            // MCell's "diversities" add noise or walls to the run.
            "#DIV" if value.contains("act=1") => {
                source.metadata.warn(Warning::Ignored(line.number))
            }
            "#N" => source.metadata.take(line)?,
            "#D" if value.is_empty() => {}
            "#D" | "#C" => source.metadata.comment(value, line),
            _ => {}
        }
        Ok(())
    }

    /// The rule on the board, and whether marks are dropped.
    async fn rule(&self, source: &mut Source<'a>) -> Result<(Rule, bool), Problem> {
        let is_table = |table| self.table.strip_prefix(table).is_some_and(|rest| !has_more(rest));
        let known = match () {
            () if self.table.starts_with(HISTORY) => Some("LifeHistory"),
            () if is_table(LIFE) => Some("B3/S23"),
            () => is_table(WIREWORLD).then_some("WireWorld"),
        };
        let own = self.rule.map(|(text, line)| (known.unwrap_or(text), line));
        source.metadata.rule = self.golly.or(own);
        source.prepare_rule().await?;
        let found = source.rule();
        if source.options.rule.is_some() {
            return found;
        }
        let is_family =
            |game: &&str| FAMILIES.iter().any(|family| game.eq_ignore_ascii_case(family));
        // Another family's notation may look like one of these, and mean something else.
        if let Some(game) = self.game.filter(|game| !is_family(game))
            && let (None, None, Some((text, line))) = (self.golly, known, own)
            && !found.as_ref().is_ok_and(|(rule, _)| matches!(rule.law(), Law::Tree(_)))
        {
            let kind = Code::MCELL_FAMILY.with("family", excerpt(game));
            return Err(Code::UNSUPPORTED_RULE
                .with("rule", excerpt(text))
                .with_phrase("kind", kind)
                .at(line));
        }
        let (rule, is_marked) = found?;
        let Some((width, height)) = self.board.filter(|_| rule.grid().is_none()) else {
            return Ok((rule, is_marked));
        };
        let text = format!("{rule}:{}{width},{height}", if self.wraps { 'T' } else { 'P' });
        let mut book = source.metadata.book.clone();
        if let Some(file) = rule.file().filter(|_| source.metadata.rule.is_none()) {
            book.add_text(file)?;
        }
        Ok((Rule::resolve(&text, &book, rule.marks().is_some())?, is_marked))
    }
}

/// The pattern in the rule's states. MCell also uses states as colours, and takes those as alive.
async fn fitted(
    pattern: Pattern,
    rule: &Rule,
    is_marked: bool,
    source: &mut Source<'_>,
) -> Pattern {
    let states: Vec<u8> = pattern.by_state().await.into_iter().map(|(state, _)| state).collect();
    let is_lacking = |state: u8| u16::from(state) >= rule.states();
    if is_marked {
        if states.contains(&6) {
            source.metadata.warn(Warning::BoundaryDropped);
        }
        return pattern.digits()[0].clone().into();
    }
    let Some(&state) = states.last().filter(|&&state| is_lacking(state)) else { return pattern };
    source.metadata.warn(Warning::StatesReplaced { state });
    pattern.restated(|state| if is_lacking(state) { 1 } else { state }).await
}

/// The pattern in the middle of the board, where Golly puts it, but not moved off it.
async fn on_board(pattern: Pattern, (width, height): (u32, u32)) -> Pattern {
    let Some(cells) = pattern.bounds() else { return pattern };
    let offset = |side: u32, start: BigInt, length: BigInt| {
        let room = side - &length;
        ((&room + 1u8) / 2u8).min(room - start).max(BigInt::ZERO) - side / 2
    };
    let (x, y) = (offset(width, cells.x, cells.width), offset(height, cells.y, cells.height));
    pattern.translate(&Point::new(x, y)).await
}

//! Reading an apgcode's cells, which are in extended Wechsler format.
//!
//! They come in strips five cells high, with `z` between them. Each column is a digit in base 32,
//! whose lowest bit is at the top. `w` and `x` are 2 and 3 empty columns, and `y` is 4 more than the
//! digit after it.

use super::pen::Pen;
use super::source::{Body, Source};
use crate::format::apgcode::Apgcode;
use crate::format::error::{Warning, malformed, unexpected};
use crate::format::text::starting_at;
use crate::pattern::set_bits;
use crate::problem::{Code, Problem};
use crate::rule::excerpt;

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let here = source.lines.clone();
    let line = source.lines.next().ok_or(Code::EMPTY_FILE)?;
    let code = Apgcode::first_in(line.whole()).ok_or(Code::EMPTY_FILE)?;
    let mut pen = Pen::new(source.options.memory_limit);
    let (mut x, mut y, mut is_gap) = (0i32, 0i32, false);
    for symbol in code.cells.chars() {
        // Programs give further layers, one for each binary digit, meanings of their own.
        if symbol == '_' {
            return Err(malformed(Code::APGCODE_LAYERS).at(line.number));
        }
        let digit = symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase());
        let digit = digit.ok_or_else(|| unexpected(&symbol.to_string()).at(line.number))?;
        let columns = match symbol {
            _ if std::mem::take(&mut is_gap) => 4 + digit as i32,
            'w' => 2,
            'x' => 3,
            'y' => {
                is_gap = true;
                0
            }
            'z' => {
                (x, y) = (0, y.saturating_add(5));
                0
            }
            _ => {
                set_bits(digit.into()).for_each(|row| pen.cell(x, y.saturating_add(row as i32)));
                1
            }
        };
        x = x.saturating_add(columns);
        if x == i32::MAX || y == i32::MAX {
            return Err(malformed(Code::ROW_COUNT_LIMIT).at(line.number));
        } else if pen.is_tired() {
            pen.rest().await?;
        }
    }
    let pattern = pen.finish().await?;
    if is_gap || code.population.is_some_and(|count| pattern.population() != count.into()) {
        source.metadata.warn(Warning::CutShort(line.number));
    }
    let metadata = &mut source.metadata;
    metadata.rule = code.rule.map(|rule| (rule, line.number)).or(metadata.rule);
    if metadata.description.name.is_empty() {
        metadata.description.name = excerpt(code.whole);
    }
    let rest = &starting_at(line.whole(), code.whole)[code.whole.len()..];
    if Apgcode::first_in(rest).is_some() {
        source.lines = here.starting_at(rest);
    }
    Ok(Body { pattern, is_placed: false })
}

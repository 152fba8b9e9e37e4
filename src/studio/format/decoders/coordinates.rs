//! Reading Life 1.06: the two coordinates of a live cell on each line.

use super::pen::Pen;
use super::source::{Body, Source};
use crate::format::error::{Warning, malformed};
use crate::format::metadata::Metadata;
use crate::format::text::{after, is_comment, pair, point};
use crate::pattern::Point;
use crate::problem::{Code, Problem};

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let mut pen = Pen::new(source.options.memory_limit);
    let mut has_cells = false;
    loop {
        let here = source.lines.clone();
        let Some(line) = source.lines.next() else { break };
        source.pace(line).await;
        let text = line.content();
        let is_title = has_cells && after(text, "#Life").is_some();
        if let Some(pair) = pair(text) {
            if !has_cells && may_be_other_data(text, &source.metadata) {
                source.metadata.warn(Warning::GuessedCoordinates(line.number));
            }
            has_cells = true;
            let offset = source.metadata.offset.as_ref();
            cell(&mut pen, pair, offset).map_err(|cause| cause.at(line.number))?;
            if pen.is_tired() {
                pen.rest().await.map_err(|cause| cause.at(line.number))?;
            }
        } else if text.is_empty() || (is_comment(text) && !is_title) {
            source.metadata.take(line)?;
        } else if !text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            source.lines = here;
            break;
        } else if source.lines.is_empty() && !text.contains([' ', '\t']) {
            source.metadata.warn(Warning::CutShort(line.number));
        } else {
            return Err(malformed(Code::PAIR_SYNTAX).at(line.number));
        }
    }
    Ok(Body { pattern: pen.finish().await?, is_placed: true })
}

/// Any table of two columns reads as cells. One that has commas, or a heading other than `x` and
/// `y`, is more likely to be something else.
fn may_be_other_data(first_row: &str, metadata: &Metadata) -> bool {
    if metadata.is_titled || metadata.offset.is_some() || first_row.starts_with('(') {
        return false;
    }
    match metadata.last_prose {
        Some(heading) => {
            let letters = heading.bytes().filter(u8::is_ascii_alphanumeric);
            !letters.map(|letter| letter.to_ascii_lowercase()).eq(*b"xy")
        }
        None => first_row.contains([',', ';']),
    }
}

fn cell(pen: &mut Pen, (x, y): (&str, &str), offset: Option<&Point>) -> Result<(), Problem> {
    if let (Ok(x), Ok(y), None) = (x.parse(), y.parse(), offset) {
        pen.cell(x, y);
        return Ok(());
    }
    let mut place = point((x, y))?;
    if let Some(offset) = offset {
        place = Point::new(place.x + &offset.x, place.y + &offset.y);
    }
    pen.start_block(&place);
    pen.run(1, true);
    pen.next_rows(1);
    Ok(())
}

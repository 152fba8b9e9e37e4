//! Reading Life 1.06: the two coordinates of a live cell on each line.

use super::notes::point;
use super::pen::Pen;
use super::reader::{Body, Reader};
use super::text::{after, is_comment, pair};
use super::{Cause, ReadError, Warning};

pub(super) fn read(reader: &mut Reader) -> Result<Body, ReadError> {
    let mut pen = Pen::new(reader.options.memory_limit);
    let mut has_cells = false;
    loop {
        let here = reader.lines.clone();
        let Some(line) = reader.lines.next() else { break };
        let text = line.content();
        let is_title = has_cells && after(text, "#Life").is_some();
        if let Some(pair) = pair(text) {
            has_cells = true;
            cell(&mut pen, pair).map_err(|cause| cause.at(line.number))?;
        } else if text.is_empty() || (is_comment(text) && !is_title) {
            reader.notes.take(line)?;
        } else if !text.starts_with(|c: char| c == '-' || c.is_ascii_digit()) {
            reader.lines = here;
            break;
        } else if reader.lines.is_empty() && !text.contains([' ', '\t']) {
            reader.notes.warn(Warning::CutShort(line.number));
        } else {
            return Err(
                Cause::Malformed("a line of Life 1.06 must hold two integers").at(line.number)
            );
        }
    }
    Ok(Body { pattern: pen.finish()?, is_placed: true })
}

fn cell(pen: &mut Pen, (x, y): (&str, &str)) -> Result<(), Cause> {
    if let (Ok(x), Ok(y)) = (x.parse(), y.parse()) {
        pen.cell(x, y);
    } else {
        pen.start_block(&point((x, y))?);
        pen.run(1, true);
        pen.next_rows(1);
    }
    pen.check_memory()
}

//! Reading a grid of 0 and 1.

use super::pen::Pen;
use super::source::{Body, Source};
use crate::format::digits::{cells, is_numbers, rows, sample};
use crate::format::error::{Warning, unexpected};
use crate::problem::Problem;

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let mut pen = Pen::new(source.options.memory_limit);
    pen.start_block(&source.metadata.position.clone().unwrap_or_default());
    let mut first_width = None;
    while let Some(line) = source.lines.peek() {
        if sample(line).is_none() && !is_numbers(line) {
            break;
        }
        source.lines.next();
        source.pace(line).await;
        for row in rows(line) {
            let mut width = 0usize;
            for cell in cells(row) {
                pen.short_run(1, cell.map_err(|word| unexpected(word).at(line.number))?);
                width += 1;
                if pen.is_tired() {
                    pen.rest().await.map_err(|cause| cause.at(line.number))?;
                }
            }
            pen.next_rows(1);
            if *first_width.get_or_insert(width) != width {
                source.metadata.warn(Warning::UnevenSpacing(line.number));
            }
        }
    }
    Ok(Body { pattern: pen.finish().await?, is_placed: source.metadata.position.is_some() })
}

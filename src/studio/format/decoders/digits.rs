//! Reading a grid of 0 and 1.

use super::pen::Pen;
use super::source::{Body, Source};
use crate::format::digits::{Grid, cells, is_numbers, rows};
use crate::format::error::{Warning, unexpected};
use crate::format::limits::PIECE;
use crate::problem::Problem;

pub async fn read(source: &mut Source<'_>) -> Result<Body, Problem> {
    let mut pen = Pen::new(source.options.memory_limit);
    pen.start_block(&source.metadata.position.clone().unwrap_or_default());
    let (mut grid, mut first_width) = (Grid::new(source.lines.clone()), None);
    let mut expected = source.lines.number;
    for (line, _) in grid.by_ref() {
        if std::mem::replace(&mut expected, line.number + 1) != line.number {
            source.metadata.warn(Warning::UnevenSpacing(line.number - 1));
        }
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
    source.lines = grid.rest;
    if let Some(line) = source.lines.peek().filter(|&line| is_numbers(line))
        && let Some(word) = rows(line).flat_map(cells).take(PIECE).find_map(Result::err)
    {
        return Err(unexpected(word).at(line.number));
    }
    Ok(Body { pattern: pen.finish().await?, is_placed: source.metadata.position.is_some() })
}

//! SVG: one path of all the runs of live cells, in units of a cell.

use std::cell::Cell;
use std::io::Write;

use num_traits::ToPrimitive;

use super::bitmap::Layout;
use super::options::PictureError;
use crate::format::{Document, MAX_FILE_BYTES};
use crate::pattern::{Leaf, Rect, Strips};
use crate::problem::Code;
use crate::task::Stint;

pub(super) async fn write(
    document: &Document,
    layout: &Layout,
    progress: &Cell<f64>,
    file: &mut dyn Write,
) -> Result<(), PictureError> {
    let cells = document.pattern.clipped(&layout.area);
    // Even a full row of a leaf takes more than a byte a cell.
    let population = cells.weight();
    if population > MAX_FILE_BYTES as f64 {
        return Err(Code::SVG_TOO_LARGE.into());
    }
    let (opening, closing) = surroundings(&document.description.name, layout);
    file.write_all(opening.as_bytes())?;

    let near = |place: num_bigint::BigInt| {
        place.to_i64().filter(|&place| place < 1 << 61).ok_or(Code::SVG_TOO_LARGE)
    };
    let (mut strips, mut stint) = (Strips::new(cells.live()), Stint::default());
    let (mut line, mut length) = (Vec::new(), 0);
    while let Some(strip) = strips.next().await {
        let top = near(&strip.top - &layout.area.y)?;
        for (left, node) in &strip.squares {
            line.clear();
            trace(node.as_leaf(), near(left - &layout.area.x)?, top, &mut line);
            length += line.len();
            if length > MAX_FILE_BYTES {
                return Err(Code::SVG_TOO_LARGE.into());
            }
            file.write_all(&line)?;
            progress.set((progress.get() + node.weight() / population).min(1.0));
            stint.spend(line.len() / 8).await;
        }
    }
    Ok(file.write_all(closing.as_bytes())?)
}

/// Writes a line of the path, for the leaf whose top left is at (`left`, `top`).
fn trace(leaf: &Leaf, left: i64, top: i64, line: &mut Vec<u8>) {
    for (y, row) in (top..).zip(leaf.0) {
        let mut row = u32::from(row);
        while row != 0 {
            let start = row.trailing_zeros();
            let length = (row >> start).trailing_ones();
            _ = write!(line, "M{} {y}h{length}v1h-{length}z", left + i64::from(start));
            row &= u32::MAX << (start + length);
        }
    }
    line.push(b'\n');
}

/// What comes before the path's data, and what comes after.
fn surroundings(name: &str, layout: &Layout) -> (String, String) {
    let Rect { width: columns, height: rows, .. } = &layout.area;
    let Layout { width, height, cell, colours, .. } = layout;
    let title = escaped(name);
    let title = if title.is_empty() { title } else { format!("<title>{title}</title>\n") };
    let whole = format!(r#"<rect width="{columns}" height="{rows}""#);
    // Cells smaller than a pixel would vanish if their edges were snapped.
    let edges = if *cell > 1 { r#" shape-rendering="crispEdges""# } else { "" };
    let opening = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}"{edges}>
{title}{whole} fill="#{:06x}"/>
<path fill="#{:06x}" d=""##,
        colours.background, colours.cell
    );
    let lines = colours.grid.map_or(String::new(), |colour| {
            let inner = cell - 1;
            format!(
                r##"<pattern id="grid" width="1" height="1" viewBox="0 0 {cell} {cell}" patternUnits="userSpaceOnUse"><path fill="#{colour:06x}" d="M{inner} 0h1v{cell}H0v-1h{inner}z"/></pattern>
{whole} fill="url(#grid)"/>
"##
            )
        });
    (opening, format!("\"/>\n{lines}</svg>\n"))
}

/// Text that stays text in XML, which has no way to write control characters.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

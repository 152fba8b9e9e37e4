//! SVG: one path of all the runs of live cells, in units of a cell.

use std::fmt::Write;

use num_traits::ToPrimitive;

use super::bitmap::Layout;
use super::{Picture, PictureError};
use crate::engine::Budget;
use crate::format::{Document, MAX_FILE_BYTES};
use crate::pattern::{Leaves, Point, Rect};

pub(super) struct Svg {
    text: String,
    /// What follows the path.
    closing: String,
    /// The finished picture but for its bytes.
    picture: Picture,
    leaves: Leaves,
    /// The place of the leaves' origin in the drawing.
    origin: (i64, i64),
    drawn: f64,
    population: f64,
}

impl Svg {
    pub fn new(document: &Document, layout: &Layout) -> Result<Self, PictureError> {
        let Rect { x, y, width: columns, height: rows } = &layout.area;
        let cells = document.pattern.clipped(&layout.area).translated(&Point::new(-x, -y));
        // Even a full row of a leaf takes more than a byte a cell.
        let population = cells.root().weight();
        let scan = cells.scan().filter(|_| population <= MAX_FILE_BYTES as f64);
        let scan = scan.ok_or(PictureError::SvgTooLarge)?;
        let near = |place: &num_bigint::BigInt| place.to_i64().filter(|&place| place < 1 << 61);
        let origin =
            near(&scan.origin.x).zip(near(&scan.origin.y)).ok_or(PictureError::SvgTooLarge)?;

        let Layout { width, height, cell, colours, .. } = layout;
        let title = escaped(&document.description.name);
        let title = if title.is_empty() { title } else { format!("<title>{title}</title>\n") };
        let whole = format!(r#"<rect width="{columns}" height="{rows}""#);
        // Cells smaller than a pixel would vanish if their edges were snapped.
        let edges = if *cell > 1 { r#" shape-rendering="crispEdges""# } else { "" };
        let text = format!(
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
        let (closing, picture) = (format!("\"/>\n{lines}</svg>\n"), layout.still(Vec::new()));
        Ok(Self { text, closing, picture, leaves: scan.leaves(), origin, drawn: 0.0, population })
    }

    pub fn run(&mut self, budget: &Budget) -> Result<Option<Picture>, PictureError> {
        for (left, top, leaf) in self.leaves.by_ref() {
            if self.text.len() > MAX_FILE_BYTES || self.text.try_reserve(8192).is_err() {
                return Err(PictureError::SvgTooLarge);
            }
            for (y, row) in (top + self.origin.1..).zip(leaf.0) {
                let mut row = u32::from(row);
                while row != 0 {
                    let start = row.trailing_zeros();
                    let length = (row >> start).trailing_ones();
                    let x = left + self.origin.0 + i64::from(start);
                    _ = write!(self.text, "M{x} {y}h{length}v1h-{length}z");
                    row &= u32::MAX << (start + length);
                }
            }
            self.text.push('\n');
            self.drawn += f64::from(leaf.population());
            if budget.is_spent() {
                return Ok(None);
            }
        }
        let text = std::mem::take(&mut self.text) + &self.closing;
        Ok(Some(Picture { bytes: text.into_bytes(), ..self.picture.clone() }))
    }

    pub fn progress(&self) -> f64 {
        self.drawn / self.population.max(1.0)
    }
}

/// Text that stays text in XML, which has no way to write control characters.
fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

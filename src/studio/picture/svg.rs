//! SVG: a path for each state, of runs of squares or of single hexagons or triangles.
//!
//! Every corner has whole coordinates. For hexagons and triangles, the picture's own width and
//! height then stretch the two axes differently.

use std::cell::Cell;
use std::collections::BTreeMap;
use std::io::{self, Write};

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::bitmap::Layout;
use super::icons::Sprites;
use super::options::PictureError;
use super::palette::{BACKGROUND, FIRST_INK};
use crate::format::{Document, MAX_FILE_BYTES};
use crate::pattern::{Leaf, Pattern, Plane, Rect, Strips, low_bits};
use crate::problem::Code;
use crate::rule::{Lattice, Rgb};
use crate::task::Stint;

/// Writes the cells of the layout's area, as a whole SVG file, with `stains` over them.
pub async fn write(
    document: &Document,
    stains: Vec<(Rgb, Plane)>,
    layout: &Layout,
    progress: &Cell<f64>,
    file: &mut dyn Write,
) -> Result<(), PictureError> {
    let (cells, rule, area) =
        (document.pattern.clipped(&layout.area), &document.rule, &layout.area);
    // Even a full row of a leaf takes more than a byte a cell.
    let population = cells.weight();
    if population > MAX_FILE_BYTES as f64 {
        return Err(Code::SVG_TOO_LARGE.into());
    }
    let (opening, closing) = surroundings(&document.description.name, rule.lattice(), layout);
    file.write_all(opening.as_bytes())?;

    let near =
        |place: BigInt| place.to_i64().filter(|&place| place < 1 << 61).ok_or(Code::SVG_TOO_LARGE);
    let points_up = rule.points_up(low_bits(&area.x, 1), low_bits(&area.y, 1));
    let mut groups = cells.by_state().await;
    if groups.is_empty() {
        groups.push((1, Plane::new()));
    }
    let (mut line, mut length, mut stint) = (Vec::new(), 0, Stint::default());
    let colours = &layout.palette.states;
    let mut states = Vec::new();
    for (state, plane) in groups {
        let state = usize::from(state).min(colours.len() - 1);
        let Some(icons) = &layout.palette.icons else {
            states.push((hex(colours[state]), plane));
            continue;
        };
        write_icon(icons, state as u8, file)?;
        states.push((format!("url(#state{state})"), plane));
    }
    let clipped = |plane| Pattern::from(plane).clipped(area).live().clone();
    let stains =
        stains.into_iter().map(|(colour, plane): (Rgb, Plane)| (hex(colour), clipped(plane)));
    for (fill, plane) in states.into_iter().chain(stains) {
        write!(file, r#"<path fill="{fill}"{} d=""#, outline(rule.lattice(), layout))?;
        let mut strips = Strips::new(&plane);
        while let Some(strip) = strips.next().await {
            let top = near(&strip.top - &area.y)?;
            for (left, node) in &strip.squares {
                let (leaf, left) = (node.as_leaf(), near(left - &area.x)?);
                line.clear();
                match rule.lattice() {
                    Lattice::Square => squares(leaf, left, top, &mut line),
                    Lattice::Hexagonal => {
                        hexagons(leaf, left, top, near(area.height.clone())?, &mut line)
                    }
                    Lattice::Triangular => triangles(leaf, left, top, points_up, &mut line),
                }
                line.push(b'\n');
                length += line.len();
                if length > MAX_FILE_BYTES {
                    return Err(Code::SVG_TOO_LARGE.into());
                }
                file.write_all(&line)?;
                progress.set((progress.get() + node.weight() / population).min(1.0));
                stint.spend(line.len() / 8).await;
            }
        }
        file.write_all(b"\"/>\n")?;
    }
    Ok(file.write_all(closing.as_bytes())?)
}

/// Writes the pattern that fills a state's squares: a path for each colour, of its runs of pixels.
fn write_icon(icons: &Sprites, state: u8, file: &mut dyn Write) -> io::Result<()> {
    let (size, mut paths) = (icons.size, BTreeMap::<u8, String>::new());
    for y in 0..size {
        let mut x = 0;
        for run in icons.row(state, y).chunk_by(|a, b| a == b) {
            let length = run.len();
            *paths.entry(run[0]).or_default() += &format!("M{x} {y}h{length}v1h-{length}z");
            x += length;
        }
    }
    paths.remove(&BACKGROUND);
    let frame = format!(r#"viewBox="0 0 {size} {size}" patternUnits="userSpaceOnUse""#);
    write!(file, r#"<pattern id="state{state}" width="1" height="1" {frame}>"#)?;
    for (index, path) in paths {
        let colour = hex(icons.inks[usize::from(index) - FIRST_INK]);
        write!(file, r#"<path fill="{colour}" d="{path}"/>"#)?;
    }
    writeln!(file, "</pattern>")
}

/// Writes a line of the path, for the leaf whose top left is at (`left`, `top`).
fn squares(leaf: &Leaf, left: i64, top: i64, line: &mut Vec<u8>) {
    for (y, row) in (top..).zip(leaf.0) {
        let mut row = u32::from(row);
        while row != 0 {
            let start = row.trailing_zeros();
            let length = (row >> start).trailing_ones();
            _ = write!(line, "M{} {y}h{length}v1h-{length}z", left + i64::from(start));
            row &= u32::MAX << (start + length);
        }
    }
}

/// A hexagon is 2 wide and 4 high, and rows are 3 apart.
fn hexagons(leaf: &Leaf, left: i64, top: i64, rows: i64, line: &mut Vec<u8>) {
    for (x, y) in leaf.cells().map(|(x, y)| (left + x, top + y)) {
        _ = write!(line, "M{} {}l1 1v2l-1 1-1-1v-2z", 2 * x + rows - y, 3 * y);
    }
}

/// A triangle is 2 wide and 1 high.
fn triangles(leaf: &Leaf, left: i64, top: i64, first_points_up: bool, line: &mut Vec<u8>) {
    for (x, y) in leaf.cells().map(|(x, y)| (left + x, top + y)) {
        _ = match ((x + y) & 1 == 1) != first_points_up {
            true => write!(line, "M{x} {}h2l-1-1z", y + 1),
            false => write!(line, "M{x} {y}h2l-1 1z"),
        };
    }
}

/// Hexagons and triangles have their lines drawn round them, since no grid of squares fits.
fn outline(lattice: Lattice, layout: &Layout) -> String {
    let line = layout.palette.line.filter(|_| lattice != Lattice::Square);
    let stroke = |line| format!(r#" stroke="{}" vector-effect="non-scaling-stroke""#, hex(line));
    line.map(stroke).unwrap_or_default()
}

/// What comes before the paths, and what comes after.
fn surroundings(name: &str, lattice: Lattice, layout: &Layout) -> (String, String) {
    let Rect { width: columns, height: rows, .. } = layout.area.clone();
    let Layout { width, height, cell, palette, .. } = layout;
    let stretched = r#" preserveAspectRatio="none""#;
    let (columns, rows, manner): (BigInt, BigInt, _) = match lattice {
        Lattice::Hexagonal => (2 * columns + &rows - 1, 3 * rows + 1, stretched),
        Lattice::Triangular => (columns + 1, rows, stretched),
        // Cells smaller than a pixel would vanish if their edges were snapped.
        Lattice::Square if *cell == 1 => (columns, rows, ""),
        Lattice::Square => (columns, rows, r#" shape-rendering="crispEdges""#),
    };
    let title = escaped(name);
    let title = if title.is_empty() { title } else { format!("<title>{title}</title>\n") };
    let whole = format!(r#"<rect width="{columns}" height="{rows}""#);
    let opening = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {columns} {rows}"{manner}>
{title}{whole} fill="{}"/>
"#,
        hex(palette.states[0])
    );
    let lines = palette.line.filter(|_| lattice == Lattice::Square).map_or(String::new(), |colour| {
        let (inner, colour) = (cell - 1, hex(colour));
        format!(
            r##"<pattern id="grid" width="1" height="1" viewBox="0 0 {cell} {cell}" patternUnits="userSpaceOnUse"><path fill="{colour}" d="M{inner} 0h1v{cell}H0v-1h{inner}z"/></pattern>
{whole} fill="url(#grid)"/>
"##
        )
    });
    (opening, format!("{lines}</svg>\n"))
}

/// A colour as CSS writes it.
pub fn hex([r, g, b]: Rgb) -> String {
    format!("#{r:02x}{g:02x}{b:02x}")
}

/// Text that stays text in XML, which has no way to write control characters.
pub fn escaped(text: &str) -> String {
    let text = text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

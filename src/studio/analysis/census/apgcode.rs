//! Catagolue's codes for objects.
//!
//! A code is `xs` and the population, `xp` and the period, or `xq` and the period; then the cells
//! in extended Wechsler format, in whichever phase and orientation gives the shortest text, and
//! of those the first in ASCII order. Catagolue has no triangles. Their text starts at one that
//! points down, and so may start with an empty column.

use super::host::Host;
use super::orbit::{Orbit, table};
use crate::analysis::cells::{Cell, Extent, minus};
use crate::rule::{Lattice, Law};

const DIGITS: &[u8; 36] = b"0123456789abcdefghijklmnopqrstuvwxyz";

/// The code of the object whose `cells` repeat with `orbit` from `time` on, and a box that holds
/// every phase if it moves steadily with the object.
pub async fn describe(
    lab: &impl Host,
    cells: &[Cell],
    time: u64,
    orbit: Orbit,
) -> (String, Extent) {
    let lattice = lab.rule().lattice();
    let mut orientations = turns(lattice);
    orientations.retain(|&turn| is_symmetry(lab, turn));
    let mut envelope = Extent { min: cells[0], max: cells[0] };
    let mut best: Option<(usize, String)> = None;
    let mut phase = cells.to_vec();
    for age in 0..orbit.period {
        let travelled = |shift: i64| (shift * age as i64).div_euclid(orbit.period as i64);
        let offset = (travelled(orbit.shift.0), travelled(orbit.shift.1));
        let places = phase.iter().map(|&cell| minus(cell, offset));
        envelope = Extent::of(places).map_or(envelope, |extent| extent.joined(envelope));
        if !lab.rule().alternates() || lab.tick(time + age).is_multiple_of(2) {
            for &turn in &orientations {
                let cells = phase.iter().map(|&cell| oriented(cell, turn, lattice));
                let text = wechsler(cells.collect(), lattice);
                best = best.into_iter().chain([(text.len(), text)]).min();
                lab.spend(phase.len()).await;
            }
        }
        phase = lab.next(&phase, time + age).await;
    }
    let prefix = match orbit {
        Orbit { period: 1, shift: (0, 0) } => format!("xs{}", cells.len()),
        Orbit { period, shift: (0, 0) } => format!("xp{period}"),
        Orbit { period, .. } => format!("xq{period}"),
    };
    (format!("{prefix}_{}", best.unwrap_or_default().1), envelope)
}

/// A rotation or a reflection, as the places to which it takes (1, 0) and (0, 1).
type Turn = [Cell; 2];

/// The eight symmetries of a square, or the twelve of a hexagon.
fn turns(lattice: Lattice) -> Vec<Turn> {
    // The nearest neighbours, going round, and how many steps lie between the two axes.
    let (ring, apart): (&[Cell], usize) = match lattice {
        Lattice::Square => (&[(1, 0), (0, 1), (-1, 0), (0, -1)], 1),
        _ => (&[(1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)], 2),
    };
    let mut turns = Vec::new();
    for (i, &first) in ring.iter().enumerate() {
        let second = ring[(i + apart) % ring.len()];
        turns.extend([[first, second], [second, first]]);
    }
    turns
}

fn oriented((x, y): Cell, [across, down]: Turn, lattice: Lattice) -> Cell {
    let turned = |x: i64, y: i64| (x * across.0 + y * down.0, x * across.1 + y * down.1);
    if lattice != Lattice::Triangular {
        return turned(x, y);
    }
    // The middles of triangles lie on a finer grid of hexagons, round the first one's lowest corner.
    let (u, v) = turned(x, (3 * y + x + ((x ^ y) & 1)) / 2 - 1);
    (u, (2 * v - u + 2).div_euclid(3))
}

/// Whether the rule treats turned cells alike. If not, the turned object is another object.
fn is_symmetry(lab: &impl Host, turn: Turn) -> bool {
    let (rule, lattice) = (lab.rule(), lab.rule().lattice());
    if let Law::Range(law) = rule.law() {
        let weight = |cell: Cell, neighbour: Cell| {
            let (dx, dy) = minus(neighbour, cell);
            law.weight(dx as i32, if rule.points_up(cell.0, cell.1) { -dy } else { dy } as i32)
        };
        let (range, image) = (i64::from(law.range()) + 1, |cell| oriented(cell, turn, lattice));
        let mut near = (-range..=range).flat_map(|y| (-range..=range).map(move |x| (x, y)));
        return near.all(|near| {
            let is_kept = |cell| weight(cell, near) == weight(image(cell), image(near));
            is_kept((0, 0)) && is_kept((1, 0))
        });
    }
    // A hexagon's turn can take the two corners that are no neighbours out of the block.
    let places: [u16; 9] = std::array::from_fn(|bit| {
        let (x, y) = oriented((bit as i64 % 3 - 1, bit as i64 / 3 - 1), turn, lattice);
        if x.abs().max(y.abs()) > 1 { 0 } else { 1 << (3 * y + x + 4) }
    });
    let turned = |block: u16| (0..9).map(|bit| (block >> bit & 1) * places[bit]).sum();
    let table = table(lab, 0);
    (0..512).all(|block| table.next(block) == table.next(turned(block)))
}

/// Strips five cells high, with `z` between them. Each column is a digit in base 32 whose lowest
/// bit is at the top; `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty columns.
fn wechsler(cells: Vec<Cell>, lattice: Lattice) -> String {
    let mut corner = Extent::of(cells.iter().copied()).map_or((0, 0), |extent| extent.min);
    if lattice == Lattice::Triangular {
        corner.0 -= (corner.0 ^ corner.1) & 1;
    }
    let places = cells.into_iter().map(|cell| minus(cell, corner));
    let mut bits: Vec<_> = places.map(|(x, y)| (y / 5, x, y % 5)).collect();
    bits.sort_unstable();
    let (mut text, mut strip, mut next) = (String::new(), 0, 0);
    for column in bits.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        while strip < column[0].0 {
            text.push('z');
            (strip, next) = (strip + 1, 0);
        }
        let mut gap = column[0].1 - next;
        while gap > 0 {
            let run = gap.min(39) as usize;
            match run {
                1..4 => text.push(char::from(b"0wx"[run - 1])),
                _ => text.extend(['y', DIGITS[run - 4].into()]),
            }
            gap -= 39;
        }
        text.push(DIGITS[column.iter().map(|&(_, _, row)| 1 << row).sum::<usize>()].into());
        next = column[0].1 + 1;
    }
    text
}

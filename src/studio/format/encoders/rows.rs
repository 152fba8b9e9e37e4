//! Writing the formats that spell out every cell: plaintext, Life 1.05 and Life 1.06.

use num_bigint::BigInt;
use num_traits::ToPrimitive;

use super::output::Output;
use crate::format::error::WriteError;
use crate::format::limits::PIECE;
use crate::pattern::{Leaf, Pattern, Point, Rect, Strips, set_bits};

pub async fn plaintext(
    pattern: &Pattern,
    bounds: &Rect,
    output: &mut Output<'_>,
) -> Result<(), WriteError> {
    Output::expect(&((&bounds.width + 1u8) * &bounds.height).into_parts().1)?;
    let near = |place: BigInt| place.to_i64().unwrap_or(0);
    let stride = near(bounds.width.clone()).max(1) + 1;
    let mut grid = Grid { stride, written: 0 };
    let mut strips = Strips::new(pattern.live());
    while let Some(strip) = strips.next().await {
        let top = near(&strip.top - &bounds.y);
        for (row, y) in (0..Leaf::SIZE).zip(top..) {
            for (left, node) in &strip.squares {
                let cells = node.as_leaf().0[row];
                if cells != 0 {
                    let (first, end) = (cells.trailing_zeros(), 16 - cells.leading_zeros());
                    let place = y * stride + near(left - &bounds.x) + i64::from(first);
                    while grid.fill(place, output) {
                        output.spend(PIECE / 32)?.await;
                    }
                    output
                        .text
                        .extend((first..end).map(|x| if cells >> x & 1 == 1 { 'O' } else { '.' }));
                    grid.written += i64::from(end - first);
                }
                output.spend(1)?.await;
            }
        }
    }
    while grid.fill(near(bounds.height.clone()).max(1) * stride, output) {
        output.spend(PIECE / 32)?.await;
    }
    Ok(())
}

/// The characters of plaintext, counted in reading order with the line endings.
struct Grid {
    stride: i64,
    written: i64,
}

impl Grid {
    /// Writes dead cells up to `place`, a piece at most, and tells whether more are needed.
    fn fill(&mut self, place: i64, output: &mut Output) -> bool {
        let end = place.min(self.written + PIECE as i64);
        while self.written < end {
            let dots = (self.stride - 1 - self.written % self.stride).min(end - self.written);
            output.text.extend(std::iter::repeat_n(
                if dots == 0 { '\n' } else { '.' },
                dots.max(1) as usize,
            ));
            self.written += dots.max(1);
        }
        end < place
    }
}

pub async fn life105(
    pattern: &Pattern,
    bounds: &Rect,
    output: &mut Output<'_>,
) -> Result<(), WriteError> {
    /// A block is four leaves wide, so that its rows fit a line and a word.
    const BLOCK_LEVEL: u32 = Leaf::LEVEL + 2;
    Output::expect(&pattern.population())?;
    // Where the last block's next row would be. A block that starts there needs no `#P`.
    let mut next: Option<Point> = None;
    let at_origin = pattern.translate(&Point::new(-&bounds.x, -&bounds.y)).await;
    let mut strips = Strips::new(at_origin.live());
    while let Some(strip) = strips.next().await {
        for block in strip.squares.chunk_by(|(a, _), (b, _)| a >> BLOCK_LEVEL == b >> BLOCK_LEVEL) {
            let left = &block[0].0 >> BLOCK_LEVEL << BLOCK_LEVEL;
            let mut rows = [0u64; Leaf::SIZE];
            for (x, node) in block {
                let shift = (x - &left).to_u32().unwrap_or(0);
                (0..Leaf::SIZE).for_each(|y| rows[y] |= u64::from(node.as_leaf().0[y]) << shift);
            }
            let first = rows.iter().position(|&row| row != 0).unwrap_or(0);
            let last = rows.iter().rposition(|&row| row != 0).unwrap_or(0);
            let corner = Point::new(left + &bounds.x, &strip.top + &bounds.y + first);
            if next.as_ref() != Some(&corner) {
                output.line(format_args!("#P {} {}", corner.x, corner.y));
            }
            for row in &rows[first..=last] {
                let cell = |x| if row >> x & 1 == 1 { '*' } else { '.' };
                output.text.extend((0..64 - (row | 1).leading_zeros()).map(cell).chain(['\n']));
            }
            next = Some(Point::new(corner.x, corner.y + (last + 1 - first)));
            output.spend(8 * (last + 1 - first))?.await;
        }
    }
    Ok(())
}

pub async fn life106(pattern: &Pattern, output: &mut Output<'_>) -> Result<(), WriteError> {
    // Two coordinates that tell n cells apart have about as many digits as n, for most of them.
    let population = pattern.population();
    Output::expect(&(&population * (population.bits() * 3 / 10).max(4)))?;
    let mut strips = Strips::new(pattern.live());
    while let Some(strip) = strips.next().await {
        for row in 0..Leaf::SIZE {
            let y = (&strip.top + row).to_string();
            for (left, node) in &strip.squares {
                let before = output.length();
                for bit in set_bits(node.as_leaf().0[row].into()) {
                    match left.to_i32() {
                        Some(left) => output.line(format_args!("{} {y}", left + bit as i32)),
                        None => output.line(format_args!("{} {y}", left + bit)),
                    }
                }
                output.spend(1 + (output.length() - before) / 8)?.await;
            }
        }
    }
    Ok(())
}

//! Operations on the shared quadtree, against the same operations on plain sets of cells.

use std::collections::BTreeSet;

use boundless_engines::raster::Viewport;
use boundless_life::{BigInt, Pattern, Point, Rect};
use boundless_model::pattern::{Builder, Op};
use proptest::prelude::*;

use crate::support::{seeded, soups};

fn cells_of(pattern: &Pattern) -> BTreeSet<(i64, i64)> {
    let scan = pattern.live().scan().unwrap();
    let [left, top] = [&scan.origin.x, &scan.origin.y].map(|at| i64::try_from(at).unwrap());
    scan.cells().map(|(x, y)| (left + x, top + y)).collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_pattern_holds_the_cells_that_it_was_given(cells in soups()) {
        let pattern = Pattern::from_iter(cells.clone());
        prop_assert_eq!(cells_of(&pattern), BTreeSet::from_iter(cells.clone()));
        prop_assert_eq!(pattern.population(), cells.len().into());
        for at in -40..10 {
            prop_assert_eq!(pattern.get(&Point::new(at, at / 2)), cells.contains(&(at, at / 2)));
        }
        let span = |axis: fn(&(i64, i64)) -> i64| cells.iter().map(axis).min().zip(cells.iter().map(axis).max());
        let bounds = span(|c| c.0).zip(span(|c| c.1)).map(|(x, y)| Rect::new(x.0, y.0, x.1 - x.0 + 1, y.1 - y.0 + 1));
        prop_assert_eq!(pattern.bounds(), bounds);
    }

    #[test]
    fn patterns_combine_like_sets(a in soups(), b in soups()) {
        let (x, y) = (BTreeSet::from_iter(a.clone()), BTreeSet::from_iter(b.clone()));
        let (a, b) = (Pattern::from_iter(a), Pattern::from_iter(b));
        for (op, expected) in [(Op::Or, &x | &y), (Op::And, &x & &y), (Op::Xor, &x ^ &y), (Op::AndNot, &x - &y)] {
            prop_assert_eq!(cells_of(&a.combined(&b, op)), expected);
        }
    }

    #[test]
    fn translation_moves_every_cell(cells in soups(), dx in -300..300i64, dy in -300..300i64, far in 0..200u32) {
        let (dx, dy) = (BigInt::from(dx) << far, BigInt::from(dy) + (BigInt::from(-1) << far));
        let expected: Pattern = cells.iter().map(|(x, y)| Point::new(&dx + x, &dy + y)).collect();
        let moved = Pattern::from_iter(cells.clone()).translated(&Point::new(dx.clone(), dy.clone()));
        prop_assert_eq!(&moved, &expected);
        prop_assert!(cells.iter().all(|(x, y)| moved.get(&Point::new(&dx + x, &dy + y))));
    }

    #[test]
    fn a_filled_rectangle_has_exactly_its_cells(x in -99..99i64, y in -99..99i64, width in 0..99i64, height in 0..99i64) {
        let expected = (0..width * height).map(|i| (x + i % width, y + i / width)).collect();
        prop_assert_eq!(cells_of(&Pattern::filled(&Rect::new(x, y, width, height))), expected);
    }

    #[test]
    fn runs_of_any_length_are_built(x in -99..99i64, length in prop_oneof![0..99i64, 4000..4200i64]) {
        let mut builder = Builder::new();
        builder.run(x, -3, length as u64);
        prop_assert_eq!(cells_of(&builder.finish().into()), (x..x + length).map(|x| (x, -3)).collect());
    }

    #[test]
    fn a_frame_counts_the_cells_of_each_pixel(cells in soups(), scale in 0..8u32, x in -90..20i64, y in -90..20i64, width in 1..99u32) {
        let viewport = Viewport { x: (x >> scale).into(), y: (y >> scale).into(), scale, width, height: 70 };
        let mut counts = vec![0u32; width as usize * 70];
        for (column, row) in cells.iter().map(|cell| ((cell.0 >> scale) - (x >> scale), (cell.1 >> scale) - (y >> scale))) {
            if (0..width.into()).contains(&column) && (0..70).contains(&row) {
                counts[(row * i64::from(width) + column) as usize] += 1;
            }
        }
        let mut expected = vec![0; viewport.stride() * 70];
        for (i, count) in counts.into_iter().enumerate().filter(|(_, count)| *count > 0) {
            let (column, line) = (i % width as usize, i / width as usize * viewport.stride());
            match scale {
                0 => expected[line + column / 8] |= 1 << (column % 8),
                _ => expected[i] = ((count * 256) >> (2 * scale)).clamp(1, 255) as u8,
            }
        }
        let mut frame = vec![7; 3];
        viewport.draw(&Pattern::from_iter(cells), &mut frame);
        prop_assert_eq!(frame, expected);
    }
}

#[test]
fn a_huge_solid_square_is_measured_and_drawn_without_visiting_its_cells() {
    let side = BigInt::from(1) << 600u32;
    let rect = Rect::new(3, -5, side.clone(), side.clone());
    let solid = Pattern::filled(&rect);
    assert_eq!((BigInt::from(solid.population()), solid.bounds()), (&side * &side, Some(rect)));
    for scale in [1, 30, 580] {
        let mut frame = Vec::new();
        Viewport { x: 9.into(), y: 9.into(), scale, width: 200, height: 200 }
            .draw(&solid, &mut frame);
        assert_eq!(frame, [255; 200 * 200]);
    }
}

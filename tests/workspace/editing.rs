use crate::support::*;

const HALF: Soup = Soup { density: 0.5, seed: 1 };

fn population(work: &Workspace) -> u64 {
    work.cells().population().try_into().unwrap()
}

#[test]
fn a_stroke_has_no_gaps_and_is_one_undo_step() {
    let work = empty();
    for (from, to) in [(0, 0), (0, 20), (20, 10)] {
        work.ok(work.stroke(&[Point::new(from, 0), Point::new(to, 0)], 1));
    }
    work.finish();
    assert_eq!(work.cells(), pattern("21o!"));
    work.back();
    assert!(work.cells().is_empty() && !work.history().can_undo());
}

#[test]
fn a_slanting_line_has_one_cell_a_column_whichever_way_it_is_drawn() {
    for ends in [[(0, 2), (4, 0)], [(4, 0), (0, 2)]] {
        let work = empty();
        work.draw(&ends);
        assert_eq!(work.cells(), pattern("3b2o$b2o$o!"));
    }
}

#[test]
fn a_rectangle_can_be_any_size_but_a_slanting_line_cannot() {
    let work = empty();
    let side = 1 << 40;
    work.draw(&[(1, 1), (side, 1), (side, side), (1, side), (1, 1)]);
    assert_eq!(population(&work), 4 * side as u64 - 4);
    let refusal = work.attempt(work.stroke(&[Point::new(0, 0), Point::new(side, side)], 1));
    assert!(matches!(refusal, Err(Problem { code: Code::LINE_TOO_LONG, .. })));
}

#[test]
fn a_dragged_shape_leaves_only_its_last_outline() {
    let work = loaded("2$o!");
    for end in [(0, 5), (9, 9), (2, 0)] {
        work.ok(work.shape(&[Point::new(0, 0), Point::new(end.0, end.1)], 1));
    }
    work.finish();
    assert_eq!(work.cells(), pattern("3o2$o!"));
    work.back();
    assert_eq!(work.cells(), pattern("2$o!"));
}

#[test]
fn drawing_outside_a_bounded_grid_is_no_step() {
    let work = empty();
    work.ok(work.set_rule("B3/S23:T10,10".parse().unwrap()));
    work.draw(&[(50, 50)]);
    assert!(work.cells().is_empty());
    work.back();
    assert!(!work.history().can_undo());
}

#[test]
fn a_selection_passes_over_other_cells_without_taking_them() {
    let work = loaded("2o2bo!");
    let mut rect = Rect::new(0, 0, 2, 1);
    for x in 1..=6 {
        rect = work.apply(&rect, &SelectionEdit::Move(Point::new(x, 0))).unwrap();
        work.finish();
    }
    assert_eq!(work.cells(), pattern("4bob2o!"));
    work.back();
    assert_eq!(work.selection(), Some(Rect::new(5, 0, 2, 1)));
}

#[test]
fn four_turns_of_an_uneven_selection_end_where_they_began() {
    let work = loaded("4o$o!");
    let (start, turn) = (Rect::new(0, 0, 5, 2), SelectionEdit::Transform(Transform::Clockwise));
    let end = (0..4).fold(start.clone(), |rect, _| work.apply(&rect, &turn).unwrap());
    assert_eq!((end, work.cells()), (start, pattern("4o$o!")));
}

#[test]
fn an_advanced_glider_keeps_its_cells_and_the_selection_follows() {
    let work = loaded("bo8b3o$2bo$3o!");
    let rect = advance(&work, &Rect::new(0, 0, 3, 3), true, 4);
    assert_eq!((work.cells(), work.generation()), (pattern("10b3o$2bo$3bo$b3o!"), 0));
    assert_eq!(rect, Rect::new(0, 0, 4, 4));
}

#[test]
fn a_trillion_far_cells_are_edited_as_shared_nodes() {
    let work = empty();
    let (side, all) = (1_000_000, 1_000_000_000_000);
    let mut rect = Rect::new(far() + 3, -far() - 5, side, side + 1);
    work.ok(work
        .stroke(&[Point::new(far() + 3, -far() - 5), Point::new(far() + 2 + side, -far() - 5)], 1));
    let row = work.cells();
    let edits = [
        SelectionEdit::Invert(1),
        SelectionEdit::Transform(Transform::Clockwise),
        SelectionEdit::Transform(Transform::FlipX),
        SelectionEdit::Move(Point::new(7 - far(), far() + 9)),
    ];
    for edit in &edits {
        rect = work.apply(&rect, edit).unwrap();
        assert_eq!(population(&work), all);
    }
    assert_eq!(work.cells().bounds(), Some(Rect::new(8 - far(), far() + 9, side, side)));
    let text = work.ok(work.copy(&rect, usize::MAX)).unwrap();
    assert!(text.starts_with("[M2]") && text.len() < 10_000);
    work.ok(work.float(Some(text.as_bytes())));
    work.ok(work.stamp(&Point::new(1, 1), PasteMode::Xor));
    assert_eq!(population(&work), 2 * all);
    advance(&work, &rect, false, 2);
    assert!((all..all + 20 * side as u64).contains(&population(&work)));
    assert!(work.memory_bytes() < 32 << 20);
    (0..6).for_each(|_| assert!(work.back()));
    assert_eq!(work.cells(), row);
}

#[test]
fn a_seed_gives_the_same_soup_anywhere_and_for_good() {
    let home = complete(HALF.fill(&Rect::new(0, 0, 8, 2))).unwrap();
    let away = complete(HALF.fill(&Rect::new(far() + 5, -9, 8, 2))).unwrap();
    assert_eq!(complete(away.at(&Point::default())), home);
    assert_eq!(home.cells, pattern("boooobbb$obbooobb!"));
    assert_ne!(complete(Soup { seed: 2, ..HALF }.fill(&home.rect)).unwrap(), home);
}

#[test]
fn a_fill_has_the_density_asked_for() {
    for density in [0.0, 0.01, 0.37, 0.5, 0.93, 1.0] {
        let clip = complete(Soup { density, seed: 3 }.fill(&Rect::new(-7, 3, 500, 500))).unwrap();
        let share = clip.cells.weight() / 250_000.0;
        assert!((share - density).abs() < 0.005, "{share} for {density}");
    }
}

#[test]
fn a_fill_that_is_too_large_is_refused_with_the_reason() {
    let work = loaded(GLIDER);
    work.set_memory_limit(16 << 20);
    let refusal = |width: i64, height: i64| {
        let rect = Rect::new(0, 0, width, height);
        work.apply(&rect, &SelectionEdit::Fill(HALF, None)).unwrap_err().to_string()
    };
    assert!(refusal(1_000_000, 1_000_000).contains("16384 × 16384"));
    assert!(refusal(1, 1 << 28).contains("too many"));
    assert!(refusal(10_000, 10_000).contains("memory limit"));
    assert_eq!(work.cells(), pattern(GLIDER));
    let nonsense = Soup { density: f64::NAN, seed: 0 };
    assert_eq!(
        complete(nonsense.fill(&Rect::new(0, 0, 1, 1))),
        Err(Code::DENSITY_OUT_OF_RANGE.into())
    );
}

#[test]
fn a_copy_is_plain_rle_wherever_the_cells_were() {
    let work = loaded(&format!("#CXRLE Pos=-50,70\nx = 3, y = 3\n{GLIDER}"));
    let text = work.ok(work.copy(&Rect::new(-60, 60, 30, 30), usize::MAX)).unwrap();
    assert_eq!(text.trim(), format!("x = 3, y = 3, rule = B3/S23\n{GLIDER}"));
}

#[test]
fn a_pending_paste_turns_and_stamps_repeatedly() {
    let work = empty();
    work.ok(work.float(Some(b"3o$o!")));
    work.ok(work.transform_floating(Transform::Clockwise));
    for x in [0, 4] {
        work.ok(work.stamp(&Point::new(x, 0), PasteMode::Or));
    }
    assert_eq!(work.cells(), pattern("2o2b2o$bo3bo$bo3bo!"));
}

#[test]
fn cells_cannot_be_put_past_the_limit_on_coordinates() {
    let work = loaded(GLIDER);
    let away = SelectionEdit::Move(Point::new(BigInt::from(1) << 1001, 0));
    assert!(matches!(
        work.apply(&Rect::new(0, 0, 3, 3), &away),
        Err(Problem { code: Code::COORDINATE_LIMIT, .. })
    ));
    assert_eq!(work.cells(), pattern(GLIDER));
}

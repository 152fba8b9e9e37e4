//! Which work a universe holds, and whether anybody has made anything in it.

use crate::support::*;

fn standing(work: &Workspace) -> (u64, Option<u64>, u64, bool) {
    let history = work.history();
    (work.work().id, work.work().edit, history.timeline().last.id, history.can_redo())
}

#[test]
fn looking_is_not_editing() {
    let work = loaded(GUN);
    work.go(50u8);
    work.ok(work.reset());
    work.back();
    work.ok(work.stroke(&[Point::new(500, 500)], 0));
    work.ok(work.set_rule("Life".parse().unwrap()));
    assert_eq!(work.work().edit, None);
    work.draw(&[(500, 500)]);
    assert!(work.work().edit.is_some());
}

#[test]
fn undo_and_redo_bring_back_the_work_with_its_file_name() {
    let work = empty();
    work.ok(
        work.load(GUN.as_bytes(), Opening { file_name: "gun.rle".into(), ..Opening::default() })
    );
    work.draw(&[(0, 0)]);
    let (id, edit) = (work.work().id, work.work().edit);
    work.ok(work.clear());
    assert!(work.work().id != id && work.work().edit.is_none() && work.work().file_name.is_empty());
    work.back();
    assert_eq!((work.work().id, work.work().edit, &*work.work().file_name), (id, edit, "gun.rle"));
}

#[test]
fn a_refused_action_changes_nothing() {
    let work = loaded(GLIDER);
    work.draw(&[(9, 9)]);
    work.back();
    let before = standing(&work);
    assert!(work.open("not a pattern").is_err());
    assert!(work.attempt(work.stroke(&[Point::new(0, 0), Point::new(far(), far())], 1)).is_err());
    assert!(work.attempt(work.stamp(&Point::default(), PasteMode::Or)).is_err());
    assert_eq!((standing(&work), work.cells()), (before, pattern(GLIDER)));
}

#[test]
fn a_text_with_no_rule_takes_the_default_and_a_paste_names_a_rule_that_differs() {
    let work = empty();
    let opening = || Opening { default_rule: "B36/S23".parse().ok(), ..Opening::default() };
    work.ok(work.load(b"x = 3, y = 1, rule = B2/S\n3o!", opening()));
    assert_eq!(work.universe().rule().to_string(), "B2/S");
    work.ok(work.load(b"3o!", opening()));
    assert_eq!(work.universe().rule().to_string(), "B36/S23");
    let named =
        |text: &str| work.ok(work.float(Some(text.as_bytes()))).rule.map(|rule| rule.to_string());
    assert_eq!(named("3o!"), None);
    assert_eq!(named("x = 3, y = 1, rule = HighLife\n3o!"), None);
    assert_eq!(named("x = 3, y = 1, rule = Life\n3o!").as_deref(), Some("B3/S23"));
}

#[test]
fn reverting_a_shrunk_torus_undoes_the_run_too_and_can_be_redone() {
    let work = loaded("x = 30, y = 2, rule = B3/S23:T40,40\n2o26b2o$2o26b2o!");
    work.go(4u8);
    let before = work.cells();
    work.ok(work.set_rule("B3/S23:T10,10".parse().unwrap()));
    assert_eq!(work.work().dropped, 8u8.into());
    let edit = work.work().edit.unwrap();
    (5..9u8).for_each(|generation| work.go(generation));
    work.go(work.revert(edit).unwrap());
    assert_eq!((work.cells(), work.generation(), work.revert(edit)), (before, 4, None));
    let redone: Vec<_> = std::iter::from_fn(|| work.forth().then(|| work.generation())).collect();
    assert_eq!((redone, work.cells()), (vec![4, 5, 6, 7, 8], Pattern::new()));
}

#[test]
fn a_paste_that_lies_wholly_off_the_grid_is_refused() {
    let work = loaded("x = 3, y = 1, rule = B3/S23:T10,10\n3o!");
    work.ok(work.float(Some(GLIDER.as_bytes())));
    let refusal = work.attempt(work.stamp(&Point::new(50, 0), PasteMode::Or));
    assert!(matches!(refusal, Err(Problem { code: Code::PASTE_OUTSIDE_GRID, .. })));
    work.ok(work.stamp(&Point::new(3, -4), PasteMode::Or));
    assert_eq!(work.work().dropped, 2u8.into());
}

#[test]
fn a_selection_carries_its_cells_through_undo_until_it_is_dropped() {
    let work = loaded("o2bo!");
    let mut rect = Rect::new(0, 0, 2, 1);
    for x in 1..=3 {
        rect = work.apply(&rect, &SelectionEdit::Move(Point::new(x, 0))).unwrap();
        work.finish();
    }
    work.back();
    let rect = work.selection().unwrap();
    assert!(work.ok(work.copy(&rect, usize::MAX)).unwrap().ends_with("\no!\n"));
    work.apply(&rect, &SelectionEdit::ClearInside).unwrap();
    assert_eq!(work.cells(), pattern("3bo!"));
    work.back();
    work.drop_selection();
    work.apply(&rect, &SelectionEdit::Move(Point::new(7, 0))).unwrap();
    assert_eq!(work.cells(), pattern("7b2o!"));
}

#[test]
fn a_shape_that_travel_interrupts_stays_where_it_was_drawn() {
    let work = empty();
    work.ok(work.shape(&[Point::new(0, 1), Point::new(2, 1)], 1));
    while work.go_to(&1u8.into(), 0.008).unwrap() == Progress::Yielded {}
    work.ok(work.shape(&[Point::new(5, 0), Point::new(6, 0)], 1));
    assert_eq!(work.cells(), pattern("bo3b2o$bo$bo!"));
}

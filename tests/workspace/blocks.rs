use crate::support::*;

/// A desk in version 1 of the blocks: a line for each, the root last. It must open for ever.
const VERSION_1: &str = include_str!("samples/blocks-1.txt");

fn notes() -> Notes {
    let labels = vec![Label { at: Point::new(-far(), 2), text: "here".into() }];
    Notes {
        name: "滑翔机".into(),
        author: "A".into(),
        comments: vec!["One".into()],
        labels,
        ..Notes::default()
    }
}

/// A gun with a far block drawn at 20, then back at 19, with a step to redo.
fn sample() -> Workspace {
    let work = loaded(&format!("x = 36, y = 9, rule = B3/S23\n{GUN}"));
    work.go(20u8);
    let block = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(x, y)| Point::new(far() + x, y));
    work.ok(work.stroke(&block, 1));
    work.finish();
    work.set_notes(notes());
    work.go(19u8);
    work.ok(work.set_rule("B36/S23:T99,99".parse().unwrap()));
    work.back();
    work
}

fn assert_is_the_sample(work: &Workspace) {
    let expected = sample();
    let mut steps = 0;
    for go in [Workspace::forth as fn(&Workspace) -> bool, Workspace::back] {
        loop {
            assert_eq!(
                (work.cells(), work.generation()),
                (expected.cells(), expected.generation())
            );
            assert_eq!(work.universe().rule(), expected.universe().rule());
            assert_eq!(work.work().notes, expected.work().notes);
            let went = go(&expected);
            assert_eq!(go(work), went);
            if !went {
                break;
            }
            steps += 1;
        }
    }
    assert_eq!(steps, 7);
}

#[test]
fn a_desk_comes_back_with_undo_redo_and_its_future() {
    let mut shelf = Shelf::default();
    assert_is_the_sample(&shelf.reloaded(&sample()));
    let work = shelf.reloaded(&sample());
    assert_eq!((work.work().id, work.work().edit), (sample().work().id, sample().work().edit));
    work.go(20u8);
    assert!(work.get(&Point::new(far(), 0)));
}

#[test]
fn version_1_still_opens() {
    assert_is_the_sample(&stored_desk(VERSION_1));
}

#[test]
fn a_work_opens_as_a_step_that_can_be_undone() {
    let (mut shelf, work) = (Shelf::default(), Workspace::new(clock, 1 << 40));
    let (root, _) = shelf.save(&sample(), Scope::Work);
    work.open(GLIDER).unwrap();
    shelf.open(root, &work, Scope::Work).unwrap();
    assert_eq!((work.cells(), work.generation()), (sample().cells(), 19));
    work.back();
    assert_eq!((work.cells(), work.generation()), (pattern(GLIDER), 0));
}

#[test]
fn the_present_alone_opens_with_no_past() {
    let (mut shelf, source, work) = (Shelf::default(), sample(), Workspace::new(clock, 1 << 40));
    source.ok(source.present());
    let (root, _) = shelf.save(&source, Scope::Present);
    shelf.open(root, &work, Scope::Desk).unwrap();
    assert_eq!((work.cells(), work.history().timeline().start()), (source.cells(), 19u8.into()));
}

#[test]
fn a_save_costs_what_changed_also_after_a_reload() {
    let (mut shelf, mut work) = (Shelf::default(), soup(2000));
    let (_, whole) = shelf.save(&work, Scope::Desk);
    assert!((500_000..600_000).contains(&whole), "{whole}");
    for round in 0..2 {
        for y in 0..100 {
            work.draw(&[(900, 100 * round + y), (920, 100 * round + y)]);
            let (_, written) = shelf.save(&work, Scope::Desk);
            assert!(written < 15_000, "{written}");
        }
        work = shelf.reloaded(&work);
        shelf.save(&work, Scope::Desk);
    }
}

#[test]
fn a_vast_regular_pattern_stays_small_in_blocks_and_in_memory() {
    let (mut shelf, work) = (Shelf::default(), loaded(GUN));
    work.go(BigUint::from(1u8) << 70);
    work.ok(work.present());
    let reloaded = shelf.reloaded(&work);
    assert_eq!(reloaded.cells(), work.cells());
    let stored: usize = shelf.blocks.values().map(Vec::len).sum();
    // A small subtree that recurs is written once in each block that has it.
    assert!(stored < 5 * work.cells().memory_bytes(), "{stored}");
    assert!(reloaded.cells().memory_bytes() <= work.cells().memory_bytes());
}

#[test]
fn a_missing_or_changed_block_is_named_and_changes_nothing() {
    let (mut shelf, work) = (Shelf::default(), loaded(GLIDER));
    let (root, _) = shelf.save(&sample(), Scope::Desk);
    let blocks = shelf.blocks.clone();
    for (index, name) in blocks.keys().enumerate() {
        shelf.blocks.clone_from(&blocks);
        match index % 2 {
            0 => drop(shelf.blocks.remove(name)),
            _ => shelf.blocks.get_mut(name).unwrap()[1] ^= 1,
        }
        assert!(matches!(
            shelf.open(root, &work, Scope::Desk),
            Err(Problem { code: Code::DAMAGED_WORK, .. })
        ));
    }
    assert!(blocks.len() > 5 && work.cells() == pattern(GLIDER));
}

//! Figures and scenes in snapshots and blocks.

use boundless_studio::story::Story;

use crate::support::*;

/// The first blocks to hold a story. They must open for ever, so never change them.
const BLOCKS: &str = include_str!("samples/blocks-2-story.txt");

const STORY: &str = r#"[{"kind":"label","x":"1/2","y":"0","text":"输入 \"<b>\"\nA"},{"kind":"unheard-of","at":""}]"#;

fn sample() -> Workspace {
    let work = loaded(GLIDER);
    work.set_notes(Notes { story: Story::parse(STORY).unwrap(), ..Notes::default() });
    work
}

#[test]
fn a_story_comes_back_whole_with_tags_that_are_not_known() {
    let snapshot = complete(sample().snapshot(None, false)).unwrap();
    assert!(snapshot.contains(r#""version":1"#), "{snapshot}");
    for work in [loaded(&snapshot), Shelf::default().reloaded(&sample()), stored_desk(BLOCKS)] {
        assert_eq!(work.work().notes.story.json(), STORY);
        assert_eq!(work.cells(), sample().cells());
    }
}

#[test]
fn a_story_that_is_no_list_of_tags_is_named_as_the_damage() {
    let snapshot = complete(sample().snapshot(None, false)).unwrap();
    let reason = Code::INVALID_FIELD.with("field", "story");
    let expected = Code::DAMAGED_SNAPSHOT.with_phrase("reason", reason);
    for story in ["3", "[3]", r#"[{"kind":[]}]"#] {
        assert_eq!(empty().open(&snapshot.replace(STORY, story)).unwrap_err(), expected);
    }
}

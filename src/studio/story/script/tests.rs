//! The places and the times here are those that LifeViewer shows for the same scripts.

use proptest::prelude::*;

use crate::format::{Format, ReadOptions, Warning};
use crate::pattern::Point;
use crate::story::{Story, Tag};
use crate::task::{complete, system_clock};
use crate::universe::Progress;
use crate::workspace::{Loaded, Notes, Opening, Snapshot, Workspace};

const SLAB: &str = "x = 5, y = 3\n5o$5o$5o!\n";
/// No cell is ever born, and none dies.
const STILL: &str = "x = 1, y = 1, rule = B/S012345678\n!\n";

fn open(text: &str) -> (Workspace, Loaded) {
    let work = Workspace::new(system_clock, 0);
    work.rules_mut().marks = true;
    let opening = Opening { story: true, ..Opening::default() };
    let loaded = complete(work.load(text.as_bytes(), opening)).unwrap();
    (work, loaded)
}

/// Each tag of a kind, as `name=value` for all its other fields.
fn tags_in(work: &Workspace, kind: &str) -> Vec<String> {
    let written = |Tag(fields): Tag| {
        let fields: Vec<_> =
            fields[1..].iter().map(|(name, value)| format!("{name}={value}")).collect();
        fields.join(" ")
    };
    work.work().notes.story.tags().into_iter().filter(|tag| tag.is(kind)).map(written).collect()
}

fn tags(file: &str, script: &str, kind: &str) -> Vec<String> {
    let (work, loaded) = open(&format!("{file}[[ {script} ]]"));
    assert_eq!(loaded.warnings, [], "{script}");
    tags_in(&work, kind)
}

fn cells_at(work: &Workspace, generation: u32) -> Vec<(i64, i64)> {
    while work.go_to(&generation.into(), 1.0).unwrap() == Progress::Yielded {}
    work.finish();
    let pattern = work.universe().pattern();
    let Some(scan) = pattern.live().scan() else { return Vec::new() };
    let [left, top] = [&scan.origin.x, &scan.origin.y].map(|edge| i64::try_from(edge).unwrap());
    let mut cells: Vec<_> = scan.cells().map(|(x, y)| (left + x, top + y)).collect();
    cells.sort();
    cells
}

/// The generations, up to 20, in which the cells change.
fn changes(script: &str) -> Vec<u32> {
    let (work, _) = open(&format!("{STILL}[[ PASTEMODE XOR {script} PASTE o! 1 1 ]]"));
    let mut before = Vec::new();
    (0..=20).filter(|&at| std::mem::replace(&mut before, cells_at(&work, at)) != before).collect()
}

#[test]
fn without_the_switch_a_script_is_a_comment_and_a_warning_names_the_switch() {
    let read = |text: &str| {
        complete(Snapshot::load(text.as_bytes(), &ReadOptions::default(), Some(false))).unwrap()
    };
    let (snapshot, loaded) = read("o!\n[[ PASTE 3o$o! 5 5 ZOOM 4 ]]");
    assert_eq!(snapshot.present.pattern.population(), 1u8.into());
    assert_eq!((snapshot.notes.story, loaded.view), (Story::default(), None));
    assert_eq!(loaded.warnings, [Warning::ScriptIgnored]);
    assert!(Warning::ScriptIgnored.to_string().contains("--story"));
    assert_eq!(read("#C See [[Glider]].\n3o$o!").1.warnings, []);
}

#[test]
fn the_camera_counts_from_the_middle_of_the_rle_as_it_was_written() {
    for (file, centre) in [
        (SLAB, "4.5,2.5"),
        ("x = 20, y = 10\n5o$5o$5o!\n", "4.5,2.5"),
        ("#CXRLE Pos=-7,-4\nx = 5, y = 3\n5o$5o$5o!\n", "4.5,2.5"),
        ("2$4b5o$4b5o$4b5o!\n", "6.5,3.5"),
        ("x = 5, y = 3, rule = B3/S23:T30,20\n5o$5o$5o!\n", "2.5,1.5"),
        ("x = 5, y = 3, rule = B2/S34H\n5o$5o$5o!\n", "6,2.5"),
    ] {
        assert_eq!(
            tags(file, "X 3 Y 2 Z -4", "script"),
            [format!("centre={centre} zoom=0.25")],
            "{file}"
        );
    }
    let view = open(&format!("{SLAB}[[ ZOOM 8 ]]")).1.view.unwrap();
    assert_eq!((view.x, view.y, view.zoom), (2.into(), 1.into(), "8".into()));
}

#[test]
fn the_opening_has_its_speed_and_its_times_count_from_the_files_generation() {
    let later = format!("#CXRLE Gen=100\n{SLAB}");
    assert_eq!(
        tags(
            &later,
            "AUTOSTART GRID GPS 5 STOP 3 LOOP 9 STARTFROM 1 TRACKLOOP 3 -1/3 .5",
            "script"
        ),
        ["track=-1/3,1/2 from=100 grid=true speed=5 autoplay= generation=101 stop=103 loop=9"]
    );
    assert_eq!(tags(SLAB, "GPS 4 STEP 3 AUTOFIT", "script"), ["follow= speed=180"]);
    assert_eq!(
        tags(SLAB, "STEP 1 GPS 4 TRACKBOX 0 -.1 0 -.1", "script"),
        ["track=0,-1/10 from=0 speed=4"]
    );
}

#[test]
fn a_label_takes_the_style_before_it_and_goes_with_a_tracking_camera() {
    let script = r#"TRACK 1/2 0 LABELSIZE 48 COLOR LABEL Red LABEL 1 -2.5 8 "<b>#N\n## 1</b>"
        COLOUR LABEL 0 128 255 LABELSIZE 12 FIXED LABELZOOMRANGE -2 64 LABELT 10 20 5 LABELTRACK 0 1/3
        LABEL 0 0 8 “on two
        #C lines” LABEL 0 0 8 FIXED "stays" LABEL 0 0 8 """#;
    assert_eq!(
        tags(&format!("#N Slab\n{SLAB}"), script, "label"),
        [
            "x=1 y=-2.5 text=<b>Slab\n# 1</b> size=6 color=red track=1/2,0 min-zoom=2 max-zoom=32",
            "x=5 y=0 text=on two lines color=#0080ff from=10 until=20 track=1/2,1/3 min-zoom=0.5",
            "x=0 y=0 text=stays color=#0080ff from=10 until=20 track=0,1/3 min-zoom=0.5",
        ]
    );
}

#[test]
fn each_shape_becomes_the_plainest_figure_that_fits() {
    let script = "POLYZOOMRANGE -32 64 ARROWSIZE 3 .2 ARROW 0 1 2 3 4 POLYLINE 0 0 5 5 8
        POLYLINE -.5 .5 2.5 .5 2.5 1.5 -.5 1.5 -.5 .5 8 POLYLINE 0 0 4 0 2 3 0 0 8
        POLYLINE 0 0 4 0 2 3 8 POLYALPHA .5 POLYFILL 0 0 4 0 2 3 8";
    let of = |kind| tags(SLAB, script, kind);
    assert_eq!(of("arrow"), ["x=0 y=1 to-x=2 to-y=3 thickness=3 min-zoom=1 max-zoom=16"]);
    assert_eq!(of("line"), ["x=0 y=0 to-x=5 to-y=5"]);
    assert_eq!(of("box"), ["x=0 y=1 width=3 height=1"]);
    let corners = "points=0,0 4,0 2,3";
    assert_eq!(
        of("polygon"),
        [corners.into(), format!("{corners} open="), format!("{corners} fill=")]
    );
}

#[test]
fn waypoints_are_scenes_whose_camera_arrives_with_their_generation() {
    let script = r#"Z 10 X 0 Y 0 GPS 4 PAUSE 1 "a" X 4 T 4 Z 2 "b" T 124 STEP 2 LINEAR ALL"#;
    let scenes = [
        "generation=0 view=1.5,0.5,10 text= speed=4 glide=0 hold=0",
        "generation=0 view=5.5,0.5,10 text=a speed=4 glide=1 hold=0",
        "generation=4 view=5.5,0.5,2 text=b speed=4 glide=1 hold=0",
        "generation=124 view=5.5,0.5,2 text= speed=120 glide=1 hold=0 ease=linear",
    ];
    assert_eq!(tags(SLAB, script, "scene").join("\n"), scenes.join("\n") + " play=");
    let looped = format!("{script} LOOP 184");
    let last = "generation=184 view=5.5,0.5,2 text= speed=120 glide=0.5 hold=0";
    assert_eq!(tags(SLAB, &looped, "scene"), [&scenes[..], &[last]].concat());
    assert_eq!(tags(SLAB, &looped, "story"), ["loop="]);
}

#[test]
fn points_of_interest_leave_time_alone_and_one_may_be_the_opening() {
    let script = r#"Z 4 POI X 1 Y 1 "a" POI INITIAL X 9 POIT 30 POIPLAY POITRANS 30"#;
    assert_eq!(
        tags(SLAB, script, "scene"),
        [
            "view=2.5,1.5,4 text=a aside=",
            "generation=30 view=10.5,1.5,4 text= aside= glide=0.5 play="
        ]
    );
    assert_eq!(tags(SLAB, script, "script"), ["centre=10.5,1 zoom=4"]);
}

#[test]
fn a_theme_and_colours_make_one_palette() {
    assert_eq!(tags(SLAB, "THEME 6", "palette"), tags(SLAB, "THEME inverse", "palette"));
    assert_eq!(
        tags(
            SLAB,
            "THEME Inverse COLOR ALIVE 255 0 0 COLOR DEAD #00FF00 HISTORYSTATES 9",
            "palette"
        ),
        ["background=#fff alive=#ff0000 ageing=63 trail=#00ff00 fading=9 lingers="]
    );
    assert!(tags(SLAB, "COLOR LABEL Red", "palette").is_empty());
}

#[test]
fn what_is_not_honoured_is_named_once_and_spoils_nothing_after_it() {
    let script = "STARS ANGLE 30 TITLE \"t\" STARS ANGLE 0 SNOW OFF COLOR TEXT Red RANDSEED X ZOOM GPS 9 \u{1b}[m";
    let (work, loaded) = open(&format!("{SLAB}[[ {script} ]]"));
    let names = "STARS, ANGLE, TITLE, COLOR TEXT, RANDSEED, ZOOM,  [m";
    assert_eq!(loaded.warnings, [Warning::CommandsIgnored(names.into())]);
    assert_eq!(
        (tags_in(&work, "script"), tags_in(&work, "scene").len()),
        (vec!["speed=9".into()], 0)
    );
}

#[test]
fn cells_are_turned_about_their_first_and_then_moved() {
    let pasted = |script: &str| cells_at(&open(&format!("x = 1, y = 1\nb!\n[[ {script} ]]")).0, 0);
    for (transform, cells) in [
        ("IDENTITY", [(10, 20), (10, 21), (11, 20), (12, 20)]),
        ("FLIP", [(8, 20), (9, 20), (10, 19), (10, 20)]),
        ("FLIPX", [(8, 20), (9, 20), (10, 20), (10, 21)]),
        ("FLIPY", [(10, 19), (10, 20), (11, 20), (12, 20)]),
        ("SWAPXY", [(10, 20), (10, 21), (10, 22), (11, 20)]),
        ("SWAPXYFLIP", [(9, 20), (10, 18), (10, 19), (10, 20)]),
        ("RCW", [(9, 20), (10, 20), (10, 21), (10, 22)]),
        ("RCCW", [(10, 18), (10, 19), (10, 20), (11, 20)]),
    ] {
        assert_eq!(pasted(&format!("PASTE 3o$\no! 10 20 {transform}")), cells, "{transform}");
    }
    assert_eq!(pasted("RLE a 3o$o! 5 7 PASTE a 10 20 FLIPX"), [(3, 27), (4, 27), (5, 27), (5, 28)]);
    assert_eq!(pasted("RLE a 3o! PASTE a[1] 10 20"), [(11, 19), (11, 20), (11, 21)]);
    assert_eq!(cells_at(&open("o!\n[[ XOFFSET 7 PASTE o! ]]").0, 0), [(0, 0), (7, 0)]);
}

#[test]
fn each_mode_is_its_truth_table_at_the_start_and_later() {
    for mode in 0..16 {
        let lives = |(x, case): &(i64, u8)| (mode & case != 0).then_some((*x, 0));
        let mut expected: Vec<_> =
            [(0, 1), (1, 2), (2, 4), (3, 8)].iter().filter_map(lives).collect();
        expected.push((5, 0));
        for time in [0, 2] {
            let file = "x = 6, y = 1, rule = B/S012345678\nobo2bo!";
            let (work, _) =
                open(&format!("{file}\n[[ PASTET {time} PASTEMODE {mode} PASTE 2o2b! ]]"));
            assert_eq!(cells_at(&work, 3), expected, "mode {mode} at {time}");
        }
    }
}

#[test]
fn pasted_cells_keep_their_states_and_marks_count_as_dead() {
    let (work, _) = open(
        "x = 2, y = 1, rule = LifeHistory\nBA!\n[[ PASTEMODE XOR PASTE 2C! PASTEMODE COPY PASTE D! 3 0 ]]",
    );
    let pattern = work.universe().pattern();
    assert_eq!([0, 1, 2, 3].map(|x| pattern.state(&Point::new(x, 0))), [3, 0, 0, 4]);
}

#[test]
fn pastes_come_at_their_times() {
    assert_eq!(changes("PASTET 2 3 4"), [2, 5, 9]);
    assert_eq!(changes("RECIPE r 3 4 PASTET 2 r 1 r"), [2, 5, 9, 10, 13, 17]);
    assert_eq!(changes("PASTET EVERY 8"), [0, 8, 16]);
    assert_eq!(changes("PASTET EVERY 3 2 8"), [2, 5, 8]);
    let (work, _) = open(&format!("{STILL}[[ PASTET EVERY 3 2 9 PASTEDELTA 2 1 PASTE o! 1 1 ]]"));
    assert_eq!(cells_at(&work, 50), [(1, 1), (3, 2), (5, 3)]);
}

#[test]
fn timed_pastes_outlast_going_back_a_reset_new_notes_and_saving() {
    let script = "[[ X 2 Y 0 PASTEMODE XOR PASTET EVERY 4 PASTEDELTA 1 0 PASTE o! LABELT 9 9 0 LABEL 0 0 8 \"a\" ]]";
    let (work, _) = open(&format!("{STILL}{script}"));
    let row = |cells: i64| (0..cells).map(|x| (x, 0)).collect::<Vec<_>>();
    assert_eq!([cells_at(&work, 41), cells_at(&work, 7)], [row(11), row(2)]);
    complete(work.reset()).unwrap();
    for generation in [0, 8] {
        assert_eq!(cells_at(&work, generation), row(i64::from(generation) / 4 + 1));
        let [rle, snapshot] =
            [complete(work.export(Format::Rle)), complete(work.snapshot(None, false))];
        for saved in [rle.unwrap(), snapshot.unwrap()] {
            let (again, _) = open(&saved);
            assert_eq!(again.work().notes, work.work().notes, "{saved}");
            assert_eq!(cells_at(&again, 20), row(6), "{saved}");
        }
    }
    work.set_notes(Notes::default());
    assert_eq!(cells_at(&work, 99), row(25));
}

#[test]
fn a_script_past_the_limits_is_cut_short_with_a_warning() {
    for script in [
        "LABEL 0 0 8 \"a\" ".repeat(10_001),
        "PAUSE 1 ".repeat(1001),
        "PASTET 1 PASTE o! ".repeat(1001),
        "GRID ".repeat(300_000),
        format!("RECIPE r {} PASTET 0 {} PASTE o!", "1 ".repeat(1000), "r ".repeat(1000)),
        "PASTE 99999999999o!".into(),
        "PASTET 5 PASTEMODE ONE PASTE 9000b9000$o!".into(),
        "RLE a b2o$2o$bo! PASTE a[4000000000]".into(),
        "RLE a o! 999999999999 0 PASTE 60000o60000$o! ".repeat(100),
    ] {
        let warnings = open(&format!("{SLAB}[[ {script} ]]")).1.warnings;
        assert_eq!(warnings, [Warning::LongScript], "{}", &script[..18]);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(15), ..ProptestConfig::with_cases(200) })]

    #[test]
    fn any_script_opens_and_runs_and_opens_the_same_once_saved(
        words in prop::collection::vec(prop::sample::select(WORDS.split(' ').collect::<Vec<_>>()), 0..60),
    ) {
        let (work, _) = open(&format!("{SLAB}[[ {} ]]", words.join(" ")));
        let (again, _) = open(&complete(work.export(Format::Macrocell)).unwrap());
        for kind in ["label", "arrow", "polygon", "paste"] {
            prop_assert_eq!(tags_in(&again, kind), tags_in(&work, kind));
        }
        for work in [&work, &again] {
            while work.go_to(&9u8.into(), 1.0).unwrap() == Progress::Yielded {}
        }
        prop_assert_eq!(again.universe().pattern(), work.universe().pattern());
    }
}

const WORDS: &str = "0 0 1 1 2 2 3 7 -1 1/3 1/0 -999999999999 999999999999 .5 o! 2o$bo! a a[2] \"é\" \" OFF FIXED \
    INITIAL EVERY RCW X Y Z T PAUSE POI POIT LOOP STOP STEP GPS TRACK LABEL LABELT LABELTRACK ARROW POLYLINE \
    COLOR THEME RLE PASTE PASTE PASTET PASTEMODE PASTEDELTA RECIPE XOFFSET";

//! What `boundless render` draws besides cells.

#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};

const RED: [u8; 3] = [255, 0, 0];

/// The file that is made of a glider with these tags, which is named last among the arguments.
fn render(story: Value, arguments: &str) -> Vec<u8> {
    render_with(json!([]), story, arguments)
}

fn render_with(labels: Value, story: Value, arguments: &str) -> Vec<u8> {
    let snapshot = json!({
        "format": "boundless-snapshot", "version": 1, "rule": "B3/S23", "generation": "0",
        "population": "5", "cells": "bo$2bo$3o!", "story": story, "labels": labels,
    });
    render_file(&snapshot.to_string(), arguments)
}

fn render_file(text: &str, arguments: &str) -> Vec<u8> {
    let (folder, _) = run(text, arguments);
    fs::read(folder.path().join(arguments.rsplit(' ').next().unwrap())).unwrap()
}

fn run(text: &str, arguments: &str) -> (tempfile::TempDir, Output) {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("work"), text).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
    command.args(["render", "work"]).args(arguments.split(' ')).current_dir(&folder);
    let output = command.output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    (folder, output)
}

#[test]
fn standard_output_gets_just_what_a_file_would() {
    let folder = tempfile::tempdir().unwrap();
    let render = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
        command.args(["render", "xq4_153"]).args(arguments).current_dir(&folder).output().unwrap()
    };
    for (name, format) in [("a.png", &[][..]), ("a.gif", &["--format", "gif"])] {
        render(&["-o", name]);
        let piped = render(&[&["-o", "-"], format].concat());
        assert_eq!(piped.stdout, fs::read(folder.path().join(name)).unwrap());
    }
    assert_eq!(render(&["-o", "a.bmp"]).status.code(), Some(2));
}

fn texts(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| Some(line.strip_suffix("</text>")?.split_once('>')?.1)).collect()
}

/// A PNG's width, and its pixels.
fn pixels(file: &[u8]) -> (usize, Vec<[u8; 3]>) {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(file));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut reader = decoder.read_info().unwrap();
    let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut bytes).unwrap().width;
    (width as usize, bytes.as_chunks().0.to_vec())
}

/// The first and last column, and the first and last row, that have this colour.
fn span((width, pixels): &(usize, Vec<[u8; 3]>), colour: [u8; 3]) -> Option<[usize; 4]> {
    let places = (0..pixels.len()).filter(|&at| pixels[at] == colour);
    let (columns, rows) = (places.clone().map(|at| at % width), places.map(|at| at / width));
    Some([columns.clone().min()?, columns.max()?, rows.clone().min()?, rows.max()?])
}

#[test]
fn a_box_stays_round_its_glider_at_any_distance_and_only_in_its_time() {
    let story = json!([{
        "kind": "box", "x": "1", "y": "1", "width": "3", "height": "3", "color": "red",
        "from": "4", "until": "4000000000000000000000000", "track": "1/4,0.25",
    }, { "kind": "box", "x": "nonsense", "color": "red" }]);
    let picture =
        |generations| pixels(&render(story.clone(), &format!("-g {generations} -o a.png")));
    for generations in ["4", "4e24"] {
        let picture = picture(generations);
        let (frame, cells) =
            (span(&picture, RED).unwrap(), span(&picture, [0x1d, 0x34, 0x40]).unwrap());
        assert!(
            (0..4).all(|side| (1..8).contains(&frame[side].abs_diff(cells[side]))),
            "{frame:?} {cells:?}"
        );
    }
    assert_eq!([span(&picture("3"), RED), span(&picture("5e24"), RED)], [None, None]);
}

#[test]
fn labels_stay_text_inside_the_picture_and_clear_of_each_other() {
    let label = |text| json!({ "kind": "label", "x": "-30", "y": "1", "text": text });
    let plain = json!([{ "x": "1", "y": "0", "text": "</text> & 滑翔机" }]);
    let story = json!([label("one"), label("two"), label("three")]);
    let svg = String::from_utf8(render_with(plain, story, "-o a.svg")).unwrap();
    assert_eq!(texts(&svg), ["&lt;/text&gt; &amp; 滑翔机", "one", "two", "three"]);

    let number = |line: &str, name: &str| -> f32 {
        line.split(&format!(" {name}=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    let plates = svg.lines().filter(|line| line.contains(" rx="));
    let plates: Vec<_> =
        plates.map(|line| ["x", "y", "width", "height"].map(|name| number(line, name))).collect();
    assert_eq!(plates.len(), 4);
    for (index, &[x, y, width, height]) in plates.iter().enumerate() {
        assert!(
            x >= 0.0
                && y >= 0.0
                && x + width <= number(&svg, "width")
                && y + height <= number(&svg, "height")
        );
        for &[left, top, across, down] in &plates[..index] {
            assert!(x > left + across || left > x + width || y > top + down || top > y + height);
        }
    }
}

#[test]
fn a_strip_has_each_generation_under_its_cells() {
    let story = json!([{ "kind": "label", "x": "0", "y": "0", "text": "left out" }]);
    let svg =
        String::from_utf8(render(story, "--no-figures -g 3 --strip 3 --step 4 -o a.svg")).unwrap();
    assert_eq!(texts(&svg), ["Generation 3", "Generation 7", "Generation 11"]);
    let paths: std::collections::HashSet<_> =
        svg.lines().filter(|line| line.starts_with("<path")).collect();
    assert_eq!(paths.len(), 3);
}

#[test]
fn a_gif_lasts_until_its_figures_have_come_and_gone() {
    let story = json!([{ "kind": "line", "x": "0", "y": "9", "to-x": "9", "to-y": "9", "color": "red", "from": "130", "until": "131" }]);
    let file = render(story, "--size 200 -o a.gif");
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let frames = options.read_info(&file[..]).unwrap().into_iter().map(Result::unwrap);
    let is_red = |pixel: &[u8]| pixel[0] > 240 && pixel[1] < 20;
    let drawn: Vec<_> = frames.map(|frame| frame.buffer.chunks(4).any(is_red)).collect();
    assert_eq!((drawn.len(), drawn.iter().position(|&red| red)), (151, Some(130)));
}

#[test]
fn a_palette_has_trails_of_the_generations_that_were_run() {
    let colours = |generations| {
        let arguments = format!("--no-grid --palette ember -g {generations} -o a.png");
        std::collections::HashSet::<_>::from_iter(pixels(&render(json!([]), &arguments)).1)
    };
    assert_eq!(colours(0), [[0x0b, 0x05, 0x06], [0xff, 0xa0, 0x33]].into());
    assert!(colours(40).len() > 6);
}

#[test]
fn a_dye_travels_with_its_cells_and_an_envelope_stays_behind() {
    let story = json!([
        { "kind": "dye", "x": "0", "y": "0", "width": "3", "height": "3", "until": "0", "color": "red" },
        { "kind": "envelope", "color": "blue" },
    ]);
    let picture = pixels(&render(story.clone(), "--no-grid -g 40 -o a.png"));
    let count = |colour| picture.1.iter().filter(|&&pixel| pixel == colour).count() / (32 * 32);
    assert_eq!((count(RED), count([0x1d, 0x34, 0x40])), (5, 0));
    assert!(count([0xb5, 0xb4, 0xf2]) > 5);
    let svg = String::from_utf8(render(story, "-g 40 -o a.svg")).unwrap();
    assert!(svg.contains(r##"<path fill="#ff0000" d="M"##) && svg.contains("#b5b4f2"), "{svg}");
}

#[test]
fn a_work_has_its_own_palette_unless_another_is_asked_for() {
    let story = json!([{ "kind": "palette", "background": "navy", "alive": "red" }]);
    let colours = |arguments| {
        std::collections::HashSet::<_>::from_iter(pixels(&render(story.clone(), arguments)).1)
    };
    assert_eq!(colours("--no-grid -g 9 -o a.png"), [RED, [0, 0, 128]].into());
    assert!(!colours("--theme dark -o a.png").contains(&RED));
}

#[test]
fn a_script_gives_labels_and_timed_pastes_only_with_its_switch() {
    let script = "#C [[ LABEL 1 1 8 \"hello\" PASTET 2 PASTE 2o$2o! 20 0 ]]\nx = 2, y = 2\n2o$2o!";
    let strip = |switch| {
        String::from_utf8(render_file(script, &format!("{switch}--strip 3 -o a.svg"))).unwrap()
    };
    let rows = |svg: &str| svg.matches("h2v1h-2z").count();
    assert_eq!((rows(&strip("")), rows(&strip("--story "))), (6, 8));
    assert!(!strip("").contains("hello") && strip("--story ").contains(">hello</text>"));
}

#[test]
fn a_picture_has_the_labels_of_the_works_own_zoom_and_counts_those_left_out() {
    let labels = r#"LABEL 0 0 8 "near" LABEL 900 0 8 "far" LABEL 450 0 64 "tiny""#;
    let picture = |zoom| {
        let script = format!("#C [[ {zoom} {labels} ]]\nx = 902, y = 2\n2o898b2o$2o898b2o!");
        let (folder, output) = run(&script, "--story -o a.svg");
        [fs::read(folder.path().join("a.svg")).unwrap(), output.stderr]
            .map(|text| String::from_utf8(text).unwrap())
    };
    let [svg, note] = picture("ZOOM 4");
    assert_eq!(texts(&svg), ["near", "far"]);
    assert!(note.contains("labels left out: 1;"), "{note}");
    assert!(picture("")[1].contains("labels left out: 3;"));
}

#[test]
fn a_plate_on_a_glider_covers_none_of_its_cells() {
    let label = json!([{ "kind": "label", "x": "1", "y": "2", "text": "A glider", "color": "red", "track": "1/4,1/4" }]);
    for generations in 0..4 {
        let picture =
            pixels(&render(label.clone(), &format!("--no-grid -g {generations} -o a.png")));
        let (plate, cells) =
            (span(&picture, RED).unwrap(), span(&picture, [0x1d, 0x34, 0x40]).unwrap());
        assert!(plate[3] < cells[2], "{plate:?} {cells:?}");
    }
}

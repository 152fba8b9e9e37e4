//! Scripts that use the command. A report may gain fields, so only the released ones are compared.

use std::fs::{self, File};
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

/// A folder to run the command in. Its `glider.rle` is also standard input.
struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("glider.rle"), "bo$2bo$3o!").unwrap();
        Self(folder)
    }

    fn run(&self, arguments: &str) -> Output {
        let input = File::open(self.0.path().join("glider.rle")).unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
        command.args(arguments.split(' ')).current_dir(&self.0).stdin(input).output().unwrap()
    }

    fn text(&self, arguments: &str) -> String {
        let Output { status, stdout, stderr } = self.run(arguments);
        assert!(status.success(), "{arguments}: {}", String::from_utf8_lossy(&stderr));
        String::from_utf8(stdout).unwrap()
    }

    fn json(&self, arguments: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"))).unwrap()
    }

    /// The file that the command writes.
    fn made(&self, arguments: &str, file: &str) -> Vec<u8> {
        self.text(&format!("{arguments} {file}"));
        fs::read(self.0.path().join(file)).unwrap()
    }
}

#[track_caller]
fn assert_fields(report: &Value, expected: Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(report.get(name), Some(value), "{name} in {report}");
    }
}

#[test]
fn run_takes_every_flag_and_reports_every_field() {
    let folder = Folder::new();
    let flags = "--generations 4 --step 2 --threads 2 --rule HighLife --max-memory 64";
    for (input, engine) in [("-", "tile"), ("glider.rle", "hashlife")] {
        let report = folder.json(&format!("run {input} {flags} --engine {engine}"));
        assert_fields(&report, json!({ "rule": "B36/S23", "generation": "4", "population": "5" }));
        assert_fields(&report, json!({ "engine": engine, "warnings": [] }));
        assert_fields(
            &report["bounds"],
            json!({ "x": "1", "y": "1", "width": "3", "height": "3" }),
        );
        assert!(report["stepSeconds"].is_f64());
    }
    for count in ["1000000", "1,000,000", "1e6", "10^6"] {
        assert_eq!(
            folder.json(&format!("run glider --engine auto -g {count}"))["generation"],
            "1000000"
        );
    }
    assert_fields(&folder.json("run - --rule B/S -g 1"), json!({ "bounds": null }));
    assert!(folder.json("run - --rule B3/S23:T2,2")["warnings"][0].is_string());
}

#[test]
fn run_chooses_a_format_by_the_name_of_the_file() {
    let folder = Folder::new();
    for (endings, mark) in [
        (".rle", "x = 3, y = 3"),
        (".cells .txt", "OOO"),
        (".lif .life .lif105 .life105", "#Life 1.05"),
        (".lif106 .life106 _106.lif", "#Life 1.06"),
        (".mc", "[M2]"),
        (".json", "\"version\""),
    ] {
        for name in endings.split(' ').map(|ending| format!("a{ending}")) {
            assert!(
                String::from_utf8(folder.made("run - -o", &name)).unwrap().contains(mark),
                "{name}"
            );
            assert!(folder.made("run - --output", &format!("{name}.gz")).starts_with(b"\x1f\x8b"));
            assert_eq!(folder.json(&format!("run {name}.gz"))["population"], "5");
        }
    }
}

#[test]
fn play_prints_each_generation_into_a_pipe() {
    for flag in ["-g", "--generations"] {
        let text =
            Folder::new().text(&format!("play - {flag} 2 --delay 0 --rule Life --max-memory 64"));
        assert_eq!(text.matches('█').count(), 15, "{text}");
        assert!(text.contains('·') && !text.contains('\x1b'));
    }
}

#[test]
fn identify_reports_every_field_and_kind() {
    let folder = Folder::new();
    let report = folder.json("identify - --rule Life --max-memory 64");
    assert_fields(&report, json!({ "kind": "spaceship", "period": "4", "dx": "1", "dy": "1" }));
    assert_fields(
        &report,
        json!({ "speed": "c/4 diagonal", "settlesAt": "0", "unidentifiedCells": 0 }),
    );
    assert_fields(
        &report["census"][0],
        json!({ "apgcode": "xq4_153", "name": "glider", "count": 1 }),
    );
    assert_fields(
        &folder.json("identify diehard"),
        json!({ "kind": "dies", "settlesAt": "130", "speed": null }),
    );
    for (name, kind) in [
        ("block", "still-life"),
        ("blinker", "oscillator"),
        ("gosper-glider-gun", "gun"),
        ("r-pentomino", "settles"),
    ] {
        assert_eq!(folder.json(&format!("identify {name}"))["kind"], kind);
    }
}

#[test]
fn render_heeds_every_flag() {
    let folder = Folder::new();
    assert!(
        folder
            .made("render - --rule Life --max-memory 64 --output", "a.png")
            .starts_with(b"\x89PNG")
    );
    for (file, mark, changes) in [
        ("a.svg", "<svg", "-g 1;--generations 2;--size 100;--theme dark;--no-grid"),
        ("a.gif", "GIF89a", "--frames 3;--step 2;--delay 50"),
    ] {
        let plain = folder.made("render - -o", file);
        assert!(String::from_utf8_lossy(&plain).contains(mark));
        assert_eq!(folder.made("render - --theme light --size 800 --delay 100 -o", file), plain);
        for change in changes.split(';') {
            assert!(folder.made(&format!("render - {change} -o"), file) != plain, "{change}");
        }
    }
}

#[test]
fn list_has_every_field_and_every_released_name() {
    let folder = Folder::new();
    let (text, report) = (folder.text("list"), folder.json("list"));
    let entry = |name: &str| report.as_array().unwrap().iter().find(|entry| entry["name"] == name);
    for name in include_str!("names.txt").split_whitespace() {
        assert!(entry(name).is_some() && text.contains(name), "{name}");
    }
    let glider = entry("glider").unwrap();
    assert_fields(glider, json!({ "title": "Glider", "category": "spaceship", "rule": "B3/S23" }));
    assert_fields(
        glider,
        json!({ "kind": "spaceship", "period": "4", "speed": "c/4 diagonal", "lifespan": null }),
    );
    assert!(
        glider["discoverer"].is_string()
            && glider["year"].is_u64()
            && glider["description"].is_string()
    );
    assert_eq!(entry("r-pentomino").unwrap()["lifespan"], "1103");
}

#[test]
fn the_exit_status_tells_bad_input_from_wrong_usage() {
    for (arguments, status) in
        [("run missing.rle", 1), ("run - --rule B9", 1), ("run - -g x", 2), ("fly", 2)]
    {
        let output = Folder::new().run(arguments);
        assert_eq!(output.status.code(), Some(status), "{arguments}");
        assert!(output.stdout.is_empty() && !output.stderr.is_empty());
    }
    for flag in ["--version", "-V", "--help", "-h"] {
        assert!(Folder::new().text(flag).contains("boundless"));
    }
}

//! The `boundless` command, as a user runs it.

#![cfg(not(target_arch = "wasm32"))]

use std::fs;
use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

const GLIDER: &str = "#N Glider\nbo$2bo$3o!";

/// A folder to run the command in.
struct Shell(TempDir);

struct Outcome {
    status: i32,
    out: String,
    err: String,
}

impl Shell {
    fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    fn start(&self, arguments: &str) -> Child {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
        command.args(arguments.split(' ')).current_dir(&self.0);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn run(&self, arguments: &str, input: &str) -> Outcome {
        let mut child = self.start(arguments);
        // A command that is refused may never read its input.
        _ = child.stdin.take().unwrap().write_all(input.as_bytes());
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        Outcome { status: output.status.code().unwrap(), out, err }
    }

    fn text(&self, arguments: &str, input: &str) -> String {
        let outcome = self.run(arguments, input);
        assert_eq!(outcome.status, 0, "{arguments}: {}", outcome.err);
        outcome.out
    }

    fn json(&self, arguments: &str, input: &str) -> Value {
        serde_json::from_str(&self.text(&format!("{arguments} --json"), input)).unwrap()
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn run_reports_exact_figures() {
    let mut report = Shell::new().json("run - -g 2^40 --engine hashlife", GLIDER);
    assert!(report["stepSeconds"].take().is_f64());
    let corner = "274877906944";
    let expected = json!({
        "rule": "B3/S23", "generation": "1099511627776", "population": "5",
        "bounds": { "x": corner, "y": corner, "width": "3", "height": "3" },
        "engine": "hashlife", "stepSeconds": null, "warnings": [],
    });
    assert_eq!(report, expected);
    assert_eq!(Shell::new().json("run - -g 1", "x=1,y=1\no!")["bounds"], Value::Null);
}

#[test]
fn steps_engines_and_threads_do_not_change_the_result() {
    for options in ["--step 1", "--step 64 --engine tile --threads 3", "--step 1e9"] {
        let text = Shell::new().text(&format!("run r-pentomino -g 1,103 {options}"), "");
        assert!(text.contains("Generation  1,103\nPopulation  116\n"), "{text}");
    }
}

#[test]
fn a_saved_file_carries_on_where_the_run_stopped() {
    let shell = Shell::new();
    for name in ["a.rle", "a.RLE.gz", "a.mc", "a.lif", "a.life106", "a_106.lif", "a.json"] {
        shell.text(&format!("run - -g 40 --rule highlife -o {name}"), GLIDER);
        let report = shell.json(&format!("run {name} -g 4"), "");
        let found = [&report["rule"], &report["generation"], &report["bounds"]["x"]];
        assert_eq!(found, ["B36/S23", "44", "11"], "{name}");
    }
    assert!(shell.read("a.RLE.gz").starts_with(&[0x1f, 0x8b]));
    assert!(shell.read("a_106.lif").starts_with(b"#Life 1.06\n#D Name: Glider\n"));
}

#[test]
fn a_failed_save_leaves_the_old_file_and_nothing_else() {
    let shell = Shell::new();
    shell.text("run - -o a.cells", GLIDER);
    let before = shell.read("a.cells");
    let outcome = shell.run("run - -o a.cells", "o999999999$999999999bo!");
    assert!(outcome.status == 1 && outcome.err.contains("macrocell"), "{}", outcome.err);
    assert_eq!(shell.read("a.cells"), before);
    assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 1);
}

#[test]
fn warnings_go_to_the_report_and_to_standard_error() {
    let outcome = Shell::new().run("run - --json", "2o$2o!\n3o$o!");
    assert!(outcome.out.contains("second pattern") && outcome.err.starts_with("warning: line 2"));
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    for (arguments, status, cause) in [
        ("run -", 1, "standard input: line 1: no pattern was found"),
        ("run nothing.rle", 1, "nothing.rle: there is no such file"),
        ("run glider --rule B9/S", 1, "at most 8 neighbours"),
        ("run glider -g 2^1001 --step 1", 1, "limit of 2^1000"),
        ("run glider -o nowhere/a.rle", 1, "folder does not exist"),
        ("run acorn --rule B23/S23 -g 1e6 --max-memory 1", 1, "memory limit of 1 MiB"),
        ("run glider -g 1.5", 2, "whole number"),
        ("run glider --step 0", 2, "at least 1"),
        ("run glider -o a.doc", 2, ".rle"),
        ("render glider -o a.jpg", 2, ".png"),
        ("run", 2, "Usage"),
    ] {
        let outcome = Shell::new().run(arguments, "\x1b[2Jwords");
        assert!(outcome.err.contains(cause) && !outcome.err.contains('\x1b'), "{}", outcome.err);
        assert_eq!((outcome.status, &*outcome.out), (status, ""), "{arguments}");
    }
}

#[test]
fn list_gives_names_that_run_takes() {
    let shell = Shell::new();
    let list = shell.json("list", "");
    assert!(list.as_array().unwrap().iter().any(|entry| entry["name"] == "gosper-glider-gun"));
    assert_eq!(shell.json("run gosper-glider-gun -g 2^30", "")["population"], "178957021");
}

#[test]
fn play_prints_every_generation_in_turn_when_piped() {
    let text = Shell::new().text("play classic-demo -g 50 --delay 0", "");
    let frames: Vec<&str> = text.trim_end().split("\n\n").collect();
    assert_eq!(frames.len(), 51);
    assert!(frames[50].starts_with("Generation 50") && !text.contains('\x1b'));
    for (frame, population) in [(frames[0], 66), (frames[50], 89)] {
        let widths: Vec<usize> = frame.lines().skip(1).map(|row| row.chars().count()).collect();
        assert_eq!((widths, frame.matches('█').count()), (vec![40; 20], population));
    }
}

#[test]
fn play_follows_a_pattern_that_moves() {
    let text = Shell::new().text("play - -g 200 --delay 0", GLIDER);
    assert!(text.trim_end().split("\n\n").all(|frame| frame.matches('█').count() == 5));
}

#[test]
fn a_closed_pipe_is_not_an_error() {
    let mut child = Shell::new().start("play glider --delay 0");
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty());
}

#[test]
fn identify_gives_the_kind_the_speed_and_the_census() {
    let shell = Shell::new();
    let report = shell.json("identify -", GLIDER);
    assert_eq!([&report["kind"], &report["period"], &report["dx"]], ["spaceship", "4", "1"]);
    assert_eq!(report["census"], json!([{ "apgcode": "xq4_153", "name": "glider", "count": 1 }]));
    assert!(shell.text("identify -", GLIDER).contains("c/4 diagonal"));
}

#[test]
fn identify_counts_as_many_cells_as_memory_allows_and_says_where_it_gave_up() {
    let (shell, row) = (Shell::new(), "2o3b".repeat(1500));
    let blocks = format!("{row}${row}!");
    assert!(shell.text("identify - --max-memory 2", &blocks).contains("1500 block (xs4_33)"));
    assert!(
        shell.text("identify - --max-memory 1", &blocks).contains("too large for --max-memory")
    );
    assert!(shell.text("identify persian-rug", "").contains("unknown\nWatched "));
}

#[test]
fn render_picks_the_kind_of_picture_by_extension() {
    let shell = Shell::new();
    for (name, start) in [("a.png", &b"\x89PNG"[..]), ("a.svg", b"<svg"), ("a.gif", b"GIF89a")] {
        shell.text(&format!("render glider -g 3 -o {name}"), "");
        assert!(shell.read(name).starts_with(start), "{name}");
    }
}

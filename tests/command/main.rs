//! The `boundless` command, as a user runs it.

#![cfg(not(target_arch = "wasm32"))]

#[cfg(target_os = "linux")]
mod peak_memory;
mod states;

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
        command.args(arguments.split(' ')).current_dir(&self.0).env("HOME", self.0.path());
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

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }
}

#[test]
fn a_run_that_cannot_have_the_graphics_card_carries_on_and_says_why() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
    command.args("run r-pentomino -g 1103 --engine gpu --json --json-errors".split(' '));
    // That leaves `wgpu` only a backend that it is built without.
    let output = command.env("WGPU_BACKEND", "gl").output().unwrap();
    let [report, said] =
        [output.stdout, output.stderr].map(|text| serde_json::from_slice::<Value>(&text).unwrap());
    assert_eq!([&report["population"], &said["warning"]["code"]], ["116", "gpu-unused"]);
    let cause = if cfg!(feature = "gpu") { "no graphics adapter" } else { "cargo feature gpu" };
    assert!(report["engine"] != "gpu" && report["warnings"][0].as_str().unwrap().contains(cause));
}

#[test]
fn run_reports_exact_figures() {
    let mut report = Shell::new().json("run - -g 2^40 --engine hashlife", GLIDER);
    assert!(report["stepSeconds"].take().is_f64());
    let corner = "274877906944";
    let expected = json!({
        "rule": "B3/S23", "generation": "1099511627776", "population": "5", "states": { "1": "5" },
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
fn json_errors_have_a_code_a_message_and_a_line() {
    for (arguments, input, code) in [
        ("run -", "words", "no-pattern"),
        ("run nothing.rle", "", "missing-input"),
        ("identify glider --rule B9/S", "", "invalid-rule"),
        ("run glider -g 2^1001", "", "generation-limit"),
        ("run glider -o nowhere/a.rle", "", "file-system"),
        ("run - -o a.cells", "o999999999$999999999bo!", "export-too-large"),
        ("render - -o a.svg", "999999999o!", "svg-too-large"),
        ("run acorn --rule B23/S23 -g 1e6 --max-memory 1", "", "memory-limit"),
    ] {
        let outcome = Shell::new().run(&format!("{arguments} --json-errors"), input);
        assert_eq!((outcome.status, &*outcome.out), (1, ""), "{arguments}");
        let line: Value = serde_json::from_str(&outcome.err).unwrap();
        assert_eq!(line["error"]["code"], code, "{line}");
    }
    let (shell, input) = (Shell::new(), "x = 2, y = 2\n2o$2o%!");
    let line: Value = serde_json::from_str(&shell.run("run - --json-errors", input).err).unwrap();
    let words = shell.run("run -", input).err;
    let message = words.trim_end().strip_prefix("error: ").unwrap();
    assert_eq!(line["error"], json!({ "code": "unexpected-text", "message": message, "line": 2 }));
}

#[test]
fn json_errors_give_warnings_a_code_too() {
    let outcome = Shell::new().run("run - --json-errors", "2o$2o!\n3o$o!");
    let line: Value = serde_json::from_str(&outcome.err).unwrap();
    assert_eq!((outcome.status, &line["warning"]["code"]), (0, &json!("second-pattern")));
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
fn a_library_pattern_brings_its_rule_its_place_and_its_description() {
    let shell = Shell::new();
    assert_eq!(shell.json("run highlife-replicator", "")["rule"], "B36/S23");
    assert_eq!(shell.json("run classic-demo", "")["bounds"]["x"], "-19");
    shell.text("run glider -o a.rle", "");
    assert!(shell.read("a.rle").starts_with(b"#N Glider\n#O Richard Guy, 1970\n#C Five cells"));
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
fn identify_gives_each_of_many_inputs_a_line_and_goes_on_after_a_bad_one() {
    let shell = Shell::new();
    shell.write("-two.rle", "x = 3, y = 1\n3o!\nx = 1, y = 1\no!");
    shell.write("vast.rle", "x = 0, y = 0\n".to_owned() + &scattered_cells(400_000));
    let arguments = "identify --max-memory 1 block --rule HighLife -- nothing vast.rle - -two.rle";
    let Outcome { status, out, err } = shell.run(arguments, GLIDER);
    let lines: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let told: Vec<Value> = lines
        .iter()
        .map(|line| json!([line["input"], line["kind"], line["error"]["code"]]))
        .collect();
    let expected = json!([
        ["block", "still-life", null],
        ["nothing", null, "missing-input"],
        ["vast.rle", null, "memory-limit"],
        ["-", "spaceship", null],
        ["-two.rle", "oscillator", null],
    ]);
    assert_eq!((status, Value::from(told)), (1, expected), "{err}");
    assert!(err.starts_with("error: nothing: ") && err.contains("\nwarning: -two.rle: "), "{err}");

    // The options reach every input, and a line is the report that its input gets alone.
    let both = shell.text("identify block blinker --rule B3/S2", "");
    let mut alone = shell.json("identify block --rule B3/S2", "");
    alone["input"] = "block".into();
    assert_eq!(alone["kind"], "dies");
    assert_eq!(serde_json::from_str::<Value>(both.lines().next().unwrap()).unwrap(), alone);
}

/// RLE whose cells share no squares.
fn scattered_cells(count: u32) -> String {
    let run = |index: u32| 40 + index.wrapping_mul(index).wrapping_mul(0x9e37_79b1) % 97;
    let cell = |index| format!("{}bo{}", run(index), if index % 500 == 499 { "9$\n" } else { "" });
    (0..count).map(cell).collect::<String>() + "!"
}

#[test]
fn a_result_goes_to_standard_output_in_every_format_and_nothing_else_does() {
    let shell = Shell::new();
    for (format, file) in [
        ("rle", "a.rle"),
        ("cells", "a.cells"),
        ("life105", "a.lif"),
        ("life106", "a.life106"),
        ("mc", "a.mc"),
        ("snapshot", "a.json"),
    ] {
        shell.text(&format!("run - -g 4 -o {file}"), GLIDER);
        shell.text(&format!("run - -g 4 -o other.dat --format {format}"), GLIDER);
        let piped = shell.run(&format!("run - -g 4 -o - --format {format} --json"), GLIDER);
        assert_eq!(piped.out.as_bytes(), shell.read(file), "{format}");
        assert_eq!(shell.read("other.dat"), shell.read(file), "{format}");
        assert_eq!(serde_json::from_str::<Value>(&piped.err).unwrap()["generation"], "4");
    }
    let plain = shell.run("run - -g 4 -o -", GLIDER);
    assert_eq!((plain.out.into_bytes(), plain.err), (shell.read("a.rle"), String::new()));
    for arguments in ["run glider --format mc", "run glider -o - --format png", "run glider -o a"] {
        assert_eq!(shell.run(arguments, "").status, 2, "{arguments}");
    }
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

#[test]
fn files_that_golly_would_get_wrong_come_with_a_warning() {
    for (arguments, input, warning) in [
        ("--rule B03/S23 -o a.mc", GLIDER, "Golly cannot open macrocell"),
        ("-o a.cells", "o19998bo!", "20,000 cells wide"),
    ] {
        let outcome = Shell::new().run(&format!("run - {arguments}"), input);
        assert!(outcome.status == 0 && outcome.err.contains(warning), "{}", outcome.err);
    }
    assert_eq!(Shell::new().run("run - -o a.cells", "o19997bo!").err, "");
}

#[test]
fn a_snapshot_needs_no_notes() {
    let cells = r#""rule":"B3/S23","generation":"7","population":"3","cells":"3o!""#;
    let snapshot = format!(r#"{{"format":"boundless-snapshot","version":1,{cells}}}"#);
    assert_eq!(Shell::new().json("run -", &snapshot)["generation"], "7");
}

#[cfg(unix)]
#[test]
fn a_signal_in_mid_write_ends_the_command_and_leaves_no_file() {
    use std::os::unix::process::ExitStatusExt;

    let cases = [
        ("run - -o a.cells.gz", libc::SIGINT),
        ("run - -o a.life106.gz", libc::SIGHUP),
        ("render - --frames 9999 --size 4000 -o a.gif", libc::SIGTERM),
    ];
    for (arguments, signal) in cases {
        let shell = Shell::new();
        let mut child = shell.start(arguments);
        let lines = "5000o5$".repeat(4000) + "!";
        let input = if arguments.starts_with("run") { &lines } else { GLIDER };
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let files = || fs::read_dir(&shell.0).unwrap().flatten();
        while !files().any(|file| file.metadata().is_ok_and(|facts| facts.len() > 0)) {
            assert_eq!(child.try_wait().unwrap(), None, "{arguments}");
            std::thread::yield_now();
        }
        // SAFETY: the child has not been waited for, so the id is still its own.
        unsafe { libc::kill(child.id().cast_signed(), signal) };
        assert_eq!(child.wait().unwrap().signal(), Some(signal), "{arguments}");
        assert_eq!(files().count(), 0, "{arguments}");
    }
}

#[test]
fn a_script_is_followed_with_the_switch_and_never_pastes_twice() {
    let shell = Shell::new();
    let file = "x = 0, y = 0\n!\n[[ PASTEMODE XOR PASTET EVERY 10 PASTEDELTA 5 0 PASTE 2o$2o! ]]";
    let plain = shell.json("run - -g 20", file);
    assert_eq!(plain["population"], "0");
    assert!(plain["warnings"][0].as_str().unwrap().contains("--story"));
    assert_eq!(shell.json("run - --story -g 20 -o saved.rle", file)["population"], "12");
    assert_eq!(shell.json("run saved.rle --story -g 10", "")["population"], "16");
    assert_eq!(shell.json("identify - --story", file)["kind"], "still-life");
    assert!(shell.text("play - --story -g 10 --delay 0", file).contains("10, population 8"));
}

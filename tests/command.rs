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

mod states {
    use super::*;

    const WIRE: &str = "x = 6, y = 1, rule = WireWorld\nBA4C!";

    /// A rule file in which a lone cell in state 1 goes to `state`.
    fn rule(state: u8) -> String {
        let heading = "@RULE Mine\n@TABLE\nn_states:9\nneighborhood:vonNeumann\nsymmetries:none";
        format!("{heading}\n1,0,0,0,0,{state}\n")
    }

    #[test]
    fn the_report_counts_each_state() {
        let shell = Shell::new();
        let report = shell.json("run - -g 2", WIRE);
        assert_eq!(report["states"], json!({ "1": "1", "2": "1", "3": "4" }));
        assert_eq!(report["population"], "6");
        assert!(shell.text("run -", WIRE).contains("\nStates      1: 1; 2: 1; 3: 4\n"));
        assert_eq!(shell.json("run - -g 1", "x=1,y=1\no!")["states"], json!({}));
    }

    #[test]
    fn marks_need_their_switch_and_only_live_cells_are_the_population() {
        let (shell, blinker) = (Shell::new(), "x = 3, y = 1, rule = LifeHistory\n3A!");
        let report = shell.json("run - -g 1 --marks", blinker);
        assert_eq!([&report["rule"], &report["population"]], ["LifeHistory", "3"]);
        assert_eq!(report["states"], json!({ "1": "3", "2": "2" }));
        for (arguments, input) in [("run - -g 1", blinker), ("run - --rule LifeHistory", "3o!")] {
            let report = shell.json(arguments, input);
            assert_eq!(
                (&report["rule"], &report["states"]),
                (&json!("B3/S23"), &json!({ "1": "3" }))
            );
            assert!(report["warnings"][0].as_str().unwrap().contains("--marks"), "{report}");
        }
    }

    #[test]
    fn the_nearest_rule_file_is_used() {
        let (shell, cell) = (Shell::new(), "x = 1, y = 1, rule = Mine\nA!\n");
        shell.write("in/a.rle", cell);
        let missing = shell.run("run in/a.rle", "");
        assert!(missing.status == 1 && missing.err.contains("Mine.rule"), "{}", missing.err);
        let gives = |state: u8| {
            let report = shell.json("run in/a.rle -g 1 --rules first --rules second", "");
            assert_eq!(report["states"], json!({ state.to_string(): "1" }));
        };
        shell.write("first/Other.rule", "");
        shell.write("second/MINE.rule", rule(2).replace('\n', "\r\n"));
        gives(2);
        let gollys = cfg!(target_os = "linux").then_some(".golly/Rules");
        for (folder, state) in gollys.into_iter().chain(["in", "second", "first"]).zip(3..) {
            shell.write(&format!("{folder}/Mine.rule"), rule(state));
            gives(state);
        }
        shell.write("in/a.rle", format!("{cell}{}", rule(8)));
        gives(8);
        let report =
            Shell::new().json("run - -g 1 --rule Mine:T9,9", &format!("{cell}{}", rule(8)));
        assert_eq!((&report["rule"], &report["states"]["8"]), (&json!("Mine:T9,9"), &json!("1")));
    }

    #[test]
    fn a_saved_file_needs_no_folder_of_rules() {
        let shell = Shell::new();
        shell.write("rules/Mine.rule", rule(7));
        for name in ["a.rle", "a.mc.gz", "a.json"] {
            shell.text(&format!("run - --rule Mine --rules rules -o {name}"), "x=1,y=1\no!");
            assert_eq!(shell.json(&format!("run {name} -g 1"), "")["states"], json!({ "7": "1" }));
        }
        assert!(shell.run("run - -o a.cells", WIRE).err.contains("only two states"));
        assert!(shell.run("run rules/Mine.rule", "").err.contains("this is a rule file"));
        assert!(shell.run("run glider --rules none", "").err.starts_with("error: --rules none"));
    }

    #[test]
    fn a_pattern_of_a_post_is_listed_and_picked_by_its_number() {
        let (shell, post) = (Shell::new(), format!("{GLIDER}\nA \x1b[2Jwire:\n{WIRE}"));
        assert_eq!(shell.text("list -", &post), "1  Glider\n2  A  [2Jwire\n");
        assert_eq!(shell.json("list -", &post)[0], json!({ "number": 1, "name": "Glider" }));
        assert_eq!(shell.text("list -", GLIDER), "1  Glider\n");
        assert_eq!(shell.run("list -", "words").status, 1);
        assert!(shell.run("run -", &post).err.contains("--pick"));
        let picked = shell.run("run - --pick 2", &post);
        assert!(picked.out.contains("WireWorld") && picked.err.is_empty(), "{}", picked.err);
        assert!(shell.run("run - --pick 3", &post).err.contains("the file holds 2"));
    }

    #[test]
    fn the_input_may_be_an_apgcode() {
        assert_eq!(Shell::new().json("identify xq4_6frc", "")["speed"], "c/2 orthogonal");
    }

    #[test]
    fn play_prints_a_character_for_each_state_when_piped() {
        let text = Shell::new().text("play - -g 1 --delay 0", WIRE);
        assert!(text.contains("·2█3333·") && text.contains("·32█333·") && !text.contains('\x1b'));
    }

    #[test]
    fn identify_and_render_work_with_states() {
        let (shell, ship) = (Shell::new(), "x = 2, y = 2, rule = /2/3\n2A$2B!");
        let report = shell.json("identify -", ship);
        assert_eq!([&report["kind"], &report["period"], &report["dy"]], ["spaceship", "1", "-1"]);
        shell.text("render - -o a.svg", &format!("{WIRE}\n@RULE WireWorld\n@COLORS\n3 18 52 86"));
        assert!(String::from_utf8(shell.read("a.svg")).unwrap().contains("#123456"));
    }
}

/// The peak of the whole process stays within `--max-memory`, a quarter more, and 20 MiB.
#[cfg(target_os = "linux")]
mod peak_memory {
    use std::io::BufWriter;

    use super::*;

    impl Shell {
        /// Writes a file a line at a time, since a child's peak starts at its parent's.
        fn fill(&self, name: &str, lines: impl Iterator<Item = String>) {
            let mut file = BufWriter::new(fs::File::create(self.0.path().join(name)).unwrap());
            lines.for_each(|line| writeln!(file, "{line}").unwrap());
        }

        /// Checks the peak, and gives what the command said on standard error.
        #[allow(clippy::zombie_processes, reason = "wait4 waits for it")]
        fn within(&self, limit: i64, arguments: &str) -> String {
            let mut child = self.start(&format!("{arguments} --max-memory {limit}"));
            let mut err = String::new();
            child.stderr.take().unwrap().read_to_string(&mut err).unwrap();
            let mut status = 0;
            // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
            let usage = unsafe {
                let mut usage: libc::rusage = std::mem::zeroed();
                libc::wait4(child.id().cast_signed(), &mut status, 0, &mut usage);
                usage
            };
            let peak = usage.ru_maxrss >> 10;
            assert!(peak <= limit + limit / 4 + 20, "{arguments}: {peak} MiB under {limit}");
            assert_eq!(status == 0, err.is_empty(), "{arguments}: {err}");
            err
        }

        fn completes(&self, limit: i64, arguments: &str) {
            assert_eq!(self.within(limit, arguments), "", "{arguments}");
        }

        fn is_refused(&self, limit: i64, arguments: &str) {
            let err = self.within(limit, arguments);
            assert!(err.contains(&format!("memory limit of {limit} MiB")), "{arguments}: {err}");
        }
    }

    fn random() -> impl FnMut() -> u64 {
        let mut state = 1u64;
        move || {
            state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
            state >> 32
        }
    }

    #[test]
    fn holds_for_files_that_are_larger_than_the_limit() {
        let (shell, mut random) = (Shell::new(), random());
        let cell = |bits: u64| if bits & 1 == 1 { 'O' } else { '.' };
        shell.fill("soup.cells", (0..5000).map(|_| (0..5000).map(|_| cell(random())).collect()));
        shell.completes(12, "run soup.cells -o copy.cells");
        shell.completes(12, "render soup.cells --size 8192 -o soup.png");
        shell.completes(32, "run soup.cells -g 2 -o soup.rle");
        shell.completes(48, "run soup.cells -o soup.json");
        shell.is_refused(12, "run soup.cells -o soup.mc");
        shell.is_refused(12, "render soup.cells --size 8192 --frames 2 -o soup.gif");
        shell.is_refused(1, "run soup.json");
        shell.is_refused(1, "identify soup.rle");
        assert_eq!(fs::read_dir(&shell.0).unwrap().count(), 5);
    }

    #[test]
    fn holds_for_a_gzip_that_unpacks_to_more_than_the_limit() {
        let shell = Shell::new();
        shell.text("run - -o wide.cells.gz", "o6000$6000bo!");
        shell.completes(1, "run wide.cells.gz");
    }

    #[test]
    fn holds_for_scattered_blinkers() {
        let (shell, mut random) = (Shell::new(), random());
        let blinker = |_| {
            let (x, y) = (random() >> 2, random() >> 2);
            format!("{x} {y}\n{} {y}\n{} {y}", x + 1, x + 2)
        };
        shell.fill("blinkers.lif", (0..25_000).map(blinker));
        shell.completes(48, "run blinkers.lif -g 1 -o x.rle");
        shell.is_refused(8, "run blinkers.lif -o x.rle");
        for arguments in ["run blinkers.lif -g 1 -o x.mc", "identify blinkers.lif"] {
            let err = shell.within(48, arguments);
            assert!(err.is_empty() || err.contains("memory limit of 48 MiB"), "{err}");
        }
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

//! `boundless search`, as a user runs it.

#![cfg(not(target_arch = "wasm32"))]

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::Value;

const SAMPLE: &str = include_str!("../src/search/samples/report-1.json");

fn command(folder: &Path, arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_boundless"));
    command.arg("search").args(arguments.split(' ')).current_dir(folder);
    command
}

/// What it prints, or else its error.
fn search(folder: &Path, arguments: &str) -> Result<String, String> {
    let output = command(folder, arguments).output().unwrap();
    let [out, error] = [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
    if output.status.success() { Ok(out) } else { Err(error) }
}

fn timeless(json: &str) -> Value {
    let mut report: Value = json.parse().unwrap();
    report["seconds"].take().as_f64().unwrap();
    report
}

#[test]
fn threads_and_jobs_do_not_change_the_report() {
    let folder = tempfile::tempdir().unwrap();
    let search = |arguments| search(folder.path(), arguments);
    let whole = search("--seed boundless --soups 20 --threads 3 --json").unwrap();
    assert_eq!(timeless(&whole), timeless(SAMPLE));
    search("--seed boundless --soups 8 --threads 1 -o a").unwrap();
    search("--seed boundless --first 8 --soups 12 -o b").unwrap();
    assert_eq!(timeless(&search("--merge b a --json").unwrap()), timeless(SAMPLE));
    for (parts, soups) in
        [("--merge a -o all", 8), ("--merge b -o all", 20), ("--merge a b -o all", 20)]
    {
        search(parts).unwrap();
        assert_eq!(timeless(&search("--merge all --json").unwrap())["soups"], soups);
    }
    assert!(search("--merge a b --csv").unwrap().contains("\nxs4_33,block,"));
    assert!(search("--merge a b").unwrap().contains(" block (xs4_33), in boundless0\n"));

    search("--seed boundless --first 15 --soups 9 -o c").unwrap();
    let overlap = search("--merge a b c").unwrap_err();
    assert!(overlap.contains("b with c") && overlap.contains("15 to 19"), "{overlap}");
    search("--seed boundless --symmetry D8_1 --first 90 --soups 1 -o d").unwrap();
    let mismatch = search("--merge a d").unwrap_err();
    assert!(mismatch.contains("a with d") && mismatch.contains("D8_1"), "{mismatch}");
}

#[test]
fn a_search_in_a_rule_file_carries_on_without_the_file() {
    let folder = tempfile::tempdir().unwrap();
    let table =
        "@RULE Mine\n@TABLE\nn_states:2\nneighborhood:vonNeumann\nsymmetries:permute\n100000";
    std::fs::write(folder.path().join("Mine.rule"), table).unwrap();
    let search = |arguments| search(folder.path(), arguments);
    assert!(search("--rule Mine --soups 2").unwrap_err().contains("Mine.rule"));
    search("--rule Mine --rules . --seed a --soups 2 -o kept").unwrap();
    let [resumed, fresh] =
        ["-o kept --soups 4 --json", "--rule B/S1234V --seed a --soups 4 --json"];
    assert_eq!(timeless(&search(resumed).unwrap()), timeless(&search(fresh).unwrap()));
}

#[test]
fn a_file_that_holds_something_else_is_never_written_over() {
    let folder = tempfile::tempdir().unwrap();
    for (contents, code) in [("notes", "invalid-report"), (SAMPLE, "mismatched-reports")] {
        std::fs::write(folder.path().join("kept"), contents).unwrap();
        let error =
            search(folder.path(), "--seed other --soups 1 -o kept --json-errors").unwrap_err();
        assert!(error.contains(code), "{error}");
        assert_eq!(std::fs::read_to_string(folder.path().join("kept")).unwrap(), contents);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_signal_keeps_what_was_found_and_the_search_carries_on() {
    use std::os::unix::process::ExitStatusExt;

    let folder = tempfile::tempdir().unwrap();
    search(folder.path(), "--soups 5 -o kept").unwrap();
    let mut endless = command(folder.path(), "--soups 1e12 --threads 2 -o kept --json");
    let child = endless.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // A thread waits for room once it is a few batches ahead, so time at work means soups counted.
    let ticks = || {
        let status = std::fs::read_to_string(format!("/proc/{}/stat", child.id())).unwrap();
        status.split(' ').nth(13).unwrap().parse::<u32>().unwrap()
    };
    while ticks() < 60 {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    // SAFETY: the child has not been waited for, so the id is still its own.
    unsafe { libc::kill(child.id().cast_signed(), libc::SIGTERM) };
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.signal(), Some(libc::SIGTERM));
    assert_eq!(output.stdout, std::fs::read(folder.path().join("kept")).unwrap());

    let part: Value = serde_json::from_slice(&output.stdout).unwrap();
    let (seed, soups) = (part["seed"].as_str().unwrap(), part["soups"].as_u64().unwrap());
    assert!(soups > 5);
    let [resumed, fresh] = ["-o kept".into(), format!("--seed {seed}")].map(|how| {
        timeless(&search(folder.path(), &format!("{how} --soups {} --json", soups + 9)).unwrap())
    });
    assert_eq!(resumed, fresh);
}

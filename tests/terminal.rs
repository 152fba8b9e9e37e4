//! `boundless play` on a real terminal, which util-linux's `script` provides.

#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

const OWN_SCREEN: &str = "\x1b[?1049h";
const GIVEN_BACK: &str = "\x1b[?25h\x1b[?1049l";
/// Long enough that no generation comes by itself.
const SLOW: &str = "--delay 3600000";

struct Terminal {
    script: Child,
    /// What has been printed, and not yet expected.
    unread: Vec<u8>,
    modes: String,
    process: String,
}

impl Terminal {
    /// Runs `play` between two reports of the terminal's modes. `None` if there is no `script`.
    fn play(arguments: &str) -> Option<Self> {
        let play = format!("sh -c 'echo $$; exec \"$BOUNDLESS\" play {arguments}'");
        // The timeout turns a wait for what never comes into a failure.
        let line = format!(
            "stty rows 24 cols 80; stty -g; timeout --foreground 120 {play}; echo status $?; stty -g"
        );
        let script = Command::new("script")
            .args(["-qc", &line, "/dev/null"])
            .envs([("BOUNDLESS", env!("CARGO_BIN_EXE_boundless")), ("SHELL", "/bin/sh")])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .inspect_err(|error| eprintln!("skipped, since `script` cannot be run: {error}"))
            .ok()?;
        let (modes, process) = Default::default();
        let mut terminal = Self { script, unread: Vec::new(), modes, process };
        terminal.modes = terminal.expect("\r\n");
        terminal.process = terminal.expect("\r\n");
        terminal.expect(OWN_SCREEN);
        Some(terminal)
    }

    /// Waits for `text`, and gives what came before it.
    fn expect(&mut self, text: &str) -> String {
        loop {
            if let Some(at) = self.unread.windows(text.len()).position(|at| at == text.as_bytes()) {
                let before = String::from_utf8_lossy(&self.unread[..at]).into();
                self.unread.drain(..at + text.len());
                return before;
            }
            let mut more = [0; 4096];
            let count = self.script.stdout.as_mut().unwrap().read(&mut more).unwrap();
            assert!(count > 0, "no {text:?} in {:?}", String::from_utf8_lossy(&self.unread));
            self.unread.extend(&more[..count]);
        }
    }

    fn press(&mut self, keys: &str) {
        self.script.stdin.as_mut().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// Checks that the screen, the cursor and the modes are as before, and gives what stays behind.
    fn restored(mut self, status: u8) -> String {
        self.expect(GIVEN_BACK);
        let left = self.expect(&format!("status {status}\r\n"));
        assert_eq!(self.expect("\r\n"), self.modes);
        self.script.wait().unwrap();
        left
    }
}

#[test]
fn keys_step_pause_change_the_speed_and_quit() {
    let Some(mut terminal) = Terminal::play(&format!("glider {SLOW}")) else { return };
    terminal.expect("Generation 0, population 5");
    terminal.expect("Space pause");
    for (key, generation) in [("n", 1), ("\x1b[C", 2)] {
        terminal.press(key);
        terminal.expect(&format!("Generation {generation},"));
        assert_eq!(terminal.expect("Space play").matches('█').count(), 5);
    }
    terminal.press(&"+".repeat(22));
    terminal.press(" ");
    terminal.expect("Generation 9,");
    terminal.press("\r");
    let screens = terminal.expect("Space play");
    let (_, paused) = screens.rsplit_once("Generation ").unwrap();
    let (generation, _) = paused.split_once(',').unwrap();
    terminal.press("q");
    assert!(terminal.restored(0).starts_with(&format!("Generation {generation},")));
}

#[test]
fn the_terminal_is_restored_after_each_key_that_quits() {
    for key in ["q", "\x1b", "\x03"] {
        let Some(mut terminal) = Terminal::play(&format!("glider {SLOW}")) else { return };
        terminal.press(key);
        assert_eq!(terminal.restored(0).matches('█').count(), 5, "{key:?}");
    }
}

#[test]
fn the_terminal_is_restored_after_a_signal() {
    let Some(terminal) = Terminal::play(&format!("glider {SLOW}")) else { return };
    let kill = format!("kill -TERM {}", terminal.process);
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(terminal.restored(0).starts_with("Generation 0,"));
}

#[test]
fn the_terminal_is_restored_at_the_last_generation_and_at_a_limit() {
    let Some(terminal) = Terminal::play("classic-demo -g 50 --delay 0") else { return };
    let left = terminal.restored(0);
    assert_eq!((left.lines().count(), left.matches('█').count()), (21, 89));

    let Some(terminal) = Terminal::play("acorn --rule B1/S1 --max-memory 1 --delay 0") else {
        return;
    };
    assert!(terminal.restored(1).contains("memory limit of 1 MiB"));
}

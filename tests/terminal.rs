//! `boundless play` on a real terminal, which util-linux's `script` provides. Without that, these
//! tests are ignored.

#[macro_use]
#[path = "support/optional.rs"]
mod optional;

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

const OWN_SCREEN: &str = "\x1b[?1049h";
const GIVEN_BACK: &str = "\x1b[?25h\x1b[?1049l";
/// Long enough that no generation comes by itself.
const SLOW: &str = "--delay 3600000";

fn main() {
    run_if!(has_script();
        keys_step_pause_change_the_speed_and_quit,
        keys_are_heard_when_the_pattern_is_piped_in,
        states_are_shown_in_the_rules_colours,
        the_terminal_is_restored_after_each_key_that_quits,
        the_terminal_is_restored_after_a_signal,
        the_terminal_is_restored_at_the_last_generation_and_at_a_limit,
    )
}

fn has_script() -> bool {
    let version = Command::new("script").arg("--version").output();
    version.is_ok_and(|version| String::from_utf8_lossy(&version.stdout).contains("util-linux"))
}

struct Terminal {
    script: Child,
    /// What has been printed, and not yet expected.
    unread: Vec<u8>,
    modes: String,
    process: String,
}

impl Terminal {
    fn play(arguments: &str) -> Self {
        Self::fed("", arguments)
    }

    /// Runs `play` between two reports of the terminal's modes, with the output of `source`, if
    /// there is one, piped into it.
    fn fed(source: &str, arguments: &str) -> Self {
        let pipe = if source.is_empty() { "" } else { "|" };
        let play = format!("sh -c 'echo $$; exec \"$BOUNDLESS\" play {arguments}'");
        // The timeout turns a wait for what never comes into a failure.
        let line = format!(
            "stty rows 24 cols 80; stty -g; {source} {pipe} timeout --foreground 120 {play}; echo status $?; stty -g"
        );
        let script = Command::new("script")
            .args(["-qc", &line, "/dev/null"])
            .envs([("BOUNDLESS", env!("CARGO_BIN_EXE_boundless")), ("SHELL", "/bin/sh")])
            .env("COLORTERM", "truecolor")
            .env_remove("NO_COLOR")
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let (modes, process) = Default::default();
        let mut terminal = Self { script, unread: Vec::new(), modes, process };
        terminal.modes = terminal.expect("\r\n");
        terminal.process = terminal.expect("\r\n");
        terminal.expect(OWN_SCREEN);
        terminal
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

fn keys_step_pause_change_the_speed_and_quit() {
    let mut terminal = Terminal::play(&format!("glider {SLOW}"));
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

fn keys_are_heard_when_the_pattern_is_piped_in() {
    let mut terminal = Terminal::fed("echo 3o!", &format!("- {SLOW}"));
    terminal.press("n");
    terminal.expect("Generation 1, population 3");
    terminal.press("q");
    terminal.restored(0);
}

fn states_are_shown_in_the_rules_colours() {
    let rule = r"@RULE WireWorld\n@COLORS\n0 0 0 9\n1 1 2 3\n3 7 8 9\n";
    let source = format!(r"printf 'x = 3, y = 1, rule = WireWorld\nA2C!\n{rule}'");
    let mut terminal = Terminal::fed(&source, &format!("- {SLOW}"));
    terminal.expect("\x1b[48;2;0;0;9m");
    terminal.expect("\x1b[38;2;1;2;3m█\x1b[38;2;7;8;9m██\x1b");
    terminal.press("q");
    assert!(terminal.restored(0).ends_with("\x1b[0m\r\n"));
}

fn the_terminal_is_restored_after_each_key_that_quits() {
    for key in ["q", "\x1b", "\x03"] {
        let mut terminal = Terminal::play(&format!("glider {SLOW}"));
        terminal.press(key);
        assert_eq!(terminal.restored(0).matches('█').count(), 5, "{key:?}");
    }
}

fn the_terminal_is_restored_after_a_signal() {
    let terminal = Terminal::play(&format!("glider {SLOW}"));
    let kill = format!("kill -TERM {}", terminal.process);
    assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    assert!(terminal.restored(0).starts_with("Generation 0,"));
}

fn the_terminal_is_restored_at_the_last_generation_and_at_a_limit() {
    let terminal = Terminal::play("classic-demo -g 50 --delay 0");
    let left = terminal.restored(0);
    assert_eq!((left.lines().count(), left.matches('█').count()), (21, 89));

    let terminal = Terminal::play("acorn --rule B1/S1 --max-memory 1 --delay 0");
    assert!(terminal.restored(1).contains("memory limit of 1 MiB"));
}

//! The `boundless` command.
//!
//! It exits with 0, with 1 for bad input or a limit, and with 2 for wrong usage. Results go to
//! standard output, and everything else to standard error.

mod batch;
mod contents;
mod count;
mod destination;
mod heap;
mod identify;
mod input;
mod interrupt;
mod list;
mod memory;
mod messages;
mod opened;
mod output;
mod pages;
mod play;
mod progress;
mod refusal;
mod render;
mod rules;
mod run;
mod search;

use std::io::{self, Write};
use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Conway's Game of Life, and thousands of other cellular automata, on an infinite universe.
#[derive(Parser)]
#[command(name = "boundless", version, after_help = EXAMPLES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// Print errors and warnings as lines of JSON, each with a stable code
    #[arg(long, global = true, display_order = 100)]
    json_errors: bool,
}

const EXAMPLES: &str = r#"Examples:
  boundless run gosper-glider-gun -g "2^30"
  boundless run pattern.rle -g 1e6 -o later.mc.gz
  boundless play classic-demo -g 50
  boundless run acorn -g 1000 -o - | boundless identify -
  boundless identify r-pentomino
  boundless search --soups 1e5
  boundless render glider -o glider.gif"#;

#[derive(Subcommand)]
enum Command {
    /// Advance a pattern, report on it, and save it in any format
    Run(run::Arguments),
    /// Animate a pattern in the terminal
    Play(play::Arguments),
    /// Tell what a pattern is, or what becomes of it
    Identify(identify::Arguments),
    /// Run random soups on every core, and count the objects that they leave
    Search(search::Arguments),
    /// Make a PNG, an SVG or an animated GIF of a pattern
    Render(render::Arguments),
    /// List the patterns of the built-in library, or those in a zip archive or a post
    List(list::Arguments),
}

fn main() -> ExitCode {
    let Arguments { command, json_errors } = Arguments::parse();
    messages::set_json(json_errors);
    let result = match command {
        Command::Run(arguments) => run::main(&arguments),
        Command::Play(arguments) => play::main(&arguments),
        Command::Identify(arguments) if !arguments.more.is_empty() => match batch::main() {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Command::Identify(arguments) => identify::main(&arguments),
        Command::Search(arguments) => search::main(&arguments),
        Command::Render(arguments) => render::main(&arguments),
        Command::List(arguments) => list::main(&arguments),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A reader such as `head` has all that it wants.
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    _ = io::stderr().write_all(messages::error_line(&error).as_bytes());
    ExitCode::FAILURE
}

//! `boundless play`: a pattern animated in the terminal, or printed generation by generation.

mod ink;
mod terminal;
mod window;

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};

use anyhow::Result;
use boundless_engines::engine::Intent;
use boundless_life::{BigUint, Budget, Progress, Universe};
use boundless_model::task::system_clock;
use boundless_studio::story::Pastes;

use crate::count::{self, grouped};
use crate::input::Input;
use crate::opened::Opened;
use ink::Ink;
use terminal::{Order, Screen, Terminal};
use window::Window;

/// The most columns and rows of cells that are printed into a pipe.
const PIPED_ROOM: (u32, u32) = (2000, 2000);
/// How long the keys may go unheard.
const SLICE: Duration = Duration::from_millis(50);
/// From this delay on, the key that slows the pace does nothing.
const SLOWEST: Duration = Duration::from_secs(4);

#[derive(clap::Args)]
pub struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Stop after this many generations [default: never]
    #[arg(short, long, value_name = "N", value_parser = count::parse)]
    generations: Option<BigUint>,
    /// Milliseconds from one generation to the next
    #[arg(long, value_name = "MS", default_value_t = 300)]
    delay: u32,
}

struct Player {
    universe: Universe,
    pastes: Pastes,
    window: Window,
    ink: Ink,
    end: Option<BigUint>,
    delay: Duration,
}

pub fn main(arguments: &Arguments) -> Result<()> {
    let Opened { mut universe, pastes, .. } = arguments.input.open()?;
    universe.set_intent(Intent::Play);
    let end = arguments.generations.as_ref().map(|count| universe.generation() + count);
    let delay = Duration::from_millis(arguments.delay.into());
    let ink = Ink::new(universe.rule());
    let mut player = Player { universe, pastes, window: Window::default(), ink, end, delay };
    if io::stdout().is_terminal() { player.animate() } else { player.print() }
}

impl Player {
    fn is_over(&self) -> bool {
        self.end.as_ref() == Some(self.universe.generation())
    }

    fn frame(&mut self, room: (u32, u32)) -> Screen {
        let rows = self.window.rows(&self.universe, room);
        let (generation, population) = (self.universe.generation(), self.universe.population());
        let mut heading = format!("Generation {generation}, population {population}");
        if self.window.scale() > 0 {
            let side = grouped(&(BigUint::from(1u8) << self.window.scale()));
            heading += &format!(" (each mark is {side}×{side} cells)");
        }
        let width = rows.first().map_or(0, Vec::len);
        Screen { heading, rows: rows.iter().map(|row| self.ink.row(row)).collect(), width }
    }

    fn print(&mut self) -> Result<()> {
        let mut out = io::stdout().lock();
        loop {
            out.write_all(self.frame(PIPED_ROOM).text().as_bytes())?;
            if self.is_over() {
                return Ok(());
            }
            writeln!(out)?;
            std::thread::sleep(self.delay);
            let (next, endless) =
                (self.universe.generation() + 1u8, Budget::new(&|| 0.0, f64::INFINITY));
            while self.pastes.advance(&mut self.universe, &next, &endless)? == Progress::Yielded {}
        }
    }

    fn animate(&mut self) -> Result<()> {
        let mut terminal = Terminal::enter()?;
        let result = self.interact(&mut terminal);
        let last = self.frame(Terminal::room());
        drop(terminal);
        // The animation had a screen of its own, so this is what stays behind.
        io::stdout().write_all(last.text().as_bytes())?;
        result
    }

    fn interact(&mut self, terminal: &mut Terminal) -> Result<()> {
        let (mut is_paused, mut is_stale) = (false, true);
        let mut target = self.universe.generation().clone();
        let mut last_step = Instant::now();
        while !self.is_over() {
            if std::mem::take(&mut is_stale) {
                let action = if is_paused { "play" } else { "pause" };
                let help = format!("Space {action}   N step   + - speed   Q quit");
                terminal.show(&self.frame(Terminal::room()), &help)?;
            }
            let due = last_step + self.delay;
            let is_behind = *self.universe.generation() < target;
            let wait = match (is_behind, is_paused) {
                (true, _) => Duration::ZERO,
                (false, true) => SLICE,
                (false, false) => due.saturating_duration_since(Instant::now()).min(SLICE),
            };
            let order = terminal.next_order(wait)?;
            let mut is_due = !is_paused && !is_behind && Instant::now() >= due;
            match order {
                Some(Order::Quit) => break,
                Some(Order::Pause) => (is_paused, is_due) = (!is_paused, false),
                Some(Order::Step) => (is_paused, is_due) = (true, !is_behind),
                Some(Order::Faster) => self.delay /= 2,
                Some(Order::Slower) if self.delay < SLOWEST => {
                    self.delay = (2 * self.delay).max(SLICE / 5);
                }
                Some(Order::Slower | Order::Redraw) | None => {}
            }
            if is_due {
                target += 1u8;
                last_step = Instant::now();
            }
            let budget = Budget::new(&system_clock, SLICE.as_secs_f64());
            let has_arrived =
                self.pastes.advance(&mut self.universe, &target, &budget)? == Progress::Done;
            is_stale = order.is_some() || (has_arrived && (is_due || is_behind));
        }
        if self.is_over() {
            terminal.show(&self.frame(Terminal::room()), "")?;
        }
        Ok(())
    }
}

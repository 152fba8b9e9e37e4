//! The terminal while `play` has it. It is given back on every way out, signals included.

use std::io::{self, Write};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crossterm::event::{self, Event, KeyCode, KeyEventKind, KeyModifiers};
use crossterm::terminal::{self, Clear, ClearType, EnterAlternateScreen, LeaveAlternateScreen};
use crossterm::{cursor, execute, queue, style::Print};

/// What the user asks for.
#[derive(Clone, Copy)]
pub enum Order {
    Pause,
    Step,
    Faster,
    Slower,
    Redraw,
    Quit,
}

/// One generation as it is shown.
pub struct Screen {
    pub heading: String,
    /// They may hold codes for colours.
    pub rows: Vec<String>,
    /// The columns that a row takes.
    pub width: usize,
}

impl Screen {
    pub fn text(&self) -> String {
        format!("{}\n{}\n", self.heading, self.rows.join("\n"))
    }
}

pub struct Terminal {
    has_keyboard: bool,
    is_signalled: Arc<AtomicBool>,
}

impl Terminal {
    pub fn enter() -> io::Result<Self> {
        let is_signalled = Arc::new(AtomicBool::new(false));
        for &signal in signal_hook::consts::TERM_SIGNALS {
            signal_hook::flag::register(signal, Arc::clone(&is_signalled))?;
        }
        let terminal = Self { has_keyboard: terminal::enable_raw_mode().is_ok(), is_signalled };
        execute!(io::stdout(), EnterAlternateScreen, cursor::Hide)?;
        Ok(terminal)
    }

    /// The columns and rows that are left for cells between the heading and the help.
    pub fn room() -> (u32, u32) {
        let size = terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0);
        let (columns, rows) = size.unwrap_or((80, 24));
        (columns.into(), rows.saturating_sub(2).into())
    }

    pub fn show(&mut self, shown: &Screen, help: &str) -> io::Result<()> {
        let columns = Self::room().0 as usize;
        let mut screen = Vec::new();
        let [heading, help] = [&shown.heading, help].map(|words| {
            let words: String = words.chars().take(columns).collect();
            (words.chars().count(), words)
        });
        let rows = shown.rows.iter().map(|row| (shown.width, row.clone()));
        for (row, (width, line)) in (0..).zip([heading].into_iter().chain(rows).chain([help])) {
            queue!(screen, cursor::MoveTo(0, row), Print(&line))?;
            // At the right edge the cursor rests on the last character, which this would erase.
            if width < columns {
                queue!(screen, Clear(ClearType::UntilNewLine))?;
            }
        }
        queue!(screen, Clear(ClearType::FromCursorDown))?;
        let mut out = io::stdout().lock();
        out.write_all(&screen)?;
        out.flush()
    }

    /// Waits at most this long for an order.
    pub fn next_order(&mut self, wait: Duration) -> io::Result<Option<Order>> {
        if self.is_signalled.load(Ordering::Relaxed) {
            return Ok(Some(Order::Quit));
        } else if !self.has_keyboard {
            std::thread::sleep(wait);
            return Ok(None);
        } else if !event::poll(wait)? {
            return Ok(None);
        }
        let key = match event::read()? {
            Event::Key(key) if key.kind != KeyEventKind::Release => key,
            Event::Resize(..) => return Ok(Some(Order::Redraw)),
            _ => return Ok(None),
        };
        let has_control = key.modifiers.contains(KeyModifiers::CONTROL);
        Ok(match key.code {
            KeyCode::Char('c' | 'd') if has_control => Some(Order::Quit),
            KeyCode::Char('q' | 'Q') | KeyCode::Esc => Some(Order::Quit),
            KeyCode::Char(' ' | 'p' | 'P') | KeyCode::Enter => Some(Order::Pause),
            KeyCode::Char('n' | 'N' | 's' | 'S' | '.') | KeyCode::Right => Some(Order::Step),
            KeyCode::Char('+' | '=') => Some(Order::Faster),
            KeyCode::Char('-') => Some(Order::Slower),
            _ => None,
        })
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        _ = execute!(io::stdout(), cursor::Show, LeaveAlternateScreen);
        _ = terminal::disable_raw_mode();
    }
}

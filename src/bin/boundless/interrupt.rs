//! Holding off Ctrl+C for a moment, so that a temporary file can be removed first, or a search's
//! findings kept. At any other time it ends the process at once.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::{Arc, LazyLock};

use anyhow::{Result, ensure};
use signal_hook::{consts, flag, low_level};

struct Flags {
    is_immediate: Arc<AtomicBool>,
    /// The signal that came, or 0.
    signal: Arc<AtomicUsize>,
}

static FLAGS: LazyLock<Flags> = LazyLock::new(|| {
    let flags = Flags { is_immediate: Arc::new(true.into()), signal: Arc::default() };
    for signal in fatal_signals() {
        // If this fails the signal still ends the process, only less tidily.
        _ = flag::register_conditional_default(signal, flags.is_immediate.clone())
            .and_then(|_| flag::register_usize(signal, flags.signal.clone(), signal as usize));
    }
    flags
});

/// While this lives, a signal waits. It must outlive what has to be tidied up.
pub struct Grace {
    /// Only the outermost grace lets the signal through.
    is_outermost: bool,
    postponed: usize,
}

impl Grace {
    pub fn begin() -> Self {
        Self { is_outermost: FLAGS.is_immediate.swap(false, Ordering::SeqCst), postponed: 0 }
    }

    /// Puts a waiting signal by until this ends, so that last work can be done. Says if there was one.
    pub fn postpone(&mut self) -> bool {
        self.postponed = FLAGS.signal.swap(0, Ordering::SeqCst);
        self.postponed != 0
    }

    /// Fails if a signal is waiting.
    pub fn check(&self) -> Result<()> {
        ensure!(FLAGS.signal.load(Ordering::SeqCst) == 0, "interrupted");
        Ok(())
    }
}

impl Drop for Grace {
    fn drop(&mut self) {
        if !self.is_outermost {
            return;
        }
        FLAGS.is_immediate.store(true, Ordering::SeqCst);
        // Dying of the signal, and not with a status, is what stops a shell's loop too.
        if let signal @ 1.. = FLAGS.signal.load(Ordering::SeqCst).max(self.postponed) {
            _ = low_level::emulate_default_handler(signal as c_int);
        }
    }
}

/// Not those that the caller has chosen to ignore, as `nohup` does.
#[cfg(unix)]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    consts::TERM_SIGNALS.iter().copied().chain([consts::SIGHUP]).filter(|&signal| {
        // SAFETY: all zeros is a valid `sigaction`, and with no new action the call only reads.
        unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action.sa_sigaction != libc::SIG_IGN
        }
    })
}

#[cfg(not(unix))]
fn fatal_signals() -> impl Iterator<Item = c_int> {
    consts::TERM_SIGNALS.iter().copied()
}

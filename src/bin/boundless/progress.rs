//! Long work, with a progress line if standard error is a terminal.

use std::io::{self, IsTerminal};

use anyhow::{Context, Result};
use boundless_engines::engine::Intent;
use boundless_life::{AdvanceError, BigUint, Budget, Progress, Universe};
use boundless_model::pattern::LIMIT_BITS;
use boundless_model::task::system_clock;
use boundless_studio::story::Pastes;
use indicatif::{ProgressBar, ProgressStyle};

use crate::count::grouped;
use crate::memory::Limit;

const SECONDS_BETWEEN_UPDATES: f64 = 0.25;
const TICKS: u64 = 1000;

/// A progress line. It appears at the first update, so quick work never shows it.
#[derive(Default)]
pub struct Meter(Option<ProgressBar>);

impl Meter {
    /// The time until the next update. With nobody watching, work is never interrupted.
    pub fn budget() -> Budget<'static> {
        let seconds =
            if io::stderr().is_terminal() { SECONDS_BETWEEN_UPDATES } else { f64::INFINITY };
        Budget::new(&system_clock, seconds)
    }

    /// Shows a message, and a bar if the `share` that is done, from 0 to 1, is known.
    pub fn update(&mut self, share: Option<f64>, message: String) {
        let bar = self.0.get_or_insert_with(|| {
            let template = match share {
                Some(_) => "{spinner} {elapsed} [{bar:20}] {percent}% {wide_msg}",
                None => "{spinner} {elapsed} {wide_msg}",
            };
            let style = ProgressStyle::with_template(template);
            ProgressBar::new(TICKS).with_style(style.unwrap_or(ProgressStyle::default_bar()))
        });
        bar.set_position((share.unwrap_or(0.0) * TICKS as f64) as u64);
        bar.set_message(message);
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.0.iter().for_each(ProgressBar::finish_and_clear);
    }
}

/// Advances by `generations`, arriving at every multiple of `step` on the way.
pub fn advance(
    universe: &mut Universe,
    pastes: &Pastes,
    generations: &BigUint,
    step: Option<&BigUint>,
    limit: Limit,
) -> Result<()> {
    let start = universe.generation().clone();
    let end = &start + generations;
    // Small steps would otherwise run for ever towards a generation that is refused.
    let step = step.filter(|_| end.bits() <= LIMIT_BITS.into()).unwrap_or(generations);
    universe.set_intent(if step < generations { Intent::Play } else { Intent::Jump });
    let (mut meter, mut budget, mut target) = (Meter::default(), Meter::budget(), start.clone());
    let (mut progress, mut is_stretched) = (Progress::Done, false);
    while *universe.generation() < end {
        if progress == Progress::Done {
            target += step;
        }
        let mut outcome = pastes.advance(universe, (&target).min(&end), &budget);
        if matches!(outcome, Err(AdvanceError::OutOfMemory { .. })) && !is_stretched {
            universe.set_memory_limit(limit.stretched());
            (outcome, is_stretched) = (Ok(Progress::Yielded), true);
        }
        progress = outcome
            .map_err(|error| limit.named_in(error))
            .with_context(|| format!("stopped at generation {}", grouped(universe.generation())))?;
        if budget.is_spent() {
            let ticks = (universe.generation() - &start) * TICKS / generations;
            let share = u32::try_from(ticks).map(|ticks| f64::from(ticks) / TICKS as f64);
            let (generation, engine) = (grouped(universe.generation()), universe.engine());
            meter.update(share.ok(), format!("generation {generation} ({engine})"));
            budget = Meter::budget();
        }
    }
    Ok(())
}

//! Runs a pattern one generation at a time, and watches its population for a rhythm.

use num_traits::ToPrimitive;

use super::lab::{Lab, State, bounded_axes};
use super::landmarks::Landmarks;
use crate::STATES;

/// The survey gives up after this many generations,
const MOST_GENERATIONS: u64 = 1 << 17;
/// or when the populations of all its generations add up to this,
const MOST_CELLS: f64 = 2e9;
/// or when an endless grid holds this many cells and four times what it began with,
pub const EXPLODED: f64 = (1 << 18) as f64;
/// but never before this generation.
const FEWEST_GENERATIONS: u64 = 32;
/// When a gun's output pulses in step, the swings of the population grow with it. They cancel out
/// over a span that is a multiple of the output's period.
const SPANS: [usize; 3] = [1, 12, 140];

/// A reason to look closer.
pub enum Lead {
    /// The last cell died at this time.
    Died(u64),
    /// Lately the population has repeated with this period.
    Level(State, u64),
    /// Lately the population has risen in the same way in each period.
    Rising(State, u64),
}

/// The populations so far.
pub struct Survey {
    now: State,
    /// Modulo 2^64.
    populations: Vec<i64>,
    cells_seen: f64,
    /// Only in rules beyond two states and range 1.
    landmarks: Option<Box<Landmarks>>,
}

impl Survey {
    pub fn new(lab: &Lab) -> Self {
        let landmarks = (!lab.rule.is_binary()).then(|| Box::new(Landmarks::new(lab)));
        Self { now: lab.start.clone(), populations: Vec::new(), cells_seen: 0.0, landmarks }
    }

    /// Runs on to the next lead, or gives up. Leads come further and further apart, so following
    /// all of them costs a bounded multiple of the run.
    pub async fn next(&mut self, lab: &Lab) -> Option<Lead> {
        lab.load(&self.now);
        let mut population = lab.population();
        let mut time = self.now.time;
        let walled = bounded_axes(&lab.rule) == (true, true);
        let exploded = EXPLODED.max(4.0 * lab.start.cells.weight());
        loop {
            for _ in 0..16 + time / 8 {
                if population.bits() == 0 {
                    return Some(Lead::Died(time));
                }
                let cells = population.to_u64().unwrap_or(u64::MAX) as f64;
                self.cells_seen += cells;
                let tired = time >= MOST_GENERATIONS || self.cells_seen > MOST_CELLS;
                if (tired || cells > exploded && !walled) && time >= FEWEST_GENERATIONS {
                    return None;
                }
                time += 1;
                lab.advance(time).await;
                population = lab.population();
                self.populations.push(population.iter_u64_digits().next().unwrap_or(0) as i64);
                lab.surveyed.set(time);
                if STATES
                    && let Some(landmarks) = &mut self.landmarks
                    && let Some(period) =
                        landmarks.look(lab, time, &population, &mut self.cells_seen)
                {
                    self.now = State { cells: lab.cells(), time };
                    return Some(Lead::Level(self.now.clone(), period));
                }
            }
            for span in SPANS {
                let gains = self.gains(span);
                let Some(period) = rhythm(&gains) else { continue };
                let lead = match gains.iter().rev().take(period).fold(0, |a, &b| b.wrapping_add(a))
                {
                    0 if span == 1 => Lead::Level,
                    1.. => Lead::Rising,
                    _ => continue,
                };
                self.now = State { cells: lab.cells(), time };
                return Some(lead(self.now.clone(), period as u64));
            }
        }
    }

    /// What the population gained in each stretch of `span` generations.
    fn gains(&self, span: usize) -> Vec<i64> {
        let later = self.populations.iter().skip(span);
        later.zip(&self.populations).map(|(after, before)| after.wrapping_sub(*before)).collect()
    }
}

/// The period of the longest ending of `series` that repeats at least three times, if that ending
/// is too long to be chance.
fn rhythm(series: &[i64]) -> Option<usize> {
    let back = |steps: usize| series[series.len() - 1 - steps];
    // The prefix function of Knuth, Morris and Pratt, on the series read backwards.
    let mut borders = vec![0; series.len()];
    let mut found = None;
    for i in 1..series.len() {
        let mut border = borders[i - 1];
        while border > 0 && back(i) != back(border) {
            border = borders[border - 1];
        }
        borders[i] = border + usize::from(back(i) == back(border));
        let (length, period) = (i + 1, i + 1 - borders[i]);
        if length >= (3 * period).max(12).max(series.len() / 32) {
            found = Some(period);
        }
    }
    found
}

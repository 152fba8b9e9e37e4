//! Runs one soup to its end. The population only says when a census is worth trying.

use boundless_studio::analysis::parts::Cell;

use crate::ash::{self, Ash, Verdict};
use crate::growth::{self, Rhythm};
use crate::objects::Examiner;
use crate::pot::{Pot, STRIDE};

/// The population is watched for repeats of up to this many strides.
const LAGS: usize = 8;
/// Chance often gives a few equal counts, but seldom this many more than the lag.
const STREAK: usize = 4;
/// At this age, and whenever that has doubled, longer rhythms and steady growth are looked for.
const FIRST_REVIEW: u64 = 128 * STRIDE;
/// From this age a review tries a census in any case. Several long periods have no short rhythm.
const BLIND_REVIEW: u64 = 8 * FIRST_REVIEW;
const LONGEST_PERIOD: u64 = 4096;
/// A soup that has not settled by this age is set aside.
const OLDEST: u64 = 64 * FIRST_REVIEW;

/// How a soup ends.
pub struct Ending {
    /// When the census was taken.
    pub age: u64,
    pub ash: Ash,
    /// The code of each gun or puffer.
    pub growths: Vec<String>,
    /// The population at every stride, from generation 0.
    pub populations: Vec<u32>,
}

/// `None` if the soup explodes, or does not settle in time.
pub fn settle(pot: &mut Pot, examiner: &mut Examiner, soup: &[Cell]) -> Option<Ending> {
    pot.fill(soup);
    let mut populations = Vec::with_capacity(256);
    populations.push(pot.population());
    let (mut streaks, mut next_try, mut review) = ([0; LAGS], 0, FIRST_REVIEW);
    for age in (STRIDE..=OLDEST).step_by(STRIDE as usize) {
        pot.stir();
        if pot.has_boiled_over() {
            return None;
        }
        let population = pot.population();
        let mut repeats = pot.is_asleep();
        for (lag, (streak, &earlier)) in (1..).zip(streaks.iter_mut().zip(populations.iter().rev()))
        {
            *streak = if earlier == population { *streak + 1 } else { 0 };
            repeats |= *streak >= STREAK + lag;
        }
        populations.push(population);

        let longest = (age / 2).clamp(64, LONGEST_PERIOD);
        if age == review {
            review *= 2;
            match Rhythm::of(&populations[populations.len() / 2..]) {
                Some(rhythm) if rhythm.gain > 0 => {
                    let rhythm = Rhythm { period: rhythm.period * STRIDE as usize, ..rhythm };
                    if let Some((ash, growths)) = growth::census(examiner, &pot.cells(), rhythm) {
                        return Some(Ending { age, ash, growths, populations });
                    }
                }
                rhythm => repeats |= rhythm.is_some() || age >= BLIND_REVIEW,
            }
        }
        if repeats && age >= next_try {
            match ash::judge(examiner, &pot.cells(), longest) {
                Verdict::Settled(ash) => {
                    return Some(Ending { age, ash, growths: Vec::new(), populations });
                }
                // Too dense to be counted, and it will never change.
                Verdict::Restless if pot.is_asleep() => return None,
                Verdict::Restless => next_try = age + 4 * STRIDE + age / 4,
                Verdict::Crossing(wait) => next_try = age + wait.min(age),
            }
        }
    }
    None
}

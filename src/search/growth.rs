//! Finds the guns and puffers in a soup that grows steadily, and gives them Catagolue's codes.
//!
//! Such a code, as `yl144_1_16_afb5…`, is made from the population alone: the period of its
//! growth, the period of its gain over that, the gain, and a hash of how the gain is spread.

use boundless_studio::analysis::parts::Cell;
use md5::{Digest, Md5};

use crate::ash::{self, Ash};
use crate::objects::{EFFORT, Examiner};

/// An engine is tried alone with all that lies within so many contacts, which its exhaust may need.
const REACH: i64 = 24;
/// The periods that are looked for in its output.
const LONGEST_PERIOD: u64 = 256;
/// The generations in which what was cut off with an engine may die down.
const WARM_UP: u64 = 1024;
/// Catagolue looks for no longer period.
const LONGEST_RHYTHM: usize = 4800;
/// The most tiles that may be computed for all the engines of one census.
const MOST_VISITS: u64 = 1 << 22;

/// Counts that are higher by the same `gain` after every `period`, or by gains that repeat.
#[derive(Clone, Copy)]
pub struct Rhythm {
    pub period: usize,
    /// Over the first period.
    pub gain: i64,
}

impl Rhythm {
    /// The shortest, of those that fit three times into `counts`.
    pub fn of(counts: &[u32]) -> Option<Self> {
        let period =
            (1..=counts.len() / 3).find(|&period| has_period(&gains(counts, period), period))?;
        Some(Self { period, gain: i64::from(counts[period]) - i64::from(counts[0]) })
    }
}

/// The names of the two that Life's soups often leave.
pub fn name(code: &str) -> Option<&'static str> {
    match code {
        "yl144_1_16_afb5f3db909e60548f086e22ee3353ac" => Some("block-laying switch engine"),
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326" => Some("glider-producing switch engine"),
        _ => None,
    }
}

fn gains(counts: &[u32], period: usize) -> impl Iterator<Item = i64> + Clone {
    counts
        .iter()
        .zip(&counts[period..])
        .map(|(&before, &after)| i64::from(after) - i64::from(before))
}

fn has_period(values: &(impl Iterator<Item = i64> + Clone), period: usize) -> bool {
    values.clone().zip(values.clone().skip(period)).all(|(one, other)| one == other)
}

/// The objects among the sorted `cells`, and the codes of the engines that explain all their growth.
pub fn census(
    examiner: &mut Examiner,
    cells: &[Cell],
    whole: Rhythm,
) -> Option<(Ash, Vec<String>)> {
    if whole.period > LONGEST_RHYTHM {
        return None;
    }
    let pieces = ash::cut(examiner, cells, LONGEST_PERIOD, &mut { EFFORT })?;
    let (mut codes, mut explained, mut allowance) = (Vec::new(), 0, MOST_VISITS);
    for members in ash::round_the_restless(&pieces, REACH * examiner.dissector.contact()) {
        let counts =
            populations(examiner, &ash::united(&pieces, &members), whole.period, &mut allowance)?;
        // Exhaust that lies far behind its engine is restless too, but does not grow.
        if let Some(code) = code(&counts) {
            codes.push(code);
            explained += gains(&counts, whole.period).next()?;
        }
    }
    (explained == whole.gain)
        .then(|| (pieces.iter().flat_map(|piece| piece.objects()).collect(), codes))
}

/// The population of `cells` alone, at every generation of some periods.
fn populations(
    examiner: &mut Examiner,
    cells: &[Cell],
    period: usize,
    allowance: &mut u64,
) -> Option<Vec<u32>> {
    let warm_up = WARM_UP.next_multiple_of(period as u64) as usize;
    let mut counts = vec![0; warm_up + 4 * period];
    let odd = examiner.dissector.step(cells, 0);
    let vessel = &mut examiner.vessel;
    for (parity, cells) in [cells, &odd].into_iter().enumerate() {
        vessel.fill(cells, parity == 1);
        for count in counts[parity..].iter_mut().step_by(2) {
            *count = vessel.population();
            vessel.advance(2);
            if vessel.has_spilt() || vessel.visits() > *allowance {
                return None;
            }
        }
        *allowance -= vessel.visits();
    }
    Some(counts.split_off(warm_up))
}

fn code(counts: &[u32]) -> Option<String> {
    let Rhythm { period, .. } = Rhythm::of(counts)?;
    let beat = (1..=period).find(|&beat| has_period(&gains(counts, period), beat))?;
    let moment = |power| {
        gains(counts, beat).take(period).map(|gain| i128::from(gain).pow(power)).sum::<i128>()
    };
    let hash = Md5::digest(format!("{}#{}", moment(2), moment(3)));
    let hash: String = hash.iter().map(|byte| format!("{byte:02x}")).collect();
    (moment(1) > 0).then(|| format!("yl{period}_{beat}_{}_{hash}", moment(1)))
}

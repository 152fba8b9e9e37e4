//! Proves that a pattern has settled, and finds the generation at which it did.
//!
//! A pattern has settled when it is a set of *flocks* that never meet again. A flock is all that
//! moves at one velocity: the ash that stays, the gliders that go north-east, and so on. It settled
//! at the first generation that is nothing but those flocks, run backwards.

use num_integer::Integer;

use super::cells::{self, Cell, Extent, minus, moved, plus};
use super::lab::{Lab, State, bounded_axes};
use crate::pattern::{Op, Pattern};

/// The true period is a multiple of the population's: a blinker's population never changes, and
/// neither does a glider's. These multiples are tried, and the one that fits is then reduced.
pub const MULTIPLES: [u64; 4] = [4, 24, 16 * 5 * 7, 4 * 9 * 11 * 13];

/// Cells that are the same, but for a shift, after each period.
#[derive(Clone)]
pub struct Flock {
    pub cells: Pattern,
    pub shift: Cell,
}

/// Flocks as they are at one time, with their common period.
#[derive(Clone)]
pub struct Ending {
    pub time: u64,
    pub period: u64,
    pub flocks: Vec<Flock>,
}

/// The ending, at the time when it began, of a pattern whose population repeats with `rhythm`.
pub async fn find(lab: &Lab, now: &State, rhythm: u64) -> Option<Ending> {
    // On a grid with joined edges, a spaceship that misses everything comes round again.
    // A shifted edge can lead it through every cell first.
    let sides = lab.rule.grid().map(|grid| (u64::from(grid.width()), u64::from(grid.height())));
    let laps = sides.into_iter().flat_map(|(width, height)| [width.lcm(&height), width * height]);
    let laps =
        laps.filter(|lap| (1..1 << 32).contains(lap)).map(|lap| (8 * lap).lcm(&(12 * rhythm)));
    // Long trials wait until they are cheap beside the survey.
    let affordable = |&multiple: &u64| multiple <= MULTIPLES[1] || multiple * rhythm <= now.time;
    let periods = MULTIPLES.into_iter().filter(affordable).map(|multiple| multiple * rhythm);
    for period in periods.chain(laps.filter(|&lap| lap <= 16 * now.time)) {
        let later = lab.after(now, period).await;
        let Some(flocks) = sort_into_flocks(lab, now, &later).await else { continue };
        let mut ending = Ending { time: now.time, period, flocks };
        if ending.holds_for_ever(lab, now).await {
            ending.reduce(lab).await;
            return Some(ending.beginning(lab).await);
        }
    }
    None
}

/// Pairs each cluster of `now` with its like in `later`, and groups them by displacement.
async fn sort_into_flocks(lab: &Lab, now: &State, later: &State) -> Option<Vec<Flock>> {
    let (walled_x, walled_y) = bounded_axes(&lab.rule);
    let possible = |shift: Cell| lab.allows(shift, later.time - now.time);
    // One flock needs no list of cells, so it can be of any size.
    let (from, to) = (now.cells.bounds()?, later.cells.bounds()?);
    let shift = ((to.x - from.x).try_into().ok()?, (to.y - from.y).try_into().ok()?);
    if possible(shift) && moved(&now.cells, shift, 1) == later.cells {
        return Some(vec![Flock { cells: now.cells.clone(), shift }]);
    }
    if walled_x && walled_y || now.cells.weight() != later.cells.weight() {
        return None;
    }
    // In a circuit the same cells are always in use, and only their states change.
    let has_states = now.cells.has_states() || later.cells.has_states();
    if has_states && now.cells.live() == later.cells.live() {
        return None;
    }

    let mut unclaimed = cells::list(lab, &later.cells).await?;
    let mut clusters = cells::islands(lab, cells::list(lab, &now.cells).await?).await;
    let (mut flocks, mut shift) = (Vec::new(), (0, 0));
    loop {
        let mut flock = crate::pattern::Builder::new();
        for cluster in std::mem::take(&mut clusters) {
            lab.spend(cluster.len()).await;
            if cluster.iter().all(|&cell| unclaimed.contains(&plus(cell, shift))) {
                for cell in cluster {
                    unclaimed.remove(&plus(cell, shift));
                    flock.cell(cell.0, cell.1);
                }
            } else {
                clusters.push(cluster);
            }
        }
        let mut cells = Pattern::from(flock.finish());
        if has_states {
            // Clusters were matched by their shapes alone.
            cells = now.cells.combine(&cells, Op::And).await;
            let arrived = moved(&cells, shift, 1);
            if later.cells.combine(&arrived, Op::And).await != arrived {
                return None;
            }
        }
        flocks.extend((!cells.is_empty()).then_some(Flock { cells, shift }));
        let Some(first) = clusters.first() else { return Some(flocks) };

        // A glider matches its neighbours too, but only its own shift suits the whole flock.
        let mut best = None;
        for &target in &unclaimed {
            let shift = minus(target, first[0]);
            let fits = |cluster: &&Vec<Cell>| {
                cluster.iter().all(|&cell| unclaimed.contains(&plus(cell, shift)))
            };
            if possible(shift) && fits(&first) {
                best = best.max(Some((clusters.iter().filter(fits).count(), shift)));
                lab.spend(clusters.len()).await;
            }
            lab.spend(1).await;
        }
        shift = best?.1;
    }
}

impl Ending {
    /// Runs the pattern until its flocks are too far apart to meet, and then for one more period.
    async fn holds_for_ever(&self, lab: &Lab, now: &State) -> bool {
        if self.flocks.len() == 1 {
            return true;
        }
        let Some(periods) = self.periods_until_parted(lab.rule.range()) else { return false };
        let mut state = now.clone();
        for periods in [periods, 1] {
            state = lab.after(&state, periods * self.period).await;
            if state.cells != self.at(lab, state.time).await.cells() {
                return false;
            }
        }
        true
    }

    fn periods_until_parted(&self, range: u32) -> Option<u64> {
        // Within a period, no cell and no influence gets further than this.
        let reach = (self.period as i64 + 1) * i64::from(range);
        let extent = |flock: &Flock| Some(Extent::of_pattern(&flock.cells)?.grown(reach));
        let extents: Vec<_> = self.flocks.iter().map(extent).collect::<Option<_>>()?;
        let mut periods = 1;
        for (i, (a, ahead)) in self.flocks.iter().zip(&extents).enumerate() {
            for (b, behind) in self.flocks.iter().zip(&extents).take(i) {
                let speed = minus(a.shift, b.shift);
                let (onwards, back) = (minus(behind.max, ahead.min), minus(ahead.max, behind.min));
                let to_pass = |speed: i64, onwards: i64, back: i64| match speed {
                    0 if onwards < 0 || back < 0 => 0,
                    0 => i64::MAX,
                    1.. => onwards / speed + 1,
                    _ => back / -speed + 1,
                };
                let across = to_pass(speed.0, onwards.0, back.0);
                periods = periods.max(across.min(to_pass(speed.1, onwards.1, back.1)));
            }
        }
        (periods as u64).checked_mul(self.period).filter(|&time| time < 1 << 56)?;
        Some(periods as u64)
    }

    /// Makes the period the least that all flocks share.
    async fn reduce(&mut self, lab: &Lab) {
        'factors: for factor in prime_factors(self.period) {
            let mut shorter = Self { period: self.period / factor, ..self.clone() };
            for flock in &mut shorter.flocks {
                let Some(shift) = fraction(lab, self.period, flock.shift, factor) else {
                    continue 'factors;
                };
                let now = State { cells: flock.cells.clone(), time: self.time };
                if lab.after(&now, shorter.period).await.cells != moved(&now.cells, shift, 1) {
                    continue 'factors;
                }
                flock.shift = shift;
            }
            *self = shorter;
        }
    }

    /// The flocks at the first time when the pattern is nothing else, found by bisection.
    async fn beginning(&self, lab: &Lab) -> Self {
        let mut settled = self.at(lab, 0).await;
        let mut unsettled = lab.start.clone();
        if settled.cells() != unsettled.cells {
            settled = self.clone();
        }
        while settled.time > unsettled.time + 1 {
            let state = lab.after(&unsettled, (settled.time - unsettled.time) / 2).await;
            let expected = self.at(lab, state.time).await;
            if expected.cells() == state.cells { settled = expected } else { unsettled = state }
        }
        settled
    }

    /// The flocks at any other time, if each were alone.
    async fn at(&self, lab: &Lab, time: u64) -> Self {
        let (elapsed, period) = (time as i64 - self.time as i64, self.period as i64);
        let mut then = Self { time, ..self.clone() };
        for flock in &mut then.flocks {
            let now = State { cells: flock.cells.clone(), time: self.time };
            let phase = lab.after(&now, elapsed.rem_euclid(period) as u64).await;
            flock.cells = moved(&phase.cells, flock.shift, elapsed.div_euclid(period));
        }
        then
    }

    fn cells(&self) -> Pattern {
        self.flocks.iter().fold(Pattern::new(), |all, flock| all.combined(&flock.cells, Op::Or))
    }
}

/// The prime factors of `number`, each as often as it divides it.
pub fn prime_factors(mut number: u64) -> Vec<u64> {
    let (mut factors, mut factor) = (Vec::new(), 2);
    while number > 1 {
        if number.is_multiple_of(factor) {
            factors.push(factor);
            number /= factor;
        } else {
            factor += 1;
        }
    }
    factors
}

/// The shift in one of `parts` equal parts of a period, if such a part could be a period itself.
pub fn fraction(lab: &Lab, period: u64, (x, y): Cell, parts: u64) -> Option<Cell> {
    let (generations, parts) = (period / parts, parts as i64);
    let part = (x / parts, y / parts);
    (x % parts == 0 && y % parts == 0 && lab.allows(part, generations)).then_some(part)
}

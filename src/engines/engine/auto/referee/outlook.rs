//! What the tile engine would cost, now and for the rest of a run.
//!
//! That is its work, which is counted, times its seconds for a unit of work, which follow the clock
//! only slowly. So a slice in which the system ran something else, or in which a browser had yet to
//! optimise the code, does not look like a pattern that grows.

use crate::engine::auto::pace::Lap;

/// The seconds that a generation of a tile is taken to cost until it is timed: for gathering its
/// cells, and for each operation of the kernel.
const TILE_SECONDS: f64 = 8e-9;
const OPERATION_SECONDS: f64 = 0.12e-9;
/// Each this many seconds of timing may change that by this factor.
const TIMING: f64 = 0.001;
const MOST_CHANGE: f64 = 1.15;
/// Growth is projected for no more than this many times the generations so far.
const HORIZON: f64 = 16.0;

/// The work a generation, at some generation of the run.
#[derive(Clone, Copy, Default)]
struct Sample {
    generation: f64,
    work: f64,
}

#[derive(Default)]
pub struct Outlook {
    /// Counted or estimated: the latest, one from the last doubling of the generations, and one
    /// from the doubling before.
    samples: [Sample; 3],
    counted_at: Option<f64>,
    /// Seconds for a unit of work, and the timing that has yet to be taken into it.
    rate: f64,
    timing: Lap,
}

impl Outlook {
    /// For this many tiles that are all awake, and a kernel of this many operations.
    pub fn new(tiles: f64, operations: usize) -> Self {
        let samples = [Sample { generation: 0.0, work: tiles }; 3];
        let rate = TILE_SECONDS + OPERATION_SECONDS * operations as f64;
        Self { samples, rate, ..Self::default() }
    }

    /// Takes in the time that the tile engine took for some work.
    pub fn time(&mut self, lap: Lap) {
        self.timing.seconds += lap.seconds;
        self.timing.work += lap.work;
        if self.timing.seconds >= TIMING && self.timing.work > 0.0 {
            let Lap { seconds, work, .. } = std::mem::take(&mut self.timing);
            self.rate = (seconds / work).max(self.rate / MOST_CHANGE).min(self.rate * MOST_CHANGE);
        }
    }

    /// Takes in an estimate of the work, made while another engine runs.
    pub fn estimate(&mut self, generation: f64, work: f64) {
        let [latest, recent, older] = &mut self.samples;
        *latest = Sample { generation, work };
        if latest.generation >= recent.generation * 2.0 {
            (*older, *recent) = (*recent, *latest);
        }
    }

    /// Takes in a count of the work. The estimates since the last count are taken to have drifted
    /// evenly to the error of the latest. With no count before them, all were out by as much.
    /// Gives the factor by which they were corrected, on average.
    pub fn count(&mut self, generation: f64, work: f64) -> f64 {
        let (since, error) = (self.counted_at.replace(generation), work / self.work());
        for sample in &mut self.samples {
            let share =
                since.map_or(1.0, |since| (sample.generation - since) / (generation - since));
            if share > 0.0 {
                sample.work *= 1.0 + (error - 1.0) * share;
            }
        }
        self.estimate(generation, work);
        since.map_or(error, |_| (1.0 + error) / 2.0)
    }

    /// The work a generation.
    pub fn work(&self) -> f64 {
        self.samples[0].work
    }

    /// The seconds a generation.
    pub fn cost(&self) -> f64 {
        self.work() * self.rate
    }

    /// The seconds a generation further on. The trend is trusted for as long again as the run.
    pub fn cost_at(&self, generation: f64) -> f64 {
        let latest = self.samples[0].generation;
        let change = self.trend() * (generation - latest).min(latest).max(0.0);
        self.cost() * if change < 0.0 { (1.0 - change).recip() } else { 1.0 + change }
    }

    /// 0 for a steady cost, and 1 for one that is mostly in proportion to the generations.
    pub fn growth(&self) -> f64 {
        self.trend() * self.samples[0].generation / 0.75
    }

    /// The seconds for this many more generations.
    pub fn ahead(&self, generations: f64) -> f64 {
        let [latest, _, older] = self.samples;
        let horizon = if self.trend() > 0.0 { latest.generation * HORIZON } else { generations };
        let growth = self.trend() * generations.min(horizon) / 2.0;
        let (works, times) = (latest.work / older.work, latest.generation / older.generation);
        let factor = if growth < 0.0 {
            // A falling cost levels off.
            (1.0 - growth).sqrt().recip()
        } else if works * works > times * times * times {
            // It is nearer to filling an area than to drawing a line.
            (1.0 + growth) * (1.0 + growth)
        } else {
            1.0 + growth
        };
        generations * self.cost() * factor
    }

    /// By how much the cost changes with each generation, as a share of that cost.
    fn trend(&self) -> f64 {
        let [latest, _, older] = self.samples;
        let trend = (1.0 - older.work / latest.work) / (latest.generation - older.generation);
        if trend.is_finite() { trend } else { 0.0 }
    }
}

//! When to change between the tile engine and HashLife.
//!
//! Tiles show their speed at once. HashLife does not: on a machine of period 240 it looks as slow
//! as on chaos until it has seen a whole period, and then it may be a million times faster. So
//! HashLife runs *on credit*. The time that it loses against tiles, with that of every change of
//! engine, is counted as *waste*, which may reach a share of what tiles would need for the whole
//! run. That bounds the loss in both directions:
//!
//! - Where tiles are better, a run loses no more than that share.
//! - Where HashLife is better once it has wasted some time on learning, it is refused that time
//!   only in a run that tiles finish within that time divided by the share.
//!
//! The share is small where chaos is likely: in a fresh soup, and in a jump on a pattern that grows
//! or dies down while HashLife is far behind. A jump loses little by that, because its whole credit
//! can be spent at the start, while a growing pattern is still small.

#[cfg(test)]
mod tests;

use crate::engine::{EngineKind, Intent};

/// The share of a run's time that may be wasted: where chaos is likely, and elsewhere.
const SHARE: f64 = 0.03;
const LARGE_SHARE: f64 = 0.3;
/// A run may be stopped long before its end, so waste stays under this many seconds plus the large
/// share of the time so far.
const MOST_CREDIT: f64 = 2.0;
/// Play hides how long the run will be, so it gets this many seconds.
const PLAY_CREDIT: f64 = 0.04;
/// The shortest time worth measuring, in seconds.
const SHORTEST: f64 = 0.000_25;
/// An engine must be this much faster to take over, so that near ties do not flip back and forth.
const MARGIN: f64 = 1.2;
/// HashLife is close behind while it takes no more than this many times as long.
const CLOSE: f64 = 2.0;
/// HashLife's first steps are short and dear. A start costs about this many generations on tiles.
const START_GENERATIONS: f64 = 32.0;
/// HashLife runs this many times as long as it takes to check what tiles would cost by now,
/// and longer the further it is ahead.
const PATIENCE: f64 = 32.0;
/// While HashLife seems this many times as fast as tiles, they are not timed again.
const CLEAR_LEAD: f64 = 8.0;
/// A fresh soup has more than this many cells a tile, and this many nodes: few of its leaves are
/// empty, and none is shared.
const SOUP_CELLS: f64 = 65.0;
const SOUP_NODES: f64 = 3.5;
/// A soup has calmed down when it costs this share of the most that it did.
const CALM: f64 = 0.1;

// Rough costs in seconds, for decisions that must be made before anything is measured.
/// A generation of a tile.
const TILE_SECONDS: f64 = 15e-9;
/// Filling a tile from a pattern.
const LOAD_SECONDS: f64 = 0.7e-6;
/// Exporting and surveying a node.
const LOOK_SECONDS: f64 = 0.15e-6;
/// What HashLife spends on a node before it can have learnt anything.
const WARM_UP_SECONDS: f64 = 2e-6;

/// How large a pattern is.
#[derive(Clone, Copy, Default)]
pub struct Bulk {
    pub cells: f64,
    /// Infinite if the tile engine cannot take it.
    pub tiles: f64,
    pub nodes: f64,
}

/// The engine in charge, as it stands.
pub struct Standing {
    pub kind: EngineKind,
    /// The seconds that it has been stepping.
    pub tenure: f64,
    /// Its seconds a generation, of late.
    pub cost: f64,
    /// Whether it has only just finished some generations, so that a change would lose little.
    pub has_just_gained: bool,
    /// The nodes that its cells would make.
    pub nodes: f64,
}

/// The tile engine's seconds a generation, at some generation of the run.
#[derive(Clone, Copy, Default)]
struct Sample {
    generation: f64,
    cost: f64,
}

#[derive(Default)]
pub struct Referee {
    pub intent: Intent,
    elapsed: f64,
    generations: f64,
    waste: f64,
    /// The pattern when it was last looked at, and the value of `elapsed` then.
    bulk: Bulk,
    looked_at: f64,
    /// The tile engine's cost, measured or estimated: the latest, one from the last doubling of
    /// the generations, and one from the doubling before.
    samples: [Sample; 3],
    /// The value of `elapsed` when tiles were last timed.
    timed_at: f64,
    last_timing: Option<f64>,
    /// The highest cost of a soup that has yet to calm down.
    soup: Option<f64>,
    /// HashLife's seconds a generation, until tiles have taken over for good.
    hashlife_cost: Option<f64>,
    /// Whether tiles have taken over from HashLife, and have yet to be timed.
    is_probing: bool,
}

impl Referee {
    pub fn new(bulk: Bulk) -> Self {
        let is_soup = bulk.cells > bulk.tiles * SOUP_CELLS && bulk.nodes > bulk.tiles * SOUP_NODES;
        let samples = [Sample { generation: 0.0, cost: bulk.tiles * TILE_SECONDS }; 3];
        Self { bulk, samples, soup: is_soup.then_some(0.0), ..Self::default() }
    }

    /// Whether a run of this many generations should go straight to HashLife.
    pub fn favours_hashlife(&self, remaining: f64) -> bool {
        self.credit(remaining) + self.bulk.tiles * LOAD_SECONDS > self.bulk.nodes * WARM_UP_SECONDS
    }

    /// Counts time in which an engine did some generations.
    pub fn count(&mut self, kind: EngineKind, seconds: f64, generations: f64) {
        self.elapsed += seconds;
        self.generations += generations;
        if kind == EngineKind::HashLife {
            let on_tiles = generations * self.tile_cost().min(f64::MAX);
            self.waste = (self.waste + seconds - on_tiles).max(0.0);
        }
    }

    /// Counts time that went on moving or measuring the cells. The first load is no waste.
    pub fn count_change(&mut self, seconds: f64) {
        if self.generations > 0.0 {
            self.elapsed += seconds;
            self.waste += seconds;
        }
    }

    /// How long an engine may run before the next review.
    pub fn slice(&self) -> f64 {
        (self.elapsed / 16.0).clamp(SHORTEST, 0.05)
    }

    /// Whether it is time to measure the pattern, and to [choose](Self::choose) again.
    pub fn wants_a_look(&mut self, now: &Standing, remaining: f64) -> bool {
        if now.tenure < SHORTEST {
            return false;
        } else if now.kind == EngineKind::Tile {
            return now.cost.is_finite() && self.tiles_give_way(now, remaining);
        }
        self.hashlife_cost = Some(now.cost);
        let patience = PATIENCE * (self.tile_cost() / now.cost).clamp(1.0, CLEAR_LEAD);
        let wait = self.looked_at.max(patience * now.nodes * LOOK_SECONDS);
        (now.has_just_gained && self.elapsed - self.looked_at > wait)
            || self.has_hashlife_lost(now, remaining)
    }

    /// The engine that should go on with a pattern that has just been measured.
    pub fn choose(&mut self, now: &Standing, bulk: Bulk, remaining: f64) -> EngineKind {
        let before = std::mem::replace(&mut self.bulk, bulk);
        (self.looked_at, self.last_timing) = (self.elapsed, None);
        if now.kind == EngineKind::Tile {
            return EngineKind::HashLife;
        }
        // The tile engine's cost follows the area, as long as the same share of it is asleep.
        let cost_a_tile = Some(self.tile_cost() / before.tiles).filter(|cost| cost.is_finite());
        self.record(cost_a_tile.unwrap_or(TILE_SECONDS) * bulk.tiles);
        let is_in_doubt = now.cost * CLEAR_LEAD > self.tile_cost()
            && self.elapsed > self.timed_at * 4.0 + PATIENCE / 2.0 * self.round_trip();
        self.is_probing = is_in_doubt || self.has_hashlife_lost(now, remaining);
        if self.is_probing { EngineKind::Tile } else { EngineKind::HashLife }
    }

    fn tiles_give_way(&mut self, now: &Standing, remaining: f64) -> bool {
        // Every tile is awake at first, and a slice in which the system ran something else must not
        // look like a slow engine. So the cost is the lower of two in a row.
        let previous = self.last_timing.replace(now.cost);
        let is_settled = now.tenure > self.bulk.tiles * TILE_SECONDS * 16.0;
        let Some(cost) = previous.filter(|_| is_settled).map(|cost| cost.min(now.cost)) else {
            return false;
        };
        if self.timed_at == 0.0 || self.is_probing {
            // The estimates were out by as much as the last one, which is no trend.
            let error = cost / self.tile_cost();
            self.samples.iter_mut().for_each(|sample| sample.cost *= error);
        }
        self.record(cost);
        self.timed_at = self.elapsed;
        let is_growing = self.growth() > 1.0;
        self.soup =
            self.soup.map(|peak| peak.max(cost)).filter(|peak| cost > peak * CALM && !is_growing);
        let was_probing = std::mem::take(&mut self.is_probing);
        let was_faster = self.hashlife_cost.is_some_and(|then| then * MARGIN < cost);
        // Each new start is at least as long as the waste so far, so starts grow rare.
        let least = START_GENERATIONS * cost
            + match was_probing {
                true => self.round_trip() * 2.0,
                false => self.waste.max(now.nodes * WARM_UP_SECONDS),
            };
        // Whoever has asked for many short jumps is likely to ask for as many again.
        let has_time = self.is_playing() || self.ahead(remaining).max(self.elapsed) > least;
        let gives_way = has_time && (was_faster || self.credit(remaining) > least);
        self.hashlife_cost.take_if(|_| !gives_way);
        gives_way
    }

    fn has_hashlife_lost(&self, now: &Standing, remaining: f64) -> bool {
        now.cost > self.tile_cost() * MARGIN
            && now.tenure > self.bulk.nodes * WARM_UP_SECONDS / 2.0
            && self.credit(remaining) + self.bulk.tiles * LOAD_SECONDS <= 0.0
    }

    fn tile_cost(&self) -> f64 {
        self.samples[0].cost
    }

    fn record(&mut self, cost: f64) {
        let [latest, recent, older] = &mut self.samples;
        *latest = Sample { generation: self.generations, cost };
        if latest.generation >= recent.generation * 2.0 {
            (*older, *recent) = (*recent, *latest);
        }
    }

    /// By how much the tile engine's cost changes with each generation, as a share of that cost.
    fn trend(&self) -> f64 {
        let [latest, _, older] = self.samples;
        let trend = (1.0 - older.cost / latest.cost) / (latest.generation - older.generation);
        if trend.is_finite() { trend } else { 0.0 }
    }

    /// 0 for a steady cost, and 1 for one that is mostly in proportion to the generations.
    fn growth(&self) -> f64 {
        self.trend() * self.samples[0].generation / 0.75
    }

    /// The seconds that tiles would need for this many more generations.
    fn ahead(&self, remaining: f64) -> f64 {
        let ([latest, _, older], growth) = (self.samples, self.trend() * remaining / 2.0);
        let (costs, times) = (latest.cost / older.cost, latest.generation / older.generation);
        let factor = if growth < 0.0 {
            // A falling cost levels off.
            (1.0 - growth).sqrt().recip()
        } else if costs * costs > times * times * times {
            // It is nearer to filling an area than to drawing a line.
            (1.0 + growth) * (1.0 + growth)
        } else {
            1.0 + growth
        };
        remaining * self.tile_cost() * factor
    }

    /// The seconds that it takes to move the cells to tiles and back.
    fn round_trip(&self) -> f64 {
        SHORTEST + 2.0 * (self.bulk.tiles * LOAD_SECONDS + self.bulk.nodes * LOOK_SECONDS)
    }

    /// The seconds that may still be wasted, with this many generations to go.
    fn credit(&self, remaining: f64) -> f64 {
        let (behind, ahead) = (self.elapsed - self.waste, self.ahead(remaining));
        if self.soup.is_some() {
            return SHARE * (behind + ahead.min(behind)) - self.waste;
        }
        let is_close = self.hashlife_cost.is_some_and(|cost| cost < self.tile_cost() * CLOSE);
        let growth = if is_close || self.is_playing() { 0.0 } else { self.growth() };
        // A fall counts double, since what tiles would save by it goes unseen under HashLife.
        let unrest = growth.max(-2.0 * self.growth()).clamp(0.0, 1.0);
        let share = LARGE_SHARE - (LARGE_SHARE - SHARE) * unrest;
        let for_run = (share * (behind + ahead)).min(MOST_CREDIT + LARGE_SHARE * behind);
        for_run + if self.is_playing() { PLAY_CREDIT } else { 0.0 } - self.waste
    }

    fn is_playing(&self) -> bool {
        self.intent == Intent::Play
    }
}

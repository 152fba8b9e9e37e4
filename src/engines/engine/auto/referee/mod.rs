//! When to change between HashLife and a rule's direct engine, which is called *tiles* here.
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
//! The share is small where chaos is likely: in a fresh soup, in a pattern that dies down, and in a
//! jump on one that grows, looks like a soup and leaves HashLife far behind.

mod outlook;
#[cfg(test)]
mod tests;

use self::outlook::Outlook;
use super::pace::Lap;
use crate::engine::{EngineKind, Intent};

/// The share of a run's time that may be wasted: in a fresh soup; in a level one, or on a pattern
/// that explodes or dies down; and elsewhere.
const SOUP_SHARE: f64 = 0.03;
const RESTLESS_SHARE: f64 = 0.12;
const LARGE_SHARE: f64 = 0.3;
/// A run may be stopped long before its end, so waste stays under this many seconds plus the large
/// share of the time so far.
const MOST_CREDIT: f64 = 2.0;
/// Play hides how long the run will be, so it gets this share more, up to this many seconds.
const PLAY_SHARE: f64 = 1.0;
const PLAY_CREDIT: f64 = 0.04;
/// The shortest time worth measuring, in seconds.
const SHORTEST: f64 = 0.000_25;
/// Tiles go first, to show what they cost, if moving there and back takes less than this.
const QUICK_TRIP: f64 = 0.002;
/// An engine must be this much faster to take over, so that near ties do not flip back and forth.
const MARGIN: f64 = 1.2;
/// HashLife is close behind while it takes no more than this many times as long.
const CLOSE: f64 = 2.0;
/// HashLife's first steps are short and dear. A start costs about this many generations on tiles.
const START_GENERATIONS: f64 = 32.0;
/// Every tile is awake at first, so tiles are judged only after this many times their number in work.
const SETTLING: f64 = 12.0;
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
/// Or its cost may level off above that. This much growth or less is level, once the soup is this
/// old: until then, even one that is dying down keeps every tile awake.
const LEVEL: f64 = 0.1;
const SOUP_YOUTH: f64 = 1000.0;

// Rough costs in seconds, for decisions that must be made before anything is measured.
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
    pub planes: usize,
}

impl Bulk {
    fn is_like_soup(&self) -> bool {
        let nodes = self.nodes / self.planes.max(1) as f64;
        self.cells > self.tiles * SOUP_CELLS && nodes > self.tiles * SOUP_NODES
    }
}

/// The engine in charge, as it stands.
pub struct Standing {
    pub kind: EngineKind,
    /// The seconds that it has been stepping.
    pub tenure: f64,
    /// Its seconds and its work a generation, of late.
    pub cost: f64,
    pub work: f64,
    /// Whether it has only just finished some generations, so that a change would lose little.
    pub has_just_gained: bool,
    /// The generations in the step under way, and about how many it has covered, which a change
    /// would lose.
    pub step: f64,
    pub covered: f64,
    /// The nodes that its cells would make.
    pub nodes: f64,
}

#[derive(Default)]
pub struct Referee {
    pub intent: Intent,
    elapsed: f64,
    generations: f64,
    waste: f64,
    /// The waste, less all that HashLife has gained. Unlike the waste, it can fall below zero.
    balance: f64,
    /// What tiles would have needed for HashLife's generations since they were last counted.
    presumed: f64,
    /// The pattern when it was last looked at, and the value of `elapsed` then.
    bulk: Bulk,
    looked_at: f64,
    tiles: Outlook,
    /// The work of tiles since that look, and the value of `elapsed` when they were last judged.
    worked: f64,
    timed_at: f64,
    /// The most work a generation of a soup that has yet to calm down.
    soup: Option<f64>,
    /// HashLife's seconds a generation, until tiles have taken over for good.
    hashlife_cost: Option<f64>,
    /// Whether tiles have taken over from HashLife, and have yet to be timed.
    is_probing: bool,
}

impl Referee {
    /// For a pattern under a rule whose kernel takes this many operations.
    pub fn new(bulk: Bulk, operations: usize) -> Self {
        let tiles = Outlook::new(bulk.tiles, operations);
        Self { bulk, tiles, soup: bulk.is_like_soup().then_some(bulk.tiles), ..Self::default() }
    }

    /// Whether a run of this many generations should go straight to HashLife.
    pub fn favours_hashlife(&self, remaining: f64) -> bool {
        let credit = self.credit(remaining) + self.bulk.tiles * LOAD_SECONDS;
        self.round_trip() > QUICK_TRIP && credit > self.bulk.nodes * WARM_UP_SECONDS
    }

    /// Counts time in which an engine did some generations.
    pub fn count(&mut self, kind: EngineKind, lap: Lap) {
        self.elapsed += lap.seconds;
        self.generations += lap.generations;
        if kind != EngineKind::HashLife {
            self.worked += lap.work;
            self.tiles.time(lap);
        } else {
            let on_tiles = lap.generations
                * self.tiles.cost_at(self.generations - lap.generations / 2.0).min(f64::MAX);
            self.presumed += on_tiles;
            self.lose(lap.seconds - on_tiles);
        }
    }

    /// Counts time that went on moving or measuring the cells. The first load is no waste.
    pub fn count_change(&mut self, seconds: f64) {
        if self.generations > 0.0 {
            self.elapsed += seconds;
            self.lose(seconds);
        }
    }

    fn lose(&mut self, seconds: f64) {
        self.balance += seconds;
        self.waste = (self.waste + seconds).max(self.balance).max(0.0);
    }

    /// How long an engine may run before the next review.
    pub fn slice(&self) -> f64 {
        (self.elapsed / 16.0).clamp(SHORTEST, 0.05)
    }

    /// Whether it is time to measure the pattern, and to [choose](Self::choose) again.
    pub fn wants_a_look(&mut self, now: &Standing, remaining: f64) -> bool {
        if now.tenure < SHORTEST {
            return false;
        } else if now.kind != EngineKind::HashLife {
            return now.cost.is_finite() && self.tiles_give_way(now, remaining);
        }
        self.hashlife_cost = Some(now.cost);
        let patience = PATIENCE * (self.tiles.cost() / now.cost).clamp(1.0, CLEAR_LEAD);
        let wait = self.looked_at.max(patience * now.nodes * LOOK_SECONDS);
        let is_due = self.elapsed - self.looked_at > wait || self.is_in_doubt(now);
        (now.has_just_gained && is_due) || self.has_hashlife_lost(now, remaining)
    }

    /// The engine that should go on with a pattern that has just been measured.
    pub fn choose(&mut self, now: &Standing, bulk: Bulk, remaining: f64) -> EngineKind {
        let before = std::mem::replace(&mut self.bulk, bulk);
        (self.looked_at, self.worked) = (self.elapsed, 0.0);
        if now.kind != EngineKind::HashLife {
            return EngineKind::HashLife;
        }
        // The tile engine's cost follows the area, as long as the same share of it is asleep.
        let awake = Some(self.tiles.work() / before.tiles).filter(|share| share.is_finite());
        self.tiles.estimate(self.generations, awake.unwrap_or(1.0) * bulk.tiles);
        self.is_probing = self.is_in_doubt(now) || self.has_hashlife_lost(now, remaining);
        if self.is_probing { EngineKind::Tile } else { EngineKind::HashLife }
    }

    #[cold]
    fn tiles_give_way(&mut self, now: &Standing, remaining: f64) -> bool {
        // Tiles that sleep do little work, but they show it soon enough.
        if self.worked < self.bulk.tiles * SETTLING && now.tenure < self.round_trip() {
            return false;
        }
        let correction = self.tiles.count(self.generations, now.work);
        // If tiles are cheaper than was presumed, HashLife has lost more than was counted.
        self.balance += std::mem::take(&mut self.presumed) * (1.0 - correction);
        self.lose(0.0);
        self.timed_at = self.elapsed;
        let (cost, is_growing) = (self.tiles.cost(), self.tiles.growth() > 1.0);
        let peak = self.soup.map(|peak| peak.max(now.work));
        self.soup = peak.filter(|peak| now.work > peak * CALM && !is_growing);
        let was_probing = std::mem::take(&mut self.is_probing);
        let was_faster = self.hashlife_cost.is_some_and(|then| then * MARGIN < cost);
        // Each new start is at least as long as the waste so far, so starts grow rare.
        let least = START_GENERATIONS * cost
            + match was_probing {
                true => self.round_trip() * 2.0,
                false => self.waste.max(now.nodes * WARM_UP_SECONDS),
            };
        let has_time = self.is_playing() || self.tiles.ahead(remaining) > least;
        let gives_way = has_time && (was_faster || self.credit(remaining) > least);
        self.hashlife_cost.take_if(|_| !gives_way);
        gives_way
    }

    /// Whether tiles should be timed, because HashLife's lead may be only presumed. The first time
    /// comes sooner: until then, every tile is taken to be awake.
    fn is_in_doubt(&self, now: &Standing) -> bool {
        let trips = PATIENCE / if self.timed_at > 0.0 { 2.0 } else { 4.0 };
        now.cost * CLEAR_LEAD > self.tiles.cost()
            && self.elapsed > self.timed_at * 2.0 + trips * self.round_trip()
    }

    fn has_hashlife_lost(&self, now: &Standing, remaining: f64) -> bool {
        let to_finish = (now.step - now.covered) * now.cost;
        now.cost > self.tiles.cost_at(self.generations + now.covered) * MARGIN
            && (now.step == 0.0 || to_finish > self.tiles.ahead(now.step))
            && now.tenure > self.bulk.nodes * WARM_UP_SECONDS / 2.0
            && self.credit(remaining) + self.bulk.tiles * LOAD_SECONDS <= 0.0
    }

    /// The seconds that it takes to move the cells to tiles and back.
    fn round_trip(&self) -> f64 {
        SHORTEST + 2.0 * (self.bulk.tiles * LOAD_SECONDS + self.bulk.nodes * LOOK_SECONDS)
    }

    /// The seconds that may still be wasted, with this many generations to go.
    fn credit(&self, remaining: f64) -> f64 {
        let (behind, ahead) = (self.elapsed - self.waste, self.tiles.ahead(remaining));
        let is_level = self.generations > SOUP_YOUTH && self.tiles.growth().abs() < LEVEL;
        if self.soup.is_some() && !is_level {
            return SOUP_SHARE * (behind + ahead.min(behind)) - self.waste;
        }
        let share = LARGE_SHARE - (LARGE_SHARE - RESTLESS_SHARE) * self.unrest();
        let for_run = (share * (behind + ahead)).min(MOST_CREDIT + LARGE_SHARE * behind);
        // HashLife seldom gains on short steps, since each passes over its whole tree. But a pattern
        // that grows is cheapest to learn while it is small.
        let is_hopeful = remaining > START_GENERATIONS || self.tiles.growth() > 0.5;
        let is_racing = self.is_playing() && is_hopeful;
        for_run + if is_racing { PLAY_CREDIT.min(PLAY_SHARE * behind) } else { 0.0 } - self.waste
    }

    /// How likely chaos is, from 0 to 1.
    fn unrest(&self) -> f64 {
        // Even a level soup may be chaos that never ends.
        if self.soup.is_some() {
            return 1.0;
        }
        let is_close = self.hashlife_cost.is_some_and(|cost| cost < self.tiles.cost() * CLOSE);
        let is_exploding = self.bulk.is_like_soup() && !is_close && !self.is_playing();
        let growth = if is_exploding { self.tiles.growth() } else { 0.0 };
        // A fall counts double, since what tiles would save by it goes unseen under HashLife.
        growth.max(-2.0 * self.tiles.growth()).clamp(0.0, 1.0)
    }

    fn is_playing(&self) -> bool {
        self.intent == Intent::Play
    }
}

//! When to change engines.
//!
//! The tile engine shows its speed at once. HashLife does not: on a machine of period 240 it looks
//! as slow as on chaos until it has seen a whole period, and then it may be a million times faster.
//! So HashLife runs *on credit*. The time that it loses against the tile engine is counted as
//! waste, which may reach a small share of what the tile engine would need for the whole run.
//! That bounds the loss where tiles are better, and gives HashLife a long start where they would
//! take for ever.

use crate::engine::EngineKind;

/// The share of a run's time that may be wasted.
const SHARE: f64 = 0.05;
/// However long the run, credit stays under this many seconds plus half of the time so far.
const MOST_CREDIT: f64 = 2.0;
/// A stream of small requests hides how long the run will be, so it gets this many seconds.
const STREAM_CREDIT: f64 = 0.04;
/// So many requests make a stream.
const STREAM: u32 = 16;
/// The shortest time worth measuring, in seconds.
const SHORTEST: f64 = 0.000_25;
/// An engine must be this much faster to take over, so that near ties do not flip back and forth.
const MARGIN: f64 = 1.2;
/// Until it is measured, the seconds that the tile engine is taken to need a tile a generation.
const TILE_SECONDS: f64 = 15e-9;
/// The seconds a tile that HashLife needs before it can have learnt anything.
const WARM_UP_SECONDS: f64 = 8e-6;
/// Above this many cells a tile, a pattern is taken for a fresh soup, which will soon calm down.
const SOUP_CELLS: f64 = 65.0;

/// How large a pattern is.
#[derive(Clone, Copy, Default)]
pub struct Area {
    pub tiles: f64,
    pub cells: f64,
}

/// The engine in charge, as it stands.
pub struct Standing {
    pub kind: EngineKind,
    /// The seconds that it has been stepping.
    pub tenure: f64,
    /// Its seconds a generation, of late.
    pub cost: f64,
    /// The generations left of the request.
    pub remaining: f64,
}

#[derive(Default)]
pub struct Referee {
    elapsed: f64,
    waste: f64,
    requests: u32,
    is_soup: bool,
    /// The pattern's tiles when it was last looked at, and the value of `elapsed` then.
    pub tiles: f64,
    sized_at: f64,
    /// The tile engine's seconds a generation, measured or estimated.
    tile_cost: f64,
    /// HashLife's seconds a generation when it last ran, and the pattern's tiles then.
    hashlife_cost: Option<(f64, f64)>,
}

impl Referee {
    pub fn new(size: Area) -> Self {
        let is_soup = size.cells > size.tiles * SOUP_CELLS;
        let tiles = size.tiles.max(1.0);
        Self { is_soup, tiles, tile_cost: tiles * TILE_SECONDS, ..Self::default() }
    }

    /// Whether a request for this many generations should go straight to HashLife.
    pub fn favours_hashlife(&self, generations: f64) -> bool {
        self.credit(generations) > self.warm_up()
    }

    pub fn count_request(&mut self) {
        self.requests = self.requests.saturating_add(1);
    }

    /// Counts time in which an engine did some generations.
    pub fn count(&mut self, kind: EngineKind, seconds: f64, generations: f64) {
        self.elapsed += seconds;
        if kind == EngineKind::HashLife {
            let on_tiles = generations * self.tile_cost.min(f64::MAX);
            self.waste = (self.waste + seconds - on_tiles).max(0.0);
        }
    }

    /// How long an engine may run before the next review.
    pub fn slice(&self) -> f64 {
        (self.elapsed / 16.0).clamp(SHORTEST, 0.05)
    }

    /// Whether the other engine should take over. `count_tiles` measures the pattern, which takes
    /// time.
    pub fn wants_change(&mut self, now: &Standing, count_tiles: impl FnOnce() -> f64) -> bool {
        now.tenure >= SHORTEST
            && match now.kind {
                EngineKind::Tile => now.cost.is_finite() && self.tiles_give_way(now, count_tiles()),
                EngineKind::HashLife => self.hashlife_gives_way(now, count_tiles),
            }
    }

    fn tiles_give_way(&mut self, now: &Standing, tiles: f64) -> bool {
        // A slice in which the system ran something else must not look like a slow engine.
        self.tile_cost = now.cost.min(self.tile_cost * MARGIN);
        (self.tiles, self.sized_at) = (tiles, self.elapsed);
        let was_faster = self.hashlife_cost.is_some_and(|(cost, tiles_then)| {
            // Growth slows HashLife's long steps too, though not in proportion. Its short steps
            // were measured while it was learning, and in a browser on code not yet optimised, so
            // that figure counts for less the more the pattern has grown since.
            let growth = tiles / tiles_then;
            let change = if self.is_stream() { growth.max(1.0).recip() } else { growth.sqrt() };
            cost * change * MARGIN < self.tile_cost
        });
        // Each start is at least as long as the waste so far, so starts grow rare.
        was_faster || self.credit(now.remaining) > self.warm_up().max(self.waste)
    }

    fn hashlife_gives_way(&mut self, now: &Standing, count_tiles: impl FnOnce() -> f64) -> bool {
        let has_lost = |referee: &Self| {
            now.cost > referee.tile_cost * MARGIN
                && now.tenure > referee.warm_up()
                && referee.credit(now.remaining) <= 0.0
        };
        if has_lost(self) || self.elapsed > self.sized_at * 4.0 + self.warm_up().min(1.0) {
            // The tile engine's cost follows the area.
            let cost_a_tile = Some(self.tile_cost / self.tiles).filter(|cost| cost.is_finite());
            (self.tiles, self.sized_at) = (count_tiles().max(1.0), self.elapsed);
            self.tile_cost = cost_a_tile.unwrap_or(TILE_SECONDS) * self.tiles;
        }
        self.hashlife_cost = Some((now.cost, self.tiles));
        has_lost(self)
    }

    fn warm_up(&self) -> f64 {
        self.tiles * WARM_UP_SECONDS
    }

    /// The seconds that HashLife may still waste, with this many generations to go.
    fn credit(&self, remaining: f64) -> f64 {
        let ahead = remaining * self.tile_cost;
        let ahead = if self.is_soup { ahead.min(self.elapsed) } else { ahead };
        let for_run = (SHARE * (self.elapsed + ahead)).min(MOST_CREDIT + self.elapsed / 2.0);
        for_run + if self.is_stream() { STREAM_CREDIT } else { 0.0 } - self.waste
    }

    fn is_stream(&self) -> bool {
        self.requests >= STREAM && !self.is_soup
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs a request on model engines, and gives the seconds taken. HashLife's cost a generation
    /// depends on the time that it has had in all.
    fn simulate(size: Area, generations: f64, tile: f64, hashlife: impl Fn(f64) -> f64) -> f64 {
        let mut referee = Referee::new(size);
        let first = referee.favours_hashlife(generations);
        let mut kind = if first { EngineKind::HashLife } else { EngineKind::Tile };
        let (mut remaining, mut tenure, mut learning) = (generations, 0.0, 0.0);
        while remaining > 0.0 {
            let cost = if kind == EngineKind::Tile { tile } else { hashlife(learning) };
            let seconds = referee.slice();
            learning += if kind == EngineKind::Tile { 0.0 } else { seconds };
            (remaining, tenure) = (remaining - seconds / cost, tenure + seconds);
            referee.count(kind, seconds, seconds / cost);
            if referee.wants_change(&Standing { kind, tenure, cost, remaining }, || size.tiles) {
                (kind, tenure) = (kind.other(), 0.0);
            }
        }
        referee.elapsed
    }

    const SPARSE: Area = Area { tiles: 1000.0, cells: 20_000.0 };
    const DENSE: Area = Area { tiles: 1000.0, cells: 300_000.0 };

    #[test]
    fn chaos_loses_little_time_to_hashlife() {
        for (size, generations) in [(SPARSE, 1e3), (SPARSE, 1e6), (DENSE, 1e5), (DENSE, 1e7)] {
            assert!(simulate(size, generations, 2e-5, |_| 4e-4) < generations * 2e-5 * 1.2);
        }
    }

    #[test]
    fn a_long_jump_waits_for_hashlife_to_learn() {
        let learns = |seconds| if seconds < 0.5 { 4e-4 } else { 1e-12 };
        assert!(simulate(SPARSE, 1e9, 2e-5, learns) < 0.6);
    }

    #[test]
    fn a_slow_first_step_does_not_move_a_huge_pattern_to_tiles() {
        let mut referee = Referee::new(Area { tiles: 500_000.0, cells: 7e6 });
        referee.count(EngineKind::HashLife, 0.05, 1.0);
        let standing =
            Standing { kind: EngineKind::HashLife, tenure: 0.05, cost: 0.05, remaining: 1.0 };
        assert!(!referee.wants_change(&standing, || 500_000.0));
    }

    #[test]
    fn a_lost_trial_of_short_steps_is_repeated_once_the_pattern_has_grown() {
        let standing = |kind, cost| Standing { kind, tenure: 0.05, cost, remaining: 1.0 };
        let mut referee = Referee::new(SPARSE);
        (0..STREAM).for_each(|_| referee.count_request());
        referee.count(EngineKind::HashLife, 0.06, 200.0);
        assert!(referee.wants_change(&standing(EngineKind::HashLife, 3e-4), || SPARSE.tiles));
        let mut tries_again = |tiles: f64| {
            let standing = standing(EngineKind::Tile, tiles * TILE_SECONDS);
            (0..20).any(|_| referee.wants_change(&standing, || tiles))
        };
        assert!(!tries_again(SPARSE.tiles));
        assert!(!tries_again(SPARSE.tiles * 2.0));
        assert!(tries_again(SPARSE.tiles * 6.0));
    }

    #[test]
    fn a_soup_that_turns_regular_reaches_hashlife_in_the_end() {
        let learns = |seconds| if seconds < 0.1 { 4e-4 } else { 1e-15 };
        assert!(simulate(DENSE, 1e12, 2e-5, learns) < 4.0);
    }
}

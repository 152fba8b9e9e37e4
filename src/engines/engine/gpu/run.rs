//! The way of cells on to the card and off it: the check, the load, and the rescue when it has failed.

use num_bigint::BigUint;
use num_traits::Zero;

use super::check::Check;
use super::field::{Export, Field, Tally};
use super::link::{Link, Stop};
use super::recipe::Recipe;
use super::world::{Means, World, field_for, frame_for};
use super::{Opener, Orders, shader};
use crate::engine::{EngineChoice, Litter, Resources};
use crate::pattern::Pattern;
use crate::problem::{Code, Problem};
use crate::task::{Budget, Halt};
use crate::universe::{Progress, Universe};

/// The present cells.
pub enum Held {
    /// Before the load and after a rescue, with whether theirs is an odd generation.
    Tree(Pattern, bool),
    World(Box<World>),
}

pub struct Run {
    pub orders: Orders,
    pub held: Held,
    pub link: Option<Link>,
    pub refusal: Option<Problem>,
    recipe: Result<Recipe, Code>,
    check: Option<Box<Check>>,
    has_passed: bool,
    /// The field that the tree is going into, and how many squares have.
    loading: Option<(Field, usize)>,
    export: Export,
    /// The processor's copy, on its way to the present.
    rescue: Option<Box<Universe>>,
    /// The link's time when it was last asked for.
    told_seconds: f64,
}

impl Run {
    pub fn new(recipe: Result<Recipe, Code>) -> Self {
        Self {
            orders: Orders::default(),
            held: Held::Tree(Pattern::new(), false),
            link: None,
            refusal: None,
            recipe,
            check: None,
            has_passed: false,
            loading: None,
            export: Export::default(),
            rescue: None,
            told_seconds: 0.0,
        }
    }

    pub fn take_seconds(&mut self) -> f64 {
        let Some(link) = self.link.as_ref().filter(|link| !link.card.can_wait()) else {
            return 0.0;
        };
        link.seconds - std::mem::replace(&mut self.told_seconds, link.seconds)
    }

    /// Gives up the cells, and says whether the shader is worth keeping.
    pub fn unload(&mut self, litter: &Litter) -> bool {
        self.abandon_export(litter);
        (self.held, self.loading, self.rescue) = (Held::Tree(Pattern::new(), false), None, None);
        if let Some(link) = self.link.as_mut().filter(|_| self.has_passed) {
            link.allocate(1, 1);
        }
        self.link.is_some()
    }

    pub fn abandon_export(&mut self, litter: &Litter) {
        litter.add(Some(std::mem::take(&mut self.export).cells));
    }

    pub fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        if self.refusal.is_some() {
            return Err(Halt::OutOfMemory);
        }
        self.abandon_export(given.litter);
        let outcome = self.load(remaining, given).and_then(|()| {
            self.with_world(&given.budget, given.memory, |world, means| {
                world.advance(remaining, means)
            })
        });
        self.heed(outcome)
    }

    pub fn look(&mut self, budget: &Budget) -> Result<(), Halt> {
        let outcome = self.with_world(budget, 0, World::look);
        self.heed(outcome)
    }

    pub fn land(&mut self, budget: &Budget, threads: usize) -> Result<(), Halt> {
        let can_wait = self.link.as_ref().is_some_and(|link| link.card.can_wait());
        if can_wait || budget.deadline().is_finite() {
            let outcome = self.with_world(budget, 0, World::land);
            if self.heed(outcome) == Err(Halt::Yielded) {
                return Err(Halt::Yielded);
            }
        }
        self.rescue(budget, threads)
    }

    pub fn export(&mut self, given: &Resources) -> Result<Pattern, Halt> {
        self.land(&given.budget, given.threads)?;
        match &self.held {
            Held::Tree(cells, _) => Ok(cells.clone()),
            Held::World(world) => world.field.export(&mut self.export, &given.budget),
        }
    }

    /// Does nothing unless the cells are on a card.
    fn with_world(
        &mut self,
        budget: &Budget,
        memory: usize,
        work: impl FnOnce(&mut World, &mut Means) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        match (&mut self.held, &self.recipe, &mut self.link) {
            (Held::World(world), Ok(recipe), Some(link)) => {
                work(world, &mut Means { recipe, link, orders: &self.orders, budget, memory })
            }
            _ => Ok(()),
        }
    }

    fn heed(&mut self, outcome: Result<(), Stop>) -> Result<(), Halt> {
        outcome.map_err(|stop| match stop {
            Stop::Yielded => Halt::Yielded,
            Stop::Refused(reason) => {
                (self.refusal, self.link) = (Some(reason), None);
                Halt::OutOfMemory
            }
        })
    }

    /// Opens the card, checks it, and makes a world of the tree. An empty one only passes the time.
    fn load(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Stop> {
        let Held::Tree(cells, odd) = &mut self.held else { return Ok(()) };
        let (recipe, budget) = (self.recipe.as_ref().map_err(|&code| code)?, &given.budget);
        let bounds = cells.bounds();
        let frame = bounds.as_ref().map(|at| frame_for(at, recipe, given.memory)).transpose()?;
        let link = match &mut self.link {
            Some(link) => link,
            none => none.insert(Link::new(opener(&self.orders)?(&shader::source(recipe)))),
        };
        link.finish(budget)?;
        if !self.has_passed {
            let check = match &mut self.check {
                Some(check) => check,
                none => none.insert(Box::new(Check::new(recipe, link)?)),
            };
            check.run(recipe, link, budget)?;
            (self.check, self.has_passed) = (None, true);
        }
        let Some((bounds, frame)) = bounds.zip(frame).filter(|_| !remaining.is_zero()) else {
            *odd ^= std::mem::take(remaining).bit(0);
            return Ok(());
        };
        let (mut field, mut done) = match self.loading.take() {
            Some(loading) => loading,
            None => (field_for(frame, link)?, 0),
        };
        let area = field.frame.area_of(&bounds);
        if field.flip(cells, &area, &mut done, budget).is_err() {
            self.loading = Some((field, done));
            return Err(Stop::Yielded);
        }
        let tally = Tally { population: cells.weight() as u64, area };
        self.held = Held::World(Box::new(World::new(field, Some(tally), *odd, link)));
        Ok(())
    }

    /// If the copy is behind, runs it up to the present on the processor.
    fn rescue(&mut self, budget: &Budget, threads: usize) -> Result<(), Halt> {
        let (Held::World(world), Ok(recipe)) = (&self.held, &self.recipe) else { return Ok(()) };
        if world.behind == 0 {
            return Ok(());
        }
        let start = u64::from(world.odd) ^ (world.behind % 2);
        let universe = match &mut self.rescue {
            Some(universe) => universe,
            none => {
                let cells = world.field.export(&mut self.export, budget)?;
                let mut universe = Universe::new(cells, recipe.rule.clone(), start.into());
                universe.set_engine(EngineChoice::Tile);
                // An export is never refused. The next engine is held to the limit.
                universe.set_memory_limit(usize::MAX);
                universe.set_threads(threads);
                none.insert(Box::new(universe))
            }
        };
        let is_done = |progress: Result<Progress, _>| match progress {
            Ok(Progress::Done) => Ok(()),
            Ok(Progress::Yielded) => Err(Halt::Yielded),
            Err(_) => Err(Halt::OutOfMemory),
        };
        is_done(universe.advance(&(start + world.behind).into(), budget))?;
        is_done(universe.export(budget))?;
        (self.held, self.rescue) = (Held::Tree(universe.pattern(), world.odd), None);
        Ok(())
    }
}

fn opener(orders: &Orders) -> Result<Opener, Problem> {
    #[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
    let own = || Ok(super::adapter()?.opener());
    #[cfg(not(all(feature = "gpu", not(target_arch = "wasm32"))))]
    let own = || Err(Code::GPU_NOT_BUILT.into());
    orders.opener.clone().map_or_else(own, Ok)
}

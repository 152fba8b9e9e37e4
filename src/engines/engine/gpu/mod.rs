//! The GPU engine: every cell of a rectangle, in every generation, on a graphics card.
//!
//! [`shader`] writes the rule for the card, and [`check`] tries that against the processor. The cells
//! are then a [`World`], which runs in [legs](leg).
//!
//! When the card cannot go on, the engine *refuses*: it stops as if it were out of memory, and gives
//! the reason. Its cells can still be exported, if need be by running the processor's copy of them up
//! to the present.

mod card;
mod check;
mod field;
mod leg;
mod link;
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
mod native;
mod picture;
mod recipe;
mod run;
mod shader;
mod world;

use std::cell::RefCell;

use num_bigint::BigUint;

pub use self::card::{Card, ENTRIES, MOST_PASSES, Opener, Pass, REPORT};
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
pub use self::native::{Adapter, adapter};
use self::picture::nearer;
use self::recipe::Recipe;
use self::run::{Held, Run};
use self::world::World;
use super::{Cells, Design, Engine, EngineKind, Halt, Headway, Litter, Resources, Size};
use crate::pattern::{Pattern, Rect};
use crate::problem::Problem;
use crate::raster::{Canvas, Tint, Viewport};
use crate::rule::Rule;
use crate::task::Budget;

/// It takes any cells, so that it can say what is wrong with them.
pub(super) const DESIGN: Design = Design {
    kind: EngineKind::Gpu,
    runs: |_| true,
    holds: |_| true,
    least_bytes: |_, _| 0.0,
    operations: |_| 0,
    build: |setup| Box::new(Gpu(Run::new(Recipe::new(&setup.rule)).into())),
};

/// What the engine is told, besides how far to go.
#[derive(Clone, Default)]
pub(super) struct Orders {
    /// The way to the card, in place of `wgpu`.
    pub opener: Option<Opener>,
    /// What is on the screen.
    pub sight: Option<Viewport>,
    /// Whether more than a count and that sight may be read as soon as the target is reached.
    pub reads_on_arrival: bool,
}

/// Whether it runs this rule, and cells with these bounds would be within `memory`.
pub(super) fn suits(rule: &Rule, bounds: &Rect, memory: usize) -> bool {
    Recipe::new(rule).and_then(|recipe| world::frame_for(bounds, &recipe, memory)).is_ok()
}

pub(super) struct Gpu(RefCell<Run>);

impl Gpu {
    pub fn give(&self, orders: Orders) {
        self.0.borrow_mut().orders = orders;
    }

    pub fn refusal(&self) -> Option<Problem> {
        self.0.borrow().refusal.clone()
    }

    /// Whether only a return to the host can bring any progress.
    pub fn is_waiting(&self) -> bool {
        self.0.borrow().link.as_ref().is_some_and(link::Link::is_waiting)
    }

    /// The time that the card has worked with nobody waiting for it, since this was last asked.
    pub fn take_seconds(&self) -> f64 {
        self.0.borrow_mut().take_seconds()
    }

    /// Whether the present cells are in the processor's memory.
    pub fn has_landed(&self) -> bool {
        self.read(|_| true, |world| world.behind == 0)
    }

    /// Works towards that.
    pub fn land(&self, given: &Resources) -> Result<(), Halt> {
        self.0.borrow_mut().land(&given.budget, given.threads)
    }

    /// Works towards a picture of the sight.
    pub fn look(&self, given: &Resources) -> Result<(), Halt> {
        self.0.borrow_mut().look(&given.budget)
    }

    /// The viewport to draw in place of `wanted`, if that cannot be drawn yet.
    pub fn instead_of(&self, wanted: &Viewport) -> Option<Viewport> {
        let other = |world: &World| world.pictured().unwrap_or(wanted).clone();
        self.read(|_| None, |world| (!world.can_draw(wanted)).then(|| other(world)))
    }

    fn read<T>(&self, tree: impl FnOnce(&Pattern) -> T, world: impl FnOnce(&World) -> T) -> T {
        match &self.0.borrow().held {
            Held::Tree(cells, _) => tree(cells),
            Held::World(cells) => world(cells),
        }
    }

    /// In a page this is slow, since the processor has to run the cells itself. So a page lands first.
    fn land_now(&self) {
        _ = self.0.borrow_mut().land(&Budget::ENDLESS, 1);
    }

    fn prepare_to_draw(&self, viewport: &Viewport) {
        let can_wait = self.0.borrow().link.as_ref().is_some_and(|link| link.card.can_wait());
        if can_wait && self.instead_of(viewport).is_some() {
            self.land_now();
        }
    }
}

impl Engine for Gpu {
    fn load(&mut self, pattern: &Pattern, _: &Size, odd_generation: bool) {
        self.0.get_mut().held = Held::Tree(pattern.clone(), odd_generation);
    }

    fn unload(&mut self, litter: &Litter) -> bool {
        self.0.get_mut().unload(litter)
    }

    fn advance(&mut self, remaining: &mut BigUint, given: &Resources) -> Result<(), Halt> {
        self.0.get_mut().advance(remaining, given)
    }

    fn headway(&self) -> Headway {
        Headway::default()
    }

    fn is_loaded(&self) -> bool {
        true
    }

    fn flip(&mut self, cells: &Pattern, given: &Resources) -> bool {
        self.land_now();
        let run = self.0.get_mut();
        run.abandon_export(given.litter);
        match &mut run.held {
            Held::Tree(..) => false,
            Held::World(world) => world.flip(cells),
        }
    }

    fn export(&self, given: &Resources) -> Result<Pattern, Halt> {
        self.0.borrow_mut().export(given)
    }

    fn nodes(&self) -> usize {
        // Cells that are not here yet are never quick to export.
        let least = if self.has_landed() { 0 } else { super::auto::QUICK_NODES };
        self.read(|_| 0, |world| least.max(world.field.frame.nodes() as usize))
    }

    fn is_exported(&self) -> bool {
        self.read(|_| true, |_| false)
    }

    fn memory_bytes(&self) -> usize {
        self.read(|_| 0, World::bytes)
    }

    fn peak_bytes(&self) -> usize {
        self.read(|_| 0, World::peak_bytes)
    }

    fn cells(&self) -> Option<&dyn Cells> {
        Some(self)
    }

    fn as_gpu(&self) -> Option<&Gpu> {
        Some(self)
    }
}

impl Cells for Gpu {
    fn population(&self) -> BigUint {
        self.read(Pattern::population, |world| world.tally().population.into())
    }

    fn bounds(&self) -> Option<Rect> {
        self.read(Pattern::bounds, World::bounds)
    }

    fn within(&self, mask: &Pattern) -> Pattern {
        self.land_now();
        self.read(|cells| Cells::within(cells, mask), |world| world.field.within(mask))
    }

    fn draw(&self, viewport: &Viewport, frame: &mut Vec<u8>) {
        self.prepare_to_draw(viewport);
        match &self.0.borrow().held {
            Held::Tree(cells, _) => viewport.draw(cells, frame),
            Held::World(world) => {
                let mut canvas = Canvas::new(&nearer(viewport), frame);
                world.draw(viewport, world.field.frame.planes, &mut canvas);
                canvas.finish();
            }
        }
    }

    fn draw_states(&self, viewport: &Viewport, tint: Tint, frame: &mut Vec<u8>) {
        self.prepare_to_draw(viewport);
        match &self.0.borrow().held {
            Held::Tree(cells, _) => viewport.draw_states(tint, cells, frame),
            Held::World(world) => nearer(viewport).paint(tint, frame, |canvas| {
                for (layer, canvas) in canvas.layers().enumerate() {
                    world.draw(viewport, layer, canvas);
                }
            }),
        }
    }
}

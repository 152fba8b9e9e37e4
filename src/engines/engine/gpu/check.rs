//! Trying a shader against the processor, before any cells are trusted to it.
//!
//! A soup that spans several workgroups, on a grid of odd sides with the rule's kind of edges, runs in
//! both. The cells, their count and their picture must agree.

use num_bigint::BigUint;

use super::Orders;
use super::field::{Export, Frame};
use super::link::{Link, Stop};
use super::recipe::{Ends, Recipe};
use super::world::{Means, World, field_for};
use crate::engine::EngineChoice;
use crate::pattern::{Builder, Op, Pattern, Rect};
use crate::problem::Code;
use crate::raster::{Canvas, Viewport};
use crate::rule::Rule;
use crate::task::Budget;
use crate::universe::{Progress, Universe};

const SIDES: [u32; 2] = [275, 243];

pub struct Check {
    world: World,
    reference: Universe,
    /// The generations to compare at, last first, each with the scale of its picture.
    rounds: Vec<(u32, u32)>,
    /// How far the card still has to go to the next.
    remaining: BigUint,
}

impl Check {
    pub fn new(recipe: &Recipe, link: &Link) -> Result<Self, Stop> {
        // A long range may lengthen the sides.
        let [across, down] = [0, 1].map(|axis| match recipe.ends[axis] {
            Ends::Open => 0,
            _ => SIDES[axis],
        });
        let is_joined = recipe.ends.iter().any(|ends| matches!(ends, Ends::Joined(_)));
        let rule = recipe
            .rule
            .on_grid(&format!("{}{across},{down}", if is_joined { 'T' } else { 'P' }))?;
        let mut reference = Universe::new(soup(&rule), rule.clone(), BigUint::ZERO);
        reference.set_engine(EngineChoice::Tile);
        let bounds = Rect::new(-140, -140, 280, 280);
        let frame = Frame::round(&bounds, Recipe::ends_of(&rule)?, recipe);
        let mut field = field_for(frame.ok_or(Code::GPU_TOO_LARGE)?, link)?;
        let area = field.frame.area_of(&bounds);
        _ = field.flip(&reference.pattern(), &area, &mut 0, &Budget::ENDLESS);
        // Most long ranges soon empty a soup, so the first generation is compared too.
        let rounds = vec![(recipe.kernel.depth() + 3, 2), (1, 0)];
        Ok(Self {
            world: World::new(field, None, false, link),
            reference,
            rounds,
            remaining: 1u8.into(),
        })
    }

    /// Succeeds once the card has passed.
    pub fn run(&mut self, recipe: &Recipe, link: &mut Link, budget: &Budget) -> Result<(), Stop> {
        while let Some(&(generation, scale)) = self.rounds.last() {
            let sight = Viewport { x: (-41).into(), y: (-37).into(), scale, width: 90, height: 70 };
            let orders = Orders { sight: Some(sight.clone()), ..Orders::default() };
            let means = &mut Means { recipe, link, orders: &orders, budget, memory: usize::MAX };
            self.world.advance(&mut self.remaining, means)?;
            self.world.land(means)?;
            if self.reference.advance(&generation.into(), budget)? == Progress::Yielded {
                return Err(Stop::Yielded);
            }
            if !self.agrees(&sight) {
                return Err(Code::GPU_WRONG.into());
            }
            self.rounds.pop();
            self.remaining = self.rounds.last().map_or(0, |(next, _)| next - generation).into();
        }
        Ok(())
    }

    fn agrees(&self, sight: &Viewport) -> bool {
        let (Self { world, reference, .. }, mut drawn, mut wanted) = (self, Vec::new(), Vec::new());
        let mut canvas = Canvas::new(sight, &mut drawn);
        world.draw(sight, world.field.frame.planes, &mut canvas);
        canvas.finish();
        reference.draw_live(sight, &mut wanted);
        let cells = world.field.export(&mut Export::default(), &Budget::ENDLESS);
        cells == Ok(reference.pattern()) && *world.tally() == world.field.tally() && drawn == wanted
    }
}

/// Random cells, which are denser towards the bottom so that every count occurs. Some are fading.
fn soup(rule: &Rule) -> Pattern {
    let mut seed = 1970u64;
    let mut random = move || {
        seed = seed.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (seed >> 32) as u32
    };
    let (mut living, mut young, mut old) = (Builder::new(), Builder::new(), Builder::new());
    for y in -128..128i64 {
        for x in (-140..140).step_by(28) {
            // Each binary digit of the density, lowest first, halves the live cells or the dead.
            let density = (y + 128) / 16;
            let mix = |cells: u32, digit: u32| {
                if density >> digit & 1 == 1 { cells | random() } else { cells & random() }
            };
            living.bits(x, y, (0..4).fold(u32::MAX, mix) >> 4);
            young.bits(x, y, (random() & random() & random() & random()) >> 4);
            old.bits(x, y, (random() & random() & random() & random()) >> 4);
        }
    }
    let last = (rule.states() - 1) as u8;
    let fading = [(young, last.min(2)), (old, last)];
    fading.into_iter().fold(living.finish().into(), |all: Pattern, (cells, state)| {
        all.combined(&Pattern::in_state(cells.finish(), state), Op::Or)
    })
}

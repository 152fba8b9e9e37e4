//! The driver's dealings with the GPU engine: its orders, and carrying on when it refuses.

use super::{Change, Driver};
use crate::engine::gpu::{self, Gpu, Opener, Orders};
use crate::engine::{Budget, Engine, Halt, Intent};
use crate::problem::{Code, Problem};
use crate::raster::Viewport;

/// What is wanted of the card, and what has come of that.
#[derive(Default)]
pub struct Wishes {
    pub opener: Option<Opener>,
    pub sight: Option<Viewport>,
    /// Whether play will read no more than a count and the sight, unless it lands first.
    pub only_watches: bool,
    /// Why the card is not in use, though it is the choice.
    refusal: Option<Problem>,
    /// The last reason that was given, so that each edit does not bring it again.
    told: Option<Problem>,
    warning: Option<Problem>,
}

impl Wishes {
    pub fn is_refused(&self) -> bool {
        self.refusal.is_some()
    }

    pub fn take_warning(&mut self) -> Option<Problem> {
        self.warning.take()
    }

    pub fn start_afresh(&mut self) {
        (self.refusal, self.told) = (None, None);
    }

    pub fn try_again(&mut self) {
        self.refusal = None;
    }

    pub fn try_other_cells(&mut self) {
        self.refusal
            .take_if(|reason| [Code::GPU_TOO_LARGE, Code::GPU_MEMORY].contains(&reason.code));
    }
}

impl Driver {
    pub fn has_landed(&self) -> bool {
        self.gpu().is_none_or(Gpu::has_landed)
    }

    /// Works towards having the cells in the processor's memory, or else only a picture of the sight.
    pub fn fetch(&mut self, lands: bool, budget: &Budget) -> Result<(), Halt> {
        self.give_orders();
        let Some(gpu) = self.gpu() else { return Ok(()) };
        let given = self.resources(budget);
        let outcome = if lands { gpu.land(&given) } else { gpu.look(&given) };
        if self.heed_refusal() && !lands { Ok(()) } else { outcome }
    }

    pub fn instead_of(&self, wanted: &Viewport) -> Option<Viewport> {
        self.gpu().filter(|_| self.pattern.get().is_none())?.instead_of(wanted)
    }

    /// Whether the GPU engine could run the rule on these cells, within the memory limit.
    pub fn suits_card(&self) -> bool {
        self.cells().bounds().is_some_and(|bounds| gpu::suits(self.rule(), &bounds, self.memory))
    }

    /// Tries the card again, if memory was all that it lacked.
    pub(super) fn offer_more_memory(&mut self) {
        if self.card.refusal.take_if(|reason| reason.code == Code::GPU_MEMORY).is_some() {
            self.restart();
        }
    }

    pub fn take_card_seconds(&self) -> f64 {
        self.gpu().map_or(0.0, Gpu::take_seconds)
    }

    fn gpu(&self) -> Option<&Gpu> {
        self.engine().and_then(Engine::as_gpu)
    }

    pub(super) fn give_orders(&self) {
        if let Some(gpu) = self.gpu() {
            let Wishes { opener, sight, only_watches, .. } = &self.card;
            let reads_on_arrival = !(*only_watches && self.intent == Intent::Play);
            gpu.give(Orders { opener: opener.clone(), sight: sight.clone(), reads_on_arrival });
        }
    }

    pub(super) fn waits_for_card(&self) -> bool {
        self.gpu().is_some_and(Gpu::is_waiting)
    }

    /// If the GPU engine has refused, has another take over, and says so.
    pub(super) fn heed_refusal(&mut self) -> bool {
        let Some(reason) = self.gpu().and_then(Gpu::refusal) else { return false };
        // Another is already on its way.
        if self.change == Some(Change::Restart) {
            return true;
        }
        if self.has_advanced {
            self.card.told = None;
        }
        if self.card.told.replace(reason.clone()).as_ref() != Some(&reason) {
            self.card.warning = Some(Code::GPU_UNUSED.with_phrase("reason", reason.clone()));
        }
        self.card.refusal = Some(reason);
        self.restart();
        true
    }
}

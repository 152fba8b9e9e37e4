//! A real card that behaves as a page's does, and that can be made to go wrong.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use boundless_engines::engine::Intent;
use boundless_engines::engine::gpu::{Card, Opener, Pass};
use boundless_life::{EngineChoice, Pattern, Progress, Universe};
use boundless_model::problem::{Code, Problem};

use crate::support::{advance_briefly, briefly, soup, universe};

/// A device of its own, and a way to destroy it.
pub fn open() -> Option<(Opener, Box<dyn Fn()>)> {
    #[cfg(feature = "gpu")]
    if let Ok(adapter) = boundless_engines::engine::gpu::Adapter::open() {
        return Some((adapter.clone().opener(), Box::new(move || adapter.lose())));
    }
    None
}

#[derive(Default)]
pub struct Controls {
    pub is_lost: AtomicBool,
    /// Whether a bit in the middle of each long read is wrong.
    pub lies: AtomicBool,
    /// In words, unless it is 0.
    pub largest_buffer: AtomicUsize,
    pub words_read: AtomicUsize,
}

struct StandIn {
    card: Box<dyn Card>,
    controls: Arc<Controls>,
    has_been_asked: bool,
}

/// Has `universe` run on a stand-in.
pub fn attach(universe: &mut Universe) -> Arc<Controls> {
    let (controls, (opener, _)) = (Arc::<Controls>::default(), open().expect("an adapter"));
    let shared = controls.clone();
    universe.set_card(Arc::new(move |shader| {
        Box::new(StandIn { card: opener(shader), controls: shared.clone(), has_been_asked: false })
    }));
    universe.set_engine(EngineChoice::Gpu);
    controls
}

impl Card for StandIn {
    fn can_wait(&self) -> bool {
        false
    }

    fn poll(&mut self, _: f64) -> Result<Option<f64>, Problem> {
        self.has_been_asked ^= true;
        match self.controls.is_lost.load(Relaxed) {
            true => Err(Code::GPU_LOST.with("detail", "unplugged")),
            false if self.has_been_asked => Ok(None),
            // A steady time makes the legs the same on every machine.
            false => Ok(self.card.poll(f64::INFINITY)?.map(|_| 0.001)),
        }
    }

    fn largest_buffer(&self) -> usize {
        match self.controls.largest_buffer.load(Relaxed) {
            0 => self.card.largest_buffer(),
            words => words,
        }
    }

    fn allocate(&mut self, generation: usize, report: usize) {
        self.card.allocate(generation, report);
    }

    fn write(&mut self, buffer: u32, at: usize, words: &[u32]) {
        self.card.write(buffer, at, words);
    }

    fn submit(&mut self, passes: &[Pass], buffer: u32, words: Range<usize>) {
        self.card.submit(passes, buffer, words);
    }

    fn read(&mut self, words: &mut [u32]) -> Result<(), Problem> {
        self.card.read(words)?;
        self.controls.words_read.fetch_add(words.len(), Relaxed);
        words[words.len() / 2] ^= u32::from(words.len() > 1000 && self.controls.lies.load(Relaxed));
        Ok(())
    }
}

/// A soup in the middle of a universe of this rule: for the card, and for the processor.
pub fn pair(rule: &str, side: i64) -> [Universe; 2] {
    let cells = Pattern::from_iter(soup(7, side, (-side / 2, -side / 2)));
    [EngineChoice::Gpu, EngineChoice::Tile].map(|engine| universe(cells.clone(), rule, engine))
}

/// Plays to a generation, as a page does.
pub fn play(universe: &mut Universe, generation: u32) {
    universe.set_intent(Intent::Play);
    universe.set_only_watching(true);
    while advance_briefly(universe, &generation.into(), 50) == Progress::Yielded {}
}

pub fn fetch(universe: &mut Universe, lands: bool) {
    while briefly(50, |budget| universe.fetch(lands, budget).unwrap()) == Progress::Yielded {}
}

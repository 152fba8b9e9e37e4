//! What the engine asks of a graphics card. A page answers with WebGPU, and other programs with `wgpu`.
//!
//! A host knows nothing of cells. It compiles one shader, keeps a few buffers, and runs one
//! submission at a time, each of which ends by reading some words back.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};

use crate::problem::Problem;

/// Starts to compile a shader, whose entry points are [`ENTRIES`]. The card is busy until it has.
pub type Opener = Arc<dyn Fn(&str) -> Box<dyn Card> + Send + Sync>;

/// The shader's entry points, by [`Pass::entry`].
pub const ENTRIES: [&str; 3] = ["advance", "count", "picture"];
/// The number of the buffer for counts and pictures. Those below it each hold a generation.
pub const REPORT: u32 = 3;
/// The most passes in a submission.
pub const MOST_PASSES: usize = 256;

/// One dispatch. The shader reads all of it as its uniform at binding 0, so it has the length by
/// which WebGPU lets such a binding move. The report is at binding 3.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Pass {
    /// Which of the [`ENTRIES`] to run.
    pub entry: u32,
    /// The buffer at binding 1.
    pub source: u32,
    /// The buffer at binding 2, which is another.
    pub sink: u32,
    /// The number of workgroups.
    pub groups: u32,
    pub(super) job: Job,
    padding: [u32; 48],
}

/// The part of a [`Pass`] that only the shader reads: see `shader/cells.wgsl`.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Job {
    pub width: u32,
    pub height: u32,
    pub stride: u32,
    pub first: u32,
    pub generations: u32,
    pub odd: u32,
    pub stamp: u32,
    pub scale: u32,
    pub left: i32,
    pub top: i32,
    pub columns: u32,
    pub rows: u32,
}

impl Pass {
    pub(super) const ADVANCE: u32 = 0;
    pub(super) const COUNT: u32 = 1;
    pub(super) const PICTURE: u32 = 2;
    /// WebGPU's least limit on a dispatch.
    pub(super) const MOST_GROUPS: u32 = 65_535;

    pub(super) fn new(entry: u32, [source, sink]: [u32; 2], groups: Range<u32>, job: Job) -> Self {
        let job = Job { first: groups.start, ..job };
        Self { entry, source, sink, groups: groups.len() as u32, job, padding: [0; 48] }
    }
}

/// A graphics card with one shader. Sizes and places are in words of 32 bits. Once anything has
/// failed, [`Self::poll`] gives the reason, and the rest does nothing.
pub trait Card: Send {
    /// Whether [`Self::poll`] can wait. In a page, nothing arrives until the engine has returned.
    fn can_wait(&self) -> bool;

    /// How many seconds the last work took, or `None` if it is not done within `seconds`.
    fn poll(&mut self, seconds: f64) -> Result<Option<f64>, Problem>;

    /// The most that a buffer can hold. It is known once the card has first been idle.
    fn largest_buffer(&self) -> usize;

    /// Replaces the buffers: each generation's, and the report, which is as long as any read.
    fn allocate(&mut self, generation: usize, report: usize);

    /// Writes to a buffer, after all that has been submitted.
    fn write(&mut self, buffer: u32, at: usize, words: &[u32]);

    /// Runs `passes`, and then fetches these words of a buffer. The card must be idle.
    fn submit(&mut self, passes: &[Pass], buffer: u32, words: Range<usize>);

    /// Gives the words that were fetched. The card must be idle.
    fn read(&mut self, words: &mut [u32]) -> Result<(), Problem>;
}

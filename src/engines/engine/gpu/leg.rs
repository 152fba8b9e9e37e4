//! A leg: some generations on the card, and the reading of what became of them.
//!
//! The card has three buffers. A leg starts from the one that holds the present, and goes to and fro
//! between the other two. So until its end it can be dropped, and nothing has changed.

use super::card::{Job, MOST_PASSES, Pass, REPORT};
use super::field::{Frame, Tally};
use super::link::{Link, Stop, check_time};
use super::picture::Window;
use super::recipe::Recipe;
use super::shader::{COUNTED, HEAD, THREADS};
use crate::problem::Code;
use crate::task::Budget;

/// The most words that go to or from the card at once, about 16 MiB. One pass makes a picture of this size.
pub const PIECE: usize = (Pass::MOST_GROUPS * THREADS) as usize;
/// Those of a submission that advance. The rest count, and make the picture.
const MOST_SWEEPS: usize = MOST_PASSES - 16;
/// Reading and writing its cells takes a workgroup about as long as this many generations.
const OVERHEAD: u32 = 2;

/// The length of the report's buffer.
pub fn report_words(frame: &Frame) -> usize {
    (2 * frame.words() + HEAD as u64).min(PIECE as u64) as usize
}

pub struct Leg {
    pub generations: u32,
    /// The buffer that holds the present, and the one that holds the latest whole generation.
    start: u32,
    pub latest: u32,
    job: Job,
    groups: u32,
    /// The generations that are submitted, and the workgroups of the sweep after those.
    done: u32,
    swept: u32,
    stage: Stage,
    /// What has come back. The picture is of `window`, if that is not too large.
    pub tally: Option<Tally>,
    pub window: Option<Window>,
    pub picture: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Advancing,
    Reporting,
    /// The cells before this word have come, and perhaps the next have been asked for.
    Fetching(usize, bool),
}

impl Leg {
    /// One of up to `most` generations: as many as the card does in a submission.
    pub fn new(
        frame: &Frame,
        recipe: &Recipe,
        link: &Link,
        start: u32,
        odd: bool,
        most: u32,
    ) -> Self {
        let (width, height, stride) = (frame.width, frame.height, frame.stride());
        let (groups, depth) = (recipe.groups(stride, height), recipe.kernel.depth());
        let sweeps = link.quota / (f64::from(groups) * f64::from(depth + OVERHEAD));
        let passes = groups.div_ceil(Pass::MOST_GROUPS) as usize;
        let sweeps = (sweeps as usize).min(MOST_SWEEPS / passes).max(1);
        Self {
            generations: most.min(sweeps as u32 * depth),
            start,
            latest: start,
            job: Job { width, height, stride, odd: odd.into(), ..Job::default() },
            groups,
            done: 0,
            swept: 0,
            stage: Stage::Advancing,
            tally: None,
            window: None,
            picture: Vec::new(),
        }
    }

    /// The same, but it only fetches cells.
    pub fn without_report(self) -> Self {
        Self { stage: Stage::Fetching(0, false), ..self }
    }

    /// Succeeds once the generations are done, and their tally and picture have come.
    pub fn run(&mut self, recipe: &Recipe, link: &mut Link, budget: &Budget) -> Result<(), Stop> {
        while self.stage == Stage::Advancing {
            link.finish(budget)?;
            let (mut passes, mut work) = (Vec::new(), 0.0);
            while self.done < self.generations && work < link.quota && passes.len() < MOST_SWEEPS {
                work += self.advance(recipe, link.quota - work, &mut passes);
            }
            let mut words = HEAD;
            if self.done == self.generations {
                words += self.report(link, &mut passes);
                self.stage = Stage::Reporting;
            }
            link.submit(&passes, work, REPORT, 0..words);
            check_time(budget)?;
        }
        if self.stage == Stage::Reporting {
            link.finish(budget)?;
            link.card.read(&mut self.picture)?;
            let head: Vec<u32> = self.picture.drain(..HEAD).collect();
            if head[6] != self.job.stamp {
                return Err(Code::GPU_WRONG.into());
            }
            let population = u64::from(head[0]) | u64::from(head[1]) << 32;
            let area = [0, 1].map(|axis| (!head[2 + axis]).min(head[4 + axis])..head[4 + axis]);
            (self.tally, self.stage) =
                (Some(Tally { population, area }), Stage::Fetching(0, false));
        }
        Ok(())
    }

    /// Whether some cells have been asked for.
    pub fn is_fetching(&self) -> bool {
        matches!(self.stage, Stage::Fetching(at, is_asked) if at > 0 || is_asked)
    }

    /// After [`Self::run`], succeeds once all the cells have come.
    pub fn fetch(
        &mut self,
        cells: &mut [u32],
        link: &mut Link,
        budget: &Budget,
    ) -> Result<(), Stop> {
        while let Stage::Fetching(at, is_asked) = self.stage
            && at < cells.len()
        {
            link.finish(budget)?;
            let end = cells.len().min(at + PIECE);
            if is_asked {
                link.card.read(&mut cells[at..end])?;
                self.stage = Stage::Fetching(end, false);
            } else {
                link.submit(&[], 0.0, self.latest, at..end);
                self.stage = Stage::Fetching(at, true);
                check_time(budget)?;
            }
        }
        Ok(())
    }

    fn buffers(&self) -> [u32; 2] {
        let next = (self.latest + 1) % REPORT;
        [self.latest, if next == self.start { (next + 1) % REPORT } else { next }]
    }

    /// Adds a pass over as much of the world as `quota` allows, and gives its work.
    fn advance(&mut self, recipe: &Recipe, quota: f64, passes: &mut Vec<Pass>) -> f64 {
        let generations = recipe.kernel.depth().min(self.generations - self.done);
        let cost = f64::from(generations + OVERHEAD);
        let groups = ((quota / cost).ceil() as u32).min(Pass::MOST_GROUPS);
        let groups = self.swept..self.groups.min(self.swept + groups);
        let job = Job { generations, odd: (self.job.odd + self.done) % 2, ..self.job };
        passes.push(Pass::new(Pass::ADVANCE, self.buffers(), groups.clone(), job));
        self.swept = groups.end;
        if self.swept == self.groups {
            (self.latest, self.done, self.swept) = (self.buffers()[1], self.done + generations, 0);
        }
        groups.len() as f64 * cost
    }

    /// Adds the passes that fill the report, and gives the length of its picture.
    fn report(&mut self, link: &mut Link, passes: &mut Vec<Pass>) -> usize {
        // A card that silently does nothing would leave the stamp out.
        self.job.stamp = self.generations + 1;
        link.card.write(REPORT, 0, &[0; HEAD]);
        let groups = (self.job.stride * self.job.height).div_ceil(THREADS * COUNTED);
        for first in (0..groups).step_by(Pass::MOST_GROUPS as usize) {
            let groups = first..groups.min(first + Pass::MOST_GROUPS);
            passes.push(Pass::new(Pass::COUNT, self.buffers(), groups, self.job));
        }
        let words = self.window.as_ref().map_or(0, Window::words) as usize;
        if let Some(&Window { scale, corner: [left, top], columns, rows, .. }) =
            self.window.as_ref()
            && words > 0
        {
            let job = Job { scale, left, top, columns, rows, ..self.job };
            let groups = 0..(words as u32).div_ceil(THREADS);
            passes.push(Pass::new(Pass::PICTURE, self.buffers(), groups, job));
        }
        self.picture = vec![0; HEAD + words];
        words
    }
}

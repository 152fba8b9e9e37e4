//! One thread's share of a search.

use std::ops::Range;

use boundless_engines::engine::ChunkFlask;
use boundless_model::problem::{Code, Problem};
use boundless_model::task::system_clock;
use boundless_studio::analysis::parts::Cell;

use crate::moment::{Debut, Replay};
use crate::objects::Examiner;
use crate::pot::Pot;
use crate::settle::{Ending, settle};
use crate::{Plan, Report};

/// The most memory that one searcher takes, whatever its soups do. Half is for its three vessels,
/// and only those of a very long range need more.
const SEARCHER_BYTES: usize = 32 << 20;
/// How long a batch should take. A stop loses the batches that are under way.
const BATCH_SECONDS: f64 = 0.05;

/// Runs soups, a batch at a time.
pub struct Searcher {
    plan: Plan,
    pot: Pot,
    examiner: Examiner,
    appetite: u64,
}

impl Searcher {
    /// For a rule other than Life this takes some milliseconds.
    pub fn new(plan: Plan) -> Self {
        Self { pot: Pot::new(&plan.rule), examiner: Examiner::new(&plan.rule), plan, appetite: 1 }
    }

    /// How many searchers fit in so much memory. One is allowed in any case, unless its rule needs
    /// more than the usual.
    pub fn fitting(plan: &Plan, bytes: usize) -> Result<usize, Problem> {
        let vessels =
            (!plan.rule.is_binary()).then(|| 3 * ChunkFlask::new(&plan.rule).most_bytes());
        let each = SEARCHER_BYTES.max(SEARCHER_BYTES / 2 + vessels.unwrap_or(0));
        if each > SEARCHER_BYTES && each > bytes {
            return Err(Code::SEARCH_MEMORY_LIMIT.with("mib", each.div_ceil(3 << 20) * 4));
        }
        Ok((bytes / each).max(1))
    }

    /// How many soups the next batch should have, to go by the time that the last took.
    pub fn appetite(&self) -> u64 {
        self.appetite
    }

    /// Runs a batch. `record` is that of the report to which it will be added: to find a lifespan
    /// takes a second run, which is spared for soups that cannot be among the longest-lived.
    pub fn run(&mut self, soups: Range<u64>, record: u64) -> Report {
        let (mut report, start) =
            (Report::of(self.plan.clone(), soups.clone().into()), system_clock());
        for number in soups.clone() {
            let soup = self.plan.cells(number);
            let Some(ending) = settle(&mut self.pot, &mut self.examiner, &soup) else {
                report.unsettled.add(number);
                continue;
            };
            ending.ash.iter().for_each(|(_, object)| report.count(&object.apgcode, number));
            ending.growths.iter().for_each(|code| report.count(code, number));
            if ending.growths.is_empty() && ending.age >= record.max(report.record()) {
                report.rank([(self.replay(&soup, &ending).lifespan(), number)]);
            }
        }
        let fitting = (soups.end - soups.start) as f64 * BATCH_SECONDS / (system_clock() - start);
        self.appetite = (fitting as u64).clamp(1, 2 * self.appetite);
        report
    }

    /// When and where an object comes to be in the soup of this name, if that leaves one.
    pub fn debut(&mut self, name: &str, apgcode: &str) -> Option<Debut> {
        let soup = self.plan.symmetry.soup(name);
        let ending = settle(&mut self.pot, &mut self.examiner, &soup)?;
        self.replay(&soup, &ending).debut(apgcode)
    }

    fn replay<'a>(&'a mut self, soup: &'a [Cell], ending: &'a Ending) -> Replay<'a> {
        let Examiner { vessel, dissector, .. } = &mut self.examiner;
        Replay { pot: &mut self.pot, vessel, dissector, soup, ending }
    }
}

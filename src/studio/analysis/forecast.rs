//! Looks ahead of a run for the generation at which its pattern dies or settles.

use std::rc::Rc;

use num_bigint::BigUint;

use super::ending;
use super::lab::{Lab, Study};
use super::survey::{Lead, Survey};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::task::Budget;

/// A pattern that grows steadily at this age is taken to grow for ever.
const STILL_GROWING: u64 = 4096;

/// The end of a pattern's story.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The first generation with only lasting objects that never meet, or with no cell at all.
    pub generation: BigUint,
    /// Whether no cell is left.
    pub dies: bool,
}

/// The search for a pattern's [`Settled`] generation.
pub struct Forecast(Study<Settled>);

impl Forecast {
    /// Prepares to study `pattern`, which is as it is at `generation`.
    pub fn new(pattern: Pattern, rule: Rule, generation: BigUint) -> Self {
        Self(Study::new(Lab::new(&pattern, rule, generation), forecast))
    }

    /// Gives `None` if the budget ran out first, and `Some(None)` if no end was found.
    pub fn run(&mut self, budget: &Budget) -> Option<Option<Settled>> {
        self.0.run(budget)
    }

    /// A generation that a run can go to without passing the end, unless what remains has a long
    /// period: an end shows only once it has repeated a few times.
    pub fn clear_until(&self) -> BigUint {
        let lab = &self.0.lab;
        lab.generation((lab.surveyed.get() * 3 / 4).saturating_sub(128))
    }
}

async fn forecast(lab: Rc<Lab>) -> Option<Settled> {
    let mut survey = Survey::new(&lab);
    let (time, dies) = loop {
        match survey.next(&lab).await? {
            Lead::Died(time) => break (time, true),
            Lead::Level(now, rhythm) => {
                if let Some(ending) = ending::find(&lab, &now, rhythm).await {
                    break (ending.time, false);
                }
            }
            Lead::Rising(now, rhythm) if now.time >= STILL_GROWING.max(8 * rhythm) => return None,
            Lead::Rising(..) => {}
        }
    };
    Some(Settled { generation: lab.generation(time), dies })
}

//! What would come of putting a part among other cells.

use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::{Bench, wake};
use crate::analysis::census::{Counter, Object, Species};
use crate::analysis::identity::{Identity, identify};
use crate::analysis::lab::{Lab, State, unmarked};
use crate::pattern::{Pattern, Point};

const GLIDERS_PERIOD: u64 = 4;

/// What becomes of a part and the cells round it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Its census leaves out the objects that would be there without the part too.
    pub identity: Identity,
    /// How many of those there are.
    pub untouched: usize,
    /// How many objects would be there without the part, and are not with it.
    pub destroyed: usize,
    /// The cells that are left, in a rule that has no census.
    pub ash: Pattern,
    /// Whether a gun's stream or a puffer's trail is stopped or turned aside, for good.
    pub cuts_stream: bool,
}

impl Bench {
    /// The outcome of `all`, which is `rest` with a part put in.
    pub async fn foresee(&self, all: &Pattern, rest: &Pattern) -> Outcome {
        let rest = unmarked(rest.clone(), &self.rule);
        let mut whole = self.foresee_whole(all, rest.clone()).await;
        let end = whole.identity.settles_at.clone();
        // A gun that fires into an eater is one oscillator with it.
        let may_have_engine = end.is_none() || whole.identity.period > Some(GLIDERS_PERIOD);
        let age = end.as_ref().and_then(|end| (end - &self.generation).to_u64()).unwrap_or(0);
        let wake = self.study(all, self.rule.clone(), async move |lab| {
            wake::follow(&lab, in_lab(&lab, &rest).await, age).await
        });
        match wake.await {
            Some(wake) if end.is_none() || may_have_engine && wake.cuts_stream => return wake,
            // Something else may go on for longer than the part does.
            Some(wake) if !wake.cuts_stream => {
                whole.identity.settles_at = end.min(wake.identity.settles_at);
            }
            _ => {}
        }
        whole
    }

    async fn foresee_whole(&self, all: &Pattern, rest: Pattern) -> Outcome {
        let outcome = self.study(all, self.rule.clone(), async move |lab| {
            let identity = identify(lab.clone()).await?;
            let identity = Identity { has_census: lab.rule.is_binary(), ..identity };
            let end =
                identity.settles_at.as_ref().and_then(|end| (end - lab.generation(0)).to_u64());
            let mut outcome = Outcome { identity, ..Outcome::default() };
            match (end, &outcome.identity.census) {
                (None | Some(0), _) => {}
                (Some(end), None) => outcome.ash = lab.after(&lab.start, end).await.cells,
                (Some(_), Some(census)) if census.objects.is_empty() => {}
                (Some(end), Some(_)) => {
                    let rest = State { cells: in_lab(&lab, &rest).await, time: 0 };
                    let alone = lab.after(&rest, end).await;
                    outcome.compare(&lab, &alone).await;
                }
            }
            Some(outcome)
        });
        outcome.await.unwrap_or_default()
    }
}

async fn in_lab(lab: &Lab, cells: &Pattern) -> Pattern {
    cells.translate(&Point::new(-&lab.origin.x, -&lab.origin.y)).await
}

impl Outcome {
    /// Takes from its census the objects that `alone` has too, unless those are too many to count.
    pub(super) async fn compare(&mut self, lab: &Lab, alone: &State) {
        let mut counter = Counter::new(lab, alone.time);
        let (Some(census), Some(())) =
            (&mut self.identity.census, counter.add_unknown(&alone.cells).await)
        else {
            return;
        };
        let (others, before) = (counter.finish(), census.objects.len());
        let key = |all: &[Species], Object { species, bounds, displacement, .. }: &Object| {
            (all[*species].apgcode.clone(), bounds.x.clone(), bounds.y.clone(), *displacement)
        };
        let old: FxHashSet<_> =
            others.objects.iter().map(|old| key(&others.species, old)).collect();
        census.objects.retain(|object| !old.contains(&key(&census.species, object)));
        let kept = before - census.objects.len();
        self.untouched += kept;
        self.destroyed = old.len().saturating_sub(kept);
    }
}

//! What would come of putting a part among other cells.

use num_traits::ToPrimitive;
use rustc_hash::FxHashSet;

use super::Bench;
use crate::analysis::census::{Census, Counter, Object, Species};
use crate::analysis::identity::{Identity, identify};
use crate::analysis::lab::{Lab, State, unmarked};
use crate::pattern::{Pattern, Point};

/// What becomes of a part and the cells round it.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Its census leaves out the objects that would be there without the part too.
    pub identity: Identity,
    /// How many of those there are.
    pub untouched: usize,
    /// The cells that are left, in a rule that has no census.
    pub ash: Pattern,
}

impl Bench {
    /// The outcome of `all`, which is `rest` with a part put in.
    pub async fn foresee(&self, all: &Pattern, rest: &Pattern) -> Outcome {
        let rest = unmarked(rest.clone(), &self.rule);
        let outcome = self.study(all, self.rule.clone(), async move |lab| {
            let identity = identify(lab.clone()).await?;
            let identity = Identity { has_census: lab.rule.is_binary(), ..identity };
            let end =
                identity.settles_at.as_ref().and_then(|end| (end - lab.generation(0)).to_u64());
            let mut outcome = Outcome { identity, ..Outcome::default() };
            match (end, &mut outcome.identity.census) {
                (None | Some(0), _) => {}
                (Some(end), None) => outcome.ash = lab.after(&lab.start, end).await.cells,
                (Some(end), Some(census)) => {
                    outcome.untouched = drop_untouched(&lab, census, rest, end).await.unwrap_or(0);
                }
            }
            Some(outcome)
        });
        outcome.await.unwrap_or_default()
    }
}

/// Takes from `census` the objects that `rest` alone has at `time`, and counts them.
async fn drop_untouched(lab: &Lab, census: &mut Census, rest: Pattern, time: u64) -> Option<usize> {
    let before = Some(census.objects.len()).filter(|&count| count > 0)?;
    let rest = rest.translate(&Point::new(-&lab.origin.x, -&lab.origin.y)).await;
    let alone = lab.after(&State { cells: rest, time: 0 }, time).await;
    let mut counter = Counter::new(lab, time);
    counter.add_unknown(&alone.cells).await?;
    let others = counter.finish();
    let key = |all: &[Species], Object { species, bounds, displacement, .. }: &Object| {
        (all[*species].apgcode.clone(), bounds.x.clone(), bounds.y.clone(), *displacement)
    };
    let old: FxHashSet<_> = others.objects.iter().map(|old| key(&others.species, old)).collect();
    census.objects.retain(|object| !old.contains(&key(&census.species, object)));
    Some(before - census.objects.len())
}

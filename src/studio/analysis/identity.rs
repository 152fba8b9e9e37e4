//! Says what kind of thing a pattern is.

use std::rc::Rc;

use num_bigint::BigUint;
use serde_json::{Value, json};

use super::census::{Census, Counter};
use super::ending::{self, Ending};
use super::growth;
use super::lab::{Lab, Study};
use super::speed::speed;
use super::survey::{Lead, Survey};
use super::vitals::{self, Vitals};
use crate::pattern::Pattern;
use crate::rule::Rule;
use crate::task::Budget;

/// What a pattern is, or what becomes of it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Kind {
    /// It never changes.
    StillLife,
    /// It repeats in place.
    Oscillator,
    /// It repeats somewhere else.
    Spaceship,
    /// It stays in place and sends out spaceships for ever.
    Gun,
    /// It travels and leaves objects behind for ever.
    Puffer,
    /// No cell is left in the end.
    Dies,
    /// It ends as objects that never meet again.
    Settles,
    /// None of these could be shown within the limits.
    #[default]
    Unknown,
}

impl Kind {
    /// The kind's name in JSON.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::StillLife => "still-life",
            Self::Oscillator => "oscillator",
            Self::Spaceship => "spaceship",
            Self::Gun => "gun",
            Self::Puffer => "puffer",
            Self::Dies => "dies",
            Self::Settles => "settles",
            Self::Unknown => "unknown",
        }
    }
}

/// What is known of a pattern.
#[derive(Clone, Debug, Default)]
pub struct Identity {
    /// What it is.
    pub kind: Kind,
    /// The generations after which it repeats. If it settles, that which all its objects share.
    pub period: Option<u64>,
    /// How far it moves in a period, unless its parts go different ways.
    pub displacement: Option<(i64, i64)>,
    /// The generation at which it has died or settled.
    pub settles_at: Option<BigUint>,
    /// The objects at `settles_at`, unless they have too many cells to count.
    pub census: Option<Census>,
    /// Whether objects can be told apart in its rule. If not, there is never a census.
    pub has_census: bool,
    /// The figures of a still life, an oscillator or a spaceship, unless it is too large for them.
    pub vitals: Option<Vitals>,
}

impl Identity {
    /// Such as "c/4 diagonal", "2c/5 orthogonal" or "(2,1)c/6 oblique", if it moves.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement?, self.period?)
    }

    /// What `boundless identify --json` prints.
    pub fn to_json(&self) -> Value {
        let census = self.census.as_ref().map(|census| {
            let row = |(species, objects): (&super::Species, Vec<_>)| {
                json!({ "apgcode": species.apgcode, "name": species.name, "count": objects.len() })
            };
            census.rows().into_iter().map(row).collect::<Vec<_>>()
        });
        let vitals = self.vitals.clone().unwrap_or_default();
        let decimal = |count: Option<BigUint>| count.map(|count| count.to_string());
        json!({
            "kind": self.kind.as_str(),
            "period": self.period.map(|period| period.to_string()),
            "dx": self.displacement.map(|(dx, _)| dx.to_string()),
            "dy": self.displacement.map(|(_, dy)| dy.to_string()),
            "speed": self.speed(),
            "settlesAt": self.settles_at.as_ref().map(BigUint::to_string),
            "census": census,
            "unidentifiedCells": self.census.as_ref().map(|census| census.unidentified),
            "heat": vitals.heat,
            "temperature": vitals.temperature,
            "volatility": vitals.volatility,
            "strictVolatility": vitals.strict_volatility,
            "mod": decimal(vitals.modulus.map(BigUint::from)),
            "rotor": decimal(vitals.rotor),
            "stator": decimal(vitals.stator),
            "minPopulation": decimal(vitals.min_population),
            "maxPopulation": decimal(vitals.max_population),
            "minRule": vitals.rules.as_ref().map(|[least, _]| least),
            "maxRule": vitals.rules.as_ref().map(|[_, most]| most),
        })
    }
}

/// The search for a pattern's [`Identity`]. Drop it to cancel.
pub struct Identifier(Study<Identity>);

impl Identifier {
    /// Prepares to study `pattern`, which is as it is at `generation`.
    pub fn new(pattern: Pattern, rule: Rule, generation: BigUint) -> Self {
        Self(Study::new(Lab::new(&pattern, rule, generation), identify))
    }

    /// Limits the copy that is run, past which the answer is "unknown", and the census.
    pub fn set_memory_limit(&mut self, bytes: usize) {
        self.0.lab.set_memory_limit(bytes);
    }

    /// How many generations have been watched one by one.
    pub fn watched(&self) -> u64 {
        self.0.lab.surveyed.get()
    }

    /// Gives `None` if the budget ran out first. Call again to carry on.
    pub fn run(&mut self, budget: &Budget) -> Option<Identity> {
        let identity = self.0.run(budget)?.unwrap_or_default();
        Some(Identity { has_census: self.0.lab.rule.is_binary(), ..identity })
    }
}

pub(super) async fn identify(lab: Rc<Lab>) -> Option<Identity> {
    let mut survey = Survey::new(&lab);
    let mut next_growth_trial = 0;
    loop {
        match survey.next(&lab).await? {
            Lead::Died(time) => {
                return Some(Identity {
                    kind: Kind::Dies,
                    settles_at: Some(lab.generation(time)),
                    census: lab.rule.is_binary().then(|| Counter::new(&lab, time).finish()),
                    ..Identity::default()
                });
            }
            Lead::Level(now, rhythm) => {
                if let Some(ending) = ending::find(&lab, &now, rhythm).await {
                    return Some(describe(&lab, &ending).await);
                }
            }
            Lead::Rising(now, rhythm) if now.time >= next_growth_trial => {
                if let Some((period, shift)) = growth::find(&lab, &now, rhythm).await {
                    return Some(Identity {
                        kind: if shift == (0, 0) { Kind::Gun } else { Kind::Puffer },
                        period: Some(period),
                        displacement: Some(shift),
                        ..Identity::default()
                    });
                }
                // A trial takes a census, which costs far more than a stretch of the survey.
                next_growth_trial = 2 * now.time;
            }
            Lead::Rising(..) => {}
        }
    }
}

async fn describe(lab: &Lab, ending: &Ending) -> Identity {
    let displacement = (ending.flocks.len() == 1).then(|| ending.flocks[0].shift);
    let kind = match displacement.filter(|_| ending.time == 0) {
        None => Kind::Settles,
        Some((0, 0)) if ending.period == 1 => Kind::StillLife,
        Some((0, 0)) => Kind::Oscillator,
        Some(_) => Kind::Spaceship,
    };
    Identity {
        kind,
        period: Some(ending.period),
        displacement,
        settles_at: Some(lab.generation(ending.time)),
        census: if lab.rule.is_binary() { census_of(lab, ending).await } else { None },
        vitals: match displacement.filter(|_| kind != Kind::Settles) {
            Some(shift) => vitals::measure(lab, ending.period, shift).await,
            None => None,
        },
        ..Identity::default()
    }
}

async fn census_of(lab: &Lab, ending: &Ending) -> Option<Census> {
    let mut counter = Counter::new(lab, ending.time);
    for flock in &ending.flocks {
        counter.add_flock(flock, ending.period).await?;
    }
    Some(counter.finish())
}

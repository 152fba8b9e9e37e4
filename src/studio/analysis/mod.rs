//! What a pattern is, what becomes of it, and what it is made of.
//!
//! All of it works on a copy of the cells, stops when its budget runs out, and says "unknown"
//! rather than guess. The population only ever suggests a period; every answer is then checked
//! cell for cell. `docs/analysis.md` describes the method and its limits.

mod cells;
mod ending;
mod forecast;
mod lab;
mod landmarks;
mod survey;

#[cfg(feature = "studio")]
mod bench;
#[cfg(feature = "studio")]
mod census;
#[cfg(feature = "studio")]
mod crop;
#[cfg(feature = "studio")]
mod dish;
#[cfg(feature = "studio")]
mod growth;
#[cfg(feature = "studio")]
mod identity;
#[cfg(feature = "studio")]
mod invention;
#[cfg(feature = "studio")]
mod speed;
#[cfg(feature = "studio")]
mod suspects;
#[cfg(feature = "studio")]
mod teaching;
#[cfg(feature = "studio")]
mod vitals;

/// The parts of the census from which the soup search makes its own.
#[cfg(feature = "studio")]
pub mod parts {
    pub use super::cells::{Cell, Extent, minus, plus};
    pub use super::census::{Host, Orbit, Partition, describe, orbit, separate, step};
}

pub use forecast::{Forecast, Settled};
#[cfg(feature = "studio")]
pub use {
    bench::{Bench, Collisions, Outcome, Track},
    census::{Census, CensusTaker, Object, Species, object_name},
    identity::{Identifier, Identity, Kind},
    invention::{RuleKind, random_rule},
    teaching::{Fate, Outlook, outlooks},
    vitals::Vitals,
};

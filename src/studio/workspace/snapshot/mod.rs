//! The snapshot format, which `docs/editing.md` describes.
//!
//! Every version that was ever written must stay readable. Readers ignore fields that they do not
//! know, so adding one needs no new version. Version 2 is written only where a rule is not a
//! two-state rule of range 1, so that the first release can read all else.

mod read;
mod write;

use num_bigint::{BigInt, BigUint};

use self::read::json_in;
use super::{Loaded, Notes};
use crate::format::{self, Description, Document, ReadOptions, Warning};
use crate::history::{Moment, Past};
use crate::problem::Problem;
use crate::task::late;
use crate::{STATES, states};

const FORMAT: &str = "boundless-snapshot";
/// The newest.
const VERSION: u32 = 2;

/// Where the camera is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    /// The column at the centre.
    pub x: BigInt,
    /// The row at the centre.
    pub y: BigInt,
    /// CSS pixels a cell, as the text of a JSON number. The core has no use for its value.
    pub zoom: String,
}

/// All that a file can hold.
pub struct Snapshot {
    /// The cells, the rule and the generation.
    pub present: Moment,
    /// What reset and stepping back need.
    pub past: Option<Past>,
    /// The name, author, comments, labels and story.
    pub notes: Notes,
    /// The camera.
    pub view: Option<View>,
}

impl Snapshot {
    /// Reads a snapshot, or a pattern file as the snapshot of that pattern.
    pub async fn open(
        bytes: &[u8],
        options: &ReadOptions,
    ) -> Result<(Self, Vec<Warning>), Problem> {
        Self::load(bytes, options).await.map(|(snapshot, loaded)| (snapshot, loaded.warnings))
    }

    /// [`Self::open`], with all that there is to tell.
    pub(super) async fn load(
        bytes: &[u8],
        options: &ReadOptions,
    ) -> Result<(Self, Loaded), Problem> {
        if let Some(json) = json_in(bytes).await? {
            // Saved work must still open after the memory limit has been lowered.
            let memory = options.memory_limit.max(ReadOptions::default().memory_limit);
            let mut snapshot = late(Self::read(&json, memory)).await?;
            let mut loaded = Loaded { view: snapshot.view.clone(), ..Loaded::default() };
            let Moment { pattern, rule: own, .. } = &mut snapshot.present;
            loaded.rule_files.extend(own.file().map(String::from));
            if let Some(rule) = &options.rule {
                loaded.warnings.extend(format::confine(pattern, rule));
                let count = states::convert(pattern, own, rule).await;
                if STATES && count != BigUint::ZERO {
                    loaded.warnings.push(Warning::StatesChanged(count));
                }
                (*own, snapshot.past) = (rule.clone(), None);
            }
            return Ok((snapshot, loaded));
        }
        let format::Loaded { document, warnings, choices, rule_files } =
            format::decode(bytes, options).await?;
        let Document { pattern, rule, generation, description, .. } = document;
        let Description { name, author, comments, .. } = description;
        let notes = Notes { name, author, comments, ..Notes::default() };
        let present = Moment { pattern, rule, generation };
        let loaded = Loaded { warnings, view: None, choices, rule_files };
        Ok((Self { present, past: None, notes, view: None }, loaded))
    }
}

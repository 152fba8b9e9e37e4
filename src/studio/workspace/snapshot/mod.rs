//! The snapshot format, which `docs/formats.md` describes.
//!
//! Every version that was ever written must stay readable. Readers ignore fields that they do not
//! know, so adding one needs no new version. Version 2 is written only where a rule is not a
//! two-state rule of range 1, or a story pastes cells, so that the first release can read all else.

mod read;
mod write;

use num_bigint::{BigInt, BigUint};

use self::read::json_in;
use super::{Loaded, Notes};
use crate::format::{self, Description, Document, ReadOptions, Warning};
use crate::history::{Moment, Past};
use crate::problem::Problem;
use crate::task::late;
use crate::{STATES, states, story};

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
        let (snapshot, loaded) = Self::load(bytes, options, None).await?;
        Ok((snapshot, loaded.warnings))
    }

    /// [`Self::open`], with all that there is to tell. `story` is the switch by which a pattern
    /// file's script takes effect, for a caller that has one: when it is off, there is a warning.
    pub async fn load(
        bytes: &[u8],
        options: &ReadOptions,
        story: Option<bool>,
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
        let file = format::decode(bytes, options).await?;
        let Document { pattern, rule, generation, description, .. } = file.document;
        let Description { name, author, comments, .. } = description;
        let notes = Notes { name, author, comments, ..Notes::default() };
        let present = Moment { pattern, rule, generation };
        let format::Loaded { warnings, choices, rule_files, .. } = file;
        let mut loaded = Loaded { warnings, view: None, choices, rule_files, scripted: false };
        #[cfg_attr(not(feature = "studio"), expect(unused_mut))]
        let mut snapshot = Self { present, past: None, notes, view: None };
        match story.filter(|_| story::has_script(&snapshot.notes.comments)) {
            None => {}
            Some(false) => loaded.warnings.push(Warning::ScriptIgnored),
            #[cfg(not(feature = "studio"))]
            Some(true) => return Err(crate::problem::Code::NEEDS_STATES.into()),
            #[cfg(feature = "studio")]
            Some(true) => {
                let warnings = Box::pin(story::script::obey(&mut snapshot, file.corner)).await;
                loaded.warnings.extend(warnings);
                (loaded.view, loaded.scripted) = (snapshot.view.clone(), true);
            }
        }
        Ok((snapshot, loaded))
    }
}

//! A workspace as blocks that are named by their content, which is how the page saves.
//!
//! A block names the blocks that it builds on, so two saves share all that they have in common, and
//! a save costs what changed:
//!
//! ```text
//! root ─▶ steps ─▶ key ─▶ key ─▶ …          a key is an edit, and names the one before it
//!   │       │       │
//!   │               ├──▶ rule file              its text, if the key's rule has one
//!   └──▶ notes      └──▶ cells ─▶ cells ─▶ …    a subtree of a few hundred nodes
//! ```
//!
//! A block is a version byte, the names that it refers to, and one of the `Stored…` types below in
//! postcard's wire format. Saved blocks must stay readable, so changing a type needs a new version.
//!
//! Only two kinds of block have version 2. A key whose rule is not a two-state rule of range 1 is
//! followed by an optional reference to the text of the rule's file, and notes that have a story are
//! followed by its JSON.

mod cells;
mod pack;
mod unpack;

use num_bigint::{BigInt, BigUint};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::{Work, Workspace};
use crate::history::Record;
use crate::problem::{Code, Problem};
pub use pack::Packer;
pub use unpack::Unpacker;

const VERSION: u8 = 1;
const EXTENDED_VERSION: u8 = 2;

/// The first half of the SHA-256 of a block's bytes.
pub type BlockName = [u8; 16];

/// A piece of a saved workspace.
pub struct Block {
    /// What it is stored under.
    pub name: BlockName,
    /// What is stored.
    pub bytes: Vec<u8>,
    /// The blocks that it names, each once. They must be kept for as long as it is.
    pub refs: Vec<BlockName>,
}

/// How much of a workspace is packed or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The work and its timeline, with the steps to undo and redo.
    Desk,
    /// The work and its timeline.
    Work,
    /// The work and its present cells. [`Workspace::present`] must have been awaited just before.
    Present,
}

/// A workspace at one moment.
#[derive(Clone)]
pub struct Capture(pub Record<Work>);

impl Workspace {
    /// The workspace as it is now. This copies no cells.
    pub fn capture(&self) -> Capture {
        Capture(self.history().record(&self.universe()))
    }
}

/// A place in the list of names at the head of a block.
type Ref = u32;

#[derive(Serialize, Deserialize)]
struct StoredRoot {
    /// Its timeline is never missing.
    present: StoredStep,
    /// Lists of steps, the next one last.
    undo: Vec<Ref>,
    redo: Vec<Ref>,
}

#[derive(Serialize, Deserialize)]
struct StoredStep {
    id: u64,
    work: u64,
    edit: Option<u64>,
    notes: Ref,
    selection: Option<[BigInt; 4]>,
    generation: BigUint,
    /// The key that reset returns to, the last key, and the last generation.
    timeline: Option<(Ref, Ref, BigUint)>,
    /// Cells that spare recomputing: the generation of their key, their own, and the pattern.
    near: Option<(BigUint, BigUint, StoredPattern)>,
}

#[derive(Serialize, Deserialize)]
struct StoredKey {
    previous: Option<Ref>,
    generation: BigUint,
    /// Missing if the pattern is of cells to flip.
    rule: Option<String>,
    pattern: StoredPattern,
    /// What the history counts against its budget.
    bytes: u64,
}

#[derive(Serialize, Deserialize)]
struct StoredNotes {
    file_name: String,
    name: String,
    author: String,
    comments: Vec<String>,
    labels: Vec<(BigInt, BigInt, String)>,
}

/// The level and the top of each of a pattern's planes. Two states need only one.
type StoredPattern = Vec<(u32, Option<Ref>)>;

/// A block of cells is a list of nodes, children before their parents, and the subtree's top last.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum StoredNode {
    /// The rows, top to bottom, each with its left half first.
    Leaf([u8; 32]),
    /// For each quadrant, how many places back it is in the list, or 0 if it is empty.
    Branch([u16; 4]),
    /// The top of another block.
    Block(Ref),
}

/// The names that a block in the making refers to.
#[derive(Default)]
struct Refs(indexmap::IndexSet<BlockName, rustc_hash::FxBuildHasher>);

impl Refs {
    fn to(&mut self, name: BlockName) -> Ref {
        self.0.insert_full(name).0 as Ref
    }

    fn seal(self, body: &impl Serialize) -> Block {
        self.seal_as(VERSION, body)
    }

    fn seal_as(self, version: u8, body: &impl Serialize) -> Block {
        let refs: Vec<BlockName> = self.0.into_iter().collect();
        let bytes = postcard::to_allocvec(&(version, &refs, body)).expect("a vector can grow");
        Block { name: name_of(&bytes), bytes, refs }
    }
}

fn name_of(bytes: &[u8]) -> BlockName {
    std::array::from_fn({
        let digest = Sha256::digest(bytes);
        move |i| digest[i]
    })
}

/// The names that a block refers to, and its body.
fn open<T: DeserializeOwned>(
    name: &BlockName,
    bytes: &[u8],
) -> Result<(Vec<BlockName>, T), Problem> {
    match bytes.split_first() {
        _ if name_of(bytes) != *name => Err(Code::DAMAGED_WORK.into()),
        Some((&(VERSION | EXTENDED_VERSION), rest)) => {
            postcard::from_bytes(rest).map_err(|_| Code::DAMAGED_WORK.into())
        }
        _ => Err(Code::NEWER_WORK.into()),
    }
}

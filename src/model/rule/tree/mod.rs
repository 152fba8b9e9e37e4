//! Rules of range 1 with any transitions: those of rule files, and the built-in ones.
//!
//! Each is held as a decision tree. A node has a child for each state. The walk from the root reads
//! one cell at each level, and ends at the next state. Equal nodes are one node.

mod builtin;
mod compile;
mod listing;
mod nodes;
mod table;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub(super) use builtin::{BuiltIn, Cell, Census, built_in};
pub(super) use nodes::Nodes;

use super::file::{Heading, RuleFile};
use super::{Lattice, Law, Neighbourhood, Rule, Shared};
use crate::problem::{Code, Problem};

/// A named decision tree. Its look and its text play no part in equality.
#[derive(Clone)]
pub struct Tree {
    name: String,
    nodes: Arc<Nodes>,
    file: Option<Arc<RuleFile>>,
    built_in: Option<BuiltIn>,
}

impl Tree {
    /// The offsets of a cell's eight neighbours and then its own, as [`Rule::with_tree`] reads them.
    pub const MOORE: &[(i8, i8)] = nodes::EIGHT;

    pub(super) fn new(file: Arc<RuleFile>, nodes: Arc<Nodes>) -> Self {
        Self { name: file.name().into(), nodes, file: Some(file), built_in: None }
    }

    /// A built-in rule, with the look of a file.
    pub(super) fn dressed(self, file: Arc<RuleFile>) -> Self {
        Self { name: file.name().into(), file: Some(file), ..self }
    }

    /// The rule's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of states, from 2 to 256.
    #[inline]
    pub fn states(&self) -> u16 {
        self.nodes.states as u16
    }

    /// The offset (dx, dy) of the cell that each level reads, from the root down. There are 3, 5, 7
    /// or 9, and the cell itself is among them.
    #[inline]
    pub fn inputs(&self) -> &'static [(i8, i8)] {
        self.nodes.inputs
    }

    /// Where the walk starts in [`Self::branches`].
    #[inline]
    pub fn root(&self) -> u32 {
        self.nodes.root
    }

    /// The nodes of every level but the last: `at = branches[at + state]`.
    #[inline]
    pub fn branches(&self) -> &[u32] {
        &self.nodes.branches
    }

    /// The nodes of the last level: the next state is `leaves[at + state]`.
    #[inline]
    pub fn leaves(&self) -> &[u8] {
        &self.nodes.leaves
    }

    /// The next state of a cell, given the state at each offset from it.
    #[inline]
    pub fn next(&self, at: impl Fn(i64, i64) -> u8) -> u8 {
        self.nodes.next(at)
    }

    pub(super) fn file(&self) -> Option<&RuleFile> {
        self.file.as_deref()
    }

    /// A rule file for a turmite that was made from its name, which Golly cannot do.
    pub(super) fn turmite_file(&self) -> Option<String> {
        let is_made = matches!(self.built_in, Some(BuiltIn::Turmite(_))) && self.name.contains('_');
        is_made.then(|| format!("@RULE {}\n\n{}", self.name, listing::write(&self.nodes)))
    }

    pub(super) fn built_in(&self) -> Option<BuiltIn> {
        self.built_in
    }

    pub(super) fn neighbourhood(&self) -> Neighbourhood {
        match self.inputs().len() {
            9 => Neighbourhood::Moore,
            7 => Neighbourhood::Hexagonal,
            _ => Neighbourhood::VonNeumann,
        }
    }

    pub(super) fn lattice(&self) -> Lattice {
        // A @TREE has no hexagonal neighbourhood, so only its icons can tell.
        let is_hexagonal = self.neighbourhood() == Neighbourhood::Hexagonal
            || self.file().is_some_and(RuleFile::has_hexagons);
        if is_hexagonal { Lattice::Hexagonal } else { Lattice::Square }
    }
}

impl Rule {
    /// Another law on this rule's grid. It takes a `note` of each cell of [`Tree::MOORE`] in turn, and
    /// can then `decide` the next state. The fewer the distinct notes, the quicker it is made.
    #[doc(hidden)]
    pub fn with_tree<Notes: Copy + Default + Eq + Hash>(
        &self,
        name: &str,
        states: usize,
        note: impl Fn(Notes, (i8, i8), u8) -> Notes,
        decide: impl Fn(Notes) -> u8,
    ) -> Self {
        let nodes = Nodes::of(states, Tree::MOORE, note, decide).into();
        let tree = Tree { name: name.into(), nodes, file: None, built_in: None };
        Self { law: Law::Tree(Shared::new(tree)), grid: self.grid }
    }
}

/// Compiles the table or the tree of a file, whichever comes first.
pub(super) async fn compile(file: &RuleFile) -> Result<Nodes, Problem> {
    let nodes = match file.transitions() {
        Some(Heading::Table) => match table::parse(file.lines(Heading::Table)).await {
            Ok(table) => compile::compile(table).await,
            Err(fault) => Err(fault),
        },
        _ => listing::parse(file.lines(Heading::Tree)).await,
    };
    let (code, reason) = match nodes {
        Ok(nodes) if nodes.next(|_, _| 0) == 0 => return Ok(nodes),
        Ok(_) => (Code::INVALID_RULE_FILE, Code::FILLS_SPACE.into()),
        Err(Fault::TooLarge(limit)) => (Code::RULE_TOO_LARGE, limit.into()),
        Err(Fault::Whole(reason)) => (Code::INVALID_RULE_FILE, reason.into()),
        Err(Fault::Line(line, reason)) => (
            Code::INVALID_RULE_FILE,
            Code::AT_LINE.with("line", line).with_phrase("problem", reason),
        ),
    };
    Err(file.problem(code, reason))
}

/// Why a table or a tree cannot be compiled.
enum Fault {
    Line(usize, Problem),
    Whole(Code),
    TooLarge(Code),
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.nodes == other.nodes
    }
}

impl Eq for Tree {}

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Tree({})", self.name)
    }
}

//! From a capture to blocks.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::Names;
use super::{
    Block, BlockName, Capture, EXTENDED_VERSION, Ref, Refs, Scope, StoredKey, StoredNotes,
    StoredPattern, StoredRoot, StoredStep,
};
use crate::history::{Change, Key, Step, Still, Timeline};
use crate::pattern::{Pattern, Rect};
use crate::rule::Rule;
use crate::task::{Stint, reserve};
use crate::workspace::{Label, Notes, Work};

/// A list of steps ends at about one step in this many. The ends depend on the steps alone, so a new
/// step changes only the last list.
const STEPS_A_BLOCK: u64 = 31;

/// Makes blocks, and remembers enough of them to make only the new ones next time.
#[derive(Default)]
pub struct Packer {
    pub(super) cells: Names,
    pub(super) keys: FxHashMap<u64, BlockName>,
    /// The history's count of cuts when `keys` were named.
    pub(super) cuts: u32,
    /// The steps and notes of the last desk, which whoever stored that desk still has.
    last_desk: FxHashSet<BlockName>,
    /// The latest rule with a file, and the block of that file.
    file: Option<(Rule, BlockName)>,
}

impl Packer {
    /// Gives the blocks of `capture` that have not been given before, each after those that it
    /// names, and then the name of the root. A few may be given twice.
    pub async fn pack(
        &mut self,
        capture: &Capture,
        scope: Scope,
        give: &mut dyn FnMut(Block),
    ) -> BlockName {
        let record = &capture.0;
        self.cells.forget_freed();
        if std::mem::replace(&mut self.cuts, record.cuts) != record.cuts {
            self.keys.clear();
        }
        let (notes, small) = Default::default();
        let mut packing = Packing { packer: self, give, notes, small, stint: Stint::default() };
        let mut refs = Refs::default();
        let now = Step {
            id: 0,
            attachment: record.attachment.clone(),
            generation: record.generation.clone(),
            timeline: (scope != Scope::Present).then(|| record.timeline.clone()),
            cells: None,
        };
        let near = record.near.as_deref().filter(|_| scope != Scope::Present);
        let mut present = packing.step(&now, near, &mut refs).await;
        if scope == Scope::Present {
            let key = record.timeline.last.covering(&record.generation);
            let still = record.near.as_ref().or(key.whole()).expect("the present was awaited");
            let only = refs.to(packing.lone_key(&key, still).await);
            present.timeline = Some((only, only, record.generation.clone()));
        }
        let mut root = StoredRoot { present, undo: Vec::new(), redo: Vec::new() };
        if scope == Scope::Desk {
            root.undo = packing.steps(&record.undo, &mut refs).await;
            root.redo = packing.steps(&record.redo, &mut refs).await;
        }
        let block = refs.seal(&root);
        let name = block.name;
        (packing.give)(block);
        if scope == Scope::Desk {
            self.last_desk = packing.small;
        }
        name
    }
}

struct Packing<'a> {
    packer: &'a mut Packer,
    give: &'a mut dyn FnMut(Block),
    /// By the address of the notes.
    notes: FxHashMap<(*const Notes, Rc<str>), BlockName>,
    /// The blocks of steps and notes so far.
    small: FxHashSet<BlockName>,
    stint: Stint,
}

impl Packing<'_> {
    async fn steps(&mut self, steps: &[Step<Work>], above: &mut Refs) -> Vec<Ref> {
        let mut lists = Vec::new();
        for list in steps.chunk_by(|step, _| step.id % STEPS_A_BLOCK != 0) {
            let (mut stored, mut refs) = (Vec::new(), Refs::default());
            for step in list {
                let near = step.cells.as_ref().map(|pinned| &*pinned.still);
                stored.push(self.step(step, near, &mut refs).await);
            }
            lists.push(above.to(self.give_once(refs.seal(&stored))));
        }
        lists
    }

    async fn step(
        &mut self,
        step: &Step<Work>,
        near: Option<&Still>,
        refs: &mut Refs,
    ) -> StoredStep {
        self.stint.spend(16).await;
        let work = &step.attachment;
        let mut stored = StoredStep {
            id: step.id,
            work: work.id,
            edit: work.edit,
            notes: refs.to(self.notes(work)),
            selection: work.selection.as_ref().map(|selection| {
                let Rect { x, y, width, height } = selection.rect.clone();
                [x, y, width, height]
            }),
            generation: step.generation.clone(),
            timeline: None,
            near: None,
        };
        let Some(Timeline { origin, last, end }) = &step.timeline else { return stored };
        stored.timeline =
            Some((refs.to(self.key(origin).await), refs.to(self.key(last).await), end.clone()));
        if let Some(still) = near
            && let Some(key) = last.and_earlier().find(|key| key.id == still.key)
        {
            let pattern = self.pattern(&still.cells.pattern, refs).await;
            stored.near = Some((key.generation.clone(), still.generation.clone(), pattern));
        }
        stored
    }

    fn notes(&mut self, work: &Work) -> BlockName {
        let place = (Rc::as_ptr(&work.notes), work.file_name.clone());
        if let Some(&name) = self.notes.get(&place) {
            return name;
        }
        let Notes { name, author, comments, labels, story } = (*work.notes).clone();
        let labels = labels.into_iter().map(|Label { at, text }| (at.x, at.y, text)).collect();
        let notes =
            StoredNotes { file_name: work.file_name.to_string(), name, author, comments, labels };
        let name = self.give_once(match story.json() {
            "" => Refs::default().seal(&notes),
            story => Refs::default().seal_as(EXTENDED_VERSION, &(notes, story)),
        });
        self.notes.insert(place, name);
        name
    }

    fn give_once(&mut self, block: Block) -> BlockName {
        let name = block.name;
        if self.small.insert(name) && !self.packer.last_desk.contains(&name) {
            (self.give)(block);
        }
        name
    }

    async fn key(&mut self, last: &Rc<Key>) -> BlockName {
        let is_new = |key: &Rc<Key>| !self.packer.keys.contains_key(&key.id);
        let new: Vec<_> = last.and_earlier().take_while(is_new).collect();
        for key in new.iter().rev() {
            let mut refs = Refs::default();
            let previous = key.previous().map(|previous| refs.to(self.packer.keys[&previous.id]));
            let (rule, cells, bytes) = match &key.change {
                Change::Whole(still) => {
                    (Some(key.rule.to_string()), &still.cells.pattern, still.cells.bytes as u64)
                }
                Change::Flips(flips) => (None, flips, 0),
            };
            let (generation, pattern) =
                (key.generation.clone(), self.pattern(cells, &mut refs).await);
            let stored = StoredKey { previous, generation, rule, pattern, bytes };
            let block = self.seal_key(&stored, &key.rule, refs).await;
            self.packer.keys.insert(key.id, block.name);
            (self.give)(block);
            self.stint.spend(64).await;
        }
        self.packer.keys[&last.id]
    }

    /// A key that starts a timeline with `still`, under the rule of `key`.
    async fn lone_key(&mut self, key: &Key, still: &Still) -> BlockName {
        let mut refs = Refs::default();
        let pattern = self.pattern(&still.cells.pattern, &mut refs).await;
        let (generation, rule) = (still.generation.clone(), Some(key.rule.to_string()));
        let bytes = still.cells.bytes as u64;
        let stored = StoredKey { previous: None, generation, rule, pattern, bytes };
        let block = self.seal_key(&stored, &key.rule, refs).await;
        self.give_once(block)
    }

    async fn seal_key(&mut self, key: &StoredKey, rule: &Rule, mut refs: Refs) -> Block {
        if key.rule.is_none() || rule.is_binary() {
            return refs.seal(key);
        }
        let mut file = None;
        if let Some(text) = rule.file() {
            let is_same = |other: &str| std::ptr::eq(other, text) || other == text;
            self.packer.file.take_if(|(known, _)| !known.file().is_some_and(is_same));
            if self.packer.file.is_none() {
                reserve(text.len()).await;
                let block = Refs::default().seal(&text);
                self.packer.file = Some((rule.clone(), block.name));
                (self.give)(block);
            }
            file = self.packer.file.as_ref().map(|(_, name)| refs.to(*name));
        }
        refs.seal_as(EXTENDED_VERSION, &(key, file))
    }

    async fn pattern(&mut self, pattern: &Pattern, refs: &mut Refs) -> StoredPattern {
        let mut planes = Vec::new();
        for plane in pattern.planes() {
            let mut top = None;
            if !plane.is_empty() {
                let name = self.packer.cells.pack(plane.root(), plane.level(), self.give).await;
                top = Some(refs.to(name));
            }
            planes.push((plane.level(), top));
        }
        planes
    }
}

//! From blocks back to a workspace.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;

use super::cells::Reader;
use super::{
    BlockName, EXTENDED_VERSION, Packer, Ref, Scope, StoredKey, StoredNode, StoredNotes,
    StoredPattern, StoredRoot, StoredStep, open,
};
use crate::history::{Key, Ledger, Record, Step, Still, Timeline, Weighed};
use crate::pattern::{MAX_DIGITS, Node, Pattern, Plane, Point, Rect};
use crate::problem::{Code, Problem};
use crate::rule::Rule;
use crate::story::Story;
use crate::task::Stint;
use crate::workspace::editor::Selection;
use crate::workspace::{Label, Notes, Rules, Work, Workspace};

/// Gathers the blocks of one root, and then opens them.
pub struct Unpacker {
    root: BlockName,
    /// A block that has been asked for is empty until it comes.
    blocks: FxHashMap<BlockName, Vec<u8>>,
    wanted: Vec<BlockName>,
    /// What the work is to be called, in place of the name that it was saved with.
    pub name: Option<String>,
}

impl Unpacker {
    /// Prepares to gather `root` and all that it builds on.
    pub fn new(root: BlockName) -> Self {
        Self {
            root,
            blocks: FxHashMap::from_iter([(root, Vec::new())]),
            wanted: vec![root],
            name: None,
        }
    }

    /// Up to `most` of the blocks that are still to be given. None are left once all have been.
    pub fn take_wanted(&mut self, most: usize) -> Vec<BlockName> {
        self.wanted.split_off(self.wanted.len().saturating_sub(most))
    }

    /// Takes a block that was wanted.
    pub fn give(&mut self, name: BlockName, bytes: Vec<u8>) -> Result<(), Problem> {
        for name in open::<()>(&name, &bytes)?.0 {
            self.blocks.entry(name).or_insert_with(|| {
                self.wanted.push(name);
                Vec::new()
            });
        }
        self.blocks.insert(name, bytes);
        Ok(())
    }

    /// Puts the saved work in `workspace`, under the id `work` if one is given. A desk replaces the
    /// history, and anything else is an undo step. `packer` learns which blocks are stored already.
    ///
    /// Gives the saved generation, to which travel is still to be made, as after an undo.
    pub async fn open(
        self,
        workspace: &Workspace,
        scope: Scope,
        work: Option<u64>,
        packer: &RefCell<Packer>,
    ) -> Result<num_bigint::BigUint, Problem> {
        let mut unpacking = Unpacking {
            blocks: self.blocks,
            ledger: &workspace.ledger,
            reader: Reader::default(),
            nodes: FxHashMap::default(),
            keys: FxHashMap::default(),
            notes: FxHashMap::default(),
            files: FxHashMap::default(),
            stint: Stint::default(),
        };
        let (refs, root): (_, StoredRoot) = unpacking.open(&self.root)?;
        let (Step { mut attachment, generation, timeline, .. }, near) =
            unpacking.step(root.present, &refs).await?;
        attachment.id = work.unwrap_or(attachment.id);
        if let Some(name) = self.name {
            Rc::make_mut(&mut attachment.notes).name = name;
        }
        let timeline = timeline.ok_or(Code::DAMAGED_WORK)?;
        if scope == Scope::Desk {
            let undo = unpacking.steps(&root.undo, &refs).await?;
            let redo = unpacking.steps(&root.redo, &refs).await?;
            let generation = generation.clone();
            let record = Record { attachment, timeline, generation, near, undo, redo, cuts: 0 };
            workspace.change(|history, universe| history.resume(universe, record));
        } else {
            workspace.present().await?;
            workspace.change(|history, universe| {
                history.begin(universe, timeline, near, &generation);
                history.attachment = attachment;
            });
        }
        let rule = workspace.universe().rule().clone();
        workspace.learn(&rule);
        for (name, (node, _)) in &unpacking.nodes {
            packer.borrow_mut().cells.insert(node, *name);
        }
        Ok(generation)
    }
}

struct Unpacking<'a> {
    blocks: FxHashMap<BlockName, Vec<u8>>,
    ledger: &'a Ledger,
    reader: Reader,
    nodes: FxHashMap<BlockName, (Node, u32)>,
    keys: FxHashMap<BlockName, Rc<Key>>,
    notes: FxHashMap<BlockName, (Rc<str>, Rc<Notes>)>,
    /// Each rule file, in a book of its own that compiles it once.
    files: FxHashMap<BlockName, Rules>,
    stint: Stint,
}

fn named(refs: &[BlockName], index: Ref) -> Result<BlockName, Problem> {
    refs.get(index as usize).copied().ok_or(Code::DAMAGED_WORK.into())
}

impl Unpacking<'_> {
    fn open<T: DeserializeOwned>(&self, name: &BlockName) -> Result<(Vec<BlockName>, T), Problem> {
        // Its name and version were checked when it came.
        let body =
            self.blocks.get(name).and_then(|bytes| postcard::from_bytes(bytes.get(1..)?).ok());
        body.ok_or(Code::DAMAGED_WORK.into())
    }

    async fn steps(
        &mut self,
        lists: &[Ref],
        above: &[BlockName],
    ) -> Result<Vec<Step<Work>>, Problem> {
        let mut steps = Vec::new();
        for &list in lists {
            let (refs, list): (_, Vec<StoredStep>) = self.open(&named(above, list)?)?;
            for stored in list {
                let (step, near) = self.step(stored, &refs).await?;
                steps.push(Step { cells: near.map(|still| self.ledger.pin(still)), ..step });
            }
        }
        Ok(steps)
    }

    async fn step(
        &mut self,
        stored: StoredStep,
        refs: &[BlockName],
    ) -> Result<(Step<Work>, Option<Rc<Still>>), Problem> {
        self.stint.spend(16).await;
        let StoredStep { id, work, edit, notes, selection, generation, timeline, near } = stored;
        let (file_name, notes) = self.notes(named(refs, notes)?)?;
        let selection = selection.map(|[x, y, width, height]| Selection {
            rect: Rect { x, y, width, height },
            carried: None,
        });
        let attachment = Work { id: work, edit, file_name, notes, selection, ..Work::default() };
        let mut step = Step { id, attachment, generation, timeline: None, cells: None };
        let Some((origin, last, end)) = timeline else { return Ok((step, None)) };
        let origin = self.key(named(refs, origin)?).await?;
        let last = self.key(named(refs, last)?).await?;
        let mut still = None;
        if let Some((since, generation, pattern)) = near {
            let cells = Weighed::beside(Pattern::new(), self.pattern(&pattern, refs).await?).await;
            still = Some(Rc::new(Still { key: last.covering(&since).id, generation, cells }));
        }
        step.timeline = Some(Timeline { origin, last, end });
        Ok((step, still))
    }

    fn notes(&mut self, block: BlockName) -> Result<(Rc<str>, Rc<Notes>), Problem> {
        if !self.notes.contains_key(&block) {
            let (stored, story) = match self.blocks.get(&block).and_then(|bytes| bytes.first()) {
                Some(&EXTENDED_VERSION) => self.open(&block)?.1,
                _ => (self.open(&block)?.1, String::new()),
            };
            let story = Story::parse(&story).ok_or(Code::DAMAGED_WORK)?;
            let StoredNotes { file_name, name, author, comments, labels } = stored;
            let labels = labels.into_iter().map(|(x, y, text)| Label { at: Point { x, y }, text });
            let notes = Notes { name, author, comments, labels: labels.collect(), story };
            self.notes.insert(block, (file_name.into(), Rc::new(notes)));
        }
        Ok(self.notes[&block].clone())
    }

    async fn key(&mut self, last: BlockName) -> Result<Rc<Key>, Problem> {
        let (mut new, mut next) = (Vec::new(), Some(last));
        while let Some(name) = next.filter(|name| !self.keys.contains_key(name)) {
            let (refs, stored): (_, StoredKey) = self.open(&name)?;
            next = stored.previous.map(|previous| named(&refs, previous)).transpose()?;
            new.push((name, refs, stored));
        }
        let mut previous = next.map(|name| self.keys[&name].clone());
        for (name, refs, StoredKey { generation, rule, pattern, bytes, .. }) in
            new.into_iter().rev()
        {
            let pattern = self.pattern(&pattern, &refs).await?;
            let key = match rule {
                Some(rule) => {
                    let rule = self.rule(&name, &rule).await?;
                    self.ledger.whole(
                        previous,
                        generation,
                        rule,
                        Weighed { pattern, bytes: bytes as usize },
                    )
                }
                None => self.ledger.flips(previous.ok_or(Code::DAMAGED_WORK)?, generation, pattern),
            };
            self.keys.insert(name, key.clone());
            previous = Some(key);
            self.stint.spend(256).await;
        }
        previous.ok_or(Code::DAMAGED_WORK.into())
    }

    /// The rule of the key in this block, given its spelling.
    async fn rule(&mut self, key: &BlockName, spelling: &str) -> Result<Rule, Problem> {
        let mut rules = Rules::default();
        if self.blocks[key][0] == EXTENDED_VERSION {
            let (refs, (_, file)): (_, (StoredKey, Option<Ref>)) = self.open(key)?;
            rules.marks = true;
            if let Some(file) = file.map(|file| named(&refs, file)).transpose()? {
                if !self.files.contains_key(&file) {
                    let text: String = self.open(&file)?.1;
                    self.files.insert(file, Rules::of_file(Some(&text))?);
                }
                rules = self.files[&file].clone();
            }
        }
        rules.resolve(spelling).await.map_err(|_| Code::DAMAGED_WORK.into())
    }

    async fn pattern(
        &mut self,
        planes: &StoredPattern,
        refs: &[BlockName],
    ) -> Result<Pattern, Problem> {
        if !(1..=1 + MAX_DIGITS).contains(&planes.len()) {
            return Err(Code::NEWER_WORK.into());
        }
        let (live, mut digits) = (self.plane(planes[0], refs).await?, Vec::new());
        for &digit in &planes[1..] {
            digits.push(self.plane(digit, refs).await?);
        }
        Ok(Pattern::from_planes(live, digits))
    }

    async fn plane(
        &mut self,
        (level, top): (u32, Option<Ref>),
        refs: &[BlockName],
    ) -> Result<Plane, Problem> {
        let Some(top) = top else { return Ok(Plane::new()) };
        let top = named(refs, top)?;
        let mut pending = vec![top];
        while let Some(name) = pending.pop() {
            if self.nodes.contains_key(&name) {
                continue;
            }
            let (refs, stored): (_, Vec<StoredNode>) = self.open(&name)?;
            match refs.iter().map(|name| self.nodes.get(name).cloned()).collect::<Option<Vec<_>>>()
            {
                Some(below) => {
                    self.nodes.insert(name, self.reader.read(&stored, &below)?);
                    self.blocks.remove(&name);
                }
                None => pending.extend([name].into_iter().chain(refs)),
            }
            self.stint.spend(2 * stored.len()).await;
        }
        match self.nodes[&top].clone() {
            (root, found) if found == level && level >= Plane::MIN_LEVEL => {
                Ok(Plane::from_root(root, level))
            }
            _ => Err(Code::DAMAGED_WORK.into()),
        }
    }
}

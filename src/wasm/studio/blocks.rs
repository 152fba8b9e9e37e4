//! Saving and restoring by blocks.

use std::rc::Rc;

use boundless_model::problem::Code;
use boundless_studio::workspace::{self, Leeway, Scope};
use js_sys::Function;
use wasm_bindgen::prelude::*;

use crate::crossing::declare::typescript;
use crate::crossing::{
    Bytes, Count, Crossing, Declared, Id, Js, Nothing, Thrown, names, records, thrown,
};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

names! {
    /// How much is packed: the present cells, the whole timeline, or that with the undo history.
    enum Scope {
        Present => "present",
        Work => "work",
        Desk => "desk",
    }
}

records! {
    /// A piece of saved work.
    pub struct Block {
        name: BlockName,
        bytes: Bytes,
        /// The blocks that it builds on, each once.
        refs: Vec<BlockName>,
    }

    /// What a capture holds.
    pub struct Captured {
        work: Id,
        edit: Option<Id>,
        name: String,
        file_name: String,
        rule: String,
        generation: Count,
    }
}

pub struct BlockName(workspace::BlockName);

typescript! {
    BlockName,
    /// The hash of a block's bytes, in hex.
    pub struct BlockName(String);
}

impl Crossing for BlockName {
    fn to_value(&self) -> JsValue {
        format!("{:032x}", u128::from_be_bytes(self.0)).into()
    }

    fn from_value(value: &JsValue) -> Thrown<Self> {
        let hash = u128::from_str_radix(&String::from_value(value)?, 16);
        hash.map(|hash| Self(hash.to_be_bytes())).map_err(|_| thrown(Code::DAMAGED_WORK))
    }
}

outcomes! {
    PendingRoot: BlockName,
    PendingGeneration: Count,
}

/// A workspace at one moment.
#[wasm_bindgen]
pub struct Capture(workspace::Capture);

#[wasm_bindgen]
impl Capture {
    pub fn describe(&self) -> Js<Captured> {
        let record = &self.0.0;
        let work = &record.attachment;
        let captured = Captured {
            work: Id(work.id),
            edit: work.edit.map(Id),
            name: work.notes.name.clone(),
            file_name: work.file_name.to_string(),
            rule: record.timeline.last.covering(&record.generation).rule.to_string(),
            generation: record.generation.clone(),
        };
        captured.to_js()
    }
}

/// The gathering of one root's blocks.
#[wasm_bindgen]
pub struct Unpacker(workspace::Unpacker);

#[wasm_bindgen]
impl Unpacker {
    /// Prepares to gather `root` and all that it builds on. `name` replaces the work's own.
    #[wasm_bindgen(constructor)]
    pub fn new(root: &Js<BlockName>, name: Option<String>) -> Thrown<Self> {
        let mut unpacker = workspace::Unpacker::new(BlockName::from_js(root)?.0);
        unpacker.name = name;
        Ok(Self(unpacker))
    }

    /// Up to `most` of the blocks that are still to be given.
    #[wasm_bindgen(js_name = takeWanted)]
    pub fn take_wanted(&mut self, most: usize) -> Vec<Js<BlockName>> {
        self.0.take_wanted(most).into_iter().map(|name| BlockName(name).to_js()).collect()
    }

    /// Takes a block that was wanted.
    pub fn give(&mut self, name: &Js<BlockName>, bytes: Vec<u8>) -> Thrown<()> {
        self.0.give(BlockName::from_js(name)?.0, bytes).map_err(thrown)
    }
}

#[wasm_bindgen]
impl Session {
    /// The workspace as it is now.
    pub fn capture(&self) -> Capture {
        Capture(self.workspace.capture())
    }

    /// Takes the present cells out of the engine, so that a capture need not recompute them.
    #[wasm_bindgen(js_name = keepPresent)]
    pub fn keep_present(&self) -> Pending<Nothing> {
        self.task_with(Leeway::Unlimited, async |work| work.present().await.map(drop))
    }

    /// Hands `give` the blocks of a capture, and ends with the root's name. With `is_save`, those
    /// that an earlier save gave are left out.
    pub fn pack(
        &self,
        capture: &Capture,
        scope: &Js<Scope>,
        is_save: bool,
        #[wasm_bindgen(unchecked_param_type = "(block: Block) => void")] give: Function,
    ) -> Thrown<Pending<BlockName>> {
        let (capture, scope) = (capture.0.clone(), Scope::from_js(scope)?);
        let home = if is_save { self.packer.clone() } else { Rc::default() };
        let mut give = move |workspace::Block { name, bytes, refs }| {
            let refs = refs.into_iter().map(BlockName).collect();
            let block = Block { name: BlockName(name), bytes: bytes[..].into(), refs };
            // The function only adds to a list.
            let _ = give.call1(&JsValue::NULL, &block.to_value());
        };
        Ok(self.task_with(Leeway::Unlimited, async move |_| {
            // A pack that is cancelled takes with it what was known, since its blocks may be lost.
            let mut packer = home.take();
            let root = packer.pack(&capture, scope, &mut give).await;
            home.replace(packer);
            Ok(BlockName(root))
        }))
    }

    /// Makes the next save give every block again.
    #[wasm_bindgen(js_name = forgetBlocks)]
    pub fn forget_blocks(&mut self) {
        self.packer = Rc::default();
    }

    /// Opens what has been gathered, and ends with the generation to go to.
    pub fn unpack(
        &self,
        unpacker: Unpacker,
        scope: &Js<Scope>,
        work: Option<Js<Id>>,
    ) -> Thrown<Pending<Count>> {
        let (scope, packer) = (Scope::from_js(scope)?, self.packer.clone());
        let id = work.as_ref().map(Id::from_js).transpose()?.map(|id| id.0);
        // A desk was in memory a moment ago, so it must come back even if the limit is lower now.
        let leeway = if scope == Scope::Desk { Leeway::Unlimited } else { Leeway::Edit };
        Ok(self
            .task_with(leeway, async move |work| unpacker.0.open(&work, scope, id, &packer).await))
    }
}

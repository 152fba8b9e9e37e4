//! Saving and restoring by blocks, for the page.

use std::cell::RefCell;
use std::rc::Rc;

use js_sys::{Function, Uint8Array};
use wasm_bindgen::prelude::*;

use super::Session;
use super::convert::{Thrown, array, count_out, id_out, object, thrown};
use super::job::{Job, nothing};
use crate::workspace::{self, Block, BlockName, Error, Leeway, Packer, Scope};

/// A workspace at one moment.
#[wasm_bindgen]
pub struct Capture(workspace::Capture);

#[wasm_bindgen]
impl Capture {
    /// What was captured.
    #[wasm_bindgen(unchecked_return_type = "Types.Captured")]
    pub fn describe(&self) -> JsValue {
        let record = &self.0.0;
        let work = &record.attachment;
        object(&[
            ("work", id_out(work.id)),
            ("edit", work.edit.map_or(JsValue::NULL, id_out)),
            ("name", work.notes.name.as_str().into()),
            ("fileName", (*work.file_name).into()),
            ("rule", record.timeline.last.covering(&record.generation).rule.to_string().into()),
            ("generation", count_out(&record.generation)),
        ])
    }
}

/// The gathering of one root's blocks.
#[wasm_bindgen]
pub struct Unpacker(workspace::Unpacker);

#[wasm_bindgen]
impl Unpacker {
    /// Prepares to gather `root` and all that it builds on. `name` replaces the work's own.
    #[wasm_bindgen(constructor)]
    pub fn new(root: &str, name: Option<String>) -> Thrown<Self> {
        let mut unpacker = workspace::Unpacker::new(name_in(root)?);
        unpacker.name = name;
        Ok(Self(unpacker))
    }

    /// Up to `most` of the blocks that are still to be given.
    #[wasm_bindgen(js_name = takeWanted, unchecked_return_type = "string[]")]
    pub fn take_wanted(&mut self, most: usize) -> JsValue {
        array(self.0.take_wanted(most).into_iter().map(name_out))
    }

    /// Takes a block that was wanted.
    pub fn give(&mut self, name: &str, bytes: Vec<u8>) -> Thrown<()> {
        self.0.give(name_in(name)?, bytes).map_err(thrown)
    }
}

#[wasm_bindgen]
impl Session {
    /// The workspace as it is now.
    pub fn capture(&self) -> Capture {
        Capture(self.workspace.capture())
    }

    /// Takes the present cells out of the engine, so that a capture need not recompute them.
    #[wasm_bindgen(js_name = keepPresent, unchecked_return_type = "Types.Pending<void>")]
    pub fn keep_present(&self) -> Job {
        self.job(async |work| work.present().await.map(drop).map(nothing)).with(Leeway::Unlimited)
    }

    /// Hands `give` the blocks of a capture, and ends with the root's name. With `is_save`, those
    /// that an earlier save gave are left out.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<string>")]
    pub fn pack(
        &self,
        capture: &Capture,
        #[wasm_bindgen(unchecked_param_type = "Types.Scope")] scope: &str,
        is_save: bool,
        #[wasm_bindgen(unchecked_param_type = "(block: Types.Block) => void")] give: Function,
    ) -> Thrown<Job> {
        let (capture, scope) = (capture.0.clone(), scope_in(scope)?);
        let home = if is_save { self.packer.clone() } else { Rc::default() };
        let mut give = move |Block { name, bytes, refs }| {
            let (bytes, refs) =
                (Uint8Array::from(&bytes[..]), array(refs.into_iter().map(name_out)));
            let block =
                object(&[("name", name_out(name)), ("bytes", bytes.into()), ("refs", refs)]);
            // The function only adds to a list.
            let _ = give.call1(&JsValue::NULL, &block);
        };
        let job = self.job(async move |_| {
            // A pack that is cancelled takes with it what was known, since its blocks may be lost.
            let mut packer = home.take();
            let root = packer.pack(&capture, scope, &mut give).await;
            home.replace(packer);
            Ok(name_out(root))
        });
        Ok(job.with(Leeway::Unlimited))
    }

    /// Makes the next save give every block again.
    #[wasm_bindgen(js_name = forgetBlocks)]
    pub fn forget_blocks(&mut self) {
        self.packer = Rc::new(RefCell::new(Packer::default()));
    }

    /// Opens what has been gathered, and ends with the generation to go to.
    #[wasm_bindgen(unchecked_return_type = "Types.Pending<bigint>")]
    pub fn unpack(
        &self,
        unpacker: Unpacker,
        #[wasm_bindgen(unchecked_param_type = "Types.Scope")] scope: &str,
        work: Option<String>,
    ) -> Thrown<Job> {
        let (scope, packer) = (scope_in(scope)?, self.packer.clone());
        let id = work.as_deref().map(id_in).transpose()?;
        let job = self.job(async move |work| {
            Ok(count_out(&unpacker.0.open(&work, scope, id, &packer).await?))
        });
        // A desk was in memory a moment ago, so it must come back even if the limit is lower now.
        Ok(if scope == Scope::Desk { job.with(Leeway::Unlimited) } else { job })
    }
}

fn scope_in(name: &str) -> Thrown<Scope> {
    match name {
        "desk" => Ok(Scope::Desk),
        "work" => Ok(Scope::Work),
        "present" => Ok(Scope::Present),
        _ => Err(JsError::new("Expected a scope.")),
    }
}

pub(super) fn id_in(text: &str) -> Thrown<u64> {
    u64::from_str_radix(text, 16)
        .map_err(|_| JsError::new("Expected an id of up to 16 hex digits."))
}

fn name_in(text: &str) -> Thrown<BlockName> {
    u128::from_str_radix(text, 16).map(u128::to_be_bytes).map_err(|_| thrown(Error::DamagedBlock))
}

fn name_out(name: BlockName) -> JsValue {
    format!("{:032x}", u128::from_be_bytes(name)).into()
}

//! A workspace as a JavaScript object, and its settings. The other files add its other methods.

use std::rc::Rc;

use boundless_engines::engine::EngineChoice;
use boundless_model::task::{Budget, sweep, system_clock};
use boundless_studio::states;
use boundless_studio::workspace::Workspace;
use wasm_bindgen::prelude::*;

use crate::crossing::{Declared, Id, Js, Thrown, names, thrown};

names! {
    /// An engine to force, or `auto` for whichever measures faster.
    enum EngineChoice {
        Auto => "auto",
        Tile => "tile",
        HashLife => "hashlife",
        Gpu => "gpu",
        _ => unreachable!(),
    }
}

/// One universe, with its notes and its history.
#[wasm_bindgen]
pub struct Session {
    pub(crate) workspace: Rc<Workspace>,
    #[cfg(feature = "studio")]
    pub(crate) packer: Rc<std::cell::RefCell<boundless_studio::workspace::Packer>>,
    #[cfg(feature = "studio")]
    pub(crate) dyes: std::cell::RefCell<Option<crate::studio::dyes::Dyes>>,
    /// The last frame's bytes, kept so that the next need not allocate.
    pub(crate) frame: Vec<u8>,
}

#[wasm_bindgen]
impl Session {
    /// An empty universe of Life. Its ids follow from `seed`, which is from 0 to 1 and by default
    /// random. Sessions with one seed give the same ids for as long as they do the same things.
    #[wasm_bindgen(constructor)]
    pub fn new(seed: Option<f64>) -> Self {
        // Ids count on from here, so the lowest bits are left for that.
        let seed = ((seed.unwrap_or_else(js_sys::Math::random) * (1u64 << 53) as f64) as u64) << 10;
        Self {
            workspace: Rc::new(Workspace::new(system_clock, seed)),
            #[cfg(feature = "studio")]
            packer: Rc::default(),
            #[cfg(feature = "studio")]
            dyes: Default::default(),
            frame: Vec::new(),
        }
    }

    /// Says that the module has no other session, and that `sweep` will be called.
    #[wasm_bindgen(js_name = ownHeap)]
    pub fn own_heap(&self) {
        self.workspace.own_heap();
    }

    /// Says that the open work is one that another session had, under this id.
    #[wasm_bindgen(js_name = carryOn)]
    pub fn carry_on(&self, work: &Js<Id>) -> Thrown<()> {
        self.workspace.carry_on(Id::from_js(work)?.0);
        Ok(())
    }

    /// Frees litter for about `seconds`, and says whether none is left.
    pub fn sweep(&self, seconds: f64) -> bool {
        sweep(&Budget::new(&system_clock, seconds))
    }

    #[wasm_bindgen(js_name = setEngine)]
    pub fn set_engine(&self, choice: &Js<EngineChoice>) -> Thrown<()> {
        let choice = EngineChoice::from_js(choice)?;
        self.workspace.universe_mut().set_engine(choice);
        Ok(())
    }

    /// Says whether History and Super rules keep their marks, in what is read from now on.
    #[wasm_bindgen(js_name = setMarks)]
    pub fn set_marks(&self, on: bool) {
        self.workspace.rules_mut().marks = on;
    }

    /// Adds a rule file, under the `name` of that file if it has one, and gives the rule's name.
    #[cfg(feature = "studio")]
    #[wasm_bindgen(js_name = addRule)]
    pub fn add_rule(&self, text: &str, name: Option<String>) -> Thrown<String> {
        let book = &mut self.workspace.rules_mut().book;
        match name {
            Some(name) => book.add_named(&name, text).map_err(thrown),
            None => book.add_text(text).map_err(thrown),
        }
    }

    /// Limits the universe and its history together.
    #[wasm_bindgen(js_name = setMemoryLimit)]
    pub fn set_memory_limit(&self, mebibytes: f64) {
        self.workspace.set_memory_limit((mebibytes * f64::from(1 << 20)) as usize);
    }
}

impl Session {
    /// A state of the rule in force. It crosses as a float, since a narrower integer would wrap round.
    pub fn state(&self, state: f64) -> Thrown<u8> {
        states::checked(state as i32, self.workspace.universe().rule()).map_err(thrown)
    }
}

//! Dyes and envelopes, and how much of the worker's time they get.

use std::rc::Rc;

use boundless_engines::raster::Viewport;
use boundless_model::problem::{Code, Problem};
use boundless_model::task::{Budget, system_clock};
use boundless_studio::dye::{Dyer, Stains};
use boundless_studio::story::Story;
use js_sys::Uint8Array;
use num_bigint::BigUint;
use wasm_bindgen::prelude::*;

use crate::crossing::{Bytes, Declared, Js, Thrown, records};
use crate::session::Session;

/// How long a frame waits for its colours, and how long once that has failed a few times running.
const PATIENT_SECONDS: f64 = 0.04;
const HASTY_SECONDS: f64 = 0.008;
const PATIENT_FRAMES: u32 = 4;
/// The pattern may have become easier, so one frame in this many is patient again.
const RETRY_FRAMES: u32 = 16;
/// After so much work with no colours to show, the page is told why.
const NOTICE_SECONDS: f64 = 1.5;
/// After so much work on one generation, it is left without colours.
const MOST_SECONDS: f64 = 20.0;
/// Dyes get this share of the memory limit.
const MEMORY_SHARES: usize = 4;

records! {
    /// The dyes and the envelopes that go with a frame.
    pub struct Dyeing {
        /// The tags' colours in the order of the tints, with a semicolon between them.
        colours: String,
        /// A byte a block: 0, a dye from 1 to 8, or an envelope from 9 to 16. Null if they are not known.
        tints: Option<Bytes>,
        /// Whether they may be known if the frame is drawn again.
        pending: bool,
        warning: Option<Problem>,
    }
}

/// A dyer, with the time that it has taken.
pub struct Dyes {
    dyer: Dyer,
    /// The frames in a row that have had no colours, and the seconds spent on them.
    missed: (u32, f64),
    /// The last key and generation that were asked for, and the seconds spent on those.
    goal: ((u64, BigUint), f64),
}

impl Dyes {
    fn reach(&mut self, session: &Session, seconds: f64) -> Result<Option<Rc<Stains>>, Problem> {
        let generation = session.workspace.universe().generation().clone();
        let timeline = session.workspace.history().timeline().clone();
        let goal = (timeline.last.covering(&generation).id, generation.clone());
        if goal != self.goal.0 {
            self.goal = (goal, 0.0);
        } else if self.goal.1 > MOST_SECONDS {
            return Err(Code::DYES_TOO_COSTLY.into());
        }
        let stains = self.dyer.reach(&timeline, &generation, &Budget::new(&system_clock, seconds));
        if matches!(stains, Ok(None)) {
            self.missed = (self.missed.0 + 1, self.missed.1 + seconds);
            self.goal.1 += seconds;
        } else {
            self.missed = (0, 0.0);
        }
        stains
    }
}

#[wasm_bindgen]
impl Session {
    /// Takes the dyes and the envelopes from a JSON list of tags. An empty text removes them.
    #[wasm_bindgen(js_name = setDyes)]
    pub fn set_dyes(&self, tags: &str) {
        let tags = Story::parse(tags).unwrap_or_default().tags();
        let memory = self.workspace.memory_limit() / MEMORY_SHARES;
        self.dyes.replace((!tags.is_empty()).then(|| Dyes {
            dyer: Dyer::new(&tags, memory, system_clock),
            missed: Default::default(),
            goal: Default::default(),
        }));
    }

    /// Works on the present generation's dyes for a moment, and draws them if they are ready.
    #[wasm_bindgen(js_name = drawDyes)]
    pub fn draw_dyes(&self, viewport: &Js<Viewport>) -> Thrown<Option<Js<Dyeing>>> {
        let mut dyes = self.dyes.borrow_mut();
        let Some(dyes) = dyes.as_mut() else { return Ok(None) };
        let viewport = Viewport::from_js(viewport)?;
        let is_patient = dyes.missed.0 < PATIENT_FRAMES || dyes.missed.0 % RETRY_FRAMES == 0;
        let stains = dyes.reach(self, if is_patient { PATIENT_SECONDS } else { HASTY_SECONDS });
        let lag = (dyes.missed.1 > NOTICE_SECONDS).then(|| Code::DYES_BEHIND.into());
        let dyeing = Dyeing {
            colours: dyes.dyer.colours().join(";"),
            pending: matches!(stains, Ok(None)),
            warning: stains.clone().err().or(lag).or(dyes.dyer.warning().cloned()),
            tints: stains
                .ok()
                .flatten()
                .map(|stains| Uint8Array::from(&stains.draw(&viewport)[..])),
        };
        Ok(Some(dyeing.to_js()))
    }
}

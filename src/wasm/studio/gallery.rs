//! Finding a rule: short films of any, and random ones. None of it touches the universe.

use boundless_studio::analysis::{RuleKind, random_rule};
use boundless_studio::workspace::Leeway;
use boundless_studio::{picture, states};
use wasm_bindgen::prelude::*;

use super::look::RuleInfo;
use crate::crossing::{Bytes, Declared, Js, Thrown, names, records};
use crate::pending::{Pending, outcomes};
use crate::session::Session;

names! {
    enum RuleKind {
        Totalistic => "totalistic",
        Isotropic => "isotropic",
        Hexagonal => "hexagonal",
        Generations => "generations",
        Range => "range",
    }
}

records! {
    pub struct PreviewOptions {
        rule: String,
        /// The text of a pattern. Null is a soup.
        cells: Option<String>,
        /// Of the torus that it runs on; at most 256.
        side: u32,
        /// At most 1,024.
        frames: u32,
        /// Generations a frame.
        step: u32,
        seed: u64,
    }

    pub struct Preview {
        info: RuleInfo,
        /// One after another, each with a byte for the state of each cell.
        frames: Bytes,
    }
}

outcomes! {
    PendingPreview: Preview,
}

#[wasm_bindgen]
impl Session {
    pub fn preview(&self, options: &Js<PreviewOptions>) -> Thrown<Pending<Preview>> {
        let PreviewOptions { rule, cells: text, side, frames, step, seed } =
            PreviewOptions::from_js(options)?;
        Ok(self.task_with(Leeway::Export, async move |work| {
            let (rule, mut cells) = (work.resolve(&rule).await?, None);
            if let Some(text) = text {
                let (read, _) = work.read(text.as_bytes(), rule.clone()).await?;
                states::convert(cells.insert(read.pattern), &read.rule, &rule).await;
            }
            let info = RuleInfo::from(&rule);
            let frames = picture::Preview { rule, cells, side, frames, step, seed }.film().await?;
            Ok(Preview { info, frames: frames[..].into() })
        }))
    }

    /// A rule in which soups neither die, freeze nor explode at once.
    #[wasm_bindgen(js_name = randomRule)]
    pub fn random_rule(&self, kind: &Js<RuleKind>, seed: u64) -> Thrown<Pending<String>> {
        let kind = RuleKind::from_js(kind)?;
        Ok(self.task_with(Leeway::Export, async move |_| {
            Ok(random_rule(kind, seed).await?.to_string())
        }))
    }
}

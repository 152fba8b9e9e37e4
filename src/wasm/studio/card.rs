//! The graphics card, which the worker drives through WebGPU on the engine's behalf.

use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use boundless_engines::engine::gpu::{Card, ENTRIES, MOST_PASSES, Pass};
use boundless_engines::raster::Viewport;
use boundless_engines::universe::Progress;
use boundless_model::problem::{Code, Problem};
use boundless_model::rule::excerpt;
use boundless_model::task::{Budget, system_clock};
use wasm_bindgen::prelude::*;

use crate::crossing::{Crossing, Declared, Js, Thrown, thrown};
use crate::session::Session;

#[wasm_bindgen(typescript_custom_section)]
const TYPES: &str = r#"/** A graphics card with one shader. `src/engines/engine/gpu/card.rs` says what each method does. */
export interface Program {
    /** The seconds that the last work took, undefined while it is under way, null with no adapter, or else what went wrong. */
    poll(): number | string | null | undefined;
    largestBuffer(): number;
    allocate(generation: number, report: number): void;
    write(buffer: number, at: number, words: Uint32Array<ArrayBuffer>): void;
    submit(passes: Uint32Array<ArrayBuffer>, buffer: number, at: number, words: number): void;
    /** False if the words are gone. */
    read(words: Uint32Array): boolean;
    free(): void;
}

export interface Compiler {
    compile(shader: string, entries: string[], passBytes: number, mostPasses: number): Program;
}"#;

// The arrays are views of the module's memory, which last only for the call.
#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "Compiler")]
    pub type Compiler;
    #[wasm_bindgen(method)]
    fn compile(
        this: &Compiler,
        shader: &str,
        entries: Vec<String>,
        pass: usize,
        most: usize,
    ) -> Program;

    type Program;
    #[wasm_bindgen(method)]
    fn poll(this: &Program) -> JsValue;
    #[wasm_bindgen(method, js_name = largestBuffer)]
    fn largest_buffer(this: &Program) -> f64;
    #[wasm_bindgen(method)]
    fn allocate(this: &Program, generation: usize, report: usize);
    #[wasm_bindgen(method)]
    fn write(this: &Program, buffer: u32, at: usize, words: &[u32]);
    #[wasm_bindgen(method)]
    fn submit(this: &Program, passes: &[u32], buffer: u32, at: usize, words: usize);
    #[wasm_bindgen(method)]
    fn read(this: &Program, words: &mut [u32]) -> bool;
    #[wasm_bindgen(method)]
    fn free(this: &Program);
}

struct WebCard(Program);

impl Card for WebCard {
    fn can_wait(&self) -> bool {
        false
    }

    fn poll(&mut self, _: f64) -> Result<Option<f64>, Problem> {
        let answer = self.0.poll();
        match answer.as_string() {
            Some(error) => Err(Code::GPU_LOST.with("detail", excerpt(&error))),
            None if answer.is_null() => Err(Code::GPU_ABSENT.into()),
            None => Ok(answer.as_f64()),
        }
    }

    fn largest_buffer(&self) -> usize {
        self.0.largest_buffer() as usize
    }

    fn allocate(&mut self, generation: usize, report: usize) {
        self.0.allocate(generation, report);
    }

    fn write(&mut self, buffer: u32, at: usize, words: &[u32]) {
        self.0.write(buffer, at, words);
    }

    fn submit(&mut self, passes: &[Pass], buffer: u32, words: Range<usize>) {
        self.0.submit(bytemuck::cast_slice(passes), buffer, words.start, words.len());
    }

    fn read(&mut self, words: &mut [u32]) -> Result<(), Problem> {
        if self.0.read(words) {
            return Ok(());
        }
        self.poll(0.0).and(Err(Code::GPU_WRONG.into()))
    }
}

impl Drop for WebCard {
    fn drop(&mut self) {
        self.0.free();
    }
}

#[wasm_bindgen]
impl Session {
    /// Gives the way to the card, which is not taken until the GPU engine runs.
    #[wasm_bindgen(js_name = setCard)]
    pub fn set_card(&self, compiler: Compiler) {
        let compiler = Mutex::new(compiler);
        self.workspace.universe_mut().set_card(Arc::new(move |shader| {
            let compiler = compiler.lock().unwrap_or_else(PoisonError::into_inner);
            let entries = ENTRIES.map(String::from).into();
            Box::new(WebCard(compiler.compile(shader, entries, size_of::<Pass>(), MOST_PASSES)))
        }));
    }

    /// Whether the GPU engine could run the rule on these cells, within the memory limit.
    #[wasm_bindgen(js_name = suitsCard)]
    pub fn suits_card(&self) -> bool {
        self.workspace.universe().suits_card()
    }

    /// Says what is on the screen. If that cannot be drawn yet, it gives a viewport to draw meanwhile.
    #[wasm_bindgen(js_name = setSight)]
    pub fn set_sight(&self, sight: &Js<Viewport>) -> Thrown<Option<Js<Viewport>>> {
        let other = self.workspace.universe_mut().set_sight(Viewport::from_js(sight)?);
        Ok(other.as_ref().map(Viewport::to_js))
    }

    /// Works for about `seconds` to fetch all the cells from the card if it `lands`, or else what the
    /// sight needs, and says whether they have come.
    pub fn fetch(&self, lands: bool, seconds: f64) -> Thrown<bool> {
        let budget = Budget::new(&system_clock, seconds);
        Ok(self.workspace.universe_mut().fetch(lands, &budget).map_err(thrown)? == Progress::Done)
    }

    /// Why the GPU engine has given way to another, once for each time that it has.
    #[wasm_bindgen(js_name = takeWarning, unchecked_return_type = "Problem | null")]
    pub fn take_warning(&self) -> JsValue {
        self.workspace.universe_mut().take_warning().to_value()
    }
}

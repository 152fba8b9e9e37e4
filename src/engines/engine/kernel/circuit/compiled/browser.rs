//! Having the browser compile a program to machine code, and calling that like any function.

use std::sync::Mutex;

use wasm_bindgen::prelude::*;

use super::steps::Steps;
use super::wasm::encode;
use crate::engine::kernel::circuit::program::Program;
use crate::engine::kernel::{Cpu, Stored};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = WebAssembly)]
    type Module;
    #[wasm_bindgen(constructor, catch, js_namespace = WebAssembly)]
    fn new(bytes: &[u8]) -> Result<Module, JsValue>;

    #[wasm_bindgen(js_namespace = WebAssembly)]
    type Instance;
    #[wasm_bindgen(constructor, catch, js_namespace = WebAssembly)]
    fn new(module: &Module, imports: &Record) -> Result<Instance, JsValue>;
    #[wasm_bindgen(method, getter)]
    fn exports(this: &Instance) -> Record;

    #[wasm_bindgen(js_name = Object)]
    type Record;
    #[wasm_bindgen(constructor, js_class = Object)]
    fn new() -> Record;
    #[wasm_bindgen(method, setter)]
    fn set_a(this: &Record, imports: &Record);
    #[wasm_bindgen(method, setter)]
    fn set_m(this: &Record, memory: JsValue);
    #[wasm_bindgen(method, getter)]
    fn f(this: &Record) -> JsValue;

    type Table;
    #[wasm_bindgen(method, catch)]
    fn grow(this: &Table, slots: usize) -> Result<usize, JsValue>;
    #[wasm_bindgen(method)]
    fn set(this: &Table, slot: usize, function: JsValue);
}

/// A browser optimises a function, in the background, only once it has been busy.
const WARM_UP_CALLS: usize = 4000;

/// Slots of the function table that were used for a program, and are free again.
static FREE_SLOTS: Mutex<Vec<usize>> = Mutex::new(Vec::new());

pub struct Compiled {
    /// A slot in this module's table of functions, which is what a function pointer is.
    slot: usize,
    /// The steps for a block.
    pub cost: usize,
}

impl Compiled {
    /// `None` if the browser will not compile it, or the table was linked without room to grow.
    pub fn new(program: &Program, cpu: &Cpu) -> Option<Self> {
        let imports = Record::new();
        imports.set_m(wasm_bindgen::memory());
        imports.set_a(&imports);
        let steps = Steps::new(program, cpu.vectors());
        let module = Module::new(&encode(&steps)).ok()?;
        let instance = Instance::new(&module, &imports).ok()?;
        let table: Table = wasm_bindgen::function_table().unchecked_into();
        let slot = FREE_SLOTS.lock().ok()?.pop().or_else(|| table.grow(1).ok())?;
        table.set(slot, instance.exports().f());
        let compiled = Self { slot, cost: steps.in_order().len() };
        for _ in 0..WARM_UP_CALLS {
            compiled.step(&mut [Stored::EMPTY]);
        }
        Some(compiled)
    }

    pub fn step(&self, blocks: &mut [Stored]) {
        if blocks.is_empty() {
            return;
        }
        // SAFETY: the slot holds a function of this type, which touches nothing but the blocks.
        unsafe {
            let step: extern "C" fn(*mut Stored, usize) = std::mem::transmute(self.slot);
            step(blocks.as_mut_ptr(), blocks.len());
        }
    }
}

impl Drop for Compiled {
    fn drop(&mut self) {
        if let Ok(mut free) = FREE_SLOTS.lock() {
            free.push(self.slot);
        }
    }
}

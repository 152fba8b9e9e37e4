//! Writes the JavaScript bindings of a WebAssembly module: `bindgen MODULE FOLDER`.
//!
//! This is the one call of `wasm-bindgen-cli` that the build needs, and it compiles in a third of the time.

fn main() -> anyhow::Result<()> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [module, folder] = arguments.as_slice() else {
        anyhow::bail!("usage: bindgen MODULE FOLDER");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("boundless")
        .web(true)?
        .typescript(true)
        .omit_default_module_path(true)
        .remove_producers_section(true)
        .generate(folder)
}

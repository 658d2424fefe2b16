//! `wasm-bindgen WASM --target web --out-dir FOLDER`, without the rest of that command to compile.

use wasm_bindgen_cli_support::Bindgen;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, wasm, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("usage: bindgen WASM FOLDER".into());
    };
    let mut bindgen = Bindgen::new();
    Ok(bindgen.input_path(wasm).web(true)?.omit_default_module_path(false).generate(folder)?)
}

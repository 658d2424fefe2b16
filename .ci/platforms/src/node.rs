//! What `module.js` lends to the module.

use std::time::Duration;

// SAFETY: `module.js` gives these signatures, and only reads the module's memory.
#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn now_ms() -> f64;
    safe fn print_line(text: *const u8, bytes: usize);
    safe fn print_panic(text: *const u8, bytes: usize);
}

pub fn now() -> Duration {
    Duration::from_secs_f64(now_ms() / 1000.0)
}

pub fn print(line: &str) {
    print_line(line.as_ptr(), line.len());
}

pub fn report_panic(message: &str) {
    print_panic(message.as_ptr(), message.len());
}

//! What `web/run.js` calls in Node.js. `.ci/platforms` builds it for the web, which has no test harness.
#![allow(unsafe_code, reason = "foreign calls")]

mod digests;
mod support {
    pub mod hash;
    #[allow(dead_code, reason = "the other tests use more of it")]
    pub mod house;
    pub mod random_play;
    #[allow(dead_code, reason = "the other tests use more of it")]
    pub mod stride;
    pub use hash::hash;
}
mod web {
    #[cfg(feature = "device")]
    mod lacks;
}

// SAFETY: `run.js` gives these signatures, and only reads the module's memory.
#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn print_line(text: *const u8, bytes: usize);
    safe fn print_panic(text: *const u8, bytes: usize);
}

/// A panic would otherwise be a trap with no message.
fn main() {
    std::panic::set_hook(Box::new(|panic| {
        let message = panic.to_string();
        print_panic(message.as_ptr(), message.len());
    }));
}

// SAFETY: no other symbol has this name, nor those of the other exports.
#[unsafe(no_mangle)]
extern "C" fn print_digests() {
    digests::digests().iter().for_each(|line| print_line(line.as_ptr(), line.len()));
}

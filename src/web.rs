//! What a browser's WebAssembly lacks. There std panics for a clock, and names no cause for the rest.

use std::io;

/// WASI and Emscripten have a clock and files of their own.
pub(crate) const IS_WEB: bool = cfg!(all(target_family = "wasm", target_os = "unknown"));

/// Fails on the web, with what it lacks and what to do instead.
pub(crate) fn refuse(lack: &str, remedy: &str) -> io::Result<()> {
    if IS_WEB {
        let message = format!("the web has no {lack}; {remedy}");
        return Err(io::Error::new(io::ErrorKind::Unsupported, message));
    }
    Ok(())
}

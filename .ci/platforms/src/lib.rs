//! The functions that `check.js` and `bench.js` call.

mod bench;
#[path = "../../../tests/digests/list/mod.rs"]
mod digests;
mod node;
mod support;
#[cfg(feature = "web")]
mod web;

// SAFETY: no other symbol has this name, nor those of the other exports.
#[unsafe(no_mangle)]
extern "C" fn print_digests() {
    digests::digests().iter().for_each(|line| node::print(line));
}

/// A panic would otherwise be a trap with no message.
#[unsafe(no_mangle)]
extern "C" fn report_panics() {
    std::panic::set_hook(Box::new(|panic| node::report_panic(&panic.to_string())));
}

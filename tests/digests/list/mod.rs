//! All that must be the same on every platform. It is also built for the web, so it uses no file,
//! clock or thread. Its inputs use no `sin` or the like from std, and no random `usize`.

mod events;
mod renders;

/// A line for each: `digest NAME HASH`.
pub fn digests() -> Vec<String> {
    let line = |(name, bytes): (String, Vec<u8>)| format!("digest {name} {:016x}", hash(&bytes));
    events::all().chain(renders::all()).map(line).collect()
}

/// FNV-1a, since std's hash may differ between targets.
fn hash(bytes: &[u8]) -> u64 {
    let add = |hash: u64, &byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, add)
}

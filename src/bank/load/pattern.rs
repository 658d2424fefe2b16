//! The file patterns of `bank.toml`.

use wildmatch::WildMatch;

/// Whether `pattern` names the file, or a folder that holds it, at any depth and in any letter
/// case. `*` stands for any characters, `/` included, and `?` for one.
pub(super) fn matches(pattern: &str, path: &str) -> bool {
    let pattern = pattern.replace('\\', "/").to_lowercase();
    let pattern = pattern.trim_start_matches("./").trim_matches('/').replace("**/", "*");
    WildMatch::new(&format!("*/{pattern}/*")).matches(&format!("/{}/", path.to_lowercase()))
}

//! The file patterns of `bank.toml`.

/// Whether `pattern` names the file, or a folder that holds it, at any depth and in any letter
/// case. `*` stands for any characters, `/` included, and `?` for one.
pub(super) fn matches(pattern: &str, path: &str) -> bool {
    let pattern = pattern.replace('\\', "/").to_lowercase();
    let pattern = pattern.trim_start_matches("./").trim_matches('/').replace("**/", "*");
    let letters = |text: String| text.chars().collect::<Vec<_>>();
    wildcard_match(
        &letters(format!("*/{pattern}/*")),
        &letters(format!("/{}/", path.to_lowercase())),
    )
}

fn wildcard_match(pattern: &[char], text: &[char]) -> bool {
    let (mut in_pattern, mut in_text) = (0, 0);
    // Only the latest star ever needs to take more, so the time stays quadratic at worst.
    let mut after_star = None;
    while in_text < text.len() {
        match (pattern.get(in_pattern), after_star) {
            (Some('*'), _) => {
                in_pattern += 1;
                after_star = Some((in_pattern, in_text));
            }
            (Some(&wanted), _) if wanted == '?' || wanted == text[in_text] => {
                (in_pattern, in_text) = (in_pattern + 1, in_text + 1);
            }
            (_, Some((resume_pattern, resume_text))) => {
                (in_pattern, in_text) = (resume_pattern, resume_text + 1);
                after_star = Some((in_pattern, in_text));
            }
            (_, None) => return false,
        }
    }
    pattern[in_pattern..].iter().all(|&wanted| wanted == '*')
}

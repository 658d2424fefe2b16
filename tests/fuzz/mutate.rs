use std::ops::Range;

use fastrand::Rng;

/// Separated by `~`.
const SYNTAX: &str =
    "\"~'~,~;~\t~|~\n~\r~#~=~.~-~ ~[~]~{~}~(~)~\\~\0~\u{1b}~\u{feff}~\u{a0}~é~İ~−~“~”";
const VALUES: &str = "0 -0.0 1 -1 2 255 256 0.001 1e-45 1e12 -1e12 1e13 1e39 3600000 100000 nan inf \
    1,234 1.234 9223372036854775807 18446744073709551616 true false air ladder off time \"\" []";

/// One of the samples, with up to four changes.
pub fn mutated(samples: &[&[u8]], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = rng.choice(samples).unwrap().to_vec();
    for _ in 0..rng.usize(1..=4) {
        let span = any_span(&bytes, rng);
        let at = span.start;
        let (replaced, insert): (_, Vec<u8>) = match rng.u8(..10) {
            0 => (span, Vec::new()),
            1 => (at..span.end.min(at + 1), vec![rng.u8(..)]),
            2 => (at..at, bytes[span].repeat(rng.usize(1..200))),
            3 => (at..bytes.len(), Vec::new()),
            4 => {
                let other = rng.choice(samples).unwrap();
                (at..at, other[any_span(other, rng)].to_vec())
            }
            5 | 6 => (at..at, any_of(SYNTAX, '~', rng)),
            _ => (next_number(&bytes, at), any_of(VALUES, ' ', rng)),
        };
        bytes.splice(replaced, insert);
    }
    bytes
}

fn any_span(bytes: &[u8], rng: &mut Rng) -> Range<usize> {
    let start = rng.usize(..=bytes.len());
    start..bytes.len().min(start + rng.usize(..40))
}

fn any_of(list: &str, separator: char, rng: &mut Rng) -> Vec<u8> {
    rng.choice(list.split(separator).collect::<Vec<_>>()).unwrap().into()
}

fn next_number(bytes: &[u8], from: usize) -> Range<usize> {
    let is_numeric = |byte: &&u8| byte.is_ascii_digit() || **byte == b'.';
    let start = from + bytes[from..].iter().take_while(|byte| !is_numeric(byte)).count();
    start..start + bytes[start..].iter().take_while(is_numeric).count()
}

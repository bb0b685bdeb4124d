//! Damage for text files.

use fastrand::Rng;

const NUMBERS: [&str; 16] = [
    "0",
    "1",
    "2",
    "-1",
    "7",
    "0.5",
    "-300",
    "4096",
    "65536",
    "999999",
    "2147483647",
    "-2147483648",
    "4294967295",
    "1e-300",
    "1e300",
    "NaN",
];

/// Mostly swaps a number for an awkward one, since other damage seldom gets past the parser.
pub fn mutate(text: &str, rng: &mut Rng) -> String {
    let mut bytes = text.as_bytes().to_vec();
    for _ in 0..rng.u32(1..4) {
        let starts =
            (1..bytes.len()).filter(|&at| bytes[at].is_ascii_digit() && b"\":,[( ".contains(&bytes[at - 1]));
        let Some(start) = rng.choice(starts.collect::<Vec<_>>()) else { break };
        let end = start + bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
        match rng.u32(0..12) {
            0 => bytes.truncate(start),
            1 => bytes[rng.usize(..end)] = rng.alphanumeric() as u8,
            _ => drop(bytes.splice(start..end, rng.choice(NUMBERS).unwrap().bytes())),
        }
    }
    String::from_utf8(bytes).unwrap()
}

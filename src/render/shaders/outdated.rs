//! Recognises the passes' files that release 0.1.0 exported, which no longer fit the pipelines.

/// Each file, the CRC-32 of its text as it was exported, and a name that only that release has in it.
const RELEASED: [(&str, u32, &str); 5] = [
    ("common", 0x9585_e369, "last_ground_level"),
    ("paint", 0x2e5e_483f, "last_ground_level"),
    ("lights", 0x00b8_48fd, "Glimmer"),
    ("ground", 0x288e_4e72, "globals.ground_level"),
    ("sprites", 0x4811_4d56, "PlainPoint"),
];

pub(super) const ADVICE: &str = "it was exported by quadscroll 0.1.0, and must be exported again: move it away, run \
                                 `quadscroll shaders export` on the folder, and copy your edits into the new file";

/// Whether it is just as that release exported it. It then holds nothing of the user's.
pub(super) fn is_unedited(name: &str, text: &str) -> bool {
    let mut crc = flate2::Crc::new();
    crc.update(text.as_bytes());
    RELEASED.iter().any(|&(file, sum, _)| file == name && sum == crc.sum())
}

/// Whether it began as that release's file, edited since or not.
pub(super) fn is_outdated(name: &str, text: &str) -> bool {
    RELEASED.iter().any(|&(file, _, mark)| file == name && text.contains(mark))
}

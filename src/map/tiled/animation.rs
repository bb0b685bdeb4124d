//! Tiled gives each frame its own time, and the engine steps at one pace: so long frames repeat.

use super::document::AnimationFrame;

/// The engine ticks 60 times a second.
const TICK_MS: f64 = 1000.0 / 60.0;

/// Uneven times are rounded rather than spend more steps, each a sprite, on an average frame.
const STEPS_PER_FRAME: u64 = 12;

/// The tile to show at each step, and the ticks that a step lasts. `frames` must not be empty.
pub fn even_steps(frames: &[AnimationFrame]) -> (Vec<u32>, u16) {
    let ticks = |frame: &AnimationFrame| ((f64::from(frame.duration) / TICK_MS).round() as u64).max(1);
    let total: u64 = frames.iter().map(ticks).sum();
    let most_steps = (STEPS_PER_FRAME * frames.len() as u64).min(u8::MAX.into());
    let step = frames.iter().map(ticks).fold(0, greatest_common_divisor).max(total.div_ceil(most_steps));
    let (mut tiles, mut end) = (Vec::new(), 0);
    for frame in frames {
        end += ticks(frame);
        tiles.resize(((end + step / 2) / step).max(1) as usize, frame.tileid);
    }
    (tiles, step.try_into().unwrap_or(u16::MAX))
}

fn greatest_common_divisor(first: u64, second: u64) -> u64 {
    if second == 0 { first } else { greatest_common_divisor(second, first % second) }
}

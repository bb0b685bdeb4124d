//! What the peers' programs share.

use std::time::Instant;

/// Where an object starts and how it drifts, each from -1 to 1 on both axes.
pub struct Draw {
    /// The share of the way from the middle of the field to its sides.
    pub place: [f64; 2],
    /// The share of the fastest drift.
    pub drift: [f64; 2],
}

/// The random numbers that quadscroll's `src/bench/scenes.rs` draws from a seed, in its order.
pub fn draws(count: usize, seed: u64) -> impl ExactSizeIterator<Item = Draw> {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut spread = move || [rng.f64(), rng.f64()].map(|share| share * 2.0 - 1.0);
    (0..count).map(move |_| Draw { place: spread().map(|share| share * 0.999_999), drift: spread() })
}

/// The side of a square of about `tiles` tiles.
pub fn square_side(tiles: f64) -> f64 {
    tiles.sqrt().round().max(2.0)
}

/// By nearest rank, as quadscroll takes it. `None` for no values.
pub fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let mut values: Vec<_> = values.into_iter().collect();
    values.sort_unstable_by(f64::total_cmp);
    values.get(values.len().checked_sub(1)? / 2).copied()
}

/// The wall time that `work` takes.
pub fn time_ms(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The memory that this process has resident.
pub fn resident_mb() -> Option<usize> {
    memory_stats::memory_stats().map(|memory| memory.physical_mem >> 20)
}

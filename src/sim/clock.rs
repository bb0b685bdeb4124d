//! Turns uneven frames into whole ticks.

use std::time::{Duration, Instant};

use crate::world::TICK_RATE;

/// A longer stall is forgotten, since catching up on it would make the next frame late too.
const LONGEST_FRAME_SECONDS: f32 = 0.25;

/// A frame gives up on its ticks after this long, so that a world that is too slow still shows.
const LONGEST_TICKING: Duration = Duration::from_millis(50);

/// Tells a game loop how many ticks each frame owes.
pub struct Clock {
    last_frame: Instant,
    /// Time not yet simulated, in ticks.
    owed: f32,
    smoothed_seconds: f32,
}

/// What a frame has to do.
#[derive(Debug, PartialEq)]
pub struct Step {
    /// Since the last frame.
    pub seconds: f32,
    owed_ticks: u32,
    /// How far through the last tick to draw: a view's `blend`.
    pub blend: f32,
}

impl Step {
    /// Yields once for each tick to run, and stops early if they are taking too long.
    pub fn ticks(&self) -> impl Iterator<Item = ()> + use<> {
        let start = Instant::now();
        (0..self.owed_ticks)
            .map_while(move |tick| (tick == 0 || start.elapsed() < LONGEST_TICKING).then_some(()))
    }
}

impl Default for Clock {
    fn default() -> Self {
        Self { last_frame: Instant::now(), owed: 0.0, smoothed_seconds: 1.0 / TICK_RATE }
    }
}

impl Clock {
    /// Starts a frame. While paused, the world stands still and the camera does not.
    pub fn step(&mut self, is_paused: bool) -> Step {
        let last_frame = std::mem::replace(&mut self.last_frame, Instant::now());
        let seconds = (self.last_frame - last_frame).as_secs_f32();
        if is_paused {
            // Frames come only with events, so the time since the last says nothing.
            return Step {
                seconds: seconds.min(2.0 * self.smoothed_seconds),
                owed_ticks: 0,
                blend: self.owed,
            };
        }
        self.step_by(seconds)
    }

    /// The time between frames, smoothed.
    pub fn frame_ms(&self) -> f32 {
        self.smoothed_seconds * 1e3
    }

    fn step_by(&mut self, seconds: f32) -> Step {
        self.smoothed_seconds += (seconds - self.smoothed_seconds) * (4.0 * seconds).min(1.0);
        let seconds = seconds.min(LONGEST_FRAME_SECONDS);
        let owed = self.owed + seconds * TICK_RATE;
        self.owed = owed.fract();
        Step { seconds, owed_ticks: owed as u32, blend: self.owed }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_keep_their_rate_at_any_frame_rate_and_a_stall_is_not_caught_up() {
        for frames_a_second in [24, 60, 144] {
            let mut clock = Clock::default();
            let ticks: u32 = (0..10 * frames_a_second)
                .map(|_| clock.step_by(1.0 / frames_a_second as f32).owed_ticks)
                .sum();
            assert!((599..=600).contains(&ticks), "{ticks} ticks at {frames_a_second}");
        }
        assert_eq!(Clock::default().step_by(30.0).owed_ticks, 15);
        let slow_ticks = Clock::default().step_by(30.0).ticks().map(|()| std::thread::sleep(LONGEST_TICKING));
        assert_eq!(slow_ticks.count(), 1);
    }
}

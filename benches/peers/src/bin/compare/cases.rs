//! What is compared, and by how much quadscroll is meant to lead.

/// One scene at one size, run by quadscroll and by a peer.
#[derive(Clone, Copy)]
pub struct Case {
    pub name: &'static str,
    pub scene: &'static str,
    pub objects: u32,
    pub zoom: f64,
    /// Frames measured.
    pub frames: u32,
    pub work: Work,
    /// How many times faster than the peer.
    pub target: f64,
    /// How many times less memory than the peer.
    pub memory_target: Option<f64>,
}

/// What a case times.
#[derive(Clone, Copy, PartialEq)]
pub enum Work {
    /// A whole frame, against Bevy's.
    Frame,
    /// A frame on the no-op backend, against Bevy's.
    Cpu,
    /// A tick, against broccoli's `collide`.
    Tick,
}

pub const CASES: [Case; 12] = [
    Case::frame("crowd-2k", "crowd", 2_000, 1.0, 30),
    Case::frame("crowd-10k", "crowd", 10_000, 1.0, 20),
    Case::frame("crowd-100k", "crowd", 100_000, 0.25, 9),
    Case::frame("crowd-1m", "crowd", 1_000_000, 0.0625, 5),
    Case::frame("world", "world", 1_000_000, 1.0, 15),
    Case { target: 2.0, ..Case::frame("soft", "soft", 10_000, 1.0, 20) },
    Case::cpu("cpu-crowd-100k", "crowd", 100_000, 0.25, 25),
    Case::cpu("cpu-crowd-1m", "crowd", 1_000_000, 0.0625, 7),
    Case { memory_target: Some(10.0), ..Case::cpu("cpu-world", "world", 1_000_000, 1.0, 15) },
    Case::tick("collide-100k", "collide", 100_000, 120),
    Case::tick("collide-1m", "collide", 1_000_000, 40),
    Case { target: 1.5, ..Case::tick("swarm", "swarm", 100_000, 120) },
];

impl Case {
    const fn frame(name: &'static str, scene: &'static str, objects: u32, zoom: f64, frames: u32) -> Self {
        Self { name, scene, objects, zoom, frames, work: Work::Frame, target: 3.0, memory_target: None }
    }

    const fn cpu(name: &'static str, scene: &'static str, objects: u32, zoom: f64, frames: u32) -> Self {
        Self { work: Work::Cpu, target: 30.0, ..Self::frame(name, scene, objects, zoom, frames) }
    }

    const fn tick(name: &'static str, scene: &'static str, objects: u32, frames: u32) -> Self {
        Self { work: Work::Tick, target: 5.0, ..Self::frame(name, scene, objects, 1.0, frames) }
    }

    /// The values of `bevy-scenes --path` to try.
    pub fn bevy_paths(&self) -> &[&str] {
        if self.scene == "soft" { &["sprite"] } else { &["sprite", "mesh"] }
    }

    /// Bevy's warm-up is shorter where its frames are so long that only a few are measured.
    pub fn bevy_warm_up(&self) -> u32 {
        if self.frames < 10 { 4 } else { 10 }
    }
}

impl Work {
    /// Where the programs' JSON holds the time.
    pub fn pointer(self) -> &'static str {
        if self == Self::Tick { "/stage_ms/tick/median" } else { "/frame_ms/median" }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Frame => "whole frame, ms",
            Self::Cpu => "CPU alone, ms",
            Self::Tick => "tick, ms",
        }
    }
}

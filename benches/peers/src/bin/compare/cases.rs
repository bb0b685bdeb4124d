//! What is compared, and the ratio that each case is meant to reach.

/// One scene, timed against a reference in the same round.
pub struct Case {
    pub name: String,
    pub job: Job,
    pub measure: Measure,
    pub reference: Reference,
    /// Against a peer, the least lead. Against quadscroll itself, the most cost.
    pub target: f64,
    /// The same for peak memory.
    pub memory_target: Option<f64>,
}

/// What a program is asked to run.
#[derive(Clone, Copy)]
pub struct Job {
    pub scene: &'static str,
    /// `--objects`, or in `place` `--creatures`.
    pub objects: Option<u32>,
    pub zoom: f64,
    /// The time of day in `place`.
    pub hour: u32,
    /// Frames measured.
    pub frames: u32,
    /// Frames run first, and left out.
    pub warm_up: u32,
}

/// What a case times.
#[derive(Clone, Copy, PartialEq)]
pub enum Measure {
    /// The median frame.
    Frame,
    /// The longest frame, against the reference's median.
    WorstFrame,
    /// The median frame on the no-op backend.
    Cpu,
    /// The median tick.
    Tick,
    /// The median tick, over the number of movers.
    TickPerMover,
}

/// What a case is held against.
#[derive(Clone, Copy)]
pub enum Reference {
    /// The same job in the best of Bevy's set-ups.
    Bevy,
    /// broccoli's `collide`, with as many objects.
    Broccoli,
    /// Another of quadscroll's own scenes.
    Own(Job),
}

const NOON: u32 = 12;
const NIGHT: u32 = 22;
const ADDED_CREATURES: u32 = 100_000;

/// Each zoom's name, its value, and how many times the power-of-two allowance it gets.
const PLACE_ZOOMS: [(&str, f64, f64); 8] = [
    ("4", 4.0, 1.0),
    ("2", 2.0, 1.0),
    ("1", 1.0, 1.0),
    ("0.7", 0.7, 1.5),
    ("1/2", 0.5, 1.0),
    ("1/4", 0.25, 1.0),
    ("1/8", 0.125, 1.0),
    ("1/16", 0.0625, 1.0),
];

/// Every case, in the order of the table.
pub fn all() -> Vec<Case> {
    [against_copy(), against_bevy(), ticks(), growth()].into_iter().flatten().collect()
}

fn against_copy() -> Vec<Case> {
    let copy = Reference::Own(Job::new("copy", 60));
    let place = Job::new("place", 60);
    let mut cases = Vec::new();
    for (time, hour, copies) in [("day", NOON, 4.0), ("night", NIGHT, 7.0)] {
        for (name, zoom, allowance) in PLACE_ZOOMS {
            let job = Job { zoom, hour, ..place };
            cases.push(Case::new(
                &format!("place-{time}-{name}"),
                job,
                Measure::Frame,
                copy,
                copies * allowance,
            ));
        }
    }
    let crowded = place.with_objects(ADDED_CREATURES);
    cases.extend([
        Case::new("place-creatures-1/4", crowded.at_zoom(0.25), Measure::Frame, copy, 12.0),
        Case::new("place-creatures-1/16", crowded.at_zoom(0.0625), Measure::Frame, copy, 12.0),
        Case::new("scroll", Job::new("scroll", 120), Measure::Frame, copy, 2.0),
        Case::new("tour", Job::new("tour", 1200), Measure::WorstFrame, copy, 15.0),
    ]);
    cases
}

fn against_bevy() -> Vec<Case> {
    let frame = |name, job, target| Case::new(name, job, Measure::Frame, Reference::Bevy, target);
    let cpu = |name, job| Case::new(name, job, Measure::Cpu, Reference::Bevy, 30.0);
    let crowd_100k = Job::new("crowd", 9).with_objects(100_000).at_zoom(0.25);
    let crowd_1m = Job::new("crowd", 5).with_objects(1_000_000).at_zoom(0.0625);
    let world = Job::new("world", 15).with_objects(1_000_000);
    vec![
        frame("place-bevy-1", Job::new("place", 20), 3.0),
        frame("place-bevy-1/16", Job::new("place", 9).at_zoom(0.0625), 10.0),
        frame("crowd-2k", Job::new("crowd", 30).with_objects(2_000), 2.0),
        frame("crowd-10k", Job::new("crowd", 15).with_objects(10_000), 2.0),
        frame("crowd-100k", crowd_100k, 3.0),
        frame("crowd-1m", crowd_1m, 10.0),
        frame("world", world, 3.0),
        frame("soft", Job::new("soft", 15).with_objects(10_000), 1.5),
        cpu("cpu-crowd-100k", Job { frames: 25, warm_up: 10, ..crowd_100k }),
        cpu("cpu-crowd-1m", Job { frames: 7, ..crowd_1m }),
        Case { memory_target: Some(10.0), ..cpu("cpu-world", world) },
    ]
}

fn ticks() -> Vec<Case> {
    let tick = |name, job, target| Case::new(name, job, Measure::Tick, Reference::Broccoli, target);
    let swarm = Job::new("swarm", 120).with_objects(100_000);
    let crowded = Job::new("place", 120).with_objects(ADDED_CREATURES);
    vec![
        tick("collide-100k", Job::new("collide", 120).with_objects(100_000), 5.0),
        tick("collide-1m", Job::new("collide", 20).with_objects(1_000_000), 5.0),
        tick("swarm", swarm, 2.0),
        Case::new("place-tick", crowded, Measure::TickPerMover, Reference::Own(swarm), 2.0),
    ]
}

/// Ten times the objects may cost twelve times the time and the memory.
fn growth() -> Vec<Case> {
    let case = |scene| {
        let small = Job::new(scene, 15).with_objects(1_000_000);
        let large = small.with_objects(10_000_000);
        let case = Case::new(&format!("growth-{scene}"), large, Measure::Cpu, Reference::Own(small), 12.0);
        Case { memory_target: Some(12.0), ..case }
    };
    vec![case("world"), case("collide")]
}

impl Case {
    fn new(name: &str, job: Job, measure: Measure, reference: Reference, target: f64) -> Self {
        Self { name: name.into(), job, measure, reference, target, memory_target: None }
    }

    /// Whether `word` is its name, or the part of its name before a dash.
    pub fn is_chosen_by(&self, word: &str) -> bool {
        self.name.strip_prefix(word).is_some_and(|rest| rest.is_empty() || rest.starts_with('-'))
    }
}

impl Job {
    /// A scene whose frames are so long that few are measured has a short warm-up too.
    fn new(scene: &'static str, frames: u32) -> Self {
        let warm_up = (frames / 2).min(10);
        Self { scene, objects: None, zoom: 1.0, hour: NOON, frames, warm_up }
    }

    fn with_objects(self, objects: u32) -> Self {
        Self { objects: Some(objects), ..self }
    }

    fn at_zoom(self, zoom: f64) -> Self {
        Self { zoom, ..self }
    }

    pub fn is_place(&self) -> bool {
        self.scene == "place"
    }

    /// The values of `bevy-scenes --path` to try.
    ///
    /// `SpriteMesh` takes a draw call for each picture in `place`, and for nearly each sprite in `soft`.
    /// At a millisecond and megabytes for each, a software adapter takes seconds a frame or runs out of memory.
    pub fn bevy_paths(&self, is_software: bool) -> &[&str] {
        let has_many_draws = self.is_place() || self.scene == "soft";
        if is_software && has_many_draws { &["sprite"] } else { &["sprite", "mesh"] }
    }
}

impl Measure {
    /// Whether it needs a real adapter.
    pub fn draws(self) -> bool {
        matches!(self, Self::Frame | Self::WorstFrame)
    }

    /// What is read from the reference's report.
    pub fn of_reference(self) -> Self {
        if self == Self::WorstFrame { Self::Frame } else { self }
    }

    /// The figure in a program's report.
    pub fn read(self, report: &serde_json::Value) -> Option<f64> {
        let number = |pointer| report.pointer(pointer)?.as_f64();
        match self {
            Self::Frame | Self::Cpu => number("/frame_ms/median"),
            Self::WorstFrame => number("/frame_ms/max"),
            Self::Tick => number("/stage_ms/tick/median"),
            Self::TickPerMover => Some(Self::Tick.read(report)? * 1e6 / number("/simulated")?),
        }
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Frame => "whole frame, ms",
            Self::WorstFrame => "worst frame, ms",
            Self::Cpu => "CPU alone, ms",
            Self::Tick => "tick, ms",
            Self::TickPerMover => "tick for each mover, ns",
        }
    }
}

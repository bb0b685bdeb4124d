//! The stress benchmark: scenes, a runner and reports.
//!
//! Scenes are set up through the public API, and run the same tick and drawing as the window.

mod compare;
mod course;
mod export;
mod html;
mod place;
mod plot;
mod report;
mod runner;
mod sample;
mod scenes;
mod statistics;
mod sweep;
mod table;
mod tour;
mod trace;

pub use compare::{Baseline, Change, Verdict};
pub use course::Stage;
pub use export::export;
pub use html::html;
pub use report::{AdapterReport, Report, SceneReport, Totals};
pub use runner::{Bench, Target};
pub use sample::{Sample, StageTimes};
pub use scenes::{Scene, Subject};
pub use statistics::{Hitch, Spread};
pub use sweep::Sweep;
pub use trace::trace;

use clap::ValueEnum;
use glam::{DVec2, UVec2};
use serde::Serialize;

use crate::iso::Rotation;
use crate::play::WallMode;
use crate::render::Shaders;
use crate::view::Machinery;

/// The most objects that a scene may have.
pub const MOST_OBJECTS: u32 = 20_000_000;

/// How to run a scene.
#[derive(Clone, Debug, Serialize)]
pub struct Options {
    /// What to draw with.
    #[serde(serialize_with = "in_words")]
    pub shaders: Shaders,
    /// A folder of the user's own art, for `place`.
    #[serde(skip_serializing_if = "Option::is_none", serialize_with = "path_in_words")]
    pub art: Option<std::path::PathBuf>,
    /// Of all randomness.
    pub seed: u64,
    /// The picture, in pixels.
    pub size: UVec2,
    /// The camera's zoom.
    pub zoom: f64,
    /// The camera's rotation.
    #[serde(serialize_with = "quarter_turns")]
    pub rotation: Rotation,
    /// Frames between quarter turns of the view, if it is to turn.
    pub turn_every: Option<u32>,
    /// Depth-list nodes repaired in each region each frame.
    pub relink: u32,
    /// Whether all of the ground is painted afresh in every frame, to show what wrapping saves.
    pub repaint: bool,
    /// Whether small sprites are quads too, to show what the compute rasteriser saves.
    pub only_quads: bool,
    /// In place of the scene's own count.
    pub objects: Option<u32>,
    /// About how many objects `world` has in view.
    pub visible: u32,
    /// Bodies for each tile, in `collide` and `swarm`.
    pub density: f64,
    /// The radius of a vision circle, in tiles.
    pub vision: f32,
    /// Of the figures in the made-up scenes, in pixels.
    pub sprite_size: UVec2,
    /// The tile that `place` circles, instead of the player's start.
    pub center: Option<DVec2>,
    /// The time of day in `place`, instead of the explorer's own.
    pub hour: Option<f32>,
    /// The top storey shown in `place`, instead of the player's.
    pub storey: Option<u8>,
    /// How the walls of an open building stand in `place`, instead of the explorer's own way.
    pub walls: Option<WallMode>,
    /// Whether `place` has perspective.
    pub perspective: bool,
    /// A view of the machinery, drawn over `place`.
    #[serde(serialize_with = "machinery_name")]
    pub view: Option<Machinery>,
    /// Creatures added to `place`.
    pub creatures: u32,
    /// Ticks that `place` runs before its first frame.
    pub ticks: u32,
    /// Frames measured, in place of the scene's own count.
    pub frames: Option<u32>,
    /// Frames run first, and left out.
    pub warm_up: u32,
    /// How many times a scene is set up and measured.
    pub repeats: u32,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            shaders: Shaders::default(),
            art: None,
            seed: crate::map::generate::DEFAULT_SEED,
            size: UVec2::new(1920, 1080),
            zoom: 1.0,
            rotation: Rotation::default(),
            turn_every: None,
            relink: crate::view::View::USUAL_RELINK,
            repaint: false,
            only_quads: false,
            objects: None,
            visible: 2000,
            density: 0.25,
            vision: 4.0,
            sprite_size: UVec2::new(32, 48),
            center: None,
            hour: None,
            storey: None,
            walls: None,
            perspective: false,
            view: None,
            creatures: 0,
            ticks: 0,
            frames: None,
            warm_up: 10,
            repeats: 1,
        }
    }
}

fn quarter_turns<S: serde::Serializer>(rotation: &Rotation, out: S) -> Result<S::Ok, S::Error> {
    rotation.quarter_turns().serialize(out)
}

fn machinery_name<S: serde::Serializer>(view: &Option<Machinery>, out: S) -> Result<S::Ok, S::Error> {
    let value = view.and_then(|view| view.to_possible_value());
    value.as_ref().map(|value| value.get_name()).serialize(out)
}

fn path_in_words<S: serde::Serializer>(path: &Option<std::path::PathBuf>, out: S) -> Result<S::Ok, S::Error> {
    path.as_ref().map(|path| path.to_string_lossy()).serialize(out)
}

fn in_words<S: serde::Serializer>(shaders: &Shaders, out: S) -> Result<S::Ok, S::Error> {
    let source = if shaders.differs_from(&Shaders::default()) { "edited" } else { "built in" };
    out.collect_str(&format_args!("{source}, effect: {}", shaders.effect.as_deref().unwrap_or("none")))
}

/// Why a scene could not be run.
#[derive(Debug, thiserror::Error)]
pub enum BenchError {
    /// It could not be drawn.
    #[error(transparent)]
    Render(#[from] crate::render::RenderError),
    /// Its map could not be made.
    #[error(transparent)]
    Map(#[from] crate::map::MapError),
    /// Its objects could not be placed.
    #[error(transparent)]
    Object(#[from] crate::world::ObjectError),
    /// The explorer could not open it.
    #[error(transparent)]
    Explorer(anyhow::Error),
    /// Its recording could not be written.
    #[error("cannot export to {}: {cause}", folder.display())]
    Export {
        /// Where the recording was to go.
        folder: std::path::PathBuf,
        /// What went wrong.
        cause: anyhow::Error,
    },
    /// Its window was closed, or would not show it.
    #[error("{0}")]
    Window(String),
}

//! quadscroll's `crowd`, `soft`, `world` and `place` scenes, in Bevy.

mod crowd;
mod engine;
mod figures;
mod replay;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::{ArgAction, Parser, ValueEnum};
use quadscroll_peers::{median, resident_mb, time_ms};
use serde_json::json;

use engine::{Backend, Engine};

/// Runs one of quadscroll's sprite scenes in Bevy, off screen, and prints one line of JSON
#[derive(Parser)]
struct Args {
    scene: Scene,
    /// For `place`: a folder from `quadscroll bench place --export`, with the same frames and warm-up
    #[arg(long, value_name = "DIR", conflicts_with_all = ["objects", "visible", "zoom", "seed"])]
    recording: Option<PathBuf>,
    /// The seed of the sprites' places and drifts
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Sprites [default: 10,000, and 1,000,000 for `world`]
    #[arg(long)]
    objects: Option<usize>,
    /// About how many sprites `world` has in view
    #[arg(long, default_value_t = 2000, value_parser = clap::value_parser!(u32).range(1..))]
    visible: u32,
    /// Screen pixels to a sprite's pixel
    #[arg(long, default_value_t = 1.0)]
    zoom: f32,
    /// Frames to measure
    #[arg(long, default_value_t = 120)]
    frames: u32,
    /// Frames to run and leave out, once the sprites are being drawn
    #[arg(long, default_value_t = 10)]
    warm_up: u32,
    /// Which of Bevy's sprites to draw
    #[arg(long, default_value = "sprite")]
    path: SpritePath,
    /// Whether to draw one frame while the next is simulated
    #[arg(long, default_value_t = false, action = ArgAction::Set)]
    pipelined: bool,
    /// The graphics API
    #[arg(long, default_value = "vulkan")]
    backend: Backend,
    /// Write a last frame to this PNG file
    #[arg(long)]
    screenshot: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Scene {
    /// Drifting sprites that fill the view
    Crowd,
    /// The crowd, with a translucent rim on every sprite
    Soft,
    /// A million drifting sprites, of which few are in view
    World,
    /// A recording of the generated world or a map, unlit, over one picture of its ground
    Place,
}

#[derive(Clone, Copy, ValueEnum)]
enum SpritePath {
    /// `Sprite`: sorted, and blended
    Sprite,
    /// `SpriteMesh`: masked and depth-tested, except where soft
    Mesh,
}

impl Args {
    fn objects(&self) -> usize {
        self.objects.unwrap_or(if self.scene == Scene::World { 1_000_000 } else { 10_000 })
    }
}

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!((args.scene == Scene::Place) == args.recording.is_some(), "`place` and --recording go together");
    // Freeing a block this large makes glibc keep a software driver's memory between frames.
    drop(std::hint::black_box(Vec::<u8>::with_capacity(31 << 20)));
    let mut engine = Engine::new(&args)?;
    engine.warm_up(args.warm_up)?;

    let (mut frame_ms, mut visible, mut peak_rss_mb) = (Vec::new(), Vec::new(), None);
    for frame in 0..args.frames {
        frame_ms.push(time_ms(|| engine.frame()));
        visible.push(engine.visible() as f64);
        if frame % 32 == 0 || frame + 1 == args.frames {
            peak_rss_mb = peak_rss_mb.max(resident_mb());
        }
    }
    if let Some(file) = &args.screenshot {
        engine.screenshot()?.save(file)?;
    }

    let report = json!({
        "adapter": { "name": engine.adapter_name() },
        "objects": engine.objects,
        "visible": median(visible).map(|count| count as u64),
        "frames": args.frames,
        "frame_ms": { "median": median(frame_ms) },
        "peak_rss_mb": peak_rss_mb,
    });
    println!("{report}");
    Ok(())
}

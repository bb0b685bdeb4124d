//! The flags that shape a benchmark's work.

use anyhow::Result;
use clap::{Args, value_parser};
use glam::UVec2;

use crate::bench::{MOST_OBJECTS, Options, Scene, Subject};
use crate::cli::flags::{Flags, WrongCall, size_up_to};
use crate::map::Kind;

#[derive(Args)]
#[command(next_help_heading = "The work")]
pub struct Knobs {
    /// Objects in place of each scene's own count
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(MOST_OBJECTS)))]
    objects: Option<u32>,
    /// About how many objects `world` has in view [default: 2000]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    visible: Option<u32>,
    /// Bodies for each tile in `collide` and `swarm` [default: 0.25]
    #[arg(long, value_name = "D", value_parser = within(0.01, 8.0))]
    density: Option<f64>,
    /// The vision radius in `swarm` and `clump` [default: 4]
    #[arg(long, value_name = "TILES", value_parser = within(1.0, Kind::MAX_VISION.into()))]
    vision: Option<f64>,
    /// The figures' size in pixels [default: 32x48]
    #[arg(long, value_name = "WxH", value_parser = size_up_to(512))]
    sprite_size: Option<UVec2>,
    /// Turn the view a quarter once in this many frames
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    turn_every: Option<u32>,
    /// Paint all of the ground in every frame, to see what wrapping saves
    #[arg(long)]
    repaint: bool,
    /// Draw small sprites as quads too, to see what the compute rasteriser saves
    #[arg(long)]
    only_quads: bool,
    /// Ticks that `place` runs first; 60 are a second [default: 0]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(..=1_000_000))]
    ticks: Option<u32>,
    /// Frames to measure [default: 120; 1200 for `tour`; 20 in a sweep]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Frames to run first, and leave out
    #[arg(long, value_name = "N", default_value_t = Options::default().warm_up, value_parser = value_parser!(u32).range(..=1_000_000))]
    warm_up: u32,
    /// Set each scene up and measure it this many times
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100))]
    repeats: u32,
}

impl Knobs {
    /// Refuses a flag that none of `subjects` would heed, and names those that ignore a flag which others heed.
    pub fn check_fit(&self, flags: &Flags, subjects: &[Subject]) -> Result<(), WrongCall> {
        let names = |scenes: &[Scene]| Vec::from_iter(scenes.iter().map(Scene::to_string)).join(", ");
        let mut notes = Vec::new();
        for (flag, heeding) in self.given(flags) {
            let scenes = subjects.iter().map(Subject::scene);
            let ignoring = Vec::from_iter(scenes.filter(|scene| !heeding.contains(scene)));
            if ignoring.len() == subjects.len() {
                return Err(WrongCall(format!(
                    "{flag} changes only {}; name such a scene, or leave it out",
                    names(heeding)
                )));
            } else if !ignoring.is_empty() {
                notes.push(format!("note: {flag} does not change {}", names(&ignoring)));
            }
        }
        notes.iter().for_each(|note| eprintln!("{note}"));
        Ok(())
    }

    /// Each flag that has been given and that some scene ignores, with the scenes that heed it.
    fn given(&self, flags: &Flags) -> impl Iterator<Item = (&'static str, &'static [Scene])> {
        use Scene::*;
        const COUNTED: &[Scene] = &[Crowd, Soft, World, Collide, Swarm, Clump];
        const WITH_OBJECTS: &[Scene] = &[Crowd, Soft, World, Collide, Swarm, Clump, Place, Tour];
        const WITH_A_WORLD: &[Scene] = &[Crowd, Soft, World, Collide, Swarm, Clump, Scroll, Place, Tour];
        const WITH_A_FREE_CAMERA: &[Scene] = &[Crowd, Soft, World, Collide, Swarm, Clump, Scroll, Place];
        let knobs: [(_, _, &[Scene]); _] = [
            ("--zoom", flags.zoom.is_some(), WITH_A_FREE_CAMERA),
            ("--rotation", flags.rotation.is_some(), WITH_A_FREE_CAMERA),
            ("--turn-every", self.turn_every.is_some(), WITH_A_FREE_CAMERA),
            ("--shaders", flags.shaders.is_some(), WITH_A_WORLD),
            ("--post", flags.post.is_some(), WITH_A_WORLD),
            ("--repaint", self.repaint, WITH_A_WORLD),
            ("--relink", flags.relink.is_some(), WITH_OBJECTS),
            ("--only-quads", self.only_quads, WITH_OBJECTS),
            ("--objects", self.objects.is_some(), COUNTED),
            ("--sprite-size", self.sprite_size.is_some(), COUNTED),
            ("--visible", self.visible.is_some(), &[World]),
            ("--density", self.density.is_some(), &[Collide, Swarm]),
            ("--vision", self.vision.is_some(), &[Swarm, Clump]),
            ("--ticks", self.ticks.is_some(), &[Place]),
            ("--art", flags.art.is_some(), &[Place]),
            ("--center", flags.center.is_some(), &[Place]),
            ("--hour", flags.hour.is_some(), &[Place]),
            ("--storey", flags.storey.is_some(), &[Place]),
            ("--walls", flags.walls.is_some(), &[Place]),
            ("--perspective", flags.perspective, &[Place]),
            ("--view", flags.view.is_some(), &[Place]),
            ("--creatures", flags.creatures.is_some(), &[Place]),
        ];
        knobs.into_iter().filter_map(|(flag, is_given, heeding)| is_given.then_some((flag, heeding)))
    }

    pub fn options(&self, flags: &Flags) -> Result<Options> {
        let &Self { objects, turn_every, repaint, frames, warm_up, repeats, .. } = self;
        let usual = Options::default();
        Ok(Options {
            shaders: flags.load_shaders()?,
            art: flags.art.clone(),
            seed: flags.seed,
            size: flags.size.unwrap_or(usual.size),
            zoom: flags.zoom.unwrap_or(usual.zoom),
            rotation: flags.rotation.unwrap_or(usual.rotation),
            relink: flags.relink.unwrap_or(usual.relink),
            vision: self.vision.map_or(usual.vision, |tiles| tiles as f32),
            sprite_size: self.sprite_size.unwrap_or(usual.sprite_size),
            objects,
            visible: self.visible.unwrap_or(usual.visible),
            density: self.density.unwrap_or(usual.density),
            center: flags.center,
            hour: flags.hour,
            storey: flags.storey,
            walls: flags.walls,
            perspective: flags.perspective,
            view: flags.view,
            creatures: flags.creatures.unwrap_or(usual.creatures),
            ticks: self.ticks.unwrap_or(usual.ticks),
            turn_every,
            repaint,
            only_quads: self.only_quads,
            frames,
            warm_up,
            repeats,
        })
    }
}

/// A parser of numbers in a range.
pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("give a number from {least} to {most}"))
    }
}

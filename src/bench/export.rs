//! Records `place` as files that another engine can replay, as `benches/peers` does for Bevy.
//!
//! `ground.png` is all the ground that the camera passes over, `sprites/N.png` is each sprite at the
//! zoom's mip level, and `scene.json` is a [`Recording`]. Positions are screen pixels on the zoomed
//! canvas, from the first frame's top-left corner.

use std::fs;
use std::path::Path;

use glam::{DVec2, IVec2, Vec2};
use image::RgbaImage;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::place::Orbit;
use super::scenes::ground_only;
use super::{BenchError, Options, Scene, Subject};
use crate::art::{Catalog, Edge};
use crate::files;
use crate::iso::{CanvasPos, Rect};
use crate::render::{Gpu, Offscreen, RenderError, Renderer};
use crate::view::{Camera, Composer, View, Viewport};
use crate::world::{ObjectId, World};

/// What `scene.json` holds.
#[derive(Serialize)]
struct Recording {
    /// Screen pixels for each texel of a sprite's picture.
    texel_px: f64,
    /// The top-left corner of `ground.png`.
    ground_corner: IVec2,
    /// In the order of their pictures' numbers.
    sprites: Vec<SpriteRecord>,
    /// The first frame, then the warm-up, then those that `bench` measures.
    frames: Vec<FrameRecord>,
}

#[derive(Serialize)]
struct SpriteRecord {
    /// Whether the sprite has to be blended.
    is_soft: bool,
    /// A painter draws by layer, and within a layer by depth.
    layer: u16,
}

#[derive(Serialize)]
struct FrameRecord {
    /// The screen's top-left corner.
    corner: IVec2,
    /// The objects in view that are new, or not as they were last shown.
    changes: Vec<Pose>,
}

/// How one object shows.
#[derive(Clone, Copy, PartialEq, Serialize)]
struct Pose {
    /// Objects are numbered in the order that they first come into view.
    object: usize,
    /// The number of the sprite's picture.
    sprite: usize,
    /// The picture's top-left corner.
    corner: Vec2,
    /// The order to paint in, from the least.
    depth: f32,
}

/// Turns a run's views into [`FrameRecord`]s.
struct Recorder {
    /// Where recorded positions count from, on the zoomed canvas.
    origin: IVec2,
    /// The part of the zoomed canvas that the frames have shown.
    seen: Rect,
    sprite_numbers: FxHashMap<u32, usize>,
    last_poses: FxHashMap<ObjectId, Pose>,
    frames: Vec<FrameRecord>,
}

/// Runs `place` on a map file, or else on the generated world, and records it in a new `folder`.
///
/// The recording has no light, shadows, wind or clouds, and the camera must neither turn nor have perspective.
pub fn export(gpu: &Gpu, map: Option<&Path>, options: &Options, folder: &Path) -> Result<(), BenchError> {
    let mut orbit = Orbit::new(map, options)?;
    let mut composer = Composer::new(&orbit.explorer.world, options.size.max_element());
    let mut next_view = |orbit: &mut Orbit| {
        orbit.advance();
        orbit.tick();
        let view = View { complete: true, ..orbit.view() };
        composer.tend_regions(&mut orbit.explorer.world, &view);
        view
    };

    let first_view = next_view(&mut orbit);
    let viewport = Viewport::new(first_view.camera, orbit.explorer.world.map().projection);
    let mut recorder = Recorder::new(&viewport);
    recorder.record(&orbit.explorer.world, &first_view);
    let measured = options.frames.unwrap_or(Subject::Scene(Scene::Place).frames());
    for _ in 0..options.warm_up + measured {
        let view = next_view(&mut orbit);
        recorder.record(&orbit.explorer.world, &view);
    }

    let world = &orbit.explorer.world;
    let ground = draw_ground(gpu, world, &viewport, recorder.seen)?;
    files::write_folder(folder, |draft| recorder.write(draft, &world.map().art, &viewport, &ground))
        .map_err(|cause| BenchError::Export { folder: folder.to_owned(), cause })
}

impl Recorder {
    fn new(first: &Viewport) -> Self {
        let seen = screen_rect(first);
        Self {
            origin: seen.min,
            seen,
            sprite_numbers: FxHashMap::default(),
            last_poses: FxHashMap::default(),
            frames: Vec::new(),
        }
    }

    fn record(&mut self, world: &World, view: &View) {
        let screen = screen_rect(&Viewport::new(view.camera, world.map().projection));
        self.seen = self.seen.union(screen);
        let mut changes = Vec::new();
        for shown in view.shown_objects(world) {
            let last_pose = self.last_poses.get(&shown.id).copied();
            let next_sprite_number = self.sprite_numbers.len();
            let canvas_corner = shown.position.0 + world.map().art.rect(shown.sprite).min.as_dvec2();
            let z = world.get(shown.id).map_or(0.0, |object| object.z);
            let pose = Pose {
                object: last_pose.map_or(self.last_poses.len(), |pose| pose.object),
                sprite: *self.sprite_numbers.entry(shown.sprite.0).or_insert(next_sprite_number),
                corner: ((canvas_corner * view.camera.zoom).round() - self.origin.as_dvec2()).as_vec2(),
                // With one depth for a whole sprite, the height is what puts a roof over its walls.
                depth: shown.depth as f32 + z,
            };
            if last_pose != Some(pose) {
                self.last_poses.insert(shown.id, pose);
                changes.push(pose);
            }
        }
        self.frames.push(FrameRecord { corner: screen.min - self.origin, changes });
    }

    fn write(
        self,
        folder: &Path,
        art: &Catalog,
        viewport: &Viewport,
        ground: &RgbaImage,
    ) -> anyhow::Result<()> {
        fs::create_dir(folder.join("sprites"))?;
        files::write_png(&folder.join("ground.png"), ground)?;

        let catalog = Vec::from_iter(art.sprites());
        let mut numbered = Vec::from_iter(self.sprite_numbers);
        numbered.sort_unstable_by_key(|&(_, number)| number);
        let mut sprites = Vec::new();
        for (id, number) in numbered {
            let (look, _, sprite) = catalog[id as usize];
            let picture = sprite.color_at_level(viewport.level());
            files::write_png(&folder.join(format!("sprites/{number}.png")), &picture)?;
            sprites
                .push(SpriteRecord { is_soft: sprite.edge() != Edge::Hard, layer: art[look].blend_layer() });
        }

        let recording = Recording {
            texel_px: viewport.camera.zoom * f64::from(1 << viewport.level()),
            ground_corner: self.seen.min - self.origin,
            sprites,
            frames: self.frames,
        };
        Ok(files::replace(&folder.join("scene.json"), &serde_json::to_vec(&recording)?)?)
    }
}

/// The part of the zoomed canvas that the screen shows.
fn screen_rect(viewport: &Viewport) -> Rect {
    let corner = viewport.canvas_from_flat(DVec2::ZERO).0 * viewport.camera.zoom;
    Rect::sized(corner.round().as_ivec2(), viewport.camera.size.as_ivec2())
}

/// A part of the zoomed canvas, with nothing standing on it.
fn draw_ground(gpu: &Gpu, world: &World, viewport: &Viewport, area: Rect) -> Result<RgbaImage, RenderError> {
    let middle = CanvasPos((area.min + area.size() / 2).as_dvec2() / viewport.camera.zoom);
    let camera =
        Camera { center: viewport.map_from_canvas(middle), size: area.size().as_uvec2(), ..viewport.camera };
    let target = Offscreen::new(gpu, camera.size)?;
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
    let mut bare_world = World::new(ground_only(world.map().clone()));
    renderer.draw(&mut bare_world, &View::new(camera), target.view())?;
    target.read()
}

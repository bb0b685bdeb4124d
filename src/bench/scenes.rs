//! The workloads. `docs/performance.md` describes each.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec2, IVec2, Vec2};
use image::{Rgba, RgbaImage};

use super::course::Course;
use super::{BenchError, Options, Stage, tour};
use crate::art::{Catalog, Footprint, Look, Sprite};
use crate::iso::{CanvasPos, MapPos, Projection, Rect, RegionCoord};
use crate::map::{Bounds, Groups, Kind, KindId, Kinds, Map, MapError, Motion, RegionPlan, Source, Species};
use crate::world::{Focus, Object, TICK_RATE, World};

const BODY: Footprint = Footprint::Circle(0.3);
/// Bodies for each tile when they are packed like a honeycomb.
const PACKED: f64 = 3.2;
/// The height of one figure in each sprite scene. Any real world has something raised, if only a roof.
const RAISED_Z: f32 = 0.5;
const HUNTERS: Groups = Groups::only(0);
const PREY: Groups = Groups::only(1);

/// One kind for each. In `swarm` the first are the hunters.
const COLORS: [[u8; 3]; 8] = [
    [214, 69, 65],
    [236, 170, 64],
    [222, 214, 110],
    [112, 186, 98],
    [74, 176, 170],
    [84, 138, 220],
    [150, 112, 210],
    [226, 226, 232],
];

/// A named workload.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Scene {
    /// Drifting sprites that fill the view
    Crowd,
    /// The crowd, with a translucent rim on every sprite
    Soft,
    /// A million drifting sprites, of which few are in view
    World,
    /// Circles that drift and are pushed apart
    Collide,
    /// Hunters and prey with vision, steering and collision
    Swarm,
    /// The swarm, packed, with everyone pressing towards one spot
    Clump,
    /// The ground alone, panning 8 px a frame
    Scroll,
    /// The generated world, or the map named next, as the explorer shows it; the camera circles
    Place,
    /// A flight over the generated world that zooms, turns, and passes a town at night
    Tour,
    /// One full-screen textured copy: the least that a frame can cost
    Copy,
}

/// What a benchmark runs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Subject {
    /// One of the named workloads.
    Scene(Scene),
    /// [`Scene::Place`], on a map file.
    Map(PathBuf),
}

impl Subject {
    /// The scene that it runs.
    pub fn scene(&self) -> Scene {
        match *self {
            Self::Scene(scene) => scene,
            Self::Map(_) => Scene::Place,
        }
    }

    /// The map file, if it is one.
    pub fn map(&self) -> Option<&Path> {
        match self {
            Self::Scene(_) => None,
            Self::Map(path) => Some(path),
        }
    }

    /// How many frames it takes to measure.
    pub fn frames(&self) -> u32 {
        if *self == Self::Scene(Scene::Tour) { tour::FRAMES } else { 120 }
    }

    /// The scene, if [`Options::objects`] sets its size.
    pub fn counted_scene(&self) -> Option<Scene> {
        match *self {
            Self::Scene(Scene::Scroll | Scene::Place | Scene::Tour | Scene::Copy) | Self::Map(_) => None,
            Self::Scene(scene) => Some(scene),
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Scene(scene) => scene.fmt(out),
            Self::Map(path) => path.display().fmt(out),
        }
    }
}

impl fmt::Display for Scene {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&format!("{self:?}").to_lowercase())
    }
}

impl Scene {
    /// Sets the scene up. `Copy` has no stage, nor has `Place`, whose world is the explorer's.
    pub fn stage(self, options: &Options) -> Result<Option<Stage>, BenchError> {
        let count = |usual| options.objects.unwrap_or(usual);
        let world = match self {
            Self::Crowd | Self::Soft => {
                let mut view =
                    options.size.as_dvec2() / options.zoom / Projection::default().half_tile().as_dvec2();
                if options.rotation.quarter_turns() % 2 == 1 {
                    view = DVec2::new(view.y, view.x);
                }
                self.populate(Bounds::upright(MapPos::default(), view), count(10_000), options)?
            }
            Self::World => {
                let count = count(1_000_000);
                let view_px = options.size.as_dvec2() / options.zoom + options.sprite_size.as_dvec2();
                let tile_px = 2.0 * f64::from(Projection::default().half_tile().element_product());
                let tiles_in_view = view_px.element_product() / tile_px;
                self.populate(
                    square(tiles_in_view * f64::from(count) / f64::from(options.visible)),
                    count,
                    options,
                )?
            }
            Self::Collide | Self::Swarm | Self::Clump => {
                let (count, density) =
                    (count(100_000), if self == Self::Clump { PACKED } else { options.density });
                self.populate(square(f64::from(count) / density), count, options)?
            }
            Self::Scroll => World::new(ground_only(Map::generate(options.seed)?)),
            Self::Tour => World::new(Map::generate(options.seed)?),
            Self::Place | Self::Copy => return Ok(None),
        };
        let course = match self {
            Self::Clump => Course::Gather(world.objects().map(|(id, _)| id).collect()),
            Self::Scroll => Course::Pan,
            Self::Tour => Course::Tour,
            _ => Course::Still,
        };
        Ok(Some(Stage::new(world, course, options)))
    }

    /// Spreads `count` movers evenly within `bounds`, all awake.
    fn populate(self, bounds: Bounds, count: u32, options: &Options) -> Result<World, BenchError> {
        let (art, kinds, ids) = self.cast(options)?;
        let mut world = World::new(Map::blank(art, kinds, bounds));
        world.set_focus(Focus::Everywhere);
        let mut rng = Rng::with_seed(options.seed);
        let mut spread = || DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0;
        let is_sprite_scene = matches!(self, Self::Crowd | Self::Soft | Self::World);
        for (index, &kind) in ids.iter().cycle().take(count as usize).enumerate() {
            let position = bounds.point(spread() * 0.999_999);
            let step = match self {
                Self::Collide | Self::Swarm | Self::Clump => spread() * 0.05,
                _ => Projection::default().view_from_canvas(CanvasPos(spread())).0,
            };
            let z = if is_sprite_scene && index == 0 { RAISED_Z } else { 0.0 };
            world.spawn(Object { z, velocity: step.as_vec2() * TICK_RATE, ..Object::new(kind, position) })?;
        }
        Ok(world)
    }

    fn cast(self, options: &Options) -> Result<(Catalog, Kinds, Vec<KindId>), MapError> {
        let (mut art, mut kinds, mut ids) = (Catalog::default(), Kinds::default(), Vec::new());
        for (index, color) in COLORS.into_iter().enumerate() {
            let name = format!("figure_{index}");
            let look = art.add(Look::new(
                &name,
                figure(options.sprite_size.as_ivec2(), color, self == Self::Soft),
                BODY,
                1.5,
            ))?;
            let species = Species { walk: 2.0, run: 3.0, vision: options.vision, ..Species::default() };
            let (body, groups, motion) = match (self, index) {
                (Self::Swarm | Self::Clump, 0) => {
                    (Some(BODY), HUNTERS, Motion::Creature(Species { chases: PREY, ..species }))
                }
                (Self::Swarm | Self::Clump, _) => {
                    (Some(BODY), PREY, Motion::Creature(Species { flees: HUNTERS, ..species }))
                }
                (Self::Collide, _) => (Some(BODY), Groups::NONE, Motion::Drift),
                _ => (None, Groups::NONE, Motion::Drift),
            };
            ids.push(kinds.add(Kind { body, groups, ..Kind::new(name, look, motion) })?);
        }
        Ok((art, kinds, ids))
    }
}

/// A map's terrain and decals, with nothing standing on them.
pub(super) fn ground_only(map: Map) -> Map {
    let source = map.source.clone().map(|source| Arc::new(GroundOnly(source)) as Arc<dyn Source>);
    Map { source, ..map }
}

struct GroundOnly(Arc<dyn Source>);

impl Source for GroundOnly {
    fn region(&self, coord: RegionCoord) -> RegionPlan {
        RegionPlan { objects: Vec::new(), ..self.0.region(coord) }
    }
}

fn square(tiles: f64) -> Bounds {
    let side = tiles.sqrt().round().clamp(2.0, crate::iso::WORLD_TILES.into());
    Bounds::of_tiles(Rect::sized(IVec2::ZERO, IVec2::splat(side as i32)))
}

/// An ellipse on a clear field, shaded so that overlaps show. At 32x48 it is 28x46.
fn figure(size: IVec2, color: [u8; 3], soft: bool) -> Sprite {
    let radii = size.as_vec2() * Vec2::new(14.0, 23.0) / Vec2::new(32.0, 48.0);
    let image = RgbaImage::from_fn(size.x as u32, size.y as u32, |x, y| {
        let from_middle = ((Vec2::new(x as f32, y as f32) + 0.5 - size.as_vec2() / 2.0) / radii).length();
        let alpha = if soft { (1.0 - from_middle) * 4.0 } else { f32::from(from_middle <= 1.0) };
        let [r, g, b] =
            color.map(|channel| (f32::from(channel) * (1.0 - 0.5 * from_middle.min(1.0).powi(3))) as u8);
        Rgba([r, g, b, (alpha * 255.0) as u8])
    });
    // Anchored at its middle, a figure is in view wherever in the view it stands.
    Sprite::new(&image, size / 2)
}

//! Small worlds to test in, and an easel to draw them on.

use std::sync::{Arc, LazyLock};

use fastrand::Rng;
use glam::{DVec2, IVec2, UVec2, Vec2};
use image::{Rgba, RgbaImage};
use quadscroll::art::{Catalog, Footprint, Look, Sprite};
use quadscroll::iso::{Facing, Rect, RegionCoord, ScreenPos};
use quadscroll::map::{Backdrop, Bounds, Kind, KindId, Kinds, Motion, RegionPlan, Source, Surface};
use quadscroll::render::Counters;
use quadscroll::view::Viewport;
use quadscroll::world::Focus;
use quadscroll::{Camera, Gpu, Map, MapPos, Object, ObjectId, Offscreen, Renderer, Simulation, View, World};

pub static GPU: LazyLock<Gpu> = LazyLock::new(|| Gpu::headless(None).unwrap());

/// Each backend that this system is sure to have.
pub fn backends() -> Vec<Gpu> {
    if cfg!(target_os = "linux") {
        [wgpu::Backend::Vulkan, wgpu::Backend::Gl].map(|backend| Gpu::headless(Some(backend)).unwrap()).into()
    } else {
        vec![GPU.clone()]
    }
}

/// The generated world with its real art, which takes a moment to decode.
pub static GENERATED: LazyLock<Map> =
    LazyLock::new(|| quadscroll::Map::generate(quadscroll::map::generate::DEFAULT_SEED).unwrap());

pub struct Easel {
    pub renderer: Renderer,
    pub counters: Counters,
    gpu: Gpu,
}

impl Easel {
    pub fn new() -> Self {
        Self::on(&GPU)
    }

    pub fn on(gpu: &Gpu) -> Self {
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT);
        Self { renderer, counters: Counters::default(), gpu: gpu.clone() }
    }

    pub fn draw(&mut self, world: &mut World, camera: Camera) -> RgbaImage {
        self.draw_view(world, &View::new(camera))
    }

    pub fn draw_view(&mut self, world: &mut World, view: &View) -> RgbaImage {
        let target = Offscreen::new(&self.gpu, view.camera.size).unwrap();
        self.counters = self.renderer.draw(world, view, target.view()).unwrap();
        target.read().unwrap()
    }
}

/// Art and kinds under construction.
#[derive(Default)]
pub struct Cast {
    pub art: Catalog,
    pub kinds: Kinds,
}

impl Cast {
    pub fn add(&mut self, look: Look, motion: Motion, edit: impl FnOnce(&mut Kind)) -> KindId {
        let mut kind = Kind::new(look.name.clone(), self.art.add(look).unwrap(), motion);
        edit(&mut kind);
        self.kinds.add(kind).unwrap()
    }

    /// A kind that is drawn, and has no body.
    pub fn figure(&mut self, image: &RgbaImage, motion: Motion) -> KindId {
        let origin = IVec2::new(image.width() as i32 / 2, image.height() as i32);
        self.add(
            Look::new("figure", Sprite::new(image, origin), Footprint::Circle(0.2), 100.0),
            motion,
            |_| {},
        )
    }

    /// A kind for the simulation alone.
    pub fn body(&mut self, body: Footprint, motion: Motion, edit: impl FnOnce(&mut Kind)) -> KindId {
        let look = Look::new("body", Sprite::new(&block(4, 4, [255; 4]), IVec2::ZERO), body, 1.5);
        self.add(look, motion, |kind| {
            kind.body = Some(body);
            edit(kind);
        })
    }

    pub fn map(self, tiles: Rect) -> Map {
        Map::blank(self.art, self.kinds, Bounds::of_tiles(tiles))
    }

    /// A square around the origin, where four regions meet, and awake all over.
    pub fn world(self, half_side: i32) -> World {
        awake(self.map(Rect::default().grown(half_side)))
    }

    /// Like [`Self::world`], with a surface for each tile.
    pub fn world_with(
        self,
        half_side: i32,
        surface: impl Fn(IVec2) -> Surface + Send + Sync + 'static,
    ) -> World {
        let plan = move |coord: RegionCoord| {
            let mut plan = RegionPlan::default();
            for tile in Rect::sized(IVec2::ZERO, IVec2::splat(64)).points() {
                plan.surfaces.set(tile, surface(coord.first_tile() + tile));
            }
            plan
        };
        World::new(Map { source: source(plan), ..self.map(Rect::default().grown(half_side)) })
    }
}

pub fn source(plan: impl Fn(RegionCoord) -> RegionPlan + Send + Sync + 'static) -> Option<Arc<dyn Source>> {
    struct FromFn<F>(F);
    impl<F: Fn(RegionCoord) -> RegionPlan + Send + Sync> Source for FromFn<F> {
        fn region(&self, coord: RegionCoord) -> RegionPlan {
            self.0(coord)
        }
    }
    Some(Arc::new(FromFn(plan)))
}

pub fn awake(map: Map) -> World {
    let mut world = World::new(map);
    world.set_focus(Focus::Everywhere);
    world
}

pub fn block(width: u32, height: u32, color: [u8; 4]) -> RgbaImage {
    RgbaImage::from_pixel(width, height, Rgba(color))
}

pub fn put(world: &mut World, kind: KindId, x: f64, y: f64) -> ObjectId {
    world.spawn(Object::new(kind, MapPos::new(x, y))).unwrap()
}

pub fn position(world: &World, id: ObjectId) -> DVec2 {
    world.get(id).unwrap().position.0
}

pub fn run(world: &mut World, ticks: u32) {
    run_watching(world, ticks, |_| {});
}

pub fn run_watching(world: &mut World, ticks: u32, mut after_each: impl FnMut(&mut World)) {
    let mut simulation = Simulation::default();
    for _ in 0..ticks {
        simulation.tick(world);
        after_each(world);
    }
}

/// From -`reach` to `reach` on each axis.
pub fn scatter(rng: &mut Rng, reach: f64) -> DVec2 {
    (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * reach
}

pub fn drifting(kind: KindId, position: DVec2, velocity: Vec2) -> Object {
    Object { velocity, ..Object::new(kind, MapPos(position)) }
}

pub fn camera(center: MapPos, width: u32, height: u32) -> Camera {
    Camera::new(center, UVec2::new(width, height))
}

/// The camera moved by whole screen pixels.
pub fn panned(world: &World, camera: Camera, by: IVec2) -> Camera {
    let middle = ScreenPos(((camera.size / 2).as_ivec2() + by).as_dvec2());
    Camera { center: Viewport::new(camera, world.map().projection).map_from_screen(middle), ..camera }
}

pub fn crop(image: &RgbaImage, corner: UVec2, size: UVec2) -> RgbaImage {
    image::imageops::crop_imm(image, corner.x, corner.y, size.x, size.y).to_image()
}

/// How many pixels differ by more than `tolerance` in some channel.
pub fn differing(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> usize {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs =
        |(a, b): &(&Rgba<u8>, &Rgba<u8>)| a.0.iter().zip(b.0).any(|(a, b)| a.abs_diff(b) > tolerance);
    a.pixels().zip(b.pixels()).filter(differs).count()
}

/// The built-in art and kinds on a bare field around the origin.
pub fn bare_field() -> World {
    awake(Map {
        source: None,
        floating: Vec::new(),
        bounds: Bounds::of_tiles(Rect::default().grown(64)),
        start: MapPos::default(),
        backdrop: Backdrop::NIGHT,
        ..GENERATED.clone()
    })
}

/// Spawns the first variant of a built-in family.
pub fn build(world: &mut World, name: &str, position: MapPos, z: f32, facing: Facing) -> ObjectId {
    let kind = *world.map().kinds.variants(name).first().unwrap_or_else(|| panic!("there is no {name}"));
    world.spawn(Object { z, facing, ..Object::new(kind, position) }).unwrap()
}

/// The objects of a family within `radius` of the map's start, nearest first.
pub fn nearest(world: &mut World, name: &str, radius: i32) -> Vec<(ObjectId, Object)> {
    let (start, kinds) = (world.map().start, world.map().kinds.variants(name));
    world.load(Rect::of_point(start.tile()).grown(radius));
    let mut found: Vec<_> =
        world.objects_near(start, radius.into()).filter(|(_, object)| kinds.contains(&object.kind)).collect();
    found.sort_by_key(|(_, object)| (start.to(object.position).length() * 100.0 + object.z) as u32);
    found
}

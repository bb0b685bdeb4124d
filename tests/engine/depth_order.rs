//! Each pixel's owner in the GPU's picture, against a ray cast.

use std::f64::consts::TAU;
use std::sync::Arc;

use fastrand::Rng;
use glam::{DVec2, DVec3, IVec2, Vec2, Vec3Swizzles};
use quadscroll::art::Footprint;
use quadscroll::iso::{Rect, RegionCoord, Rotation, ScreenPos, ViewPos};
use quadscroll::map::{
    Backdrop, Elevation, KindId, Material, Motion, RegionPlan, Relief, Side, Terrain, TerrainSample,
};
use quadscroll::view::{Composer, Viewport};
use quadscroll::{Camera, Map, MapPos, Object, View, World};

use crate::solids::{Overhang, Solid, line_of_sight};
use crate::support::*;

/// A kind whose red channel is its number, and its solid.
#[derive(Clone, Copy)]
struct Piece {
    kind: KindId,
    solid: Solid,
}

/// Pieces that do not overlap, on ground with raised tiles.
#[derive(Clone, Default)]
struct Scene {
    pieces: Vec<Piece>,
    hills: Vec<(Rect, Elevation)>,
}

#[derive(Debug, Default)]
struct Tally {
    /// Pixels that show one solid in front of another.
    contested: usize,
    /// Of those, the ones where raised ground hides a piece.
    behind_hills: usize,
    wrong: usize,
}

fn piece(cast: &mut Cast, footprint: Footprint, height: f32, motion: Motion, overhang: Overhang) -> Piece {
    let solid = Solid { base: DVec3::ZERO, footprint, height: height.into(), overhang };
    let number = cast.art.looks().count() as u8;
    Piece { kind: cast.add(solid.look([number, 255, 0, 255]), motion, |_| {}), solid }
}

/// Walkers, pillars, thin walls, long things, slabs and steps.
fn assortment(cast: &mut Cast, rng: &mut Rng, overhangs: bool) -> Vec<Piece> {
    let mut pieces = Vec::new();
    for _ in 0..10 {
        let mut between = |least: f32, most: f32| least + (most - least) * rng.f32();
        let limbs = if overhangs {
            Overhang::Limbs(DVec2::from_angle(between(0.0, 6.3).into()))
        } else {
            Overhang::None
        };
        let (trunk, canopy) = if overhangs {
            (0.2, Overhang::Canopy(between(0.7, 1.2).into()))
        } else {
            (between(0.3, 0.9), Overhang::None)
        };
        let shapes = [
            (Footprint::Circle(0.25), between(1.2, 1.6), Motion::Drift, limbs),
            (Footprint::Circle(between(0.25, 0.3)), between(0.8, 1.6), Motion::Drift, limbs),
            (
                Footprint::Circle(trunk),
                if overhangs { between(4.6, 5.2) } else { between(0.3, 3.0) },
                Motion::Still,
                canopy,
            ),
            (Footprint::Box(Vec2::new(between(1.0, 7.0), 0.0625)), 2.25, Motion::Still, Overhang::None),
            (
                Footprint::Box(Vec2::new(between(0.25, 1.2), between(1.0, 6.0))),
                between(0.28, 2.0),
                Motion::Still,
                Overhang::None,
            ),
            (
                Footprint::Box(Vec2::new(between(1.5, 3.0), between(1.5, 3.0))),
                between(0.125, 0.6),
                Motion::Still,
                Overhang::None,
            ),
        ];
        pieces.extend(
            shapes.map(|(footprint, height, motion, overhang)| {
                piece(cast, footprint, height, motion, overhang)
            }),
        );
    }
    pieces
}

impl Piece {
    fn at(self, place: DVec2, z: f64) -> Self {
        Self { solid: Solid { base: place.extend(z), ..self.solid }, ..self }
    }
}

impl Scene {
    /// Drops pieces from above, so that they rest on the ground, on cliffs, and on each other in storeys.
    fn random(rng: &mut Rng, pieces: &mut [Piece], stacks: bool) -> Self {
        let mut hill = || {
            let tiles = Rect::sized(
                IVec2::new(rng.i32(-4..3), rng.i32(-4..3)),
                IVec2::new(rng.i32(1..4), rng.i32(1..4)),
            );
            (tiles, Elevation { level: rng.u8(0..5), ramp: Side::ALL.get(rng.usize(..12)).copied() })
        };
        let mut scene = Self { pieces: Vec::new(), hills: vec![hill(), hill()] };
        rng.shuffle(pieces);
        for piece in &pieces[..20] {
            let place = scatter(rng, 3.0);
            let reach = piece.solid.footprint.size().as_dvec2() / 2.0;
            let tiles =
                Rect { min: (place - reach).floor().as_ivec2(), max: (place + reach).ceil().as_ivec2() };
            let top = |tile: Elevation| f64::from(tile.level + u8::from(tile.ramp.is_some())) / 2.0;
            let mut piece =
                piece.at(place, tiles.points().map(|tile| top(scene.elevation(tile))).fold(0.0, f64::max));
            let ground = piece.solid.base.z;
            while let Some(under) = scene.pieces.iter().find(|other| other.solid.meets(&piece.solid)) {
                piece.solid.base.z = under.solid.top();
            }
            if piece.solid.base.z < 5.0 && (stacks || piece.solid.base.z == ground) {
                scene.pieces.push(piece);
            }
        }
        scene
    }

    fn elevation(&self, tile: IVec2) -> Elevation {
        self.hills
            .iter()
            .find(|(tiles, _)| tiles.contains(tile))
            .map(|&(_, elevation)| elevation)
            .unwrap_or_default()
    }

    /// How high a line of sight is when it meets raised ground, by small steps down it.
    fn hit_hill(&self, start: DVec2, rotation: Rotation) -> Option<f64> {
        let [start, way] = [start, DVec2::ONE].map(|point| rotation.map_from_view(ViewPos(point)).0);
        let crossings = self.hills.iter().filter_map(|(tiles, _)| {
            let [a, b] = [tiles.min, tiles.max].map(|corner| (corner.as_dvec2() - start) / way);
            let (low, high) = (a.min(b).max_element().max(0.0), a.max(b).min_element().min(2.5));
            let is_under = |&z: &f64| {
                let point = start + way * z;
                f64::from(self.elevation(point.floor().as_ivec2()).z_at((point.fract_gl() - 0.5).as_vec2()))
                    >= z
            };
            (0..).map(|step| high - 1e-6 - f64::from(step) / 64.0).take_while(|&z| z > low).find(is_under)
        });
        crossings.reduce(f64::max)
    }

    /// A world whose lists are left in the order of arrival.
    fn world(&self, map: &Map) -> World {
        let (scene, level) = (self.clone(), Terrain::from_fn(|_| TerrainSample::of(Material::Meadow, 0)));
        let plan = move |coord: RegionCoord| {
            let mut terrain = level.clone();
            terrain.relief = Relief::from_fn(|tile| scene.elevation(coord.first_tile() + tile));
            RegionPlan { terrain: Some(Arc::new(terrain)), ..RegionPlan::default() }
        };
        let with_hills = || Map { backdrop: Backdrop::Sea, source: source(plan), ..map.clone() };
        let mut world = awake(if self.hills.is_empty() { map.clone() } else { with_hills() });
        for Piece { kind, solid } in &self.pieces {
            world
                .spawn(Object { z: solid.base.z as f32, ..Object::new(*kind, MapPos(solid.base.xy())) })
                .unwrap();
        }
        world
    }
}

impl Tally {
    /// Judges every pixel that is not next to an outline.
    fn judge(&mut self, easel: &mut Easel, world: &mut World, scene: &Scene, camera: Camera) {
        // Sorted for this view, and then each put back at the head of its list.
        let view = View { relink: 0, ..View::new(camera) };
        Composer::new(world, 2048).tend_regions(world, &view);
        let mut objects: Vec<_> = world.objects().collect();
        objects.sort_by_key(|(_, object)| object.kind.index());
        objects.into_iter().for_each(|(id, object)| world.set(id, object).unwrap());
        let picture = easel.draw_view(world, &view);

        let viewport = Viewport::new(camera, world.map().projection);
        let solids: Vec<_> = scene
            .pieces
            .iter()
            .map(|piece| (piece.kind.index(), piece.solid.turned(camera.rotation)))
            .collect();
        let screen = Rect::sized(IVec2::ZERO, camera.size.as_ivec2());
        let cast = |pixel: IVec2| {
            let pixel = viewport.canvas_from_screen(ScreenPos(pixel.as_dvec2() + 0.5)).0;
            let hill = scene.hit_hill(line_of_sight(pixel), camera.rotation).map(|z| (z, None));
            let hits = solids
                .iter()
                .filter_map(|(number, solid)| Some((solid.hit(pixel)?, Some(*number))))
                .chain(hill);
            let nearest = hits.clone().max_by(|a, b| a.0.total_cmp(&b.0)).and_then(|(_, number)| number);
            (nearest, hits.fold(0u64, |all, (_, number)| all | 1 << number.unwrap_or(63)))
        };
        let truth: Vec<_> = screen.points().map(cast).collect();
        let truth = |pixel: IVec2| truth[(pixel.y * screen.max.x + pixel.x) as usize];
        for pixel in screen.grown(-1).points() {
            let (owner, solids_hit) = (truth(pixel).0, truth(pixel).1.count_ones());
            if Rect::of_point(pixel).grown(1).points().all(|near| truth(near) == truth(pixel)) {
                let [number, is_piece, ..] = picture[pixel.as_uvec2().into()].0;
                self.contested += usize::from(solids_hit > 1);
                self.behind_hills += usize::from(solids_hit > 1 && owner.is_none());
                self.wrong += usize::from((is_piece == 255).then_some(number.into()) != owner);
            }
        }
    }

    /// Random scenes around the origin, where four regions meet, each from all four sides.
    fn of_random_scenes(count: u32, overhangs: bool) -> Self {
        let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
        let mut pieces = assortment(&mut cast, &mut rng, overhangs);
        let (map, mut easel, mut tally) =
            (cast.map(Rect::default().grown(64)), Easel::new(), Self::default());
        for _ in 0..count {
            let scene = Scene::random(&mut rng, &mut pieces, !overhangs);
            let mut world = scene.world(&map);
            for rotation in Rotation::ALL {
                let center = rotation.map_from_view(ViewPos(scatter(&mut rng, 1.0) - 1.5));
                tally.judge(&mut easel, &mut world, &scene, Camera { rotation, ..camera(center, 128, 96) });
            }
        }
        println!("{tally:?}");
        tally
    }
}

#[test]
fn a_thousand_scenes_of_walkers_walls_long_things_storeys_and_cliffs_match_a_ray_cast() {
    let tally = Tally::of_random_scenes(1000, false);
    assert!(tally.contested > 10_000_000 && tally.behind_hills > 100_000 && tally.wrong == 0, "{tally:?}");
}

#[test]
fn canopies_and_limbs_that_overhang_their_solids_are_right_in_all_but_one_pixel_in_10_000() {
    let tally = Tally::of_random_scenes(200, true);
    assert!(tally.contested > 1_000_000 && tally.wrong * 10_000 <= tally.contested, "{tally:?}");
}

#[test]
fn order_holds_in_every_frame_of_a_slow_pan_and_zoom_with_and_without_perspective() {
    let (mut rng, mut cast) = (Rng::with_seed(2), Cast::default());
    let mut pieces = assortment(&mut cast, &mut rng, false);
    let scene = Scene::random(&mut rng, &mut pieces, true);
    let (mut world, mut easel, mut tally) =
        (scene.world(&cast.map(Rect::default().grown(64))), Easel::new(), Tally::default());
    for frame in 0..120 {
        let (time, perspective) = (f64::from(frame % 60) / 60.0, frame >= 60);
        let camera = Camera {
            zoom: 0.75 + 0.15 * time,
            perspective,
            ..camera(MapPos::new(time - 2.0, -1.5), 240, 200)
        };
        tally.judge(&mut easel, &mut world, &scene, camera);
    }
    assert!(tally.contested > 500_000 && tally.wrong == 0, "{tally:?}");
}

#[test]
fn a_walker_hugging_long_and_wide_things_is_never_on_the_wrong_side() {
    let mut cast = Cast::default();
    let walker = piece(&mut cast, Footprint::Circle(0.25), 1.5, Motion::Drift, Overhang::None);
    let sizes = [(1.0, 9.0), (5.0, 3.0), (6.0, 0.05), (40.0, 1.0)];
    let things =
        sizes.map(|size| piece(&mut cast, Footprint::Box(size.into()), 2.0, Motion::Still, Overhang::None));
    let (map, mut easel, mut tally) = (cast.map(Rect::default().grown(64)), Easel::new(), Tally::default());
    for (thing, rotation) in
        things.into_iter().flat_map(|thing| Rotation::ALL.map(|rotation| (thing, rotation)))
    {
        for step in 0..24 {
            let way = DVec2::from_angle(f64::from(step) * TAU / 24.0);
            let place =
                way / way.abs().max_element() * (thing.solid.footprint.size().as_dvec2() / 2.0 + 0.25);
            let scene = Scene { pieces: vec![walker.at(place, 0.0), thing], ..Scene::default() };
            tally.judge(
                &mut easel,
                &mut scene.world(&map),
                &scene,
                Camera { rotation, ..camera(MapPos(place), 64, 128) },
            );
        }
    }
    assert!(tally.contested > 100_000 && tally.wrong == 0, "{tally:?}");
}

#[test]
fn a_walker_pressed_into_a_corner_of_thin_walls_does_not_poke_through() {
    let mut cast = Cast::default();
    let walker = piece(&mut cast, Footprint::Circle(0.25), 1.5, Motion::Drift, Overhang::None);
    let [along_x, along_y] = [(2.0, 0.0625), (0.0625, 1.9375)]
        .map(|size| piece(&mut cast, Footprint::Box(size.into()), 2.25, Motion::Still, Overhang::None));
    let (map, mut easel, mut tally) = (cast.map(Rect::default().grown(64)), Easel::new(), Tally::default());
    let walls = [along_x.at(DVec2::new(1.0, 0.03125), 0.0), along_y.at(DVec2::new(0.03125, 1.03125), 0.0)];
    for place in [(0.3125, 0.3125), (-0.25, 0.3), (0.3, -0.25), (-0.18, -0.18)].map(DVec2::from) {
        let scene = Scene { pieces: [&walls[..], &[walker.at(place, 0.0)]].concat(), ..Scene::default() };
        for rotation in Rotation::ALL {
            tally.judge(
                &mut easel,
                &mut scene.world(&map),
                &scene,
                Camera { rotation, ..camera(MapPos(place), 64, 128) },
            );
        }
    }
    assert!(tally.contested > 10_000 && tally.wrong == 0, "{tally:?}");
}

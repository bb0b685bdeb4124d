//! Each pixel's owner in the GPU's picture, against a ray cast.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, IVec2, Vec2, Vec3Swizzles};
use quadscroll::art::Footprint;
use quadscroll::iso::{Rect, Rotation, ScreenPos};
use quadscroll::map::{KindId, Motion};
use quadscroll::view::Viewport;
use quadscroll::{Camera, Map, MapPos, Object, View};

use crate::solids::Solid;
use crate::support::*;

/// A kind whose red channel is its number, and its solid at the origin.
#[derive(Clone, Copy)]
pub struct Piece {
    pub kind: KindId,
    pub solid: Solid,
}

#[derive(Default)]
pub struct Tally {
    /// Pixels that show one solid in front of another.
    pub contested: usize,
    pub wrong: usize,
}

pub fn piece(cast: &mut Cast, footprint: Footprint, height: f32, motion: Motion) -> Piece {
    let number = cast.art.looks().count() as u8;
    let kind = cast.add(Solid::look(footprint, height, [number, 255, 0, 255]), motion, |_| {});
    Piece { kind, solid: Solid { base: Default::default(), footprint, height: height.into() } }
}

impl Piece {
    pub fn at(self, place: DVec2, z: f64) -> Self {
        Self { solid: Solid { base: place.extend(z), ..self.solid }, ..self }
    }
}

impl Tally {
    /// Draws a scene of distinct pieces, and judges every pixel that is not next to an outline.
    pub fn judge(&mut self, easel: &mut Easel, map: &Map, scene: &[Piece], camera: Camera) {
        let mut world = awake(map.clone());
        // Drawn once before it is filled, its lists are left in the order of arrival.
        let placed = |piece: &Piece| Object {
            z: piece.solid.base.z as f32,
            ..Object::new(piece.kind, MapPos(piece.solid.base.xy()))
        };
        let view = View { relink: 0, ..View::new(camera) };
        let ids: Vec<_> = scene.iter().map(|piece| world.spawn(placed(piece)).unwrap()).collect();
        quadscroll::view::Composer::new(&world, 2048).tend_regions(&mut world, &view);
        ids.into_iter().zip(scene).for_each(|(id, piece)| world.set(id, placed(piece)).unwrap());
        let picture = easel.draw_view(&mut world, &view);

        let viewport = Viewport::new(camera, map.projection);
        let solids: Vec<_> =
            scene.iter().map(|piece| (piece.kind.index(), piece.solid.turned(camera.rotation))).collect();
        let screen = Rect::sized(IVec2::ZERO, camera.size.as_ivec2());
        let cast = |pixel: IVec2| {
            let pixel = viewport.canvas_from_screen(ScreenPos(pixel.as_dvec2() + 0.5)).0;
            let hits = solids.iter().filter_map(|(number, solid)| Some((solid.hit(pixel)?, *number)));
            let count = hits.clone().count();
            (hits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, number)| number), count)
        };
        let truth: Vec<_> = screen.points().map(cast).collect();
        let truth = |pixel: IVec2| truth[(pixel.y * screen.max.x + pixel.x) as usize];
        for pixel in screen.grown(-1).points() {
            let (owner, solids_hit) = truth(pixel);
            if Rect::sized(pixel, IVec2::ONE).grown(1).points().all(|near| truth(near).0 == owner) {
                let [number, is_piece, ..] = picture[pixel.as_uvec2().into()].0;
                self.contested += usize::from(solids_hit > 1);
                self.wrong += usize::from((is_piece == 255).then_some(number.into()) != owner);
            }
        }
    }
}

#[test]
fn random_scenes_of_walkers_walls_long_things_and_stacks_match_a_ray_cast() {
    let (mut rng, mut cast) = (Rng::with_seed(1), Cast::default());
    let mut pieces = Vec::new();
    for _ in 0..12 {
        let mut between = |least: f32, most: f32| least + (most - least) * rng.f32();
        let shapes = [
            (Footprint::Circle(between(0.2, 0.4)), between(0.8, 1.6), Motion::Drift),
            (Footprint::Circle(between(0.3, 0.9)), between(0.3, 3.0), Motion::Still),
            (Footprint::Box(Vec2::new(between(1.0, 7.0), 0.1)), between(1.0, 2.5), Motion::Still),
            (
                Footprint::Box(Vec2::new(between(0.3, 1.2), between(1.0, 6.0))),
                between(0.3, 2.0),
                Motion::Still,
            ),
            (
                Footprint::Box(Vec2::new(between(1.5, 3.0), between(1.5, 3.0))),
                between(0.1, 1.0),
                Motion::Still,
            ),
        ];
        pieces.extend(shapes.map(|(footprint, height, motion)| piece(&mut cast, footprint, height, motion)));
    }
    let (map, mut easel, mut tally) = (cast.map(Rect::default().grown(64)), Easel::new(), Tally::default());
    for round in 0..120 {
        rng.shuffle(&mut pieces);
        let mut scene: Vec<Piece> = Vec::new();
        for piece in &pieces[..24] {
            // Dropped from above, it comes to rest on whatever is under it.
            let mut piece = piece.at(scatter(&mut rng, 3.5), 0.0);
            while let Some(under) = scene.iter().find(|other| other.solid.meets(&piece.solid)) {
                piece.solid.base.z = under.solid.top();
            }
            if piece.solid.base.z < 4.0 {
                scene.push(piece);
            }
        }
        let camera = Camera { rotation: Rotation::new(round), ..camera(MapPos::default(), 320, 240) };
        tally.judge(&mut easel, &map, &scene, camera);
    }
    assert!(tally.contested > 1_000_000, "{}", tally.contested);
    assert_eq!(tally.wrong, 0);
}

#[test]
fn a_walker_hugging_long_and_wide_things_is_never_on_the_wrong_side() {
    let mut cast = Cast::default();
    let walker = piece(&mut cast, Footprint::Circle(0.25), 1.5, Motion::Drift);
    let sizes = [(1.0, 9.0), (5.0, 3.0), (6.0, 0.05), (40.0, 1.0)];
    let things = sizes.map(|size| piece(&mut cast, Footprint::Box(size.into()), 2.0, Motion::Still));
    let (map, mut easel, mut tally) = (cast.map(Rect::default().grown(64)), Easel::new(), Tally::default());
    for (thing, rotation) in
        things.into_iter().flat_map(|thing| Rotation::ALL.map(|rotation| (thing, rotation)))
    {
        for step in 0..24 {
            let way = DVec2::from_angle(f64::from(step) * TAU / 24.0);
            let place =
                way / way.abs().max_element() * (thing.solid.footprint.size().as_dvec2() / 2.0 + 0.25);
            let camera = Camera { rotation, ..camera(MapPos(place), 64, 128) };
            tally.judge(&mut easel, &map, &[walker.at(place, 0.0), thing], camera);
        }
    }
    assert!(tally.contested > 100_000, "{}", tally.contested);
    assert_eq!(tally.wrong, 0);
}

//! The camera, the sprites and their drift.

use bevy::camera::RenderTarget;
use bevy::core_pipeline::tonemapping::{DebandDither, Tonemapping};
use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::SpriteAlphaMode;
use quadscroll_peers::{Draw, draws, square_side};

use crate::{Args, Scene, SpritePath, figures};

/// The picture, in pixels.
pub const SIZE: UVec2 = UVec2::new(1920, 1080);
/// Half of quadscroll's isometric tile, in pixels.
const HALF_TILE: Vec2 = Vec2::new(32.0, 16.0);
/// The sprites' z stays within this of 0, inside the camera's range.
const DEPTH: f32 = 900.0;

/// In shares of the [`Field`], whose sides are at -1 and 1.
#[derive(Component)]
struct Drift {
    place: Vec2,
    step: Vec2,
}

/// Where the sprites roam: the view itself, or in `world` a square of isometric tiles.
#[derive(Resource, Clone, Copy)]
struct Field {
    to_pixels: Mat2,
    z_per_y: f32,
}

impl Field {
    fn new(args: &Args) -> Self {
        let view = SIZE.as_vec2() / args.zoom;
        let to_pixels = if args.scene == Scene::World {
            let tiles_in_view =
                (view + figures::CELL.as_vec2()).element_product() / (2.0 * HALF_TILE.element_product());
            let tiles = f64::from(tiles_in_view) * args.objects() as f64 / f64::from(args.visible);
            Mat2::from_cols(HALF_TILE * Vec2::new(1.0, -1.0), -HALF_TILE) * (square_side(tiles) / 2.0) as f32
        } else {
            Mat2::from_diagonal(view * Vec2::new(0.5, -0.5))
        };
        Self { to_pixels, z_per_y: -DEPTH / to_pixels.row(1).abs().element_sum() }
    }

    /// Lower on the screen is nearer.
    fn translation(self, place: Vec2) -> Vec3 {
        let pixel = self.to_pixels * place;
        pixel.extend(pixel.y * self.z_per_y)
    }

    fn mover(self, Draw { place, drift }: Draw) -> (Drift, Transform) {
        let [place, drift] = [place, drift].map(|pair| DVec2::from(pair).as_vec2());
        let step = self.to_pixels.inverse() * Vec2::new(drift.x, -drift.y);
        (Drift { place, step }, Transform::from_translation(self.translation(place)))
    }
}

/// Spawns a camera that draws to `target`, and returns it.
pub fn spawn_camera(world: &mut World, target: Handle<Image>, zoom: f32) -> Entity {
    let camera = (
        Camera2d,
        Camera { clear_color: Color::srgb_u8(14, 15, 20).into(), ..default() },
        RenderTarget::from(target),
        Projection::from(OrthographicProjection {
            scale: 1.0 / zoom,
            ..OrthographicProjection::default_2d()
        }),
        Msaa::Off,
        Tonemapping::None,
        DebandDither::Disabled,
    );
    world.spawn(camera).id()
}

/// Spawns the sprites where quadscroll has them, and sets them drifting.
pub fn populate(app: &mut App, args: &Args) {
    let (field, soft) = (Field::new(args), args.scene == Scene::Soft);
    let world = app.insert_resource(field).add_systems(Update, drift).world_mut();
    let atlas = world.resource_mut::<Assets<Image>>().add(figures::atlas(soft));
    let movers = draws(args.objects())
        .enumerate()
        .map(|(object, draw)| (field.mover(draw), atlas.clone(), Some(figures::rect(object))));
    match args.path {
        SpritePath::Sprite => {
            world
                .spawn_batch(movers.map(|(mover, image, rect)| (mover, Sprite { image, rect, ..default() })));
        }
        SpritePath::Mesh => {
            let alpha_mode = if soft { SpriteAlphaMode::Blend } else { SpriteAlphaMode::Mask(0.5) };
            world
                .spawn_batch(movers.map(|(mover, image, rect)| {
                    (mover, SpriteMesh { image, rect, alpha_mode, ..default() })
                }));
        }
    }
}

fn drift(field: Res<Field>, mut movers: Query<(&mut Drift, &mut Transform)>) {
    let field = *field;
    movers.par_iter_mut().for_each(|(mut drift, mut transform)| {
        let Drift { place, step } = drift.bypass_change_detection();
        *place += *step;
        *step = Vec2::select(place.abs().cmpgt(Vec2::ONE), step.copysign(-*place), *step);
        transform.translation = field.translation(*place);
    });
}

//! The drifting sprites of `crowd`, `soft` and `world`.

use bevy::math::DVec2;
use bevy::prelude::*;
use bevy::sprite::SpriteAlphaMode;
use quadscroll_peers::{Draw, draws, square_side};

use crate::engine::{SIZE, Z_REACH};
use crate::figures::{self, Figures};
use crate::{Args, Scene, SpritePath};

/// Half of quadscroll's isometric tile, in pixels.
const HALF_TILE: Vec2 = Vec2::new(32.0, 16.0);
/// How far up the first sprite is drawn: the twin of the half z by which quadscroll raises it.
const RAISED_PX: f32 = HALF_TILE.y;

/// In shares of the [`Field`], whose sides are at -1 and 1.
#[derive(Component)]
struct Drift {
    place: Vec2,
    step: Vec2,
    /// How far above its place the sprite is drawn.
    lift_px: f32,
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
        Self { to_pixels, z_per_y: -Z_REACH / to_pixels.row(1).abs().element_sum() }
    }

    /// Lower on the screen is nearer.
    fn translation(self, drift: &Drift) -> Vec3 {
        let pixel = self.to_pixels * drift.place;
        Vec3::new(pixel.x, pixel.y + drift.lift_px, pixel.y * self.z_per_y)
    }

    fn drift(self, Draw { place, drift }: Draw, lift_px: f32) -> Drift {
        let [place, drift] = [place, drift].map(|pair| DVec2::from(pair).as_vec2());
        let step = self.to_pixels.inverse() * Vec2::new(drift.x, -drift.y);
        Drift { place, step, lift_px }
    }
}

/// Spawns the sprites where quadscroll has them, sets them drifting, and says how many there are.
pub fn populate(app: &mut App, args: &Args) -> usize {
    let field = Field::new(args);
    let figures = Figures::for_zoom(args.zoom);
    let soft = args.scene == Scene::Soft;
    let world = app.insert_resource(field).add_systems(Update, drift).world_mut();
    let atlas = world.resource_mut::<Assets<Image>>().add(figures.atlas(soft));
    let movers = draws(args.objects(), args.seed).enumerate().map(|(object, draw)| {
        let drift = field.drift(draw, if object == 0 { RAISED_PX } else { 0.0 });
        let transform = Transform::from_translation(field.translation(&drift)).with_scale(figures.scale());
        ((drift, transform), atlas.clone(), Some(figures.rect(object)))
    });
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
    args.objects()
}

fn drift(field: Res<Field>, mut movers: Query<(&mut Drift, &mut Transform)>) {
    let field = *field;
    movers.par_iter_mut().for_each(|(mut drift, mut transform)| {
        let Drift { place, step, .. } = drift.bypass_change_detection();
        *place += *step;
        *step = Vec2::select(place.abs().cmpgt(Vec2::ONE), step.copysign(-*place), *step);
        transform.translation = field.translation(&drift);
    });
}

//! Instances for a map's floating pictures.

use glam::{DVec2, IVec2};

use super::Instance;
use super::draw_data::BlendLayer;
use super::scene::Scene;
use crate::art::Stance;
use crate::iso::{Facing, Rect};
use crate::map::Floating;

/// Repeats of one picture that are drawn along each axis; more would be smaller than a pixel.
const MOST_REPEATS: i32 = 512;

/// Each copy that is in view, with its layer.
pub(super) fn instances(scene: Scene) -> impl Iterator<Item = (BlendLayer, Instance)> {
    let Scene { world, view, viewport, origin, .. } = scene;
    let (map, seconds) = (&world.map, world.seconds(view.blend));
    let (screen, middle) = (viewport.canvas_rect(), viewport.canvas_from_map(viewport.camera.center).0);
    let half_tile = viewport.projection.half_tile().as_dvec2();
    // Clouds come with the sky, and lift off with the roofs.
    let has_clouds = view.sky.is_some() && view.cutaway.top_storey.is_none();
    let shown =
        map.floating.iter().filter(move |floating| has_clouds || map.art[floating.look].layer.is_some());
    shown.flat_map(move |&Floating { look, anchor, parallax, repeat, scatter, drift }| {
        let sprite = map.art.sprite(look, Facing::default());
        let anchor = anchor + (1.0 - parallax.as_dvec2()) * middle + drift.as_dvec2() * seconds;
        // How far it can be moved and still touch the screen.
        let (rect, repeat) = (map.art.rect(sprite), repeat.as_dvec2());
        let [least, most] = [screen.min - rect.max, screen.max - rect.min].map(|px| px.as_dvec2() - anchor);
        let stray = repeat * f64::from(scatter);
        let (least, most) = (least - stray, most + stray);
        let repeats = repeat.cmpgt(DVec2::ZERO);
        let first = DVec2::select(repeats, (least / repeat).ceil(), DVec2::ZERO);
        let shows_once = DVec2::from(least.cmplt(DVec2::ZERO) & most.cmpgt(DVec2::ZERO));
        let count = DVec2::select(repeats, (most / repeat).ceil() - first, shows_once).as_ivec2();

        let flags = Instance::LEVEL
            | if map.art[look].stance == Stance::Overhead { Instance::OVERHEAD } else { Instance::FLAT };
        let is_cloud = map.art[look].layer.is_none() && parallax.x > 1.0;
        let flags = if is_cloud { flags | Instance::CLOUD } else { flags };
        Rect::sized(IVec2::ZERO, count.min(IVec2::splat(MOST_REPEATS))).points().map(move |copy| {
            let place = first + copy.as_dvec2();
            let mut rng = fastrand::Rng::with_seed(
                bytemuck::cast::<_, u64>(place.as_ivec2()) ^ u64::from(sprite.0) << 20,
            );
            let diagonals =
                (anchor + place * repeat + (DVec2::new(rng.f64(), rng.f64()) * 2.0 - 1.0) * stray)
                    / half_tile
                    - origin.as_dvec2();
            let diagonals = (diagonals * f64::from(Instance::TILE)).round().as_ivec2();
            (
                BlendLayer::of(&map.art[look]),
                Instance { diagonals, sprite: sprite.0 | flags, ..Instance::default() },
            )
        })
    })
}

//! Finds the parts of the canvas whose painted picture has gone out of date.

use glam::IVec2;

use super::instance_builder::InstanceBuilder;
use super::painting::Painting;
use super::scene::Scene;
use super::terrain_slots::TerrainSlots;
use super::{Cutaway, Walls};
use crate::iso::{MapPos, Rect};
use crate::world::{Change, Region};

/// Gives the canvas pixels that a change in the world can have touched.
pub(super) fn of_change(scene: Scene, change: Change, mut damage: impl FnMut(Rect)) {
    let Scene { world, viewport, .. } = scene;
    match change {
        Change::Still { look, position, z } => {
            let art = &world.map.art;
            let reach = art[look].low.iter().fold(art.reach(look), |reach, &low| reach.union(art.reach(low)));
            let [sprite, shadow] =
                [z, world.drawn_ground_z(position)].map(|z| reach.shifted(viewport.anchor(position, z)));
            damage(sprite.union(shadow).grown(viewport.rounding_px()));
        }
        Change::Dormancy(movers) => {
            let lift = IVec2::Y * viewport.lift_px(movers.z);
            for ground in movers.blocks().map(|tiles| viewport.rect_around(tiles)) {
                damage(Rect {
                    min: ground.min + movers.reach.min - lift,
                    max: ground.max + movers.reach.max,
                });
            }
        }
        Change::Tiles(tiles) => {
            damage(viewport.area_drawn_from(viewport.rect_around(tiles).grown(TerrainSlots::WARP_PX), world));
        }
    }
}

/// Gives the painted sprites that show otherwise under the view's cutaway than under `last`.
pub(super) fn of_cutaway(scene: Scene, last: Cutaway, painting: &Painting, mut damage: impl FnMut(Rect)) {
    let now = scene.view.cutaway;
    let canvas = painting.wrap.canvas(painting.texels);
    // With every building whole, no wall is lowered.
    if last == now || (last.top_storey, now.top_storey) == (None, None) {
        return;
    }
    let is_same_storey = last.top_storey == now.top_storey;
    let may_differ = |region: &&Region| match (last.walls, now.walls) {
        (Walls::Automatic { .. }, Walls::Automatic { .. }) if is_same_storey => {
            [last.walls, now.walls].into_iter().flat_map(Walls::centers).any(|center| is_near(region, center))
        }
        _ => true,
    };
    for region in scene.regions_drawing_on(canvas).filter(may_differ) {
        let builder = InstanceBuilder::at_rest(scene, region, canvas);
        let builders = [builder, builder.with_cutaway(last)];
        let may_change = |&slot: &usize| !is_same_storey || scene.data_of(&region.traits[slot]).is_wall;
        for slot in painting.rule.candidates(region).filter(may_change) {
            let instances =
                builders.each_ref().map(|builder| builder.build(slot).map(|built| built.instance));
            if instances[0] != instances[1] {
                for instance in instances.into_iter().flatten() {
                    damage(scene.rect_of(instance).grown(scene.viewport.rounding_px()));
                }
            }
        }
    }
}

/// Whether a region can hold a wall that is lowered for `center`.
fn is_near(region: &Region, center: MapPos) -> bool {
    // A part can stand outside its region, by less than half of one.
    let reach = IVec2::splat(Walls::REACH as i32 + 32);
    region.coord.tiles().overlaps(Rect { min: center.tile() - reach, max: center.tile() + reach + 1 })
}

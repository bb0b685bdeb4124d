//! Finds the decals and shadows that fall on strips of ground.

use glam::{IVec2, Vec2};

use super::scene::Scene;
use super::strips::Strips;
use super::{GroundFrame, Patch};
use crate::art::{Role, SpriteId};
use crate::headroom::Headroom;
use crate::iso::Rect;
use crate::world::Region;

#[derive(Clone, Copy)]
struct Stamp {
    layer: u16,
    anchor: IVec2,
    z: f32,
    sprite: SpriteId,
}

/// The stamps found so far in a frame.
#[derive(Default)]
pub(super) struct Stamps {
    decals: Vec<Stamp>,
    shadows: Vec<Stamp>,
}

impl Stamps {
    /// Adds those that touch the strips to the frame, cut to them.
    pub fn gather(&mut self, scene: Scene, strips: &Strips, frame: &mut GroundFrame) {
        for (region, canvas) in strips.regions(scene) {
            self.find(scene, region, canvas);
        }
        let wrap = strips.wrap;
        for (stamps, patches) in
            [(&mut self.decals, &mut frame.decals), (&mut self.shadows, &mut frame.shadows)]
        {
            patches.keep_room_for(2 * stamps.len() + 64);
            // Shadows too, since blending rounds, and a strip must match a full repaint to the bit.
            stamps.sort_unstable_by_key(|stamp| (stamp.layer, stamp.anchor.y, stamp.anchor.x, stamp.sprite));
            for Stamp { anchor, z, sprite, .. } in stamps.drain(..) {
                let pixels = scene.world.map.art.rect(sprite).shifted(anchor);
                let parts = strips.overlapping(wrap.texels_sampling(pixels));
                let pieces = parts.flat_map(|part| wrap.patches(part));
                patches.extend(pieces.map(|piece| Patch {
                    sprite: sprite.0,
                    origin: pixels.min,
                    z,
                    ..piece
                }));
            }
        }
    }

    /// Keeps a region's stamps that touch `canvas`.
    fn find(&mut self, scene: Scene, region: &Region, canvas: Rect) {
        let Scene { world, viewport, .. } = scene;
        let art = &world.map.art;
        let rotation = viewport.camera.rotation;
        let is_near = viewport.nearness_test(region.coord, viewport.area_that_draws_on(canvas, world));
        let stamp_at = |at: Vec2, layer: u16, sprite: SpriteId| {
            let z = region.relief().z_at(at);
            let anchor = viewport.anchor(region.coord.at(at), z);
            art.rect(sprite).shifted(anchor).overlaps(canvas).then_some(Stamp { layer, anchor, z, sprite })
        };
        for decal in region.decals.iter().filter(|decal| is_near(decal.at)) {
            let layer = art[decal.look].layer.unwrap_or(0);
            let facing = decal.facing.turned(rotation);
            self.decals.extend(stamp_at(decal.at, layer, art.sprite(decal.look, facing)));
            self.shadows
                .extend(art.shadow(decal.look, facing).and_then(|sprite| stamp_at(decal.at, layer, sprite)));
        }
        for slot in region.stills().filter(|&slot| is_near(region.position[slot])) {
            let traits = &region.traits[slot];
            let look = scene.data_of(traits).look;
            let shadow = art.shadow(look, traits.facing.turned(rotation));
            let stamp = shadow.and_then(|sprite| stamp_at(region.position[slot], 0, sprite));
            // What is upstairs shades no ground, but a bridge does.
            self.shadows
                .extend(stamp.filter(|stamp| traits.z < stamp.z + 0.25 || art[look].role == Role::Floor));
        }
    }
}

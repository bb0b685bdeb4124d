//! Finds the decals and shadows that fall on a strip of ground.

use glam::{IVec2, Vec2};

use super::scroll::Wrap;
use super::{GroundFrame, Patch, Viewport};
use crate::art::{Role, SpriteId};
use crate::headroom::Headroom;
use crate::iso::Rect;
use crate::world::World;

#[derive(Clone, Copy)]
struct Stamp {
    layer: u16,
    anchor: IVec2,
    z: f32,
    sprite: SpriteId,
}

/// Working memory.
#[derive(Default)]
pub(super) struct Stamps {
    decals: Vec<Stamp>,
    shadows: Vec<Stamp>,
}

impl Stamps {
    /// Adds those that touch `texels` to the frame, cut to it.
    pub fn gather(
        &mut self,
        world: &World,
        viewport: &Viewport,
        wrap: Wrap,
        texels: Rect,
        frame: &mut GroundFrame,
    ) {
        let (art, kinds, rotation) = (&world.map.art, &world.map.kinds, viewport.camera.rotation);
        let canvas = wrap.canvas(texels);
        let area = viewport.area_that_draws_on(canvas, world);
        let lands = |stamp: &Stamp| art.rect(stamp.sprite).shifted(stamp.anchor).overlaps(canvas);
        for region in viewport.regions_in(area, world.map.bounds).filter_map(|coord| world.regions.get(coord))
        {
            let anchor = |at: Vec2| {
                let z = region.relief().z_at(at);
                Some((viewport.anchor(region.coord.at(at), z), z))
                    .filter(|&(anchor, _)| area.contains(anchor))
            };
            for decal in &region.decals {
                let Some((anchor, z)) = anchor(decal.at) else { continue };
                let (layer, facing) = (art[decal.look].layer.unwrap_or(0), decal.facing.turned(rotation));
                let stamp = |sprite| Some(Stamp { layer, anchor, z, sprite }).filter(lands);
                self.decals.extend(stamp(art.sprite(decal.look, facing)));
                self.shadows.extend(art.shadow(decal.look, facing).and_then(stamp));
            }
            let shadows =
                region.stills().filter_map(|slot| {
                    let traits = region.traits[slot];
                    let sprite = art.shadow(kinds[traits.kind].look, traits.facing.turned(rotation))?;
                    let (anchor, z) = anchor(region.position[slot])?;
                    // What is upstairs shades no ground, but a bridge does.
                    (traits.z < z + 0.25 || art[kinds[traits.kind].look].role == Role::Floor)
                        .then_some(Stamp { layer: 0, anchor, z, sprite })
                });
            self.shadows.extend(shadows.filter(lands));
        }

        for (stamps, patches) in
            [(&mut self.decals, &mut frame.decals), (&mut self.shadows, &mut frame.shadows)]
        {
            patches.keep_room_for(2 * stamps.len() + 64);
            // Shadows too, since blending rounds, and a strip must match a full repaint to the bit.
            stamps.sort_unstable_by_key(|stamp| (stamp.layer, stamp.anchor.y, stamp.anchor.x, stamp.sprite));
            for Stamp { anchor, z, sprite, .. } in stamps.drain(..) {
                let pixels = art.rect(sprite).shifted(anchor);
                let pieces = wrap.pieces(wrap.texels_sampling(pixels).intersection(texels));
                patches.extend(pieces.map(|(piece, place)| Patch {
                    sprite: sprite.0,
                    z,
                    source: wrap.canvas(piece).min - pixels.min,
                    ..Patch::new(place, wrap.canvas(piece).min)
                }));
            }
        }
    }
}

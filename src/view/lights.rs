//! Gathers the lights that reach the screen. Those that stand still are kept from frame to frame.

use glam::{IVec2, Vec2};

use super::instance_builder::InstanceBuilder;
use super::scene::Scene;
use super::{Cutaway, LightInstance};
use crate::art::Light;
use crate::headroom::Headroom;
use crate::iso::{Rect, Rotation};
use crate::map::Cover;
use crate::world::{Region, Traits};

/// A light that reaches less far than this, in tiles, is also dimmer.
const FULL_STRENGTH_RADIUS: f32 = 4.2;

/// At this height above the ground, in z, a light gives it half.
const HALF_LIT_HEIGHT: f32 = 4.0;

/// Still lights are gathered this many screen pixels beyond those that show, so that they last through a pan.
const MARGIN_PX: i32 = 256;

/// The still lights with which a frame's list begins.
#[derive(Default)]
pub(super) struct StillLights {
    count: usize,
    /// The part of the canvas that they cover.
    canvas: Rect,
    /// `None` while there are no lights.
    key: Option<CacheKey>,
}

/// All that a still light's instance depends on.
#[derive(Clone, Copy, PartialEq)]
struct CacheKey {
    world_changes: u64,
    origin: IVec2,
    rotation: Rotation,
    cutaway: Cutaway,
}

impl StillLights {
    /// Brings `lights`, the last frame's list, up to date.
    pub fn gather(&mut self, scene: Scene, lights: &mut Vec<LightInstance>) {
        let Scene { world, view, viewport, origin, .. } = scene;
        if view.sky.is_none_or(|sky| sky.lamps <= 0.0) {
            *self = Self::default();
            return lights.clear();
        }
        let lit = viewport.canvas_under(viewport.lit_rect());
        let wanted = viewport.canvas_under(viewport.lit_rect().grown(MARGIN_PX));
        let key = Some(CacheKey {
            world_changes: world.changes.count(),
            origin,
            rotation: viewport.camera.rotation,
            cutaway: view.cutaway,
        });
        let fits = self.canvas.intersection(lit) == lit && self.canvas.area() <= 2 * wanted.area();
        if key != self.key || !fits {
            lights.clear();
            for region in regions_lighting(scene, wanted) {
                let stills = region.still_index(&world.map).lit.iter().map(|&slot| slot as usize);
                let dormant = if region.is_dormant { region.movers() } else { 0..0 };
                add(scene, region, stills.chain(dormant), wanted, lights);
            }
            *self = Self { count: lights.len(), canvas: wanted, key };
        }
        lights.truncate(self.count);
        for region in regions_lighting(scene, lit).filter(|region| !region.is_dormant) {
            add(scene, region, region.movers(), lit, lights);
        }
    }
}

/// The radii of a circle of one tile on the ground, in art pixels.
fn unit_ellipse(scene: Scene) -> Vec2 {
    scene.viewport.projection.half_tile() * std::f32::consts::SQRT_2
}

fn regions_lighting(scene: Scene<'_>, canvas: Rect) -> impl Iterator<Item = &Region> {
    scene.regions_drawing_on(canvas.grown((2.0 * Light::MAX_RADIUS * unit_ellipse(scene).x) as i32))
}

/// Adds the lights of a region's `slots` that fall on `canvas`.
fn add(
    scene: Scene,
    region: &Region,
    slots: impl Iterator<Item = usize>,
    canvas: Rect,
    lights: &mut Vec<LightInstance>,
) {
    let Scene { world, viewport, .. } = scene;
    let builder = InstanceBuilder::live(scene, region);
    let half_tile = viewport.projection.half_tile();
    let corner = (viewport.region_corner(region.coord) - scene.origin).as_vec2();
    let origin_px = scene.origin.as_dvec2() * half_tile.as_dvec2();
    let [least, most] = [canvas.min, canvas.max].map(|px| (px.as_dvec2() - origin_px).as_vec2());
    for slot in slots {
        let traits = &region.traits[slot];
        let whole = scene.data_of(traits);
        if !whole.has_lights {
            continue;
        }
        let position = builder.position(slot);
        let ground = region.relief().z_at(position);
        // A window shines whether or not its wall faces the camera.
        let cover = if traits.cover == Cover::Shell { Cover::Open } else { traits.cover };
        if builder.cut(whole, position, &Traits { cover, ..*traits }, ground).is_none() {
            continue;
        }
        let floor = builder.lit_floor(traits, ground);
        for light in &world.map.art[whole.look].lights {
            let place = position + traits.facing.side().turn(light.at.truncate());
            let center = (corner + viewport.diagonals(place) - Vec2::Y * 2.0 * floor) * half_tile;
            let radii = unit_ellipse(scene) * light.radius;
            if (center + radii).cmpgt(least).all() && (center - radii).cmplt(most).all() {
                let strength = (light.radius / FULL_STRENGTH_RADIUS).powi(2).min(1.5)
                    / (1.0 + ((traits.z + light.at.z - floor) / HALF_LIT_HEIGHT).powi(4));
                let color = light.color * strength;
                lights.keep_room_for(64);
                lights.push(LightInstance { center, radii, color, phase: traits.value.into() });
            }
        }
    }
}

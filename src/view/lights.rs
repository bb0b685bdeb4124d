//! Gathers the lights that reach the screen.

use super::LightInstance;
use super::instance_builder::InstanceBuilder;
use super::scene::Scene;
use crate::art::Light;
use crate::headroom::Headroom;
use crate::map::Cover;
use crate::world::Traits;

/// A light that reaches less far than this, in tiles, is also dimmer.
const FULL_STRENGTH_RADIUS: f32 = 4.2;

/// At this height above the ground, in z, a light gives it half.
const HALF_LIT_HEIGHT: f32 = 4.0;

pub(super) fn gather(scene: Scene, lights: &mut Vec<LightInstance>) {
    lights.clear();
    let Scene { world, viewport, .. } = scene;
    let Some(lamps) = scene.view.sky.map(|sky| sky.lamps).filter(|&lamps| lamps > 0.0) else { return };
    // A circle on the ground is an ellipse of this size for each tile of radius.
    let ellipse = viewport.projection.half_tile() * std::f32::consts::SQRT_2;
    let lit = viewport.lit_rect();
    let area = viewport
        .area_that_draws_on(viewport.canvas_under(lit), world)
        .grown((2.0 * Light::MAX_RADIUS * ellipse.x) as i32);
    for region in viewport.regions_in(area, world.map.bounds).filter_map(|coord| world.regions.get(coord)) {
        let builder = InstanceBuilder::live(scene, region);
        let lit_stills = region.still_index(&world.map).lit.iter().map(|&slot| slot as usize);
        for slot in lit_stills.chain(region.movers()) {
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
            let ground = builder.lit_floor(traits, ground);
            for light in &world.map.art[whole.look].lights {
                let place = region.coord.at(position + traits.facing.side().turn(light.at.truncate()));
                let (center, radii) = (
                    viewport.flat_from_map(place, ground).as_vec2(),
                    ellipse * light.radius * viewport.camera.zoom as f32,
                );
                if (center + radii).cmpgt(lit.min.as_vec2()).all()
                    && (center - radii).cmplt(lit.max.as_vec2()).all()
                {
                    let strength = lamps * (light.radius / FULL_STRENGTH_RADIUS).powi(2).min(1.5)
                        / (1.0 + ((traits.z + light.at.z - ground) / HALF_LIT_HEIGHT).powi(4));
                    lights.keep_room_for(64);
                    lights.push(LightInstance {
                        center,
                        radii,
                        color: light.color * strength,
                        phase: traits.value.into(),
                    });
                }
            }
        }
    }
}

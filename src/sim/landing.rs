//! Finds room for a body that is put down, not walked in.

use glam::{IVec2, Vec2};

use super::Spot;
use super::footing::Footing;
use crate::iso::{MapPos, Rect};
use crate::map::Surface;
use crate::world::{Focus, Region, World};

/// How far from the place asked for a free spot may be, in tiles.
const SEARCH_RADIUS: i32 = 48;

/// The spot of ground nearest to `place` with room for a body of `radius`.
pub fn free_spot_near(world: &mut World, place: MapPos, radius: f32) -> Option<Spot> {
    wake_around(world, place)?;
    let mut offsets: Vec<_> = Rect::sized(IVec2::ZERO, IVec2::ONE).grown(SEARCH_RADIUS).points().collect();
    offsets.sort_by_key(|offset| offset.length_squared());
    let candidates = offsets.into_iter().map(|offset| MapPos::center_of(place.tile() + offset));
    std::iter::once(place).chain(candidates).find_map(|position| {
        let spot = Spot { position, z: world.ground_z(position) };
        is_free(world, spot, radius).then_some(spot)
    })
}

/// `spot` itself, which may be upstairs, if it has a floor and room; or else [`free_spot_near`] it.
pub fn free_spot_at(world: &mut World, spot: Spot, radius: f32) -> Option<Spot> {
    wake_around(world, spot.position)?;
    if is_free(world, spot, radius) { Some(spot) } else { free_spot_near(world, spot.position, radius) }
}

/// Whether a body can stand at a point of a region whose obstacles are known.
pub(super) fn has_room(region: &Region, at: Vec2, z: f32, radius: f32) -> bool {
    let is_over_water =
        region.surfaces.get(at.as_ivec2()) == Surface::Blocked && z < region.relief().z_at(at) + 1.0;
    let contact = Footing::of(region).map(|footing| footing.contact(at, z, radius));
    !is_over_water
        && contact.is_some_and(|contact| contact.overlap.is_none() && (contact.floor - z).abs() < 0.1)
}

fn is_free(world: &World, Spot { position, z }: Spot, radius: f32) -> bool {
    let region = world.regions.get(position.region()).filter(|_| world.map.bounds.contains(position));
    region.is_some_and(|region| has_room(region, region.coord.local(position), z, radius))
}

/// Leaves the focus as it was, so that the next tick wakes its own regions again.
fn wake_around(world: &mut World, place: MapPos) -> Option<()> {
    let (focus, near_map) = (world.focus(), world.map.bounds.tiles().grown(SEARCH_RADIUS));
    (place.0.is_finite() && near_map.contains(place.tile())).then_some(())?;
    world.set_focus(if focus == Focus::Everywhere { focus } else { Focus::At(place) });
    world.load(Rect::sized(place.tile(), IVec2::ONE).grown(SEARCH_RADIUS));
    super::prepare(world);
    world.set_focus(focus);
    Some(())
}

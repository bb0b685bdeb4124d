//! Hands movers over to the regions that they have walked into.

use fearless_simd::{Simd, SimdBase, SimdMask, f32x16};
use glam::Vec2;

use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, RegionCoord};
use crate::world::{Region, World};

const SIDE: f32 = REGION_TILES as f32;

/// A mover that is outside its region.
#[derive(Clone, Copy)]
pub struct Leaver {
    from: RegionCoord,
    slot: usize,
}

/// Lists a region's leavers. They are rare, so it rules out eight movers at a time.
#[inline(always)]
pub fn find_leavers<S: Simd>(simd: S, region: &Region, leavers: &mut Vec<Leaver>) {
    let movers = region.movers();
    leavers.keep_room_for(movers.len() / 16 + 16);
    let mut list = |first: usize, positions: &[Vec2]| {
        let outside =
            (first..).zip(positions).filter(|(_, at)| at.min_element() < 0.0 || at.max_element() >= SIDE);
        leavers.extend(outside.map(|(slot, _)| Leaver { from: region.coord, slot }));
    };
    let (groups, rest) = region.position[movers.clone()].as_chunks::<8>();
    for (index, group) in groups.iter().enumerate() {
        let coordinates = f32x16::from_slice(simd, bytemuck::cast_slice(group));
        if (coordinates.simd_lt(0.0) | coordinates.simd_ge(SIDE)).any_true() {
            list(movers.start + 8 * index, group);
        }
    }
    list(movers.end - rest.len(), rest);
}

/// Moves each leaver on, or turns it back at the edge of the waking world.
pub fn migrate(world: &mut World, leavers: &mut Vec<Leaver>) {
    // A fixed order of regions makes the arrival order, and so every later sum, the same in each
    // run. Going down the slots, a removal never disturbs a leaver that is still to come.
    leavers.sort_unstable_by_key(|leaver| (leaver.from.0.y, leaver.from.0.x, std::cmp::Reverse(leaver.slot)));
    leavers.iter().for_each(|leaver| world.regions.warm(leaver.from, leaver.slot));
    for Leaver { from, slot } in leavers.drain(..) {
        let Some(source) = world.regions.index_of(from) else { continue };
        let way = (world.regions.all()[source].position[slot] / SIDE).floor();
        if way == Vec2::ZERO {
            // It was caught on its way out, and another has its slot.
            continue;
        }
        if let Some(target) = world.enterable(RegionCoord(from.0 + way.as_ivec2())) {
            let record = world.regions.take(&world.map.kinds, source, slot);
            world.regions.insert(&world.map.kinds, target, record.shifted(-way * SIDE));
        } else {
            let region = &mut world.regions.all_mut()[source];
            region.position[slot] = region.last_position[slot];
            region.velocity[slot] *= -1.0;
            region.wish[slot] *= -1.0;
        }
    }
}

//! Turns a region's stage into its plan.

use std::sync::Arc;

use glam::{IVec2, Vec2};

use super::ground::{Mix, Patch};
use super::stage::{Stage, Thing};
use crate::iso::{MapPos, REGION_TILES, Rect, RegionCoord};
use crate::map::{Decal, Placement, RegionPlan, Relief, Surface, Surfaces, Terrain};

/// The part of a stage that lies in a region.
pub fn plan(coord: RegionCoord, stage: &Stage) -> RegionPlan {
    let mut terrain = terrain(coord, stage);
    terrain.relief = Relief::from_fn(|tile| stage.heights.get(coord.first_tile() + tile));
    let mut plan = RegionPlan { surfaces: surfaces(coord, stage, &terrain), ..RegionPlan::default() };
    for &Thing { variant, at, facing, lift, cover } in
        stage.things.iter().filter(|thing| MapPos(thing.at).region() == coord)
    {
        // Narrowing to `f32` could round up to the next region's edge.
        let at = coord.local(MapPos(at)).min(Vec2::splat((REGION_TILES as f32).next_down()));
        match variant.decal {
            Some(look) => plan.decals.push(Decal { look, at, facing }),
            None => {
                let z = terrain.relief.z_at(at) + lift;
                plan.objects.push(Placement { kind: variant.kind, at, z, facing, cover });
            }
        }
    }
    RegionPlan { terrain: Some(Arc::new(terrain)), ..plan }
}

fn terrain(coord: RegionCoord, stage: &Stage) -> Terrain {
    let corners = Rect::sized(coord.first_tile(), IVec2::splat(Terrain::SIDE));
    let index = |local: IVec2| corners.index_of(corners.min + local);
    let mut mixes: Vec<Mix> =
        corners.points().map(|corner| Mix::natural(&stage.tract.at(corner.as_dvec2()))).collect();
    for patch in &stage.patches {
        for corner in patch.shape.grown(Patch::REACH).tiles().intersection(corners).points() {
            mixes[index(corner - corners.min)].paint(patch, corner.as_dvec2());
        }
    }
    for corner in corners.points().filter(|&corner| stage.heights.is_brink(corner)) {
        mixes[index(corner - corners.min)].crumble();
    }
    Terrain::from_fn(|corner| mixes[index(corner)].sample())
}

fn surfaces(coord: RegionCoord, stage: &Stage, terrain: &Terrain) -> Surfaces {
    let (tiles, mut surfaces) = (coord.tiles(), Surfaces::from_fn(|tile| terrain.surface(tile)));
    for road in stage.paving() {
        let covered = |tile: &IVec2| road.distance(MapPos::center_of(*tile).0) < 0.0;
        for tile in road.tiles().intersection(tiles).points().filter(covered) {
            surfaces.set(tile - tiles.min, Surface::Road);
        }
    }
    surfaces
}

//! Makes raised floors of the engine's own solids: unseen supports, and rails wherever a walker would fall.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};
use rustc_hash::FxHashMap;

use super::floor::{Floor, Level, SquareLevels};
use super::height::Height;
use super::looks::Looks;
use super::source::Plans;
use super::squares::{SQUARES, Squares};
use super::{Result, known_or};
use crate::iso::{Facing, Rect};
use crate::map::{Placement, Side};

/// A square of this many tiles a side shares one set of solids, if its floors are the same all over.
const BLOCK_TILES: i32 = 8;

/// Bounds the memory of the solids that are kept for reuse, on a map where few tiles are alike.
const MAX_KNOWN_SURROUNDINGS: usize = 1 << 16;

/// The parts of one tile that need a solid.
#[derive(Default)]
struct TileSolids {
    /// By their undersides and tops.
    supports: BTreeMap<(Height, Height), Squares>,
    /// By the top of the floor that they stand on, and for rails the index of the side that they run along.
    barriers: BTreeMap<(Height, Option<usize>), Squares>,
}

pub fn add(floor: &Floor, looks: &mut Looks, plans: &mut Plans) -> Result<()> {
    // A tile's solids depend only on its own floors and its neighbours', and most tiles are like many others.
    let mut known = FxHashMap::default();
    for coord in floor.raised_regions() {
        let objects = &mut plans.entry(coord).or_default().objects;
        for block in coord.tiles().blocks(BLOCK_TILES) {
            let side = if floor.is_same_across(block.grown(1)) { BLOCK_TILES } else { 1 };
            for tile in block.blocks(side).map(|part| part.min).filter(|&tile| floor.is_raised(tile)) {
                if known.len() == MAX_KNOWN_SURROUNDINGS {
                    known.clear();
                }
                let surroundings = (side, floor.fingerprint(Rect::of_point(tile).grown(1)));
                let solids = known_or(&mut known, surroundings, || {
                    TileSolids::of(floor, tile).placements(side, looks)
                })?;
                let corner = (tile - coord.first_tile()).as_vec2();
                objects.extend(solids.iter().map(|&solid| Placement { at: corner + solid.at, ..solid }));
            }
        }
    }
    Ok(())
}

impl TileSolids {
    fn of(floor: &Floor, tile: IVec2) -> Self {
        let mut solids = Self::default();
        let around = Rect::sized(SQUARES * tile, IVec2::splat(SQUARES)).grown(1);
        let stepped = Vec::from_iter(around.points().map(|square| with_steps(floor, square)));
        let levels = |square| &stepped[around.index_of(square)];
        for square in Squares::ALL.in_tile(tile) {
            // The ground needs no support, and has its own walls.
            for &Level { slab, is_wall } in
                levels(square).iter().filter(|level| level.slab.top > Height::ZERO)
            {
                let underside = slab.underside.min(slab.top - Height(1));
                *solids.supports.entry((underside, slab.top)).or_default() |= Squares::only(square);

                let leads_on = |other: &Level| other.slab.top.distance(slab.top) <= Height::STRIDE;
                let is_drop = |&side: &usize| !levels(square + Side::ALL[side].step()).iter().any(leads_on);
                let rails = (0..Side::ALL.len()).filter(is_drop).map(Some);
                for side in rails.chain(is_wall.then_some(None)) {
                    *solids.barriers.entry((slab.top, side)).or_default() |= Squares::only(square);
                }
            }
        }
        solids
    }

    /// The solids, from the tile's corner, stretched to cover `tiles` tiles a side.
    fn placements(self, tiles: i32, looks: &mut Looks) -> Result<Vec<Placement>> {
        let placement = |middle: Vec2, base: Height, kind| Placement {
            z: base.z() as f32,
            ..Placement::new(kind, middle * tiles as f32, Facing::default())
        };
        let mut placements = Vec::new();
        for ((underside, top), squares) in self.supports {
            for (middle, size) in squares.boxes() {
                placements.push(placement(middle, underside, looks.support(tiles * size, top - underside)?));
            }
        }
        for ((top, side), squares) in self.barriers {
            let out = side.map_or(IVec2::ZERO, |side| Side::ALL[side].step());
            for (middle, size) in squares.boxes() {
                // A rail has no thickness, so that it takes no room from the floor beside or below it.
                let edge = middle + (out * size).as_vec2() / (2 * SQUARES) as f32;
                placements.push(placement(edge, top, looks.barrier(tiles * size * (1 - out.abs()))?));
            }
        }
        Ok(placements)
    }
}

/// A square's levels. Where a floor is a step above the next, its rim is lowered halfway, which makes two strides of it.
fn with_steps(floor: &Floor, square: IVec2) -> SquareLevels {
    let mut levels = floor.levels(square);
    for Level { slab, .. } in levels.iter_mut().filter(|level| level.slab.top > Height::STRIDE) {
        let beside = Side::ALL.into_iter().flat_map(|side| floor.levels(square + side.step()));
        let drops = beside.filter(|other| !other.is_wall).map(|other| slab.top - other.slab.top);
        let step = drops.filter(|&drop| Height::STRIDE < drop && drop <= Height::STEP).max();
        if let Some(Height(drop)) = step.filter(|_| !slab.is_tread) {
            slab.top = slab.top - Height(drop / 2);
        }
    }
    levels
}

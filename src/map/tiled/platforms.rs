//! Makes raised floors of the engine's own solids: unseen supports, and rails wherever a walker would fall.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2};

use super::Result;
use super::floor::{Floor, Level};
use super::height::Height;
use super::looks::Looks;
use super::source::Plans;
use super::squares::{SQUARES, Squares};
use crate::iso::{Facing, RegionCoord};
use crate::map::{Placement, Side};

/// The parts of one tile that need a solid.
#[derive(Default)]
struct Solids {
    /// By their undersides and tops.
    supports: BTreeMap<(Height, Height), Squares>,
    /// By the top of the floor that they stand on, and for rails the index of the side that they run along.
    barriers: BTreeMap<(Height, Option<usize>), Squares>,
}

pub fn add(floor: &Floor, looks: &mut Looks, plans: &mut Plans) -> Result<()> {
    for tile in floor.raised_tiles() {
        let coord = RegionCoord::of_tile(tile);
        let objects = &mut plans.entry(coord).or_default().objects;
        let mut place = |middle: Vec2, base: Height, kind| {
            let at = (tile - coord.first_tile()).as_vec2() + middle;
            objects.push(Placement { z: base.z() as f32, ..Placement::new(kind, at, Facing::default()) });
        };
        let Solids { supports, barriers } = Solids::of_tile(floor, tile);
        for ((underside, top), squares) in supports {
            for (middle, size) in squares.boxes() {
                place(middle, underside, looks.support(size, top - underside)?);
            }
        }
        for ((top, side), squares) in barriers {
            let out = side.map_or(IVec2::ZERO, |side| Side::ALL[side].step());
            for (middle, size) in squares.boxes() {
                // A rail has no thickness, so that it takes no room from the floor beside or below it.
                let edge = middle + (out * size).as_vec2() / (2 * SQUARES) as f32;
                place(edge, top, looks.barrier(size * (1 - out.abs()))?);
            }
        }
    }
    Ok(())
}

impl Solids {
    fn of_tile(floor: &Floor, tile: IVec2) -> Self {
        let mut solids = Self::default();
        if floor.is_interior(tile) {
            floor.levels(SQUARES * tile).into_iter().for_each(|level| solids.add(level, Squares::ALL));
            return solids;
        }
        for square in Squares::ALL.in_tile(tile) {
            let beside = Side::ALL.map(|side| with_steps(floor, square + side.step()));
            for level in with_steps(floor, square) {
                solids.add(level, Squares::only(square));
                let top = level.slab.top;
                let leads_on = |other: &Level| other.slab.top.distance(top) <= Height::STRIDE;
                for side in
                    (0..beside.len()).filter(|&side| top > Height::ZERO && !beside[side].iter().any(leads_on))
                {
                    *solids.barriers.entry((top, Some(side))).or_default() |= Squares::only(square);
                }
            }
        }
        solids
    }

    /// The ground needs no support, and has its own walls.
    fn add(&mut self, Level { slab, is_wall }: Level, squares: Squares) {
        if slab.top > Height::ZERO {
            let underside = slab.underside.min(slab.top - Height(1));
            *self.supports.entry((underside, slab.top)).or_default() |= squares;
            if is_wall {
                *self.barriers.entry((slab.top, None)).or_default() |= squares;
            }
        }
    }
}

/// A square's levels. Where a floor is a step above the next, its rim is lowered halfway, which makes two strides of it.
fn with_steps(floor: &Floor, square: IVec2) -> Vec<Level> {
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

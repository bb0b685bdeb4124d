//! The boxes that block sight in and around a region, laid out to test many sight lines at once.
//!
//! A building is hundreds of pieces, but those that butt are merged, which leaves a few boxes a wall.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask, f32x8};
use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::obstacle::Aabb;
use crate::iso::{REGION_TILES, Rect};
use crate::map::Kind;

const LANES: usize = 8;
const CELL_TILES: i32 = 8;
const MARGIN_CELLS: i32 = Kind::MAX_VISION as i32 / CELL_TILES;
const CELLS: Rect =
    Rect { min: IVec2::splat(-MARGIN_CELLS), max: IVec2::splat(REGION_TILES / CELL_TILES + MARGIN_CELLS) };

#[derive(Debug, Default)]
pub(crate) struct Occluders {
    /// Where each cell's packets start, and then the end of the last.
    starts: Vec<u32>,
    packets: Vec<Packet>,
}

/// Up to [`LANES`] boxes, by axis and then by lane. A spare lane is inside out, and overlaps nothing.
#[derive(Clone, Copy, Debug)]
struct Packet {
    min: [[f32; LANES]; 3],
    max: [[f32; LANES]; 3],
}

impl Occluders {
    pub(super) fn new(boxes: Vec<Aabb>) -> Self {
        if boxes.is_empty() {
            return Self::default();
        }
        let mut members = Vec::new();
        for aabb in merged(boxes) {
            let cells = cells_touching(aabb.min.xy(), aabb.max.xy());
            members.extend(cells.points().map(|cell| (CELLS.index_of(cell), aabb)));
        }
        members.sort_by_key(|&(cell, _)| cell);

        let mut starts = Vec::new();
        let mut packets = Vec::new();
        for in_cell in members.chunk_by(|a, b| a.0 == b.0) {
            starts.resize(in_cell[0].0 + 1, packets.len() as u32);
            packets
                .extend(in_cell.chunks(LANES).map(|chunk| Packet::of(chunk.iter().map(|member| member.1))));
        }
        starts.resize(CELLS.area() as usize + 1, packets.len() as u32);
        Self { starts, packets }
    }

    /// Whether any may be within `radius` of `point`.
    #[inline(always)]
    pub fn any_near(&self, point: Vec2, radius: f32) -> bool {
        if self.packets.is_empty() {
            return false;
        }
        let cells = cells_touching(point - radius, point + radius);
        (cells.min.y..cells.max.y).any(|y| !self.row(cells, y).is_empty())
    }

    /// A bit for each of eight targets, given by axis and then by lane, that is hidden from `eye`.
    #[inline(always)]
    pub fn hidden<S: Simd>(&self, simd: S, eye: Vec3, targets: &[[f32; LANES]; 3]) -> u32 {
        if self.packets.is_empty() {
            return 0;
        }
        let mut bounds = Aabb { min: eye, max: eye };
        let mut inverse = [f32x8::splat(simd, 0.0); 3];
        for axis in 0..3 {
            let target = f32x8::from_slice(simd, &targets[axis]);
            bounds.min[axis] = target.min(eye[axis]).reduce_min();
            bounds.max[axis] = target.max(eye[axis]).reduce_max();
            // The nudge keeps a line along an axis from making a NaN, on which processors disagree.
            inverse[axis] = f32x8::splat(simd, 1.0) / (target - eye[axis] + 1e-20);
        }
        let cells = cells_touching(bounds.min.xy(), bounds.max.xy());
        let mut hidden = 0;
        for y in cells.min.y..cells.max.y {
            for packet in &self.packets[self.row(cells, y)] {
                let mut lanes = packet.overlapping(simd, bounds);
                while lanes != 0 {
                    hidden |= packet.crossing(simd, lanes.trailing_zeros() as usize % LANES, eye, &inverse);
                    lanes &= lanes - 1;
                }
            }
        }
        hidden
    }

    /// [`Self::hidden`], for one target.
    #[inline(always)]
    pub fn hide<S: Simd>(&self, simd: S, eye: Vec3, target: Vec3) -> bool {
        self.hidden(simd, eye, &[[target.x; LANES], [target.y; LANES], [target.z; LANES]]) != 0
    }

    /// The packets in one row of a rectangle of cells.
    #[inline(always)]
    fn row(&self, cells: Rect, y: i32) -> Range<usize> {
        let start = self.starts[CELLS.index_of(cells.min.with_y(y))];
        let end = self.starts[CELLS.index_of(cells.max.with_y(y))];
        start as usize..end as usize
    }
}

impl Packet {
    fn of(boxes: impl Iterator<Item = Aabb>) -> Self {
        let mut packet = Self { min: [[f32::MAX; LANES]; 3], max: [[f32::MIN; LANES]; 3] };
        for (lane, aabb) in boxes.enumerate() {
            for axis in 0..3 {
                packet.min[axis][lane] = aabb.min[axis];
                packet.max[axis][lane] = aabb.max[axis];
            }
        }
        packet
    }

    /// A bit for each box that overlaps `bounds`.
    #[inline(always)]
    fn overlapping<S: Simd>(&self, simd: S, bounds: Aabb) -> u32 {
        let mut lanes = u32::MAX;
        for axis in 0..3 {
            let starts_before = f32x8::from_slice(simd, &self.min[axis]).simd_le(bounds.max[axis]);
            let ends_after = f32x8::from_slice(simd, &self.max[axis]).simd_ge(bounds.min[axis]);
            lanes &= (starts_before & ends_after).to_bitmask() as u32;
        }
        lanes
    }

    /// The slab test: a bit for each line from `eye` that crosses the box in `lane`.
    /// `inverse` holds the reciprocals of the lines' extents.
    #[inline(always)]
    fn crossing<S: Simd>(&self, simd: S, lane: usize, eye: Vec3, inverse: &[f32x8<S>; 3]) -> u32 {
        let mut enters = f32x8::splat(simd, 0.0);
        let mut leaves = f32x8::splat(simd, 1.0);
        for axis in 0..3 {
            let at_min = inverse[axis] * (self.min[axis][lane] - eye[axis]);
            let at_max = inverse[axis] * (self.max[axis][lane] - eye[axis]);
            enters = enters.max(at_min.min(at_max));
            leaves = leaves.min(at_min.max(at_max));
        }
        enters.simd_le(leaves).to_bitmask() as u32
    }
}

/// Fewer boxes that fill the same space.
pub(super) fn merged(mut boxes: Vec<Aabb>) -> Vec<Aabb> {
    for axis in [0, 1, 0, 2] {
        merge_along(axis, &mut boxes);
    }
    boxes
}

/// Joins boxes that meet along `axis` and have the same cross-section, so that they fill the same space.
fn merge_along(axis: usize, boxes: &mut Vec<Aabb>) {
    let section = |aabb: &Aabb| {
        [(axis + 1) % 3, (axis + 2) % 3].map(|other| (aabb.min[other].to_bits(), aabb.max[other].to_bits()))
    };
    boxes.sort_unstable_by(|a, b| section(a).cmp(&section(b)).then(a.min[axis].total_cmp(&b.min[axis])));
    boxes.dedup_by(|next, run| {
        let joins = section(next) == section(run) && next.min[axis] <= run.max[axis];
        if joins {
            run.max = run.max.max(next.max);
        }
        joins
    });
}

/// The cells under a rectangle. The outermost ones stand for all that is beyond them.
#[inline(always)]
fn cells_touching(min: Vec2, max: Vec2) -> Rect {
    let cell = |point: Vec2| (point / CELL_TILES as f32).floor().as_ivec2().clamp(CELLS.min, CELLS.max - 1);
    Rect { min: cell(min), max: cell(max) + 1 }
}

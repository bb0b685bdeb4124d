//! A region's bodies and those just beyond it, sorted by cell, for collision and vision to search.

use std::ops::Range;

use fearless_simd::{Simd, SimdBase, SimdMask, f32x8, f32x16};
use glam::{IVec2, Vec2};

use crate::headroom::Headroom;
use crate::iso::{REGION_TILES, RegionCoord};
use crate::map::{Groups, Kind, KindId, Map, Motion};
use crate::world::{Region, Traits};

/// Bodies tested at once.
pub const LANES: usize = 8;

/// Bodies that vision scans at once. A row of a vision circle nearly always fits.
pub const SCAN_LANES: usize = 16;

const SIDE: f32 = REGION_TILES as f32;

/// The way to each neighbour, and which of its sides (west, east, north, south) faces back.
const AROUND: [(IVec2, usize); 8] = [
    (IVec2::new(-1, -1), 1),
    (IVec2::new(0, -1), 3),
    (IVec2::new(1, -1), 0),
    (IVec2::new(-1, 0), 1),
    (IVec2::new(1, 0), 0),
    (IVec2::new(-1, 1), 1),
    (IVec2::new(0, 1), 2),
    (IVec2::new(1, 1), 0),
];

/// The bodies of a map's moving kinds, in a table small enough to stay in cache.
pub struct Bodies {
    by_kind: Vec<Attributes>,
    widest: f32,
    /// How far beyond its region a mover can touch or see.
    reach: f32,
    /// Whether some drifting kind has facings or a walk cycle.
    pub any_drifter_turns: bool,
}

/// What every tick needs to know of a kind.
#[derive(Clone, Copy)]
pub struct Attributes {
    /// 0 for no body.
    radius: f32,
    groups: Groups,
    /// Tiles covered in a walk cycle; `None` if it neither turns nor walks.
    pub stride: Option<f32>,
    pub drifts: bool,
}

#[derive(Clone, Copy, Default)]
struct Body {
    position: Vec2,
    z: f32,
    radius: f32,
    groups: Groups,
}

/// The bodies along each side of a region, which are all that its neighbours need of it.
#[derive(Default)]
pub struct Rim([Vec<Body>; 4]);

/// Which rim belongs to each of a region's awake neighbours.
#[derive(Clone, Copy, Default)]
pub struct Neighbours([Option<u32>; 8]);

/// Rebuilt for each region in turn. The sorted arrays have [`SCAN_LANES`] spare entries at the end.
#[derive(Default)]
pub struct Grid {
    pub x: Vec<f32>,
    pub y: Vec<f32>,
    pub radius: Vec<f32>,
    pub groups: Vec<u32>,
    /// Where each is in `unsorted`, which holds what is needed only for hits.
    source: Vec<u32>,
    cell: Vec<u32>,
    /// The bodies in the rows that can touch the region's own. The others are there only to be seen.
    pub colliding: Range<usize>,
    /// Whether any of the region's own bodies is above z = 0.
    pub any_raised: bool,
    /// Where each cell's bodies start. Every row has an empty cell at each end, and an empty row
    /// follows the last, so that a cell's neighbours always exist.
    starts: Vec<u32>,
    layout: Layout,
    unsorted: Vec<(Body, u32, u32)>,
}

#[derive(Clone, Copy, Default)]
struct Layout {
    margin: f32,
    cells_per_tile: f32,
    last_cell: f32,
    row_len: usize,
}

impl Bodies {
    pub fn of(map: &Map) -> Self {
        let attributes = |kind: &Kind| {
            let frames = map.art[kind.look].frames;
            Attributes {
                radius: if kind.moves() { kind.radius() } else { 0.0 },
                groups: kind.groups,
                stride: (frames.facings > 1 || frames.walk > 0).then_some(frames.stride),
                drifts: kind.motion == Motion::Drift,
            }
        };
        let by_kind: Vec<_> = map.kinds.iter().map(|(_, kind)| attributes(kind)).collect();
        let widest = by_kind.iter().map(|kind| 2.0 * kind.radius).fold(0.0, f32::max);
        let any_drifter_turns = by_kind.iter().any(|kind| kind.drifts && kind.stride.is_some());
        Self { by_kind, widest, reach: widest.max(map.kinds.farthest_vision()), any_drifter_turns }
    }

    #[inline(always)]
    pub fn attributes(&self, kind: KindId) -> Attributes {
        self.by_kind[kind.index()]
    }

    /// 0 for a kind with no body.
    #[inline(always)]
    pub fn radius(&self, kind: KindId) -> f32 {
        self.by_kind[kind.index()].radius
    }

    #[inline(always)]
    pub fn groups(&self, kind: KindId) -> Groups {
        self.by_kind[kind.index()].groups
    }

    #[inline(always)]
    fn body(&self, position: Vec2, traits: &Traits) -> Body {
        let Attributes { radius, groups, .. } = self.by_kind[traits.kind.index()];
        Body { position, z: traits.z, radius, groups }
    }

    /// Each body among a region's movers, with its number among them.
    #[inline(always)]
    fn in_region<'a>(&'a self, region: &'a Region) -> impl Iterator<Item = (usize, Body)> + 'a {
        let movers = region.position[region.movers()].iter().zip(&region.traits[region.movers()]);
        let bodies = movers.map(|(&position, traits)| self.body(position, traits));
        bodies.enumerate().filter(|(_, body)| body.radius > 0.0)
    }
}

impl Rim {
    #[inline(always)]
    pub fn publish<S: Simd>(&mut self, simd: S, region: &Region, bodies: &Bodies) {
        // Twice an even spread, so that the comings and goings of a steady crowd allocate nothing.
        let room = (2.0 * region.census.bodies as f32 * bodies.reach / SIDE) as usize + 32;
        for side in &mut self.0 {
            side.clear();
            side.keep_room_for(room);
        }
        if region.census.bodies == 0 {
            return;
        }
        let inner = SIDE / 2.0 - bodies.reach;
        let positions = &region.position[region.movers()];
        let traits = &region.traits[region.movers()];
        for (positions, traits) in positions.chunks(32).zip(traits.chunks(32)) {
            for (side, mut near) in self.0.iter_mut().zip(near_sides(simd, positions, inner)) {
                while near != 0 {
                    let mover = near.trailing_zeros() as usize / 2;
                    near &= near - 1;
                    let body = bodies.body(positions[mover], &traits[mover]);
                    if body.radius > 0.0 {
                        side.push(body);
                    }
                }
            }
        }
    }
}

/// Which of up to 32 positions are at least `inner` from the region's middle toward each side.
/// A position has two bits, one for each coordinate.
#[inline(always)]
fn near_sides<S: Simd>(simd: S, positions: &[Vec2], inner: f32) -> [u64; 4] {
    const X_BITS: u64 = 0x5555_5555_5555_5555;
    let mut low = 0;
    let mut high = 0;
    let (groups, rest) = bytemuck::cast_slice::<_, f32>(positions).as_chunks::<16>();
    for (index, group) in groups.iter().enumerate() {
        let offsets = f32x16::from_slice(simd, group) - SIDE / 2.0;
        low |= offsets.simd_le(-inner).to_bitmask() << (16 * index);
        high |= offsets.simd_ge(inner).to_bitmask() << (16 * index);
    }
    for (bit, coordinate) in (16 * groups.len()..).zip(rest) {
        low |= u64::from(coordinate - SIDE / 2.0 <= -inner) << bit;
        high |= u64::from(coordinate - SIDE / 2.0 >= inner) << bit;
    }
    [low & X_BITS, high & X_BITS, low & !X_BITS, high & !X_BITS]
}

impl Neighbours {
    pub fn find(coord: RegionCoord, rim_of: impl Fn(RegionCoord) -> Option<usize>) -> Self {
        Self(AROUND.map(|(way, _)| rim_of(RegionCoord(coord.0 + way)).map(|index| index as u32)))
    }
}

impl Layout {
    /// About one body a cell, so that a row of three cells nearly always fits in one vector.
    fn new(bodies: &Bodies, count: u32) -> Self {
        let span = SIDE + 2.0 * bodies.reach;
        let cells = (span / (SIDE / (count as f32).sqrt()).max(bodies.widest)).floor().max(1.0);
        Self {
            margin: bodies.reach,
            cells_per_tile: cells / span,
            last_cell: cells - 1.0,
            row_len: cells as usize + 2,
        }
    }

    #[inline(always)]
    fn column_and_row(self, point: Vec2) -> (usize, usize) {
        let cell =
            ((point + self.margin) * self.cells_per_tile).clamp(Vec2::ZERO, Vec2::splat(self.last_cell));
        // Adding 2^23 leaves the rounded number in the low bits, for far less than a saturating cast.
        let whole = |value: f32| ((value.floor() + 8_388_608.0).to_bits() & 0xffff) as usize;
        (whole(cell.x) + 1, whole(cell.y))
    }
}

impl Grid {
    /// A counting sort of the region's bodies and the nearby ones on its neighbours' rims.
    #[inline(always)]
    pub fn fill(&mut self, region: &Region, bodies: &Bodies, neighbours: &Neighbours, rims: &[Rim]) {
        let layout = Layout::new(bodies, region.census.bodies);
        self.layout = layout;
        self.starts.clear();
        self.starts.resize(layout.row_len * layout.row_len, 0);
        let rims = AROUND
            .iter()
            .zip(neighbours.0)
            .filter_map(|(&(way, side), rim)| Some((way, &rims[rim? as usize].0[side])));
        let movers = region.movers().len();
        self.make_room(movers + rims.clone().map(|(_, rim)| rim.len()).sum::<usize>());

        let (starts, unsorted) = (&mut self.starts[..], &mut self.unsorted[..]);
        let mut len = 0;
        let mut add = |body: Body, mover: usize| {
            let (column, row) = layout.column_and_row(body.position);
            let cell = row * layout.row_len + column;
            starts[cell] += 1;
            unsorted[len] = (body, mover as u32, cell as u32);
            len += 1;
        };
        let mut any_raised = false;
        for (mover, body) in bodies.in_region(region) {
            any_raised |= body.z > 0.0;
            add(body, mover);
        }
        self.any_raised = any_raised;
        for (way, rim) in rims {
            for body in rim {
                let position = body.position + way.as_vec2() * SIDE;
                if (position - SIDE / 2.0).abs().max_element() <= SIDE / 2.0 + bodies.reach {
                    add(Body { position, ..*body }, movers);
                }
            }
        }

        let mut total = 0;
        for count in starts.iter_mut() {
            total += *count;
            *count = total;
        }
        let (x, y, radius) = (&mut self.x[..len], &mut self.y[..len], &mut self.radius[..len]);
        let (groups, sources, cells) =
            (&mut self.groups[..len], &mut self.source[..len], &mut self.cell[..len]);
        for (source, &(body, _, cell)) in (0..).zip(&unsorted[..len]) {
            starts[cell as usize] -= 1;
            let at = starts[cell as usize] as usize;
            (x[at], y[at], radius[at]) = (body.position.x, body.position.y, body.radius);
            (groups[at], sources[at], cells[at]) = (body.groups.0, source, cell);
        }

        let (_, top) = layout.column_and_row(Vec2::splat(-bodies.widest));
        let (_, bottom) = layout.column_and_row(Vec2::splat(SIDE + bodies.widest));
        self.colliding = self.span(top * layout.row_len, (bottom + 1) * layout.row_len - 1);
    }

    fn make_room(&mut self, bodies: usize) {
        if self.x.len() < bodies + SCAN_LANES {
            let room = bodies + bodies / 2 + SCAN_LANES;
            [&mut self.x, &mut self.y, &mut self.radius]
                .into_iter()
                .for_each(|array| array.resize(room, 0.0));
            [&mut self.groups, &mut self.source, &mut self.cell]
                .into_iter()
                .for_each(|array| array.resize(room, 0));
            self.unsorted.resize(room, Default::default());
        }
    }

    /// The most entries that a scan of the sorted arrays can cover.
    pub fn capacity(&self) -> usize {
        self.x.len()
    }

    #[inline(always)]
    pub fn position(&self, body: usize) -> Vec2 {
        Vec2::new(self.x[body], self.y[body])
    }

    /// Which of the region's movers a body is, and its z. A neighbour's body has the number of movers.
    #[inline(always)]
    pub fn mover_and_z(&self, body: usize) -> (usize, f32) {
        let (body, mover, _) = self.unsorted[self.source[body] as usize];
        (mover as usize, body.z)
    }

    /// The squared distances from `point` to [`LANES`] bodies.
    #[inline(always)]
    pub fn distances_squared<S: Simd>(&self, simd: S, point: Vec2, first: usize) -> f32x8<S> {
        let dx = f32x8::from_slice(simd, &self.x[first..first + LANES]) - point.x;
        let dy = f32x8::from_slice(simd, &self.y[first..first + LANES]) - point.y;
        dx * dx + dy * dy
    }

    /// The bodies after this one that it might touch: further along its row, and in the next.
    #[inline(always)]
    pub fn later_neighbours(&self, body: usize) -> [Range<usize>; 2] {
        let cell = self.cell[body] as usize;
        let below = cell + self.layout.row_len;
        [body + 1..self.starts[cell + 2] as usize, self.span(below - 1, below + 1)]
    }

    /// Runs of bodies that include all within `radius` of `point`.
    #[inline(always)]
    pub fn around(&self, point: Vec2, radius: f32) -> impl Iterator<Item = Range<usize>> {
        let (left, top) = self.layout.column_and_row(point - radius);
        let (right, bottom) = self.layout.column_and_row(point + radius);
        (top..bottom + 1)
            .map(move |row| self.span(row * self.layout.row_len + left, row * self.layout.row_len + right))
    }

    #[inline(always)]
    fn span(&self, first_cell: usize, last_cell: usize) -> Range<usize> {
        self.starts[first_cell] as usize..self.starts[last_cell + 1] as usize
    }
}

/// A bit for each of the first `count` lanes.
#[inline(always)]
pub fn first_lanes(count: usize) -> u32 {
    (1 << count.min(LANES)) - 1
}

/// The numbers of the lanes whose bits are set.
#[inline(always)]
pub fn set_lanes(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lane)
    })
}

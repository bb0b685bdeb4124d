//! One piece of raised ground, with its ramps.
//!
//! A plateau is a union of squares that overlap by half, flooded outward from a first one for as far as
//! its outline and the land allow. So it is in one piece, has no narrow spike or pit, and bends around
//! roads and water by itself.

use std::f64::consts::TAU;

use fastrand::Rng;
use glam::{DVec2, IVec2};
use rustc_hash::FxHashSet;

use crate::iso::Rect;
use crate::map::generate::biome::Biome;
use crate::map::generate::chance::Dice;
use crate::map::generate::claims::Use;
use crate::map::generate::ground::Patch;
use crate::map::generate::shape::Shape;
use crate::map::generate::stage::Stage;
use crate::map::{Elevation, Material, Side};

/// Half the side of a square, and the distance between two, in tiles.
pub const STEP: i32 = 2;

/// The free ground around a plateau, in tiles.
const MARGIN: i32 = 2;

/// The fewest squares that are worth raising.
const FEWEST_SQUARES: usize = 7;

/// The least distance from the middle of a square or a ramp to water, in tiles.
const FROM_WATER: f32 = 5.5;

/// The width of a ramp, and the length of the clear ground at each of its ends, in tiles.
const RAMP_WIDTH: i32 = 3;
const LANDING: i32 = 2;

/// The least distance between two ramps of one plateau, in tiles.
const RAMP_SPACING: i32 = 24;

/// A circle with a few gentle lobes.
pub struct Blob {
    center: DVec2,
    radius: f64,
    /// For two lobes, three, four and five: their share of the radius, and their angle.
    lobes: [(f64, f64); 4],
}

impl Blob {
    /// Any blob of about this size.
    pub fn new(center: DVec2, radius: f64, rng: &mut Rng) -> Self {
        let lobes = [0.24, 0.18, 0.12, 0.1].map(|most| (most * rng.within(0.4..1.0), rng.within(0.0..TAU)));
        Self { center, radius, lobes }
    }

    /// Whether a point is inside.
    pub fn holds(&self, point: DVec2) -> bool {
        let angle = (point - self.center).to_angle();
        let swell =
            |(count, (share, turn)): (i32, (f64, f64))| share * (f64::from(count) * angle + turn).cos();
        point.distance(self.center) < self.radius * (1.0 + (2..).zip(self.lobes).map(swell).sum::<f64>())
    }
}

/// A plateau that has room, but has not been raised yet.
pub struct Plateau {
    /// The middles of its squares, which are corners of tiles.
    squares: Vec<IVec2>,
    /// The level that it stands on.
    base: u8,
    /// Levels from there to its top.
    rise: u8,
    ramps: Vec<Ramp>,
}

/// A ramp that runs out from one side of a square.
#[derive(Clone, Copy)]
struct Ramp {
    square: IVec2,
    downhill: Side,
}

impl Plateau {
    /// The plateau that spreads from `first` over the points that `outline` accepts, if it has room for
    /// a ramp that descends toward one of `downhill`.
    pub fn plan(
        stage: &mut Stage,
        first: IVec2,
        rise: u8,
        downhill: &[Side],
        outline: impl Fn(DVec2) -> bool,
    ) -> Option<Self> {
        let base = stage.heights.get(first).level;
        let mut plateau = Self { squares: Vec::new(), base, rise, ramps: Vec::new() };
        let (mut frontier, mut seen) = (vec![first], FxHashSet::from_iter([first]));
        while let Some(square) = frontier.pop() {
            if outline(square.as_dvec2()) && plateau.has_room(stage, tiles_of(square).grown(MARGIN)) {
                plateau.squares.push(square);
                let neighbours = Side::ALL.map(|side| square + STEP * side.step());
                frontier.extend(neighbours.into_iter().filter(|&next| seen.insert(next)));
            }
        }
        plateau.plan_ramps(stage, downhill);
        (plateau.squares.len() >= FEWEST_SQUARES && !plateau.ramps.is_empty()).then_some(plateau)
    }

    /// Raises it. In upland its top is grassy, to stand out from the scree.
    pub fn raise(&self, stage: &mut Stage) {
        let top = self.base + self.rise;
        for &square in &self.squares {
            stage.heights.fill(tiles_of(square), Elevation { level: top, ramp: None });
            if stage.tract.at(square.as_dvec2()).biome() == Biome::Upland {
                stage
                    .patches
                    .push(Patch::plot(Shape::of_tiles(tiles_of(square)).grown(0.5), Material::Meadow));
            }
        }
        for ramp in &self.ramps {
            for (row, level) in (0..).zip((self.base..top).rev()) {
                stage
                    .heights
                    .fill(ramp.rows(row, row), Elevation { level, ramp: Some(ramp.downhill.opposite()) });
            }
            let way = Shape::of_tiles(ramp.rows(-LANDING, i32::from(self.rise) + LANDING - 1));
            stage.claims.add(way, Use::Way);
            stage.patches.push(Patch::plot(way, Material::Dirt));
        }
    }

    fn plan_ramps(&mut self, stage: &mut Stage, downhill: &[Side]) {
        let at_square = |&square: &IVec2| downhill.iter().map(move |&downhill| Ramp { square, downhill });
        let mut candidates: Vec<_> = self.squares.iter().flat_map(at_square).collect();
        stage.rng.shuffle(&mut candidates);
        for ramp in candidates {
            let is_apart = |other: &Ramp| other.square.chebyshev_distance(ramp.square) >= RAMP_SPACING as u32;
            // Its slope and its foot, with a tile to spare on each side.
            let ground = ramp.rows(1, i32::from(self.rise) + LANDING - 1).grown(1);
            if self.ramps.iter().all(is_apart)
                && !self.squares.iter().any(|&square| tiles_of(square).overlaps(ground))
                && self.has_room(stage, ground.grown(1))
            {
                self.ramps.push(ramp);
            }
        }
    }

    fn has_room(&self, stage: &Stage, tiles: Rect) -> bool {
        let ground = Shape::of_tiles(tiles);
        stage.bounds.tiles().grown(-1).intersection(tiles) == tiles
            && stage.heights.level_of(tiles) == Some(self.base)
            && stage.tract.at(ground.center).depth() < -FROM_WATER
            && stage.settled.iter().all(|settlement| settlement.gap(ground) > 0.0)
            && stage.claims.is_free(ground, Use::Plot)
    }
}

impl Ramp {
    /// The tiles of some of its rows, inclusive. Row 0 is its highest, and those before are on the plateau.
    fn rows(self, first: i32, last: i32) -> Rect {
        let out = self.downhill.step();
        let corner =
            |ahead: i32, aside: i32| self.square + out.rotate(IVec2::new(STEP + ahead, aside - STEP));
        let (near, far) = (corner(first, 0), corner(last + 1, RAMP_WIDTH));
        Rect { min: near.min(far), max: near.max(far) }
    }
}

fn tiles_of(square: IVec2) -> Rect {
    Rect { min: square - STEP, max: square + STEP }
}

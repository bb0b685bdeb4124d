//! Where settlements stand, and which of them roads join.
//!
//! The world is cut into cells that each hold at most one settlement, near the middle. A road joins it
//! to the next along +x and along +y, so any tile need only ask about a few cells.

use fastrand::Rng;
use glam::{DVec2, IVec2};

use super::biome::Biome;
use super::chance::{Dice, Seed};
use super::land::Land;
use super::road::{Course, Road};
use super::shape::{Frame, Shape};
use super::{Settlement, name};
use crate::iso::{MapPos, Rect, WORLD_TILES};

/// The side of a cell, in tiles.
const CELL_TILES: i32 = 272;

/// How far a settlement may be from the middle of its cell on each axis, in tiles.
const JITTER: f64 = 46.0;

/// How far a road may swing from the straight line, in tiles.
const MAX_SWING: f64 = 13.0;

/// How far to the side of a row of cells' middles anything of its roads may lie, in tiles.
const ROAD_BAND: i32 = (JITTER + 2.0 * MAX_SWING) as i32;

/// How many sites are tried for a settlement, and how many courses for a road.
const TRIES: usize = 6;

/// The measures of a settlement, in tiles from its middle.
#[derive(Clone, Copy, PartialEq)]
pub struct Size {
    /// To the side of its square.
    pub square: f64,
    /// To its last houses.
    pub houses: f64,
    /// To its last fields, where its main streets become roads.
    pub fields: f64,
    /// How far its main streets swing to each side.
    swing: f64,
}

impl Size {
    /// A village.
    pub const VILLAGE: Self = Self { square: 4.0, houses: 21.0, fields: 38.0, swing: 1.6 };
    /// A market town.
    pub const TOWN: Self = Self { square: 14.0, houses: 37.0, fields: 62.0, swing: 0.0 };
}

/// A settlement before anything is built in it.
#[derive(Clone)]
pub struct Site {
    /// The middle of its square, which is the middle of a tile.
    pub center: DVec2,
    /// Its measures.
    pub size: Size,
    /// The country around it.
    pub biome: Biome,
    /// From its square toward +x, +y, -x and -y.
    pub main_streets: Vec<Road>,
    /// Decides its name and all that is built in it.
    pub rng: Rng,
}

impl Site {
    /// A site somewhere in a cell, unless the land there is unfit.
    fn try_in(cell: IVec2, size: Size, rng: &mut Rng, land: &Land) -> Option<Self> {
        let middle = (cell.as_dvec2() + 0.5) * f64::from(CELL_TILES);
        let center = (middle + rng.offset(DVec2::splat(JITTER))).floor() + 0.5;
        let is_dry = |step: IVec2| land.at(center + step.as_dvec2() * size.square / 2.0).depth() < -2.5;
        if !Rect::sized(IVec2::splat(-2), IVec2::splat(5)).points().all(is_dry) {
            return None;
        }
        let street = |frame: Frame| {
            let course = Course::straight(frame.moved(size.square, 0.0), size.fields - size.square);
            Road::along(Course { swing: size.swing * rng.within(-1.0..1.0).signum(), ..course }, land)
        };
        let main_streets = Frame::all_at(center).into_iter().map(street).collect::<Option<_>>()?;
        Some(Self { center, size, biome: land.at(center).biome(), main_streets, rng: rng.fork() })
    }

    /// Whether it is a market town.
    pub fn is_town(&self) -> bool {
        self.size == Size::TOWN
    }

    /// All the ground that it may build on.
    pub fn bounds(&self) -> Shape {
        Shape::disc(self.center, self.size.fields)
    }

    /// What a map shows of it.
    pub fn settlement(&self) -> Settlement {
        Settlement {
            name: name::invent(&mut self.rng.clone(), self.biome, self.is_town()),
            center: MapPos(self.center),
            radius: self.size.houses as f32,
            is_town: self.is_town(),
        }
    }

    /// Whether it stands among meadows, with a river just beyond its square and no other water near.
    fn is_picturesque(&self, land: &Land) -> bool {
        let near_bridges = self.main_streets.iter().flat_map(Road::bridges).filter(|span| span.end < 19.0);
        let is_meadow = |frame: &Frame| land.at(frame.at(30.0, 30.0)).biome() == Biome::Meadow;
        self.biome == Biome::Meadow
            && near_bridges.count() == 1
            && self.main_streets.iter().flat_map(Road::bridges).count() <= 2
            && Frame::all_at(self.center).iter().all(is_meadow)
    }
}

/// A road with the settlements at its ends.
pub struct Link {
    /// The middles of their squares.
    pub ends: [DVec2; 2],
    /// From the edge of one to the edge of the other.
    pub road: Road,
}

/// The settlements and roads of a world.
pub struct Network {
    seed: Seed,
    /// The town where the player starts.
    pub home: Site,
}

impl Network {
    /// Searches outward from the middle of the world for a place to start.
    pub fn new(seed: Seed, land: &Land) -> Self {
        let middle = cell_of(IVec2::splat(WORLD_TILES / 2));
        let mut rng = seed.named("home").at(middle);
        let mut tries = 0;
        let home = loop {
            // About one try in 200 succeeds. Widening the search gets it out of any sea or desert.
            let cell = middle + rng.offset(DVec2::splat(f64::from(tries).sqrt() / 4.0)).as_ivec2();
            match Site::try_in(cell, Size::TOWN, &mut rng, land) {
                Some(site) if site.is_picturesque(land) => break site,
                _ => tries += 1,
            }
        };
        Self { seed, home }
    }

    /// The sites whose bounds reach into some tiles.
    pub fn sites(&self, tiles: Rect, land: &Land) -> impl Iterator<Item = Site> {
        let reach = (JITTER + Size::TOWN.fields) as i32 + 1;
        let sites = cells_centered_in(tiles.grown(reach)).filter_map(|cell| self.site(cell, land));
        sites.filter(move |site| site.bounds().gap(Shape::of_tiles(tiles)) < 0.0)
    }

    /// The roads that may pass through some tiles, always in the same order.
    pub fn links(&self, tiles: Rect, land: &Land) -> impl Iterator<Item = Link> {
        IVec2::AXES.into_iter().flat_map(move |axis| {
            let band = (IVec2::ONE - axis) * ROAD_BAND + axis * JITTER as i32;
            let starts = Rect { min: tiles.min - band - axis * CELL_TILES, max: tiles.max + band };
            cells_centered_in(starts).filter_map(move |cell| self.link(cell, axis, land))
        })
    }

    fn site(&self, cell: IVec2, land: &Land) -> Option<Site> {
        let home_cell = cell_of(self.home.center.as_ivec2());
        if cell == home_cell {
            return Some(self.home.clone());
        }
        let mut rng = self.seed.named("sites").at(cell);
        let size = rng.weighted(&[(Some(Size::VILLAGE), 0.76), (Some(Size::TOWN), 0.1), (None, 0.14)])?;
        (0..TRIES).find_map(|_| Site::try_in(cell, size, &mut rng, land))
    }

    fn link(&self, cell: IVec2, axis: IVec2, land: &Land) -> Option<Link> {
        let mut rng = self.seed.named("roads").at(2 * cell + axis);
        let (first, second) = (self.site(cell, land)?, self.site(cell + axis, land)?);
        // Leaving some out hides the grid.
        if !first.is_town() && !second.is_town() && rng.chance(0.2) {
            return None;
        }
        let from = Frame::all_at(first.center)[axis.y as usize].moved(first.size.fields, 0.0);
        let to = from.local(second.center) - DVec2::new(second.size.fields, 0.0);
        let road = (0..TRIES).find_map(|_| {
            let swing = rng.within(0.4..1.0).copysign(rng.within(-1.0..1.0)) * MAX_SWING.min(to.x / 14.0);
            Road::along(Course { from, to, swing, wavelength: rng.within(90.0..190.0) }, land)
        })?;
        Some(Link { ends: [first.center, second.center], road })
    }
}

fn cell_of(tile: IVec2) -> IVec2 {
    tile.div_euclid(IVec2::splat(CELL_TILES))
}

fn cells_centered_in(tiles: Rect) -> impl Iterator<Item = IVec2> {
    let first_from = |tile: IVec2| cell_of(tile + CELL_TILES / 2 - 1);
    Rect { min: first_from(tiles.min), max: first_from(tiles.max) }.points()
}

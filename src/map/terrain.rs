//! Land and water as smooth fields, which the ground's shader turns into pixels.

use bytemuck::{Pod, Zeroable};
use glam::IVec2;

use super::{Relief, Surface};
use crate::art::MATERIALS;
use crate::iso::{REGION_TILES, Rect};

/// One of the ground's textures, in the order of [`MATERIALS`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is named for its texture")]
pub enum Material {
    Meadow,
    Forest,
    Marsh,
    Sand,
    Snow,
    Rock,
    Dirt,
    Cobble,
    Field,
    Ice,
    Bed,
}

/// The ground at one tile corner. Between corners every value is interpolated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub struct TerrainSample {
    /// How much of each [`Material`] there is; they should add up to about 255. Where the two
    /// heaviest are close, they interlock by their relief.
    pub weights: [u8; Material::COUNT],
    /// Dry below [`Self::SHORE`], and deeper water above it. To place the shoreline between
    /// corners it should change smoothly, by about 30 a tile, on both sides.
    pub water: u8,
}

/// A region's samples, including those on its far edges, which its neighbours repeat.
#[derive(Clone, Debug, PartialEq)]
pub struct Terrain {
    samples: Vec<TerrainSample>,
    waters: Vec<Rect>,
    /// How high its tiles are.
    pub relief: Relief,
}

impl Material {
    /// How many there are: every texture but the cliff's face.
    pub const COUNT: usize = MATERIALS.len() - 1;
    /// Every material.
    pub const ALL: [Self; Self::COUNT] = {
        use Material::*;
        [Meadow, Forest, Marsh, Sand, Snow, Rock, Dirt, Cobble, Field, Ice, Bed]
    };
}

impl TerrainSample {
    /// The value of `water` at the water's edge.
    pub const SHORE: u8 = 64;

    /// Water from this value up is too deep to wade.
    pub const DEEP: u8 = 104;

    /// Ground of one material.
    pub fn of(material: Material, water: u8) -> Self {
        let mut weights = [0; Material::COUNT];
        weights[material as usize] = u8::MAX;
        Self { weights, water }
    }

    /// What such ground is like to walk on, roads apart.
    pub fn surface(self) -> Surface {
        let is_mostly = |material: Material| self.weights[material as usize] > 127;
        match self.water {
            Self::DEEP.. => Surface::Blocked,
            Self::SHORE.. => Surface::Marsh,
            _ if is_mostly(Material::Ice) => Surface::Ice,
            _ if is_mostly(Material::Marsh) => Surface::Marsh,
            _ => Surface::Plain,
        }
    }
}

impl Terrain {
    /// Samples along each side.
    pub const SIDE: i32 = REGION_TILES + 1;

    /// Level ground. It asks `sample` for each corner, row by row.
    pub fn from_fn(sample: impl FnMut(IVec2) -> TerrainSample) -> Self {
        let samples = Rect::sized(IVec2::ZERO, IVec2::splat(Self::SIDE)).points().map(sample).collect();
        let terrain = Self { samples, waters: Vec::new(), relief: Relief::default() };
        Self { waters: terrain.find_waters(), ..terrain }
    }

    /// The open sea.
    pub fn sea() -> Self {
        Self::from_fn(|_| TerrainSample::of(Material::Bed, u8::MAX))
    }

    /// The sample at a corner, from 0 to [`REGION_TILES`] inclusive.
    pub fn at(&self, corner: IVec2) -> TerrainSample {
        self.samples[Rect::sized(IVec2::ZERO, IVec2::splat(Self::SIDE)).index_of(corner)]
    }

    /// The ground in the middle of a tile.
    pub fn middle_of(&self, tile: IVec2) -> TerrainSample {
        let corners: [[u8; size_of::<TerrainSample>()]; 4] =
            [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE].map(|step| bytemuck::cast(self.at(tile + step)));
        let mean =
            |field: usize| (corners.iter().map(|corner| u16::from(corner[field])).sum::<u16>() / 4) as u8;
        bytemuck::cast::<[u8; size_of::<TerrainSample>()], _>(std::array::from_fn(mean))
    }

    /// What a tile is like to walk on, roads apart.
    pub fn surface(&self, tile: IVec2) -> Surface {
        self.middle_of(tile).surface()
    }

    /// Rectangles of tiles that hold all of its water.
    pub fn waters(&self) -> &[Rect] {
        &self.waters
    }

    fn find_waters(&self) -> Vec<Rect> {
        // The shader roughens the shore, which moves it by this much at most.
        const ROUGHNESS: u8 = 10;
        let is_wet = |block: &Rect| {
            let mut corners = Rect { max: block.max + 1, ..*block }.points();
            corners.any(|corner| self.at(corner).water >= TerrainSample::SHORE - ROUGHNESS)
        };
        let mut runs: Vec<Rect> = Vec::new();
        for block in Rect::sized(IVec2::ZERO, IVec2::splat(REGION_TILES)).blocks(2).filter(is_wet) {
            let run = runs.pop_if(|run| run.max == block.max.with_x(block.min.x));
            runs.push(run.unwrap_or(block).union(block));
        }
        // Thin rectangles are slow to draw, so those that match the one above them are joined to it.
        let mut waters: Vec<Rect> = Vec::new();
        for run in runs {
            let is_above =
                |above: &&mut Rect| above.min.x == run.min.x && above.max == run.max.with_y(run.min.y);
            match waters.iter_mut().rfind(is_above) {
                Some(above) => above.max = run.max,
                None => waters.push(run),
            }
        }
        waters
    }

    /// Every sample, row by row.
    pub fn samples(&self) -> &[TerrainSample] {
        &self.samples
    }
}

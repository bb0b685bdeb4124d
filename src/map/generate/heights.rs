//! How high each tile of a stage is.

use glam::IVec2;

use crate::iso::Rect;
use crate::map::Elevation;

/// The tops of some tiles. All others are at level 0.
pub struct Heights {
    tiles: Rect,
    /// Row by row; empty until one is raised.
    tops: Vec<Elevation>,
}

impl Heights {
    /// All at level 0.
    pub fn new(tiles: Rect) -> Self {
        Self { tiles, tops: Vec::new() }
    }

    /// The top of a tile.
    pub fn get(&self, tile: IVec2) -> Elevation {
        self.index(tile).and_then(|index| self.tops.get(index)).copied().unwrap_or_default()
    }

    /// Gives some tiles the same top.
    pub fn fill(&mut self, tiles: Rect, top: Elevation) {
        self.tops.resize(self.tiles.area() as usize, Elevation::default());
        for tile in tiles.points() {
            if let Some(index) = self.index(tile) {
                self.tops[index] = top;
            }
        }
    }

    /// The level of some tiles, unless there is a cliff or a ramp among them.
    pub fn level_of(&self, tiles: Rect) -> Option<u8> {
        let flat = Elevation { ramp: None, ..self.get(tiles.min) };
        (self.tops.is_empty() || tiles.points().all(|tile| self.get(tile) == flat)).then_some(flat.level)
    }

    /// Whether a corner of tiles is on the edge of a cliff, other than a ramp's side.
    pub fn is_brink(&self, corner: IVec2) -> bool {
        let around = Rect { min: corner - 1, max: corner + 1 };
        self.level_of(around).is_none() && around.points().all(|tile| self.get(tile).ramp.is_none())
    }

    fn index(&self, tile: IVec2) -> Option<usize> {
        self.tiles.contains(tile).then(|| self.tiles.index_of(tile))
    }
}

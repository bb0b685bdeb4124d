//! Where the player starts, and on which raised floors creatures can be put down.

use std::sync::Arc;

use glam::{DVec2, IVec2};
use rustc_hash::FxHashMap;

use super::document::run_together;
use super::floor::{Floor, Level, REGION, is_in_two_by_two};
use super::height::Height;
use super::locate::Location;
use super::templates::MapObject;
use super::{LocatedMap, pose, squares};
use crate::iso::{MapPos, Rect, RegionCoord};
use crate::map::{Bounds, Levels, Side};

/// Names and classes of the object to start at, the likeliest first, without case or separators.
const SPAWN_NAMES: [&str; 7] =
    ["playerspawn", "playerstart", "player", "spawn", "spawnpoint", "start", "startpoint"];

/// The top floor of each tile, within a map's bounds.
pub struct TopFloors {
    pub floor: Arc<Floor>,
    pub bounds: Bounds,
}

impl TopFloors {
    /// At the spawn object or as near as one can stand; otherwise amid the largest area that can be walked.
    pub fn start(&self, submaps: &[LocatedMap]) -> (MapPos, Height) {
        let tile = match spawn_point(submaps) {
            Some((point, height)) => match self.floor_at(point, height) {
                Some(top) => return (point, top),
                None => {
                    self.roomy_tile_near(point.0, self.floor.tiles().filter(|&tile| self.get(tile).is_some()))
                }
            },
            None => {
                let area = self.largest_area();
                let middle =
                    area.iter().map(|&tile| MapPos::center_of(tile).0).sum::<DVec2>() / area.len() as f64;
                self.roomy_tile_near(middle, area.into_iter())
            }
        };
        let height = tile.and_then(|tile| self.get(tile)).unwrap_or_default();
        (tile.map_or(self.bounds.center(), MapPos::center_of), height)
    }

    /// The raised floors that are at the start's height, or wider than the top of a wall.
    pub fn levels(self, start: Height) -> Levels {
        Levels::from_fn(move |tile| {
            let top = self.get(tile).filter(|&top| top > Height::ZERO)?;
            let is_wide = is_in_two_by_two(tile, |near| self.meets(near, top));
            (is_wide || top == start).then_some(top.z() as f32)
        })
    }

    fn get(&self, tile: IVec2) -> Option<Height> {
        self.floor.open_top(tile).filter(|_| self.bounds.contains(MapPos::center_of(tile)))
    }

    /// Whether a tile is open, and within a step of `height`.
    fn meets(&self, tile: IVec2, height: Height) -> bool {
        self.get(tile).is_some_and(|top| top.distance(height) <= Height::STEP)
    }

    /// The floor that is nearest to `height` at a point, if it is clear of walls and edges there.
    fn floor_at(&self, point: MapPos, height: Height) -> Option<Height> {
        let square = self.bounds.contains(point).then(|| squares::square_at(point))?;
        let tops = |square| {
            self.floor.levels(square).into_iter().filter(|level| !level.is_wall).map(|level| level.slab.top)
        };
        let top = tops(square).min_by_key(|top| top.distance(height))?;
        let is_clear = |near| tops(near).any(|other| other.distance(top) <= Height::STRIDE);
        let is_open =
            self.get(point.tile()) == Some(top) || Rect::of_point(square).grown(1).points().all(is_clear);
        is_open.then_some(top)
    }

    fn largest_area(&self) -> Vec<IVec2> {
        let mut visited = FxHashMap::<RegionCoord, Vec<bool>>::default();
        let mut is_new = |tile: IVec2| {
            let tiles = visited
                .entry(RegionCoord::of_tile(tile))
                .or_insert_with(|| vec![false; REGION.area() as usize]);
            !std::mem::replace(&mut tiles[RegionCoord::index_within(tile)], true)
        };
        let mut largest = Vec::new();
        for (seed, height) in self.floor.tiles().filter_map(|tile| Some((tile, self.get(tile)?))) {
            let (mut area, mut frontier) = (Vec::new(), vec![(seed, height)]);
            while let Some((tile, from)) = frontier.pop() {
                let top =
                    self.get(tile).filter(|top| top.distance(from) <= Height::STEP && self.floor.holds(tile));
                if let Some(top) = top.filter(|_| is_new(tile)) {
                    area.push(tile);
                    frontier.extend(Side::ALL.map(|side| (tile + side.step(), top)));
                }
            }
            largest = std::cmp::max_by_key(area, largest, Vec::len);
        }
        largest
    }

    /// The nearest tile, where one with an obstacle or a drop beside it counts as farther, and a hidden one more so.
    fn roomy_tile_near(&self, point: DVec2, tiles: impl Iterator<Item = IVec2>) -> Option<IVec2> {
        const CRAMPED_TILES: f64 = 8.0;
        const HIDDEN_TILES: f64 = 24.0;
        let mut best = (f64::INFINITY, None);
        for tile in tiles {
            let distance = MapPos::center_of(tile).0.distance(point);
            if distance < best.0 {
                let top = self.get(tile);
                let is_roomy = Rect::of_point(tile).grown(1).points().all(|near| self.get(near) == top);
                let mut cost = distance + if is_roomy { 0.0 } else { CRAMPED_TILES };
                if cost < best.0 && self.is_hidden(tile, top.unwrap_or_default()) {
                    cost += HIDDEN_TILES;
                }
                best = if cost < best.0 { (cost, Some(tile)) } else { best };
            }
        }
        best.1
    }

    /// Whether a higher floor, or its side, comes between the viewer and a walker on a tile at `top`.
    fn is_hidden(&self, tile: IVec2, top: Height) -> bool {
        // A line of sight rises by this much as it crosses a square.
        const RISE: Height = Height(16);
        const MAX_SQUARES: i32 = 64;
        let feet = squares::square_at(MapPos::center_of(tile));
        (0..MAX_SQUARES).any(|step| {
            let low = top + Height(step * RISE.0);
            let is_crossed = |Level { slab, .. }: &Level| {
                slab.top > low.max(top + Height::STEP) && slab.underside < low + RISE + Height::HEADROOM
            };
            // The line runs through corners of squares, and a walker is wider than it.
            [IVec2::ZERO, IVec2::X, IVec2::Y]
                .into_iter()
                .any(|side| self.floor.levels(feet + step + side).iter().any(is_crossed))
        })
    }
}

fn spawn_point(submaps: &[LocatedMap]) -> Option<(MapPos, Height)> {
    let mut best: Option<(usize, MapPos, Location)> = None;
    for LocatedMap { submap, locations } in submaps {
        for (layer, locations) in submap.layers.iter().zip(locations) {
            for (object, &location) in layer.objects().iter().zip(locations) {
                if let Some(rank) =
                    spawn_rank(object).filter(|&rank| best.is_none_or(|(best, ..)| rank < best))
                {
                    best = Some((
                        rank,
                        location.position(pose::middle(object, &layer.style, submap.grid), submap.grid),
                        location,
                    ));
                }
            }
        }
    }
    best.map(|(_, point, location)| (point, location.floor)).filter(|(point, _)| point.0.is_finite())
}

fn spawn_rank(object: &MapObject) -> Option<usize> {
    let rank = |label: &String| {
        let label = run_together(label);
        SPAWN_NAMES.iter().position(|&name| name == label)
    };
    [&object.fields.name, &object.fields.class].into_iter().flatten().filter_map(rank).min()
}

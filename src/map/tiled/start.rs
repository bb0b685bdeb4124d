//! Where the player starts.

use glam::{DAffine2, DVec2, IVec2};

use super::floor::Floor;
use super::grid::Grid;
use super::layers::Layer;
use super::shape::Shape;
use super::templates::Object;
use super::{Result, pose};
use crate::iso::{MapPos, Rect};

/// Names and classes of the object to start at, the likeliest first, without case or separators.
const SPAWN_NAMES: [&str; 7] =
    ["playerspawn", "playerstart", "player", "spawn", "spawnpoint", "start", "startpoint"];

/// At the spawn object or as near as one can stand; otherwise amid the largest area that can be walked.
pub fn find(layers: &[Layer], grid: Grid, floor: &Floor) -> Result<MapPos> {
    let tile = match spawn_point(layers, grid) {
        Some(point) if floor.is_open(point.tile()) && floor.bounds.contains(point) => return Ok(point),
        Some(point) => roomy_tile_near(point.0, floor.open_tiles(), floor),
        None => {
            let area = largest_area(floor)?;
            let middle =
                area.iter().map(|&tile| MapPos::center_of(tile).0).sum::<DVec2>() / area.len() as f64;
            roomy_tile_near(middle, area.into_iter(), floor)
        }
    };
    Ok(tile.map_or(floor.bounds.center(), MapPos::center_of))
}

fn spawn_point(layers: &[Layer], grid: Grid) -> Option<MapPos> {
    let objects = layers.iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)));
    let spawns = objects.filter_map(|(layer, object)| Some((spawn_rank(object)?, layer, object)));
    let (_, layer, object) = spawns.min_by_key(|&(rank, ..)| rank)?;
    let layout = DAffine2::from_translation(layer.style.offset_px) * grid.canvas_from_object();
    let middle = Shape::of(&object.fields, layout).middle().filter(|_| object.tile.is_none());
    Some(grid.map_pos(middle.unwrap_or(pose::position(object, &layer.style, grid))))
        .filter(|point| point.0.is_finite())
}

fn spawn_rank(object: &Object) -> Option<usize> {
    let rank = |label: &String| {
        let label = label.to_lowercase().replace([' ', '_', '-'], "");
        SPAWN_NAMES.iter().position(|&name| name == label)
    };
    [&object.fields.name, &object.fields.class].into_iter().flatten().filter_map(rank).min()
}

fn largest_area(floor: &Floor) -> Result<Vec<IVec2>> {
    let (mut unvisited, mut largest) = (floor.clone(), Vec::new());
    for seed in floor.open_tiles() {
        let (mut area, mut frontier) = (Vec::new(), vec![seed]);
        while let Some(tile) = frontier.pop() {
            if unvisited.holds(tile) && unvisited.is_open(tile) {
                unvisited.block(tile)?;
                area.push(tile);
                frontier.extend([IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| tile + step));
            }
        }
        largest = std::cmp::max_by_key(area, largest, Vec::len);
    }
    Ok(largest)
}

/// The nearest tile, where one with an obstacle beside it counts as somewhat farther.
fn roomy_tile_near(point: DVec2, tiles: impl Iterator<Item = IVec2>, floor: &Floor) -> Option<IVec2> {
    const CRAMPED_TILES: f64 = 8.0;
    let mut best = (f64::INFINITY, None);
    for tile in tiles {
        let distance = MapPos::center_of(tile).0.distance(point);
        if distance < best.0 {
            let is_roomy = Rect::of_point(tile).grown(1).points().all(|near| floor.is_open(near));
            let cost = distance + if is_roomy { 0.0 } else { CRAMPED_TILES };
            best = if cost < best.0 { (cost, Some(tile)) } else { best };
        }
    }
    best.1
}

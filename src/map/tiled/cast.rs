//! Sizes walkers to a map's grid. Their bodies and speeds are in tiles, so only their pictures need it.

use std::ops::RangeInclusive;

use super::document::Properties;
use super::grid::CellGrid;
use crate::art::{Catalog, Look, LookId, Scaling};
use crate::iso::Projection;
use crate::map::{Kinds, MapError, Motion};

/// Below this a walker is a pixel or two, and above it the walkers alone fill a GPU.
const SCALES: RangeInclusive<f64> = 0.125..=8.0;

/// Sizes within this ratio count as the same, so that art is not resampled for a few pixels.
const SAME_SIZE: f64 = 1.15;

/// The scale that a map asks for with its `walker scale` property.
pub fn asked_scale(properties: &Properties) -> super::Result<Option<f64>> {
    match properties.number("walker scale") {
        Some(scale) if !SCALES.contains(&scale) => Err(format!(
            "its `walker scale` is {scale}; give one from {} to {}",
            SCALES.start(),
            SCALES.end()
        )),
        scale => Ok(scale),
    }
}

/// Scales the movers that are drawn for the engine's own grid. Art of any other size is taken to be drawn for this
/// map, and is left alone unless a scale is `asked` for.
pub fn fit(cast: Catalog, kinds: &Kinds, grid: CellGrid, asked: Option<f64>) -> Result<Catalog, MapError> {
    let own_grid = Projection::default().half_tile().as_dvec2() * 2.0;
    let suited = (grid.tile_px.x / own_grid.x).clamp(*SCALES.start(), *SCALES.end());
    let scale = asked.unwrap_or(if is_same_size(suited, 1.0) { 1.0 } else { suited });
    let mut movers: Vec<LookId> =
        kinds.iter().filter(|(_, kind)| kind.moves()).map(|(_, kind)| kind.look).collect();
    if scale == 1.0 || movers.is_empty() {
        return Ok(cast);
    }
    if asked.is_none() {
        let built_in = Catalog::built_in_where(|name| movers.iter().any(|&look| cast[look].name == name))?;
        let is_like_built_in = |look: &Look| {
            let size = |look: &Look| f64::from(look.longest_px());
            built_in
                .find(&look.name)
                .is_some_and(|original| is_same_size(size(look), size(&built_in[original])))
        };
        movers.retain(|&look| is_like_built_in(&cast[look]));
    }
    let z_scale = scale * own_grid.y / grid.tile_px.y;
    let players = kinds.iter().filter(|(_, kind)| matches!(kind.motion, Motion::Driven));
    let players = Vec::from_iter(players.map(|(_, kind)| kind.look));
    let scaling =
        Scaling { looks: &movers, kept_whole: &players, scale: scale as f32, z_scale: z_scale as f32 };
    Ok(cast.with_scaled(&scaling)?)
}

fn is_same_size(first: f64, second: f64) -> bool {
    first.max(second) <= SAME_SIZE * first.min(second)
}

//! From Tiled's cells and pixels to the map's tiles and the canvas.
//!
//! A staggered map is an isometric one with its cells numbered differently and an upright edge.

use glam::{DAffine2, DMat2, DVec2, IVec2, UVec2};

use super::{Result, document, limits};
use crate::iso::{CanvasPos, MapPos, Projection, Rect, ViewPos};
use crate::map::Bounds;

/// Leaves a margin within the engine's world.
const FARTHEST_CELL: i64 = 1_000_000;

#[derive(Clone, Copy)]
pub struct CellGrid {
    pub projection: Projection,
    pub tile_px: DVec2,
    /// Where Tiled's pixel (0, 0) lies on the canvas.
    pub corner: DVec2,
    stagger: Option<Stagger>,
    /// The declared size, unless the map is infinite.
    size: Option<IVec2>,
}

#[derive(Clone, Copy)]
struct Stagger {
    shifts_columns: bool,
    /// 1 if the even ones are shifted.
    even: i32,
}

/// How an isometric grid lays objects' coordinates out: both axes count in tile heights.
pub fn isometric_axes(tile_px: DVec2) -> DMat2 {
    let across = tile_px.x / tile_px.y;
    DMat2::from_cols(DVec2::new(across, 1.0), DVec2::new(-across, 1.0)) / 2.0
}

impl CellGrid {
    pub fn new(map: &document::RawMap) -> Result<Self> {
        let stagger = match map.orientation.as_str() {
            "isometric" => None,
            "staggered" => Some(Stagger {
                shifts_columns: map.staggeraxis.as_deref() == Some("x"),
                even: (map.staggerindex.as_deref() == Some("even")).into(),
            }),
            other => return Err(format!("it is {other}; give an isometric or a staggered map")),
        };
        let &document::RawMap { width, height, tilewidth, tileheight, .. } = map;
        if ![tilewidth, tileheight].iter().all(|px| limits::GRID_PX.contains(px)) {
            let (least, most) = limits::GRID_PX.into_inner();
            return Err(format!(
                "its tile size is {tilewidth}x{tileheight} px; make each side from {least} to {most}"
            ));
        }
        let size = if map.infinite { None } else { Some(area(IVec2::ZERO, UVec2::new(width, height))?.max) };
        if size.is_some_and(|size| size.min_element() == 0) {
            return Err(format!("it is {width}x{height} cells; give it a size"));
        }
        // Tiled rounds a staggered grid down to even sides.
        let tile_px = UVec2::new(tilewidth, tileheight) & if stagger.is_some() { !1 } else { !0 };
        let half_tiles_to_origin = stagger.map_or(height.into(), |stagger| f64::from(1 + stagger.even));
        let corner = DVec2::new(-(half_tiles_to_origin * f64::from(tile_px.x) / 2.0).floor(), 0.0);
        Ok(Self { projection: Projection::new(tile_px), tile_px: tile_px.as_dvec2(), corner, stagger, size })
    }

    pub fn is_staggered(self) -> bool {
        self.stagger.is_some()
    }

    /// The map's tile for one of Tiled's cells.
    pub fn tile(self, cell: IVec2) -> IVec2 {
        let Some(Stagger { shifts_columns, even }) = self.stagger else { return cell };
        let shift = (cell & 1) ^ even;
        let (across, down) =
            if shifts_columns { (cell.x, 2 * cell.y + shift.x) } else { (2 * cell.x + shift.y, cell.y) };
        IVec2::new(down + across - even, down - across + even) / 2
    }

    pub fn canvas(self, point: MapPos) -> DVec2 {
        self.projection.canvas_from_view(ViewPos(point.0)).0
    }

    pub fn map_pos(self, canvas: DVec2) -> MapPos {
        MapPos(self.projection.view_from_canvas(CanvasPos(canvas)).0)
    }

    /// From a cell's middle to the bottom-left corner of its box, where its picture stands.
    pub fn to_bottom_left(self) -> DVec2 {
        self.tile_px * DVec2::new(-0.5, 0.5)
    }

    /// From objects' coordinates to the canvas.
    pub fn canvas_from_object(self) -> DAffine2 {
        match self.stagger {
            Some(_) => DAffine2::from_translation(self.corner),
            None => DAffine2::from_mat2(isometric_axes(self.tile_px)),
        }
    }

    /// The tiles at the corners of the declared size, if there is one.
    pub fn corners(self) -> impl Iterator<Item = IVec2> {
        // Two cells each way, since either row or column may be the one that juts out.
        let ends = |side: i32| [0, 1, side - 2, side - 1].map(|cell| cell.clamp(0, side - 1));
        let cells = move |size: IVec2| {
            ends(size.x).into_iter().flat_map(move |x| ends(size.y).map(|y| IVec2::new(x, y)))
        };
        self.size.into_iter().flat_map(cells).map(move |cell| self.tile(cell))
    }

    /// The edge around `tiles`.
    pub fn bounds(self, tiles: impl Iterator<Item = IVec2>) -> Result<Bounds> {
        let extent = |tile: IVec2| match self.stagger {
            Some(_) => Rect::sized(IVec2::new(tile.x - tile.y - 1, tile.x + tile.y), IVec2::splat(2)),
            None => Rect::of_point(tile),
        };
        let all = tiles.map(extent).reduce(Rect::union).unwrap_or(extent(IVec2::ZERO));
        let middle = (all.min + all.max).as_dvec2() / 2.0;
        let bounds = match self.stagger {
            Some(_) => Bounds::upright(self.map_pos(middle * self.tile_px / 2.0), all.size().as_dvec2()),
            None => Bounds::of_tiles(all),
        };
        for share in [DVec2::ONE, DVec2::NEG_ONE, DVec2::new(1.0, -1.0), DVec2::new(-1.0, 1.0)] {
            area(bounds.point(share).tile(), UVec2::ZERO)?;
            limits::pixel(self.canvas(bounds.point(share)))?;
        }
        Ok(bounds)
    }
}

/// A rectangle of cells, if it is within the limits.
pub fn area(corner: IVec2, size: UVec2) -> Result<Rect> {
    limits::LAYER_CELLS.check(size.as_u64vec2().element_product())?;
    let (near, far) = (corner.as_i64vec2(), corner.as_i64vec2() + size.as_i64vec2());
    if near.abs().max(far.abs()).max_element() > FARTHEST_CELL {
        return Err(format!("it has cells over {FARTHEST_CELL} from the origin; move them nearer"));
    }
    Ok(Rect::sized(corner, size.as_ivec2()))
}

//! A picture of all of a finite map, drawn a screenful at a time.

use glam::{IVec2, UVec2};
use image::RgbaImage;

use super::{Gpu, Offscreen, RenderError, Renderer};
use crate::iso::{CanvasPos, MapPos, Rect, RegionCoord, Rotation};
use crate::map::{Backdrop, Map};
use crate::view::{Camera, View, Viewport};
use crate::world::World;

/// 4 GiB of RGBA.
const MOST_PIXELS: u64 = 1 << 30;

const PIECE_PX: u32 = 2048;

/// Draws a map with nothing cropped, on a transparent background. It may exceed the GPU's limits.
pub fn whole_map(gpu: &Gpu, mut map: Map, zoom: f64, rotation: Rotation) -> Result<RgbaImage, RenderError> {
    // With room to spare, the ground is never made coarser to fit.
    let piece = UVec2::splat(PIECE_PX.min(gpu.device.limits().max_texture_dimension_2d * 2 / 3));
    let mut camera = Camera { center: map.start, zoom, rotation, size: piece };
    let viewport = Viewport::new(camera, map.projection);
    let zoomed = |canvas: Rect| {
        let corner = |px: IVec2| px.as_dvec2() * zoom;
        let pixels =
            Rect { min: corner(canvas.min).floor().as_ivec2(), max: corner(canvas.max).ceil().as_ivec2() };
        let IVec2 { x, y } = pixels.size();
        let refusal = format!(
            "the whole map would be {x}x{y} px, past the limit of {MOST_PIXELS} in all; use a smaller zoom or map"
        );
        (pixels.area() <= MOST_PIXELS).then_some(pixels).ok_or(RenderError::View(refusal))
    };
    // The grid alone is checked first, since measuring what overhangs it reads the whole map.
    let grid = grid_extent(&map, &viewport);
    zoomed(grid)?;
    let pixels = zoomed(grid.union(art_extent(&map, &viewport)))?;

    if let Backdrop::Color(color) = &mut map.backdrop {
        *color = [0; 4];
    }
    let mut world = World::new(map);
    let (target, mut renderer) =
        (Offscreen::new(gpu, piece)?, Renderer::new(&gpu.device, &gpu.queue, Offscreen::FORMAT));
    let size = pixels.size().as_uvec2();
    let mut picture = RgbaImage::new(size.x, size.y);
    for place in Rect::sized(IVec2::ZERO, ((size + piece - 1) / piece).as_ivec2()).points() {
        let corner = place.as_uvec2() * piece;
        camera.center = viewport
            .map_from_canvas(CanvasPos((pixels.min + (corner + piece / 2).as_ivec2()).as_dvec2() / zoom));
        renderer.draw(&mut world, &View::new(camera), target.view())?;
        image::imageops::replace(&mut picture, &target.read()?, corner.x.into(), corner.y.into());
    }
    Ok(picture)
}

fn grid_extent(map: &Map, viewport: &Viewport) -> Rect {
    let Rect { min, max } = map.bounds.tiles();
    let corners =
        [min, max, min.with_x(max.x), min.with_y(max.y)].map(|tile| viewport.anchor(MapPos(tile.as_dvec2())));
    Rect {
        min: corners.into_iter().fold(IVec2::MAX, IVec2::min),
        max: corners.into_iter().fold(IVec2::MIN, IVec2::max),
    }
}

fn art_extent(map: &Map, viewport: &Viewport) -> Rect {
    let (Some(source), tiles) = (&map.source, map.bounds.tiles()) else { return Rect::default() };
    let extent_of = |coord: RegionCoord| {
        let plan = source.region(coord);
        let decals = plan.decals.iter().map(|decal| (decal.look, decal.at));
        let objects = plan.objects.iter().map(|placed| (map.kinds[placed.kind].look, placed.at));
        let each = decals
            .chain(objects)
            .map(|(look, at)| map.art.reach(look).shifted(viewport.anchor(coord.at(at))));
        each.fold(Rect::default(), Rect::union)
    };
    let regions = RegionCoord::span(RegionCoord::of_tile(tiles.min), RegionCoord::of_tile(tiles.max - 1));
    regions.map(extent_of).fold(Rect::default(), Rect::union)
}

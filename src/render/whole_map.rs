//! A picture of all of a finite map, drawn a screenful at a time.

use glam::{DVec2, IVec2, UVec2, Vec2};
use image::RgbaImage;

use super::{Gpu, Offscreen, RenderError, Renderer};
use crate::iso::{CanvasPos, Rect, RegionCoord, Rotation};
use crate::map::{Backdrop, Elevation, Floating, Map, Relief};
use crate::view::{Camera, View, Viewport};
use crate::world::World;

/// 4 GiB of RGBA.
const MOST_PIXELS: u64 = 1 << 30;

const PIECE_PX: UVec2 = UVec2::new(2048, 512);

/// Draws a map with nothing cropped, on a transparent background unless it has a sea. It may exceed the GPU's limits.
pub fn whole_map(gpu: &Gpu, map: Map, zoom: f64, rotation: Rotation) -> Result<RgbaImage, RenderError> {
    let bands = WholeMap::new(gpu, map, zoom, rotation)?;
    let (mut picture, mut top) = (RgbaImage::new(bands.size().x, bands.size().y), 0);
    for band in bands {
        let band = band?;
        paste(&band, &mut picture, UVec2::new(0, top));
        top += band.height();
    }
    Ok(picture)
}

/// The picture of [`whole_map`] as bands from top to bottom, so that it need never be in memory at once.
pub struct WholeMap {
    world: World,
    renderer: Renderer,
    target: Offscreen,
    viewport: Viewport,
    /// The picture's place on the zoomed canvas.
    pixels: Rect,
    /// Those around each region's art. A piece that touches none is blank.
    drawn: Vec<Rect>,
    next_row: i32,
}

impl WholeMap {
    /// Measures the map. Parallax layers lie as they do when the view is on its middle.
    pub fn new(gpu: &Gpu, mut map: Map, zoom: f64, rotation: Rotation) -> Result<Self, RenderError> {
        // With room to spare, the ground is never made coarser to fit.
        let piece = PIECE_PX.min(UVec2::splat(gpu.device.limits().max_texture_dimension_2d * 2 / 3));
        let viewport =
            Viewport::new(Camera { zoom, rotation, ..Camera::new(map.start, piece) }, map.projection);
        let middle = viewport.canvas_from_map(map.bounds.center()).0;
        for floating in &mut map.floating {
            floating.anchor = (floating.anchor + (1.0 - floating.parallax.as_dvec2()) * middle).round();
            floating.parallax = Vec2::ONE;
        }
        if let Backdrop::Color(color) = &mut map.backdrop {
            *color = [0; 4];
        }

        let zoomed = |canvas: Rect| canvas.scaled(viewport.camera.zoom);
        // The grid alone is checked first, since measuring what overhangs it reads the whole map.
        let grid = grid_extent(&map, &viewport);
        within_limit(zoomed(grid))?;
        let floating = map.floating.iter().map(|floating| floating_extent(floating, &map, grid));
        let mut drawn: Vec<_> =
            art_extents(&map, &viewport).into_iter().chain(floating).map(zoomed).collect();
        let pixels = within_limit(drawn.iter().copied().fold(zoomed(grid), Rect::union))?;
        if map.backdrop == Backdrop::Sea || !map.floating.is_empty() {
            drawn = vec![pixels];
        }
        Ok(Self {
            world: World::new(map),
            renderer: Renderer::with_lazy_pipelines(&gpu.device, &gpu.queue, Offscreen::FORMAT),
            target: Offscreen::new(gpu, piece)?,
            viewport,
            pixels,
            drawn,
            next_row: pixels.min.y,
        })
    }

    /// The whole picture's size in pixels.
    pub fn size(&self) -> UVec2 {
        self.pixels.size().as_uvec2()
    }

    fn draw(&mut self, rows: Rect) -> Result<RgbaImage, RenderError> {
        let (mut camera, size) = (self.viewport.camera, rows.size().as_uvec2());
        let mut band = RgbaImage::new(size.x, size.y);
        for left in (rows.min.x..rows.max.x).step_by(camera.size.x as usize) {
            let piece = Rect::sized(rows.min.with_x(left), camera.size.as_ivec2());
            // Filtering and snapping can carry a sprite a little past its place.
            if !self.drawn.iter().any(|drawn| drawn.grown(4).overlaps(piece)) {
                continue;
            }
            let middle = (piece.min + piece.size() / 2).as_dvec2();
            camera.center = self.viewport.map_from_canvas(CanvasPos(middle / camera.zoom));
            self.renderer.draw(&mut self.world, &View::new(camera), self.target.view())?;
            paste(&self.target.read()?, &mut band, (piece.min - rows.min).as_uvec2());
        }
        Ok(band)
    }
}

impl Iterator for WholeMap {
    type Item = Result<RgbaImage, RenderError>;

    fn next(&mut self) -> Option<Self::Item> {
        let (Rect { min, max }, top) = (self.pixels, self.next_row);
        self.next_row = max.y.min(top + self.viewport.camera.size.y as i32);
        (top < max.y).then(|| self.draw(Rect { min: min.with_y(top), max: max.with_y(self.next_row) }))
    }
}

/// Copies as much of `part` as fits. It goes by rows, where `imageops::replace` goes by pixels.
fn paste(part: &RgbaImage, whole: &mut RgbaImage, corner: UVec2) {
    let (left, len) = (4 * corner.x as usize, 4 * part.width().min(whole.width() - corner.x) as usize);
    let row_bytes = |image: &RgbaImage| 4 * image.width() as usize;
    let stride = row_bytes(whole);
    for (row, source) in whole.chunks_mut(stride).skip(corner.y as usize).zip(part.chunks(row_bytes(part))) {
        row[left..][..len].copy_from_slice(&source[..len]);
    }
}

fn within_limit(pixels: Rect) -> Result<Rect, RenderError> {
    if pixels.area() > MOST_PIXELS {
        let IVec2 { x, y } = pixels.size();
        return Err(RenderError::View(format!(
            "the whole map would be {x}x{y} px, past the limit of {MOST_PIXELS} in all; use a smaller zoom or map"
        )));
    }
    Ok(pixels)
}

fn grid_extent(map: &Map, viewport: &Viewport) -> Rect {
    let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, -1.0), (1.0, 1.0)]
        .map(|share| viewport.anchor(map.bounds.point(share.into()), 0.0));
    Rect {
        min: corners.into_iter().fold(IVec2::MAX, IVec2::min),
        max: corners.into_iter().fold(IVec2::MIN, IVec2::max),
    }
}

/// Along an axis on which it repeats, it has no extent of its own.
fn floating_extent(floating: &Floating, map: &Map, grid: Rect) -> Rect {
    let own = map.art.reach(floating.look).shifted(floating.anchor.as_ivec2());
    let repeats = floating.repeat.as_dvec2().cmpgt(DVec2::ZERO);
    Rect { min: IVec2::select(repeats, grid.min, own.min), max: IVec2::select(repeats, grid.max, own.max) }
}

fn art_extents(map: &Map, viewport: &Viewport) -> Vec<Rect> {
    let (Some(source), tiles) = (&map.source, map.bounds.tiles()) else { return Vec::new() };
    let half_tile = map.projection.half_tile().max_element() as i32;
    let extent_of = |coord: RegionCoord| {
        let plan = source.region(coord);
        let relief = Relief::of(plan.terrain.as_deref());
        let decals = plan.decals.iter().map(|decal| (decal.look, decal.at, relief.z_at(decal.at)));
        let objects = plan.objects.iter().map(|placed| (map.kinds[placed.kind].look, placed.at, placed.z));
        let each = decals
            .chain(objects)
            .map(|(look, at, z)| map.art.reach(look).shifted(viewport.anchor(coord.at(at), z)));
        let raised =
            RegionCoord::default().tiles().points().filter(|&tile| relief.get(tile) != Elevation::default());
        let tops = raised.map(|tile| {
            let middle = tile.as_vec2() + 0.5;
            Rect::of_point(viewport.anchor(coord.at(middle), relief.z_at(middle))).grown(half_tile)
        });
        each.chain(tops).fold(Rect::default(), Rect::union)
    };
    RegionCoord::under(tiles).map(extent_of).filter(|extent| !extent.is_empty()).collect()
}

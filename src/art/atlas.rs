//! Packs a catalogue's images into the pages of one array texture.

use etagere::{AtlasAllocator, size2};
use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;

use super::{ArtError, Catalog, Edge, mipmap};

/// Full size down to a sixteenth, the widest zoom.
pub const MIP_LEVELS: u32 = 5;

/// Images start on multiples of this, so that no two share a texel of the smallest level.
const BLOCK_PX: u32 = 1 << (MIP_LEVELS - 1);

/// Pages are no larger than this unless one image needs it; every GPU can hold it.
const USUAL_PAGE_PX: u32 = 2048;

/// Where an image lies in the atlas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AtlasSpot {
    /// The layer of the array texture.
    pub page: u32,
    /// Its top-left texel at full size.
    pub corner: UVec2,
}

/// Where a sprite's images lie.
#[derive(Clone, Copy, Debug, Default)]
pub struct SpriteSpots {
    /// Its colours.
    pub color: AtlasSpot,
    /// Its normals, if it has them.
    pub normal: Option<AtlasSpot>,
    /// Its glow, if it has one.
    pub glow: Option<AtlasSpot>,
}

/// A layout of a catalogue's images.
pub struct Atlas<'art> {
    /// The side of each square page.
    pub page_px: u32,
    /// For each sprite, by id.
    pub spots: Vec<SpriteSpots>,
    pages: Vec<Vec<Packed<'art>>>,
}

struct Packed<'art> {
    image: &'art RgbaImage,
    edge: Edge,
    corner: UVec2,
}

impl<'art> Atlas<'art> {
    /// Lays the images out within a GPU's limits.
    pub fn pack(art: &'art Catalog, max_page_px: u32, max_pages: u32) -> Result<Self, ArtError> {
        type Record = fn(&mut SpriteSpots, AtlasSpot);
        let mut images: Vec<(usize, &RgbaImage, Edge, Record)> = Vec::new();
        let mut spots = Vec::new();
        for (index, (_, _, sprite)) in art.sprites().enumerate() {
            spots.push(SpriteSpots::default());
            let layers: [(_, _, Record); 3] = [
                (Some(&sprite.color), sprite.edge(), |spots, spot| spots.color = spot),
                (sprite.normal.as_ref(), Edge::Soft, |spots, spot| spots.normal = Some(spot)),
                (sprite.glow.as_ref(), Edge::Soft, |spots, spot| spots.glow = Some(spot)),
            ];
            images.extend(layers.into_iter().filter_map(|(image, edge, record)| {
                Some((index, image.filter(|image| !image.is_empty())?, edge, record))
            }));
        }
        images.sort_by_key(|(_, image, ..)| std::cmp::Reverse(image.height()));

        let page_px = page_px(images.iter().map(|(_, image, ..)| blocks(image) * BLOCK_PX), max_page_px)?;
        let page_blocks = (page_px / BLOCK_PX) as i32;
        let mut shelves: Vec<AtlasAllocator> = Vec::new();
        let mut pages: Vec<Vec<Packed>> = Vec::new();
        for (index, image, edge, record) in images {
            let size = blocks(image).as_ivec2();
            let spot = loop {
                let fit = shelves.iter_mut().enumerate().rev().find_map(|(page, shelves)| {
                    let corner = shelves.allocate(size2(size.x, size.y))?.rectangle.min;
                    Some(AtlasSpot {
                        page: page as u32,
                        corner: UVec2::new(corner.x as u32, corner.y as u32) * BLOCK_PX,
                    })
                });
                if let Some(spot) = fit {
                    break spot;
                }
                if shelves.len() == max_pages as usize {
                    return Err(ArtError::TooLarge(format!(
                        "it needs over {max_pages} pages of {page_px} px"
                    )));
                }
                shelves.push(AtlasAllocator::new(size2(page_blocks, page_blocks)));
                pages.push(Vec::new());
            };
            record(&mut spots[index], spot);
            pages[spot.page as usize].push(Packed { image, edge, corner: spot.corner });
        }
        Ok(Self { page_px, spots, pages })
    }

    /// How many pages hold something.
    pub fn page_count(&self) -> u32 {
        self.pages.len() as u32
    }

    /// A page's RGBA bytes, for each mip level.
    pub fn draw_page(&self, page: u32) -> Vec<Vec<u8>> {
        let packed = &self.pages[page as usize];
        let chains: Vec<_> = packed.par_iter().map(|item| mipmap::chain(item.image, item.edge)).collect();
        let draw_level = |level: u32| {
            let side = (self.page_px >> level) as usize;
            let mut bytes = vec![0; side * side * 4];
            for (item, chain) in packed.iter().zip(&chains) {
                let (image, corner) = (&chain[level as usize], (item.corner >> level).as_usizevec2());
                for (y, row) in image.chunks_exact(image.width() as usize * 4).enumerate() {
                    bytes[((corner.y + y) * side + corner.x) * 4..][..row.len()].copy_from_slice(row);
                }
            }
            bytes
        };
        (0..MIP_LEVELS).map(draw_level).collect()
    }
}

fn blocks(image: &RgbaImage) -> UVec2 {
    UVec2::from(image.dimensions()).map(|px| px.div_ceil(BLOCK_PX))
}

/// Small for a small catalogue, and never smaller than its largest image.
fn page_px(sizes: impl Iterator<Item = UVec2> + Clone, max_page_px: u32) -> Result<u32, ArtError> {
    let longest = sizes.clone().map(UVec2::max_element).max().unwrap_or(BLOCK_PX);
    let limit = max_page_px / BLOCK_PX * BLOCK_PX;
    if longest > limit {
        return Err(ArtError::TooLarge(format!("a sprite is {longest} px long, and the limit is {limit}")));
    }
    let area: u64 = sizes.map(|size| size.as_u64vec2().element_product()).sum();
    Ok((area.isqrt().min(USUAL_PAGE_PX.into()) as u32).max(longest).next_power_of_two().min(limit))
}

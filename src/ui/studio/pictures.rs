//! The art as egui's textures, for the palette and for ghosts.

use egui::{
    Color32, ColorImage, Context, Painter, Pos2, Rect, TextureHandle, TextureId, TextureOptions, pos2, vec2,
};
use glam::{Vec2, Vec3};
use image::RgbaImage;
use rustc_hash::FxHashMap;

use crate::art::{MIP_LEVELS, SpriteId};
use crate::editor::Kit;
use crate::iso::{Facing, Projection};
use crate::map::{KindId, Material};

/// Each is made when it is first shown.
#[derive(Default)]
pub struct Pictures {
    /// By sprite and mip level.
    sprites: FxHashMap<(u32, u32), TextureHandle>,
    materials: FxHashMap<usize, TextureHandle>,
}

impl Pictures {
    /// Draws a kind with its parts, standing on `foot`. `facing` is as the view shows it.
    pub fn paint(
        &mut self,
        painter: &Painter,
        kit: &Kit,
        (kind, facing): (KindId, Facing),
        foot: Pos2,
        scale: f32,
        tint: Color32,
    ) {
        let level =
            ((-(scale * painter.pixels_per_point()).log2()).floor().max(0.0) as u32).min(MIP_LEVELS - 1);
        for (kind, sprite, pixels) in pieces(kit, kind, facing) {
            let texture = self.sprites.entry((sprite.0, level)).or_insert_with(|| {
                load(painter.ctx(), &kit.art.frame(kit.kinds[kind].look, sprite).color_at_level(level))
            });
            let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
            painter.image(texture.id(), (pixels * scale).translate(foot.to_vec2()), whole, tint);
        }
    }

    pub fn material(&mut self, context: &Context, kit: &Kit, material: Material) -> TextureId {
        let index = material as usize;
        self.materials
            .entry(index)
            .or_insert_with(|| {
                // Its alpha is its relief.
                let mut image = image::imageops::thumbnail(&kit.art.materials[index], 128, 128);
                image.pixels_mut().for_each(|pixel| pixel[3] = u8::MAX);
                load(context, &image)
            })
            .id()
    }
}

/// The pixels that a kind covers with its parts, from where it stands.
pub fn extent(kit: &Kit, kind: KindId, facing: Facing) -> Rect {
    pieces(kit, kind, facing).into_iter().fold(Rect::NOTHING, |all, (.., pixels)| all.union(pixels))
}

/// From back to front.
fn pieces(kit: &Kit, kind: KindId, facing: Facing) -> Vec<(KindId, SpriteId, Rect)> {
    let parts = kit.kinds[kind].parts.iter().copied().chain([(kind, Vec3::ZERO)]);
    let mut parts: Vec<_> = parts.map(|(part, at)| (part, facing.side().turn(at.truncate()), at.z)).collect();
    parts.sort_by(|a, b| a.1.element_sum().total_cmp(&b.1.element_sum()));
    let shown = parts.into_iter().filter_map(|(part, at, z)| {
        let sprite = kit.art.sprite(kit.kinds[part].look, facing);
        let offset = Vec2::new(at.x - at.y, at.x + at.y - 2.0 * z) * Projection::default().half_tile();
        let rect = Some(kit.art.rect(sprite)).filter(|rect| !rect.is_empty())?;
        let (min, size) = (rect.min.as_vec2() + offset, rect.size().as_vec2());
        Some((part, sprite, Rect::from_min_size(pos2(min.x, min.y), vec2(size.x, size.y))))
    });
    shown.collect()
}

fn load(context: &Context, image: &RgbaImage) -> TextureHandle {
    let longest = context.input(|input| input.max_texture_side) as u32;
    let fitted = image::imageops::thumbnail(image, image.width().min(longest), image.height().min(longest));
    let size = [fitted.width() as usize, fitted.height() as usize];
    context.load_texture("art", ColorImage::from_rgba_unmultiplied(size, &fitted), TextureOptions::LINEAR)
}

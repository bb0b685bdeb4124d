//! Smaller copies of a sprite, for far zooms.

use image::{Rgba, RgbaImage};

use super::{Edge, MIP_LEVELS};

/// The image and its halvings. A hard edge stays hard, and covers the same share of each.
pub(super) fn chain(image: &RgbaImage, edge: Edge) -> Vec<RgbaImage> {
    let mut levels: Vec<_> = std::iter::successors(Some(image.clone()), |larger| Some(halve(larger)))
        .take(MIP_LEVELS as usize)
        .collect();
    let opaque = image.pixels().filter(|pixel| pixel[3] == u8::MAX).count();
    for (level, image) in levels.iter_mut().enumerate() {
        bleed(image);
        if edge == Edge::Hard && level > 0 {
            harden(image, opaque.div_ceil(1 << (2 * level)));
        }
    }
    levels
}

/// Averages 2x2 blocks, weighting colour by alpha. An odd last row or column is repeated.
pub(super) fn halve(image: &RgbaImage) -> RgbaImage {
    let (width, height) = image.dimensions();
    RgbaImage::from_fn(width.div_ceil(2), height.div_ceil(2), |x, y| {
        let mut sum = [0u32; 4];
        for (dx, dy) in [(0, 0), (1, 0), (0, 1), (1, 1)] {
            let [r, g, b, a] =
                image[((2 * x + dx).min(width - 1), (2 * y + dy).min(height - 1))].0.map(u32::from);
            sum = [sum[0] + r * a, sum[1] + g * a, sum[2] + b * a, sum[3] + a];
        }
        let per_alpha = 1.0 / sum[3].max(1) as f32;
        let channel = |total: u32| (total as f32 * per_alpha + 0.5) as u8;
        Rgba([channel(sum[0]), channel(sum[1]), channel(sum[2]), sum[3].div_ceil(4) as u8])
    })
}

/// Gives clear pixels a visible neighbour's colour, so that filtering draws no dark fringe.
fn bleed(image: &mut RgbaImage) {
    let width = image.width() as usize;
    let (pixels, _) = image.as_chunks_mut::<4>();
    for at in 0..pixels.len() {
        if pixels[at][3] > 0 {
            continue;
        }
        // At the sides this looks round into the next row, which at worst tints an unseen pixel.
        let mut neighbours =
            [1, width, width + 1, width - 1].into_iter().flat_map(|step| [at + step, at.wrapping_sub(step)]);
        if let Some([r, g, b, _]) =
            neighbours.find_map(|near| pixels.get(near).copied().filter(|pixel| pixel[3] > 0))
        {
            pixels[at] = [r, g, b, 0];
        }
    }
}

/// Makes about the `count` most covered pixels opaque, and the rest clear.
fn harden(image: &mut RgbaImage, count: usize) {
    let mut alphas: Vec<u8> = image.pixels().map(|pixel| pixel[3]).collect();
    let Some(rank) = alphas.len().checked_sub(count.max(1)) else { return };
    let threshold = (*alphas.select_nth_unstable(rank).1).max(1);
    for pixel in image.pixels_mut() {
        pixel[3] = if pixel[3] >= threshold { u8::MAX } else { 0 };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sparse_foliage_keeps_its_coverage_colour_and_hard_edge() {
        let mut rng = fastrand::Rng::with_seed(1);
        let leaves = RgbaImage::from_fn(128, 128, |_, _| {
            Rgba(if rng.f32() < 0.25 { [10, 200, 30, 255] } else { [0; 4] })
        });
        for level in &chain(&leaves, Edge::Hard)[2..] {
            let opaque: Vec<_> = level.pixels().filter(|pixel| pixel[3] > 0).collect();
            assert!(opaque.iter().all(|pixel| pixel.0 == [10, 200, 30, 255]));
            let share = opaque.len() as f32 / level.pixels().len() as f32;
            assert!((0.24..0.4).contains(&share), "{share} at width {}", level.width());
        }
    }
}

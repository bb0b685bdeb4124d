//! A texture to draw into, and to read back as an image.

use glam::UVec2;
use image::RgbaImage;
use rayon::prelude::*;
use wgpu::{BufferUsages, Texture, TextureFormat, TextureUsages, TextureView};

use super::resources::TextureShape;
use super::{Gpu, RenderError};

/// A picture with no window.
pub struct Offscreen {
    gpu: Gpu,
    texture: Texture,
    view: TextureView,
}

impl Offscreen {
    /// The format to make a [`super::Renderer`] for.
    pub const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

    /// A picture of `size` pixels.
    pub fn new(gpu: &Gpu, size: UVec2) -> Result<Self, RenderError> {
        Self::with_format(gpu, size, Self::FORMAT)
    }

    /// Like [`Self::new`], for a renderer that was made for `Rgba8Unorm` or `Bgra8Unorm`, or the `Srgb` form of one.
    pub fn with_format(gpu: &Gpu, size: UVec2, format: TextureFormat) -> Result<Self, RenderError> {
        RenderError::check_size(size, &gpu.device)?;
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        RenderError::check_memory(&gpu.device, || {
            let shape = TextureShape { usage, format, ..TextureShape::image(size) };
            let texture = shape.create(&gpu.device, "offscreen");
            Ok(Self { gpu: gpu.clone(), view: texture.create_view(&Default::default()), texture })
        })
    }

    /// What it was made on.
    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// What to draw into.
    pub fn view(&self) -> &TextureView {
        &self.view
    }

    /// Waits for what has been drawn, and gives it with straight alpha.
    pub fn read(&self) -> Result<RgbaImage, RenderError> {
        RenderError::check_memory(&self.gpu.device, || self.read_in_bands())
    }

    fn read_in_bands(&self) -> Result<RgbaImage, RenderError> {
        let (Gpu { device, queue, .. }, size) = (&self.gpu, self.texture.size());
        let row_bytes = (4 * size.width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let band_rows =
            (device.limits().max_buffer_size / u64::from(row_bytes)).min(size.height.into()) as u32;
        let mut image = RgbaImage::new(size.width, size.height);
        for (band, pixels) in (0..).zip(image.chunks_mut(4 * size.width as usize * band_rows as usize)) {
            let rows = (pixels.len() / (4 * size.width as usize)) as u32;
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("read back"),
                size: u64::from(row_bytes) * u64::from(rows),
                usage: BufferUsages::COPY_DST | BufferUsages::MAP_READ,
                mapped_at_creation: false,
            });
            let mut encoder = device.create_command_encoder(&Default::default());
            let origin = wgpu::Origin3d { x: 0, y: band * band_rows, z: 0 };
            let layout = wgpu::TexelCopyBufferLayout { bytes_per_row: Some(row_bytes), ..Default::default() };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin, ..self.texture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { height: rows, ..size },
            );
            // A failure to map shows below, when the range is asked for.
            encoder.map_buffer_on_submit(&buffer, wgpu::MapMode::Read, .., drop);
            queue.submit([encoder.finish()]);
            self.gpu.wait()?;
            let mapped = buffer.get_mapped_range(..)?;
            let rows =
                pixels.par_chunks_mut(4 * size.width as usize).zip(mapped.par_chunks(row_bytes as usize));
            rows.for_each(|(row, padded)| {
                row.copy_from_slice(&padded[..row.len()]);
                row.as_chunks_mut().0.iter_mut().for_each(unpremultiply);
            });
        }
        if self.texture.format().remove_srgb_suffix() == TextureFormat::Bgra8Unorm {
            image.pixels_mut().for_each(|pixel| pixel.0.swap(0, 2));
        }
        Ok(image)
    }
}

fn unpremultiply([color @ .., alpha]: &mut [u8; 4]) {
    if (1..u8::MAX).contains(alpha) {
        *color = color.map(|channel| (f32::from(channel) * 255.0 / f32::from(*alpha)).round() as u8);
    }
}

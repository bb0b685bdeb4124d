//! The wrapped texture: the ground and what stands still on it, unlit.

use glam::UVec2;
use wgpu::{BindingType, Device, TextureFormat, TextureView};

use super::pipeline::DEPTH_FORMAT;
use super::recorder::Target;
use super::resources::{DEPTH_TEXTURE, TEXTURE, TextureShape, UINT_TEXTURE, size_of_view};

/// Its three planes. `sprites.wgsl` and `depth.wgsl` pack the last two.
pub(super) struct WrappedTexture {
    pub colors: TextureView,
    pub surfaces: TextureView,
    /// This is the depth buffer while it is painted.
    pub heights: TextureView,
}

impl WrappedTexture {
    /// Of the colours and the surfaces.
    pub const FORMATS: [TextureFormat; 2] = [TextureFormat::Rgba8Unorm, TextureFormat::Rg32Uint];

    /// For binding the planes, in order.
    pub const BINDINGS: [BindingType; 3] = [TEXTURE, UINT_TEXTURE, DEPTH_TEXTURE];

    pub fn new(device: &Device, size: UVec2) -> Self {
        let plane = |format, label| TextureShape::target(size, format).view(device, label);
        Self {
            colors: plane(Self::FORMATS[0], "wrapped colours"),
            surfaces: plane(Self::FORMATS[1], "wrapped surfaces"),
            heights: plane(DEPTH_FORMAT, "wrapped heights"),
        }
    }

    pub fn size(&self) -> UVec2 {
        size_of_view(&self.colors)
    }

    /// For painting over what it holds.
    pub fn target(&self) -> Target<'_> {
        Target {
            colors: [Some(&self.colors), Some(&self.surfaces)],
            depth: Some((
                &self.heights,
                wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
            )),
            ..Target::over(&self.colors)
        }
    }
}

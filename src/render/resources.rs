//! Short ways to make the textures, buffers and bind groups that every pass needs.

use glam::UVec2;
use wgpu::util::DeviceExt;
use wgpu::{
    BindGroup, BindGroupLayout, BindingResource, BindingType, Buffer, BufferUsages, Device, Queue,
    ShaderStages, Texture, TextureFormat, TextureUsages, TextureView, TextureViewDimension,
};

/// What varies between our textures.
#[derive(Clone, Copy)]
pub(crate) struct TextureShape {
    pub size: UVec2,
    pub layers: u32,
    pub levels: u32,
    pub format: TextureFormat,
    pub usage: TextureUsages,
}

impl TextureShape {
    /// One RGBA image that is uploaded and then sampled.
    pub fn image(size: UVec2) -> Self {
        let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
        Self { size, layers: 1, levels: 1, format: TextureFormat::Rgba8Unorm, usage }
    }

    /// At least `layers` square images. GL takes one layer for a plain texture, and six for a cube.
    pub fn array(side: u32, layers: u32, levels: u32) -> Self {
        let layers = layers.max(2);
        Self {
            layers: layers + u32::from(layers.is_multiple_of(6)),
            levels,
            ..Self::image(UVec2::splat(side))
        }
    }

    /// One image that is drawn and then sampled.
    pub fn target(size: UVec2, format: TextureFormat) -> Self {
        Self {
            format,
            usage: TextureUsages::TEXTURE_BINDING | TextureUsages::RENDER_ATTACHMENT,
            ..Self::image(size)
        }
    }

    pub fn create(self, device: &Device, label: &str) -> Texture {
        device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: self.size.x,
                height: self.size.y,
                depth_or_array_layers: self.layers,
            },
            mip_level_count: self.levels,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: self.format,
            usage: self.usage,
            view_formats: &[],
        })
    }

    pub fn view(self, device: &Device, label: &str) -> TextureView {
        self.create(device, label).create_view(&Default::default())
    }
}

pub(crate) fn size_of_view(view: &TextureView) -> UVec2 {
    UVec2::new(view.texture().width(), view.texture().height())
}

/// Uploads whole RGBA images of `size`, into as many layers from `corner.z` on as `bytes` fills.
pub(crate) fn upload(
    queue: &Queue,
    view: &TextureView,
    level: u32,
    corner: glam::UVec3,
    size: UVec2,
    bytes: &[u8],
) {
    let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: corner.z };
    let layers = bytes.len() as u32 / (4 * size.element_product());
    queue.write_texture(
        wgpu::TexelCopyTextureInfo { mip_level: level, origin, ..view.texture().as_image_copy() },
        bytes,
        wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(4 * size.x),
            rows_per_image: Some(size.y),
        },
        wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: layers },
    );
}

pub(crate) const TEXTURE: BindingType = sampled(TextureViewDimension::D2);
pub(crate) const TEXTURE_ARRAY: BindingType = sampled(TextureViewDimension::D2Array);

/// Read as plain numbers, which GL can load and a depth texture proper it cannot.
pub(crate) const DEPTH_TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Float { filterable: false },
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};

pub(crate) const UINT_TEXTURE: BindingType = BindingType::Texture {
    sample_type: wgpu::TextureSampleType::Uint,
    view_dimension: TextureViewDimension::D2,
    multisampled: false,
};

const fn sampled(view_dimension: TextureViewDimension) -> BindingType {
    let sample_type = wgpu::TextureSampleType::Float { filterable: true };
    BindingType::Texture { sample_type, view_dimension, multisampled: false }
}

/// A buffer of zeros.
pub(crate) fn buffer(device: &Device, label: &str, size: u64, usage: BufferUsages) -> Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some(label),
        size,
        usage,
        mapped_at_creation: false,
    })
}

pub(crate) fn buffer_of(device: &Device, label: &str, contents: &[u8], usage: BufferUsages) -> Buffer {
    device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: Some(label), contents, usage })
}

/// A layout whose bindings are numbered in order, and seen by every stage that may see them.
pub(crate) fn layout(device: &Device, label: &str, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(binding, &ty)| {
        let mut visibility = ShaderStages::FRAGMENT | ShaderStages::COMPUTE;
        let writable = wgpu::BufferBindingType::Storage { read_only: false };
        visibility.set(ShaderStages::VERTEX, !matches!(ty, BindingType::Buffer { ty, .. } if ty == writable));
        wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None }
    };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device
        .create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some(label), entries: &entries })
}

pub(crate) fn bind<const N: usize>(
    device: &Device,
    layout: &BindGroupLayout,
    resources: [BindingResource; N],
) -> BindGroup {
    let mut bindings = 0..;
    let entries =
        resources.map(|resource| wgpu::BindGroupEntry { binding: bindings.next().unwrap_or(0), resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}

/// A bind group of `N` textures, which is made again only when one of them is another.
pub(crate) struct Textures<const N: usize> {
    pub layout: BindGroupLayout,
    bound: Option<([TextureView; N], BindGroup)>,
}

impl<const N: usize> Textures<N> {
    pub fn new(device: &Device, label: &str, types: [BindingType; N]) -> Self {
        Self { layout: layout(device, label, &types), bound: None }
    }

    /// Lets go of the textures.
    pub fn release(&mut self) {
        self.bound = None;
    }

    pub fn bind(&mut self, device: &Device, views: [&TextureView; N]) -> &BindGroup {
        self.bound.take_if(|(bound, _)| bound.each_ref() != views);
        let bind = || {
            (
                views.map(TextureView::clone),
                bind(device, &self.layout, views.map(BindingResource::TextureView)),
            )
        };
        &self.bound.get_or_insert_with(bind).1
    }
}

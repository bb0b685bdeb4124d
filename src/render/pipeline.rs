//! Builds pipelines from a pass's WGSL. Every one draws instanced triangle strips.

use wgpu::{
    BindGroupLayout, BlendState, Device, PipelineLayout, RenderPipeline, ShaderModule, TextureFormat,
    VertexAttribute,
};

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

const COMMON: &str = include_str!("../../shaders/common.wgsl");

/// A Rust struct that a vertex shader takes as its instance.
pub(crate) trait InstanceData: bytemuck::Pod {
    const ATTRIBUTES: &[VertexAttribute];
}

/// For shaders that need nothing but the vertex's index.
impl InstanceData for () {
    const ATTRIBUTES: &[VertexAttribute] = &[];
}

/// A pass's source as the GPU is given it.
pub(crate) fn with_common(source: &str) -> String {
    format!("{COMMON}{source}")
}

/// One pass's shader, with what all of its pipelines share.
pub(crate) struct Program<'a> {
    device: &'a Device,
    label: &'a str,
    module: ShaderModule,
    layout: PipelineLayout,
    format: TextureFormat,
}

/// What differs between the pipelines of one pass.
#[derive(Clone, Copy, Default)]
pub(crate) struct Recipe<'a> {
    pub fragment: &'a str,
    pub blend: Option<BlendState>,
    pub depth: Depth,
    /// Values for the shader's `override` flags.
    pub flags: &'a [(&'a str, bool)],
}

/// How a pipeline uses the depth buffer, in which nearer is greater.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Depth {
    #[default]
    Absent,
    Test,
    TestAndWrite,
}

impl<'a> Program<'a> {
    pub fn new(
        device: &'a Device,
        label: &'a str,
        source: String,
        groups: &[&BindGroupLayout],
        format: TextureFormat,
    ) -> Self {
        let source = wgpu::ShaderSource::Wgsl(source.into());
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label: Some(label), source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(label),
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        Self { device, label, module, layout, format }
    }

    /// A pipeline whose vertex shader is `place`, and takes an `I`.
    pub fn pipeline<I: InstanceData>(&self, recipe: Recipe) -> RenderPipeline {
        let constants: Vec<_> = recipe.flags.iter().map(|&(name, on)| (name, f64::from(on))).collect();
        let options = wgpu::PipelineCompilationOptions { constants: &constants, ..Default::default() };
        let instances = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<I>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: I::ATTRIBUTES,
        })];
        let target = wgpu::ColorTargetState { blend: recipe.blend, ..self.format.into() };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some("place"),
                compilation_options: options.clone(),
                buffers: if I::ATTRIBUTES.is_empty() { &[] } else { &instances },
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: (recipe.depth != Depth::Absent).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(recipe.depth == Depth::TestAndWrite),
                depth_compare: Some(wgpu::CompareFunction::Greater),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(recipe.fragment),
                compilation_options: options,
                targets: &[Some(target)],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

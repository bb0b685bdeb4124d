//! Builds pipelines from a pass's WGSL. Every one draws instanced triangle strips.

use wgpu::{
    BindGroupLayout, BlendFactor, BlendState, CompareFunction, Device, PipelineLayout, RenderPipeline,
    ShaderModule, TextureFormat, VertexAttribute,
};

use crate::map::Backdrop;
use crate::view::Frame;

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

/// One pass's shader. It builds each of its pipelines when that is first needed.
pub(crate) struct Program {
    device: Device,
    label: &'static str,
    module: ShaderModule,
    layout: PipelineLayout,
    format: TextureFormat,
    built: Vec<(Recipe, RenderPipeline)>,
}

/// What differs between the pipelines of one pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub blend: Option<BlendState>,
    pub depth: Depth,
    /// `None` for a shader that is not given `common.wgsl`.
    pub variant: Option<Variant>,
}

/// Values for the `override` flags of `common.wgsl`, which documents them.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Variant {
    pub crisp: bool,
    pub folded: bool,
    pub raised: bool,
    pub sea: bool,
    pub alive: bool,
    pub dusky: bool,
}

/// How a pipeline uses the depth buffer, in which nearer is greater.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Absent,
    Test,
    TestAndWrite,
    /// Draws only where something nearer has been drawn.
    Behind,
}

/// The target is multiplied by the shader's colour.
pub(crate) const MULTIPLY: BlendState = blend_by(BlendFactor::Zero, BlendFactor::Src);

/// Like adding, but the sum never quite reaches 1.
pub(crate) const SCREEN: BlendState = blend_by(BlendFactor::OneMinusDst, BlendFactor::One);

const fn blend_by(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendState {
    let component = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    BlendState { color: component, alpha: component }
}

impl Recipe {
    /// Opaque, with no depth, and the vertex shader `place`.
    pub fn of(fragment: &'static str) -> Self {
        Self {
            vertex: "place",
            fragment,
            blend: None,
            depth: Depth::Absent,
            variant: Some(Variant::default()),
        }
    }

    pub fn blended(self, blend: BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    fn vertices(self) -> u32 {
        if self.variant.is_some_and(|variant| variant.folded) { 8 } else { 4 }
    }
}

impl Variant {
    pub fn of(frame: &Frame) -> Self {
        Self {
            crisp: frame.viewport.is_crisp(),
            folded: false,
            raised: false,
            sea: frame.map.backdrop == Backdrop::Sea,
            alive: frame.view.sky.is_some(),
            dusky: frame.view.is_dusky(),
        }
    }

    fn constants(self) -> [(&'static str, f64); 6] {
        [
            ("CRISP", self.crisp),
            ("FOLDED", self.folded),
            ("RAISED", self.raised),
            ("SEA", self.sea),
            ("ALIVE", self.alive),
            ("DUSKY", self.dusky),
        ]
        .map(|(name, on)| (name, on.into()))
    }
}

impl Program {
    pub fn new(
        device: &Device,
        label: &'static str,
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
        Self { device: device.clone(), label, module, layout, format, built: Vec::new() }
    }

    /// The pipeline whose vertex shader takes an `I`, and the vertices that it draws for each.
    pub fn pipeline<I: InstanceData>(&mut self, recipe: Recipe) -> (&RenderPipeline, u32) {
        let index = self.built.iter().position(|(built, _)| *built == recipe).unwrap_or_else(|| {
            self.built.push((recipe, self.build::<I>(recipe)));
            self.built.len() - 1
        });
        (&self.built[index].1, recipe.vertices())
    }

    fn build<I: InstanceData>(&self, recipe: Recipe) -> RenderPipeline {
        let constants = recipe.variant.map(Variant::constants);
        let constants = constants.as_ref().map_or(&[][..], |constants| constants);
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let instances = [Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<I>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: I::ATTRIBUTES,
        })];
        let compare =
            if recipe.depth == Depth::Behind { CompareFunction::Less } else { CompareFunction::Greater };
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.label),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module: &self.module,
                entry_point: Some(recipe.vertex),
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
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module: &self.module,
                entry_point: Some(recipe.fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend: recipe.blend, ..self.format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

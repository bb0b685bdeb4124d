//! What a pipeline is made from. Every one draws instances.

use wgpu::{
    BlendFactor, BlendState, CompareFunction, Device, PipelineLayout, PrimitiveTopology, RenderPipeline,
    ShaderModule, TextureFormat, VertexAttribute,
};

use crate::map::Backdrop;
use crate::view::Frame;

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// A Rust struct that a vertex shader takes as its instance.
pub(crate) trait InstanceData: bytemuck::Pod {
    const ATTRIBUTES: &[VertexAttribute];
    const LAYOUT: InstanceLayout =
        InstanceLayout { stride: size_of::<Self>() as u64, attributes: Self::ATTRIBUTES };
}

#[derive(Clone, Copy)]
pub(crate) struct InstanceLayout {
    stride: u64,
    attributes: &'static [VertexAttribute],
}

/// For shaders that need nothing but the vertex's index.
impl InstanceData for () {
    const ATTRIBUTES: &[VertexAttribute] = &[];
}

/// What differs between the pipelines of one pass.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Recipe {
    pub vertex: &'static str,
    pub fragment: &'static str,
    pub blend: Option<BlendState>,
    pub depth: Depth,
    /// Whether an instance is a bundle of indexed quads, and not one strip.
    pub is_bundled: bool,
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
    Ignore,
    Test,
    TestAndWrite,
    /// Draws only where something nearer has been drawn.
    Behind,
}

/// The shader's colour is added to the target.
pub(crate) const ADD: BlendState = blend_by(BlendFactor::One, BlendFactor::One);

/// The target is left as it is.
pub(crate) const KEEP: BlendState = blend_by(BlendFactor::Zero, BlendFactor::One);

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
            is_bundled: false,
            variant: Some(Variant::default()),
        }
    }

    pub fn blended(self, blend: BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    pub fn vertices(self) -> u32 {
        if self.variant.is_some_and(|variant| variant.folded) { 8 } else { 4 }
    }

    pub fn build(
        self,
        device: &Device,
        label: &str,
        module: &ShaderModule,
        layout: &PipelineLayout,
        format: TextureFormat,
        instances: InstanceLayout,
    ) -> RenderPipeline {
        let constants = self.variant.map(Variant::constants);
        let constants = constants.as_ref().map_or(&[][..], |constants| constants);
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: instances.stride,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: instances.attributes,
        })];
        let compare = match self.depth {
            Depth::Absent | Depth::Ignore => CompareFunction::Always,
            Depth::Test | Depth::TestAndWrite => CompareFunction::Greater,
            Depth::Behind => CompareFunction::Less,
        };
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(label),
            layout: Some(layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: options.clone(),
                buffers: if instances.attributes.is_empty() { &[] } else { &buffers },
            },
            primitive: wgpu::PrimitiveState {
                topology: if self.is_bundled {
                    PrimitiveTopology::TriangleList
                } else {
                    PrimitiveTopology::TriangleStrip
                },
                ..Default::default()
            },
            depth_stencil: (self.depth != Depth::Absent).then(|| wgpu::DepthStencilState {
                format: DEPTH_FORMAT,
                depth_write_enabled: Some(self.depth == Depth::TestAndWrite),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(self.fragment),
                compilation_options: options,
                targets: &[Some(wgpu::ColorTargetState { blend: self.blend, ..format.into() })],
            }),
            multiview_mask: None,
            cache: None,
        })
    }
}

impl Variant {
    pub const ALL_ON: Self =
        Self { crisp: true, folded: true, raised: true, sea: true, alive: true, dusky: true };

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

    /// Every combination.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..64).map(|bits| {
            let [crisp, folded, raised, sea, alive, dusky] =
                std::array::from_fn(|flag| bits >> flag & 1 == 1);
            Self { crisp, folded, raised, sea, alive, dusky }
        })
    }

    pub fn constants(self) -> [(&'static str, f64); 6] {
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

//! What a pipeline is made from. Every one draws instances.

use wgpu::{BlendFactor, BlendState, CompareFunction, TextureFormat, VertexAttribute};

pub(crate) const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

/// A Rust struct that a vertex shader takes as its instance.
pub(crate) trait InstanceData: bytemuck::Pod {
    const ATTRIBUTES: &[VertexAttribute];
}

/// One way in which a pass draws. It stands for a pipeline for each combination of its `flags`.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct PipelineKey {
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// For every colour target that can be blended.
    pub blend: Option<BlendState>,
    pub depth: Depth,
    /// How many of the pass's colour targets it writes, from the first.
    pub outputs: usize,
    /// The flags that its shaders read.
    pub flags: Flags,
    pub stride: u64,
    pub attributes: &'static [VertexAttribute],
}

bitflags::bitflags! {
    /// Values for the shaders' `override` flags, which are documented where they are declared.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Flags: u8 {
        const CRISP = 1;
        const DUSKY = 2;
        const RAISED = 4;
        const SEA = 8;
        const ALIVE = 16;
        const PROBES = 32;
        const FOLDED = 64;
    }
}

/// How a pipeline uses the depth buffer, in which nearer is greater.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Depth {
    Ignore,
    Test,
    TestAndWrite,
    /// Writes its depth over whatever was there.
    Overwrite,
    /// Draws only where something nearer has been drawn.
    Behind,
}

/// The shader's colour, premultiplied, is laid over the target.
pub(crate) const OVER: BlendState = BlendState::PREMULTIPLIED_ALPHA_BLENDING;

/// The shader's colour is added to the target.
pub(crate) const ADD: BlendState = blend_by(BlendFactor::One, BlendFactor::One);

/// The target is multiplied by the shader's colour.
pub(crate) const MULTIPLY: BlendState = blend_by(BlendFactor::Zero, BlendFactor::Src);

/// Like adding, but the sum never quite reaches 1.
pub(crate) const SCREEN: BlendState = blend_by(BlendFactor::OneMinusDst, BlendFactor::One);

const fn blend_by(src_factor: BlendFactor, dst_factor: BlendFactor) -> BlendState {
    let component = wgpu::BlendComponent { src_factor, dst_factor, operation: wgpu::BlendOperation::Add };
    BlendState { color: component, alpha: component }
}

impl PipelineKey {
    /// Opaque, with one output and no depth, for a vertex shader that takes only the vertex's index.
    pub const fn new(vertex: &'static str, fragment: &'static str) -> Self {
        Self {
            vertex,
            fragment,
            blend: None,
            depth: Depth::Ignore,
            outputs: 1,
            flags: Flags::empty(),
            stride: 0,
            attributes: &[],
        }
    }

    pub fn entry_points(self) -> [&'static str; 2] {
        [self.vertex, self.fragment]
    }

    pub const fn taking<I: InstanceData>(self) -> Self {
        Self { stride: size_of::<I>() as u64, attributes: I::ATTRIBUTES, ..self }
    }

    pub const fn blended(self, blend: BlendState) -> Self {
        Self { blend: Some(blend), ..self }
    }

    pub const fn with_depth(self, depth: Depth) -> Self {
        Self { depth, ..self }
    }

    pub const fn with_outputs(self, outputs: usize) -> Self {
        Self { outputs, ..self }
    }

    pub const fn reading(self, flags: Flags) -> Self {
        Self { flags, ..self }
    }
}

impl Flags {
    /// What lights a sprite's pixel depends on.
    pub const SHADING: Self = Self::CRISP.union(Self::DUSKY);

    /// These if `is_on`, and otherwise none.
    pub fn when(self, is_on: bool) -> Self {
        if is_on { self } else { Self::empty() }
    }

    /// Every combination of these.
    pub fn subsets(self) -> impl Iterator<Item = Self> {
        (0..=self.bits()).map(Self::from_bits_retain).filter(move |&subset| self.contains(subset))
    }

    /// Each of these by name, with whether it is among `on`.
    pub fn constants(self, on: Self) -> Vec<(&'static str, f64)> {
        self.iter_names().map(|(name, flag)| (name, on.contains(flag).into())).collect()
    }
}

impl Depth {
    pub fn state(self) -> wgpu::DepthStencilState {
        let compare = match self {
            Self::Ignore | Self::Overwrite => CompareFunction::Always,
            Self::Test | Self::TestAndWrite => CompareFunction::Greater,
            Self::Behind => CompareFunction::Less,
        };
        wgpu::DepthStencilState {
            format: DEPTH_FORMAT,
            depth_write_enabled: Some(matches!(self, Self::TestAndWrite | Self::Overwrite)),
            depth_compare: Some(compare),
            stencil: Default::default(),
            bias: Default::default(),
        }
    }
}

//! One pass's compiled shader, and every pipeline that it can need.

use std::sync::OnceLock;

use rayon::prelude::*;
use wgpu::{
    BindGroupLayout, ComputePipeline, Device, ErrorFilter, PipelineLayout, RenderPipeline, ShaderModule,
    TextureFormat,
};

use super::pipeline::{Flags, PipelineKey};
use super::shaders::{ShaderError, ShaderSource, Shaders};

/// What stays the same about a pass, whatever its shader says.
#[derive(Clone)]
pub(crate) struct PassLayout {
    pub device: Device,
    pub name: &'static str,
    pub keys: Vec<PipelineKey>,
    layout: PipelineLayout,
    formats: Vec<TextureFormat>,
    has_depth: bool,
    /// A compute entry point, and the flags that it reads.
    kernel: Option<(&'static str, Flags)>,
}

/// A shader, built into pipelines.
pub(crate) struct Program {
    pub layout: PassLayout,
    text: String,
    module: ShaderModule,
    /// Each is compiled by [`Self::compile_all`], or else when it is first used.
    pipelines: Vec<(PipelineKey, Flags, OnceLock<RenderPipeline>)>,
    kernels: Vec<(Flags, OnceLock<ComputePipeline>)>,
}

/// What wgpu had against a shader, and the entry points that were being built.
struct BuildError(wgpu::Error, [&'static str; 2]);

impl PassLayout {
    pub fn new(
        device: &Device,
        name: &'static str,
        groups: &[&BindGroupLayout],
        formats: &[TextureFormat],
        keys: &[PipelineKey],
    ) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(name),
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        Self {
            device: device.clone(),
            name,
            keys: keys.to_vec(),
            layout,
            formats: formats.to_vec(),
            has_depth: false,
            kernel: None,
        }
    }

    /// For a pass that has a depth buffer.
    pub fn with_depth(self) -> Self {
        Self { has_depth: true, ..self }
    }

    /// For a pass that begins with a compute shader.
    pub fn with_kernel(self, entry_point: &'static str, flags: Flags) -> Self {
        Self { kernel: Some((entry_point, flags)), ..self }
    }

    /// With its built-in shader.
    pub fn built_in(self) -> Program {
        let source = Shaders::default().source(self.name).expect("the tests compile it");
        self.trusting(source.text)
    }

    /// With a source that is known to be right. No pipeline is compiled yet.
    pub fn trusting(self, text: String) -> Program {
        let module = self.device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: Some(self.name),
            source: wgpu::ShaderSource::Wgsl(text.as_str().into()),
        });
        let variants = |&key: &PipelineKey| key.flags.subsets().map(move |on| (key, on, OnceLock::new()));
        let pipelines = self.keys.iter().flat_map(variants).collect();
        let kernel_flags = self.kernel.iter().flat_map(|(_, flags)| flags.subsets());
        let kernels = kernel_flags.map(|on| (on, OnceLock::new())).collect();
        Program { layout: self, text, module, pipelines, kernels }
    }

    /// With a source of the user's. Every pipeline is compiled, since any may be the one that fails.
    pub fn trying(&self, source: &ShaderSource) -> Result<Program, ShaderError> {
        source.check()?;
        let program =
            self.catching(self.keys[0].entry_points(), || self.clone().trusting(source.text.clone()));
        program
            .and_then(|program| program.try_all().map(|()| program))
            .map_err(|BuildError(error, entry_points)| source.misfit(&error, entry_points))
    }

    fn pipeline(&self, module: &ShaderModule, key: PipelineKey, on: Flags) -> RenderPipeline {
        let constants = &key.flags.constants(on);
        let options = wgpu::PipelineCompilationOptions { constants, ..Default::default() };
        let buffers = [Some(wgpu::VertexBufferLayout {
            array_stride: key.stride,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes: key.attributes,
        })];
        let targets = self.formats.iter().enumerate().map(|(index, &format)| {
            let is_written = index < key.outputs;
            let write_mask = if is_written { wgpu::ColorWrites::ALL } else { wgpu::ColorWrites::empty() };
            let can_blend = format.sample_type(None, None) != Some(wgpu::TextureSampleType::Uint);
            Some(wgpu::ColorTargetState { format, blend: key.blend.filter(|_| can_blend), write_mask })
        });
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: Some(self.name),
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(key.vertex),
                compilation_options: options.clone(),
                buffers: if key.attributes.is_empty() { &[] } else { &buffers },
            },
            primitive: wgpu::PrimitiveState {
                topology: wgpu::PrimitiveTopology::TriangleStrip,
                ..Default::default()
            },
            depth_stencil: self.has_depth.then(|| key.depth.state()),
            multisample: Default::default(),
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(key.fragment),
                compilation_options: options,
                targets: &Vec::from_iter(targets),
            }),
            multiview_mask: None,
            cache: None,
        })
    }

    fn kernel(&self, module: &ShaderModule, entry_point: &str, constants: &[(&str, f64)]) -> ComputePipeline {
        self.device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: Some(self.name),
            layout: Some(&self.layout),
            module,
            entry_point: Some(entry_point),
            compilation_options: wgpu::PipelineCompilationOptions { constants, ..Default::default() },
            cache: None,
        })
    }

    fn catching<T>(
        &self,
        entry_points: [&'static str; 2],
        make: impl FnOnce() -> T,
    ) -> Result<T, BuildError> {
        let outer = self.device.push_error_scope(ErrorFilter::Internal);
        let inner = self.device.push_error_scope(ErrorFilter::Validation);
        let made = make();
        let errors = [pollster::block_on(inner.pop()), pollster::block_on(outer.pop())];
        errors.into_iter().flatten().next().map_or(Ok(made), |error| Err(BuildError(error, entry_points)))
    }
}

impl Program {
    /// Its successor, if `shaders` changes it.
    pub fn revised(&self, shaders: &Shaders) -> Result<Option<Self>, ShaderError> {
        let source = shaders.source(self.layout.name)?;
        (!self.is_from(&source)).then(|| self.layout.trying(&source)).transpose()
    }

    pub fn is_from(&self, source: &ShaderSource) -> bool {
        self.text == source.text
    }

    /// Compiles every pipeline, so that no frame has to.
    pub fn compile_all(&self) {
        if let Err(BuildError(error, _)) = self.try_all() {
            panic!("the built-in `{}`: {error}", self.layout.name);
        }
    }

    fn try_all(&self) -> Result<(), BuildError> {
        let layout = &self.layout;
        let pipelines = self.pipelines.par_iter();
        let results =
            pipelines.map(|&(key, on, _)| layout.catching(key.entry_points(), || _ = self.pipeline(key, on)));
        // In order, so that the same fault is always the one reported.
        results.collect::<Vec<_>>().into_iter().collect::<Result<(), _>>()?;
        let Some((name, flags)) = layout.kernel else { return Ok(()) };
        flags.subsets().try_for_each(|on| layout.catching([name; 2], || _ = self.kernel(on)))
    }

    /// The pipeline of one of its layout's keys. Flags that the key does not read are ignored.
    pub fn pipeline(&self, key: PipelineKey, flags: Flags) -> &RenderPipeline {
        let found = self.pipelines.iter().find(|(built, on, _)| *on == flags & key.flags && *built == key);
        let (_, on, pipeline) = found.expect("a pass draws only with the keys of its layout");
        pipeline.get_or_init(|| self.layout.pipeline(&self.module, key, *on))
    }

    pub fn pipelines(&self) -> impl Iterator<Item = &RenderPipeline> {
        self.pipelines.iter().map(|&(key, on, _)| self.pipeline(key, on))
    }

    /// The compute pipeline of its layout. Flags that this does not read are ignored.
    pub fn kernel(&self, flags: Flags) -> &ComputePipeline {
        let (name, read) = self.layout.kernel.expect("only a pass with a kernel asks for it");
        let (on, kernel) =
            self.kernels.iter().find(|(on, _)| *on == flags & read).expect("each subset is there");
        kernel.get_or_init(|| self.layout.kernel(&self.module, name, &read.constants(*on)))
    }
}

//! One pass's compiled shader, and the pipelines built from it.

use wgpu::{
    BindGroupLayout, Device, ErrorFilter, PipelineLayout, RenderPipeline, ShaderModule, TextureFormat,
};

use super::pipeline::{Depth, InstanceData, InstanceLayout, Recipe, Variant};
use super::shaders::{Listing, ShaderError, Shaders};

/// A pair of entry points that a pass draws with, and the instances that they take.
pub(crate) type Entry = (&'static str, &'static str, InstanceLayout);

/// What stays the same about a pass, whatever its shader says.
#[derive(Clone)]
pub(crate) struct Socket {
    pub device: Device,
    pub name: &'static str,
    layout: PipelineLayout,
    format: TextureFormat,
    entries: &'static [Entry],
    depth: Depth,
}

/// It builds each of its pipelines when that is first needed.
pub(crate) struct Program {
    pub socket: Socket,
    source: String,
    module: ShaderModule,
    built: Vec<(Recipe, InstanceLayout, RenderPipeline)>,
}

impl Socket {
    pub fn new(
        device: &Device,
        name: &'static str,
        groups: &[&BindGroupLayout],
        format: TextureFormat,
        entries: &'static [Entry],
    ) -> Self {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: Some(name),
            bind_group_layouts: &groups.iter().copied().map(Some).collect::<Vec<_>>(),
            immediate_size: 0,
        });
        Self { device: device.clone(), name, layout, format, entries, depth: Depth::Absent }
    }

    /// For a pass that has a depth buffer.
    pub fn with_depth(self) -> Self {
        Self { depth: Depth::TestAndWrite, ..self }
    }

    /// With its built-in shader.
    pub fn built_in(self) -> Program {
        let listing = Shaders::default().listing(self.name).expect("the tests compile it");
        self.trusting(listing.text)
    }

    /// With a source that is known to be right.
    pub fn trusting(self, source: String) -> Program {
        let descriptor = wgpu::ShaderModuleDescriptor {
            label: Some(self.name),
            source: wgpu::ShaderSource::Wgsl(source.as_str().into()),
        };
        Program {
            module: self.device.create_shader_module(descriptor),
            socket: self,
            source,
            built: Vec::new(),
        }
    }

    /// With a source that is tried against every entry, and against the pipelines of the one that it replaces.
    pub fn trying(&self, listing: &Listing, replaced: Option<&Program>) -> Result<Program, ShaderError> {
        listing.check()?;
        let in_use = replaced
            .iter()
            .flat_map(|program| &program.built)
            .map(|&(recipe, instances, _)| (recipe, instances));
        let unused = self.entries.iter().filter(|entry| {
            !in_use.clone().any(|(recipe, _)| (recipe.vertex, recipe.fragment) == (entry.0, entry.1))
        });
        let trials = unused.map(|&(vertex, fragment, instances)| {
            (
                Recipe { vertex, depth: self.depth, variant: Some(Variant::ALL_ON), ..Recipe::of(fragment) },
                instances,
            )
        });

        let (vertex, fragment, _) = self.entries[0];
        let mut program = self
            .catching(|| self.clone().trusting(listing.text.clone()))
            .map_err(|error| listing.misfit(&error, [vertex, fragment]))?;
        for (is_trial, (recipe, instances)) in
            in_use.clone().map(|used| (false, used)).chain(trials.map(|trial| (true, trial)))
        {
            let built = self
                .catching(|| program.build(recipe, instances))
                .map_err(|error| listing.misfit(&error, [recipe.vertex, recipe.fragment]))?;
            program.built.extend((!is_trial).then_some((recipe, instances, built)));
        }
        Ok(program)
    }

    fn catching<T>(&self, make: impl FnOnce() -> T) -> Result<T, wgpu::Error> {
        let (outer, inner) = (
            self.device.push_error_scope(ErrorFilter::Internal),
            self.device.push_error_scope(ErrorFilter::Validation),
        );
        let made = make();
        let errors = [pollster::block_on(inner.pop()), pollster::block_on(outer.pop())];
        errors.into_iter().flatten().next().map_or(Ok(made), Err)
    }
}

impl Program {
    /// Its successor, if `shaders` changes it.
    pub fn revised(&self, shaders: &Shaders) -> Result<Option<Self>, ShaderError> {
        let listing = shaders.listing(self.socket.name)?;
        (listing.text != self.source).then(|| self.socket.trying(&listing, Some(self))).transpose()
    }

    /// The pipeline whose vertex shader takes an `I`.
    pub fn pipeline<I: InstanceData>(&mut self, recipe: Recipe) -> &RenderPipeline {
        let index = self.built.iter().position(|(built, ..)| *built == recipe).unwrap_or_else(|| {
            debug_assert!(
                self.socket
                    .entries
                    .iter()
                    .any(|entry| (entry.0, entry.1) == (recipe.vertex, recipe.fragment))
            );
            self.built.push((recipe, I::LAYOUT, self.build(recipe, I::LAYOUT)));
            self.built.len() - 1
        });
        &self.built[index].2
    }

    fn build(&self, recipe: Recipe, instances: InstanceLayout) -> RenderPipeline {
        let Socket { device, name, layout, format, .. } = &self.socket;
        recipe.build(device, name, &self.module, layout, *format, instances)
    }
}

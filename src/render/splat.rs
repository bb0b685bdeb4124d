//! Rasterises dense crowds of small sprites in a compute shader, and hands the result to the depth test.

use wgpu::{BindGroup, BindGroupLayout, BindingType, Buffer, BufferUsages, Device, TextureFormat};

use super::instances::Instances;
use super::pipeline::{Depth, Flags, InstanceData, PipelineKey};
use super::program::{PassLayout, Program};
use super::recorder::{Pass, Recorder};
use super::resources;
use crate::view::{FlatRect, Frame, Instance};

const RESOLVE: PipelineKey = PipelineKey::new("place_rect", "resolve")
    .taking::<FlatRect>()
    .with_depth(Depth::TestAndWrite)
    .reading(Flags::PROBES);

/// Threads in a workgroup. `splat.wgsl` agrees.
const WORKGROUP_SIZE: u32 = 256;
/// Two 32-bit keys.
const BYTES_PER_PIXEL: u64 = 8;

impl InstanceData for FlatRect {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2];
}

pub(super) struct Splat {
    pub program: Program,
    /// Whether it may be used. Without it, small sprites are quads like any others.
    pub is_enabled: bool,
    layout: BindGroupLayout,
    /// The keys of every pixel of the screen.
    keys: Option<Buffer>,
    /// One for each buffer of this frame's instances, with their count.
    groups: Vec<(BindGroup, u32)>,
    rects: Instances<FlatRect>,
    /// An instance that covers no pixel, for warming up.
    blank: Buffer,
}

impl Splat {
    pub fn new(device: &Device, [common, shading]: [&BindGroupLayout; 2], format: TextureFormat) -> Self {
        let storage = |read_only| BindingType::Buffer {
            ty: wgpu::BufferBindingType::Storage { read_only },
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let layout = resources::layout(device, "splat", &[storage(true), storage(false)]);
        let pass = PassLayout::new(device, "splat", &[common, shading, &layout], &[format], &[RESOLVE]);
        let far_off_screen = Instance { diagonals: glam::IVec2::MIN, ..Instance::default() };
        Self {
            program: pass.with_depth().with_kernel("splat", Flags::SHADING).built_in(),
            is_enabled: true,
            layout,
            keys: None,
            groups: Vec::new(),
            rects: Instances::default(),
            blank: resources::buffer_of(
                device,
                "blank",
                bytemuck::bytes_of(&far_off_screen),
                BufferUsages::STORAGE,
            ),
        }
    }

    /// Draws `small` into the keys, and says whether it did. It does not if they cannot fit in a buffer.
    pub fn rasterize(
        &mut self,
        recorder: &mut Recorder,
        shared: [&BindGroup; 2],
        frame: &Frame,
        flags: Flags,
        small: &Instances<Instance>,
    ) -> bool {
        let device = recorder.device;
        let warms_up = recorder.warms_up();
        let bytes = frame.viewport.camera.size.as_u64vec2().element_product() * BYTES_PER_PIXEL;
        let limits = device.limits();
        let fits = bytes <= limits.max_buffer_size.min(limits.max_storage_buffer_binding_size);
        if !self.is_enabled || !fits || (small.len() == 0 && !warms_up) {
            return false;
        }
        self.keys.take_if(|keys| keys.size() != bytes);
        let keys = &*self
            .keys
            .get_or_insert_with(|| resources::buffer(device, "keys", bytes, BufferUsages::STORAGE));

        self.rects.write_all(recorder, &frame.sprites.splat_rects);

        self.groups.clear();
        for (buffer, count) in small.buffers().chain(warms_up.then_some((&self.blank, 1))) {
            let size = wgpu::BufferSize::new(u64::from(count) * size_of::<Instance>() as u64);
            let instances = wgpu::BindingResource::Buffer(wgpu::BufferBinding { buffer, offset: 0, size });
            self.groups
                .push((resources::bind(device, &self.layout, [instances, keys.as_entire_binding()]), count));
        }
        recorder.compute("splat", |pass| self.dispatch(pass, shared, flags, warms_up));
        true
    }

    fn dispatch(
        &self,
        pass: &mut wgpu::ComputePass,
        shared: [&BindGroup; 2],
        flags: Flags,
        warms_up: bool,
    ) -> u32 {
        pass.set_bind_group(0, shared[0], &[]);
        pass.set_bind_group(1, shared[1], &[]);
        let (lists, blank) = self.groups.split_at(self.groups.len() - usize::from(warms_up));
        let warming = blank.iter().flat_map(|blank| Flags::SHADING.subsets().map(move |on| (on, blank)));
        for (flags, (group, count)) in lists.iter().map(|list| (flags, list)).chain(warming) {
            pass.set_pipeline(self.program.kernel(flags));
            pass.set_bind_group(2, group, &[]);
            pass.dispatch_workgroups(count.div_ceil(WORKGROUP_SIZE), 1, 1);
        }
        lists.len() as u32
    }

    /// Draws what [`Self::rasterize`] has just made. It must follow that, since it also clears the keys.
    pub fn resolve(&self, pass: &mut Pass, [common, shading]: [&BindGroup; 2], flags: Flags) {
        let mut drawing = pass.using(&self.program, &[common, shading, &self.groups[0].0], flags);
        self.rects.draw(&mut drawing, RESOLVE);
    }
}

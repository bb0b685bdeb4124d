//! Draws a long list of quads a few thousand to an instance.
//!
//! Four vertices are too few to fill a vertex unit, and drivers pay for each instance. So the
//! vertex shader reads the list from a buffer, and an index buffer makes the quads.

use wgpu::util::DeviceExt;
use wgpu::{BindGroup, BindGroupLayout, Buffer, BufferUsages, Device};

use super::instances::Instances;
use super::pipeline::{InstanceData, Recipe};
use super::program::Program;
use super::recorder::Pass;
use super::resources;

/// Quads in one instance. `sprites.wgsl` agrees.
const BUNDLE: u32 = 4096;
/// The bind group that holds the list.
const GROUP: u32 = 2;

pub(super) struct Bundles {
    pub layout: BindGroupLayout,
    /// For the draws that read no list.
    pub unused: BindGroup,
    device: Device,
    indices: Buffer,
}

impl Bundles {
    pub fn new(device: &Device) -> Self {
        let ty = wgpu::BufferBindingType::Storage { read_only: true };
        let list = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let layout = resources::layout(device, "bundles", &[list]);
        // The triangles that a strip would make, so that both ways fill the same pixels.
        let corners = (0..BUNDLE as u16).flat_map(|quad| [0, 1, 2, 1, 3, 2].map(|corner| 4 * quad + corner));
        let indices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("bundle"),
            contents: bytemuck::cast_slice(&Vec::from_iter(corners)),
            usage: BufferUsages::INDEX | BufferUsages::STORAGE,
        });
        let unused = resources::bind(device, &layout, [indices.as_entire_binding()]);
        Self { layout, unused, device: device.clone(), indices }
    }

    /// Draws the list, and says how many quads that was.
    pub fn draw<I: InstanceData>(
        &self,
        list: &mut Instances<I>,
        pass: &mut Pass,
        program: &mut Program,
        recipe: Recipe,
    ) -> u32 {
        let mut drawn = 0;
        for part in list.parts_mut() {
            let bind = || resources::bind(&self.device, &self.layout, [part.buffer.as_entire_binding()]);
            pass.commands.set_pipeline(program.pipeline::<()>(recipe));
            pass.commands.set_bind_group(GROUP, &*part.group.get_or_insert_with(bind), &[]);
            pass.commands.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            let (whole, rest) = (part.count / BUNDLE, part.count % BUNDLE);
            for (quads, instances) in [(BUNDLE, 0..whole), (rest, whole..whole + 1)] {
                if quads > 0 && !instances.is_empty() {
                    pass.commands.draw_indexed(0..6 * quads, 0, instances);
                    *pass.draw_calls += 1;
                }
            }
            drawn += part.count;
        }
        drawn
    }
}

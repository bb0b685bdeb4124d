//! A list of instances that is sent to the GPU afresh each frame.

use std::marker::PhantomData;

use wgpu::{BindGroup, Buffer, BufferSize, BufferUsages};

use super::pipeline::{InstanceData, Recipe};
use super::program::Program;
use super::recorder::{Pass, Recorder};

/// It grows as needed, and past the GPU's limit on one buffer it spreads over several.
pub(super) struct Instances<I> {
    parts: Vec<Part>,
    instance: PhantomData<I>,
}

/// As much of a list as one buffer takes.
pub(super) struct Part {
    pub buffer: Buffer,
    /// How many instances it holds this frame.
    pub count: u32,
    /// Made when a shader first reads the buffer by itself.
    pub group: Option<BindGroup>,
}

impl<I> Default for Instances<I> {
    fn default() -> Self {
        Self { parts: Vec::new(), instance: PhantomData }
    }
}

impl<I: InstanceData> Instances<I> {
    /// Replaces the list with `parts`, end to end.
    pub fn write<'a>(&mut self, recorder: &mut Recorder, mut parts: impl Iterator<Item = &'a [I]> + Clone) {
        let mut left: usize = parts.clone().map(<[I]>::len).sum();
        let most = (recorder.max_buffer_bytes / size_of::<I>() as u64) as usize;
        self.parts.iter_mut().for_each(|part| part.count = 0);
        let mut part: &[u8] = &[];
        for index in 0..left.div_ceil(most) {
            let count = left.min(most);
            left -= count;
            let bytes = count * size_of::<I>();
            // Few distinct sizes, so that staging memory is used again instead of piling up.
            let room = ((count + count / 8).next_power_of_two().min(most) * size_of::<I>()) as u64;
            if self.parts.get(index).is_none_or(|part| part.buffer.size() < bytes as u64) {
                self.parts.truncate(index);
                let usage = BufferUsages::VERTEX | BufferUsages::STORAGE | BufferUsages::COPY_DST;
                let descriptor = wgpu::BufferDescriptor {
                    label: Some("instances"),
                    size: room,
                    usage,
                    mapped_at_creation: false,
                };
                self.parts.push(Part {
                    buffer: recorder.device.create_buffer(&descriptor),
                    count: 0,
                    group: None,
                });
            }
            let Part { buffer, count: held, .. } = &mut self.parts[index];
            *held = count as u32;

            let staging =
                recorder.belt.allocate(BufferSize::new(room).unwrap_or(BufferSize::MIN), BufferSize::MIN);
            let mut mapped = staging.get_mapped_range_mut().expect("the belt's buffers are mapped");
            let mut written = 0;
            while written < bytes {
                if part.is_empty() {
                    part = bytemuck::cast_slice(parts.next().expect("the parts were counted"));
                }
                let now;
                (now, part) = part.split_at(part.len().min(bytes - written));
                mapped.slice(written..written + now.len()).copy_from_slice(now);
                written += now.len();
            }
            recorder.encoder.copy_buffer_to_buffer(
                staging.buffer(),
                staging.offset(),
                buffer,
                0,
                bytes as u64,
            );
            recorder.counters.bytes_uploaded += bytes as u64;
        }
    }

    /// Replaces the list.
    pub fn write_all(&mut self, recorder: &mut Recorder, instances: &[I]) {
        self.write(recorder, std::iter::once(instances));
    }

    /// Those that hold something.
    pub fn parts_mut(&mut self) -> impl Iterator<Item = &mut Part> {
        self.parts.iter_mut().filter(|part| part.count > 0)
    }

    /// Draws one triangle for each instance, cut to its own rectangle.
    pub fn draw_scissored(
        &self,
        pass: &mut Pass,
        program: &mut Program,
        recipe: Recipe,
        mut rects: impl Iterator<Item = [u32; 4]>,
    ) {
        for Part { buffer, count, .. } in self.parts.iter().filter(|part| part.count > 0) {
            pass.commands.set_pipeline(program.pipeline::<I>(recipe));
            pass.commands.set_vertex_buffer(0, buffer.slice(..));
            for (instance, [x, y, width, height]) in (0..*count).zip(&mut rects) {
                pass.commands.set_scissor_rect(x, y, width, height);
                pass.commands.draw(0..3, instance..instance + 1);
                *pass.draw_calls += 1;
            }
        }
    }

    /// Draws the list, and says how many instances that was.
    pub fn draw(&self, pass: &mut Pass, program: &mut Program, recipe: Recipe) -> u32 {
        let mut drawn = 0;
        for Part { buffer, count, .. } in self.parts.iter().filter(|part| part.count > 0) {
            pass.commands.set_pipeline(program.pipeline::<I>(recipe));
            pass.commands.set_vertex_buffer(0, buffer.slice(..));
            pass.commands.draw(0..recipe.vertices(), 0..*count);
            *pass.draw_calls += 1;
            drawn += count;
        }
        drawn
    }
}

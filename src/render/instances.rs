//! A list of instances that is sent to the GPU afresh each frame.

use std::marker::PhantomData;

use wgpu::{Buffer, BufferSize, BufferUsages};

use super::pipeline::{Flags, InstanceData, PipelineKey};
use super::recorder::{Drawing, Recorder};
use super::resources;

/// It grows as needed, and past the GPU's limit on one buffer it spreads over several.
pub(super) struct Instances<I> {
    parts: Vec<Part>,
    instance: PhantomData<I>,
}

/// As much of a list as one buffer takes.
struct Part {
    buffer: Buffer,
    /// How many instances it holds this frame.
    count: u32,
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
                let buffer = resources::buffer(recorder.device, "instances", room, usage);
                self.parts.push(Part { buffer, count: 0 });
            }
            let Part { buffer, count: held } = &mut self.parts[index];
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

    pub fn len(&self) -> u32 {
        self.parts.iter().map(|part| part.count).sum()
    }

    /// The buffers that hold something, each with its count.
    pub fn buffers(&self) -> impl Iterator<Item = (&Buffer, u32)> {
        self.parts.iter().filter(|part| part.count > 0).map(|part| (&part.buffer, part.count))
    }

    /// Draws a quad for each instance.
    pub fn draw(&self, drawing: &mut Drawing, key: PipelineKey) {
        drawing.flags.remove(Flags::FOLDED);
        self.draw_with(drawing, key, |drawing, count| drawing.draw(4, 0..count));
    }

    /// Draws a strip of eight vertices for each instance, which follows the folds of the depth rule.
    pub fn draw_folded(&self, drawing: &mut Drawing, key: PipelineKey) {
        drawing.flags.insert(Flags::FOLDED);
        self.draw_with(drawing, key, |drawing, count| drawing.draw(8, 0..count));
    }

    /// Draws one triangle for each instance, cut to its own rectangle.
    pub fn draw_scissored(
        &self,
        drawing: &mut Drawing,
        key: PipelineKey,
        mut rects: impl Iterator<Item = [u32; 4]>,
    ) {
        self.draw_with(drawing, key, |drawing, count| {
            for (instance, [x, y, width, height]) in (0..count).zip(&mut rects) {
                drawing.pass.commands.set_scissor_rect(x, y, width, height);
                drawing.draw(3, instance..instance + 1);
            }
        });
        drawing.pass.reset_scissor();
    }

    fn draw_with(&self, drawing: &mut Drawing, key: PipelineKey, mut draw: impl FnMut(&mut Drawing, u32)) {
        debug_assert_eq!(key.attributes, I::ATTRIBUTES);
        for (buffer, count) in self.buffers() {
            drawing.set_pipeline(key);
            drawing.pass.commands.set_vertex_buffer(0, buffer.slice(..));
            draw(drawing, count);
        }
    }
}

//! Working memory that stops growing, so that a steady frame allocates nothing.

pub trait Headroom {
    /// Makes room for `extra` more. When that takes growing, it makes twice the room, so that a
    /// count that wavers from frame to frame does not soon need more again.
    fn keep_room_for(&mut self, extra: usize);
}

impl<T> Headroom for Vec<T> {
    fn keep_room_for(&mut self, extra: usize) {
        if self.capacity() - self.len() < extra {
            self.reserve(2 * extra);
        }
    }
}

//! x
pub mod art;
pub mod iso;
pub mod map;

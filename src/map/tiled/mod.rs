//! Tiled.

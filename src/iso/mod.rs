//! Coordinate spaces, and the way from one to the next.
//!
//! | Space | Unit | Meaning |
//! |---|---|---|
//! | map ([`MapPos`]) | tile | Where things are. The simulation knows no other space. |
//! | view ([`ViewPos`]) | tile | The map turned by the camera's [`Rotation`]. Depth is x + y here. |
//! | canvas ([`CanvasPos`]) | pixel at zoom 1 | The whole world's picture. |
//! | screen ([`ScreenPos`]) | pixel | The part of the canvas that the camera shows. |

mod position;
mod projection;
mod rect;
mod rotation;

pub use position::{CanvasPos, MapPos, REGION_TILES, RegionCoord, ScreenPos, ViewPos, WORLD_TILES};
pub use projection::Projection;
pub use rect::Rect;
pub use rotation::{Facing, Rotation};

//! The tool, the paint, and their settings.

use glam::IVec2;

use super::{Kit, Piece, Use};
use crate::iso::{Facing, Rect};
use crate::map::{KindId, Material, STOREY, Surface};

/// What the next gesture will do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hand {
    /// How.
    pub tool: Tool,
    /// With what.
    pub paint: Paint,
    /// Where, up to [`Self::TOP_STOREY`]. The ground floor is 0.
    pub storey: u8,
    /// How things are turned.
    pub facing: Facing,
    /// The brush's width in tiles.
    pub width: i32,
    /// Whether things keep to the grid.
    pub snaps: bool,
    /// Whether each thing is any of its family's variants, turned any way.
    pub varies: bool,
    /// The share of an area's places that get scenery or a creature.
    pub density: f32,
    /// The style of new walls.
    pub wallpaper: usize,
    /// The style of a new room's outer faces.
    pub outside: usize,
    /// Whether a new room gets a floor.
    pub floors_rooms: bool,
    /// Whether a selection on the ground floor takes the ground along.
    pub selects_ground: bool,
}

/// A way of applying paint, or of doing without.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Paints under the pointer.
    Brush,
    /// Paints a dragged rectangle.
    Rectangle,
    /// Paints all like ground, as far as the walls.
    Fill,
    /// Draws a straight wall or fence.
    Wall,
    /// Draws walls or a fence around a rectangle.
    Room,
    /// Removes a thing, or all on this storey in a rectangle.
    Erase,
    /// Takes up what is under the pointer.
    Eyedropper,
    /// Marks a rectangle, and moves it.
    Select,
}

/// One entry of the palette.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Paint {
    /// Dry ground.
    Ground(Material),
    /// Water of this depth, as in `Tile::water`.
    Water(u8),
    /// A change of height.
    Height(Shaping),
    /// What tiles are like to walk on; `None` leaves that to their ground.
    Surface(Option<Surface>),
    /// One of the kit's styles, for single faces.
    Wallpaper(usize),
    /// A piece, for both faces of a wall.
    Opening(Piece),
    /// Anything that stands or lies on the map.
    Thing(KindId),
    /// Where the player starts.
    Spawn,
}

/// A change of height.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shaping {
    /// One level up.
    Raise,
    /// One level down.
    Lower,
    /// To the level where the gesture began.
    Flatten,
    /// Sloping up to the neighbour that is one level higher.
    Ramp,
}

impl Tool {
    /// Every tool.
    pub const ALL: [Self; 8] = [
        Self::Brush,
        Self::Rectangle,
        Self::Fill,
        Self::Wall,
        Self::Room,
        Self::Erase,
        Self::Eyedropper,
        Self::Select,
    ];

    /// Whether it takes any paint.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Rectangle | Self::Fill)
    }

    /// Whether it works along tiles' edges.
    pub fn builds(self) -> bool {
        matches!(self, Self::Wall | Self::Room)
    }
}

impl Paint {
    /// How it is placed, if it is a thing.
    pub fn use_in(self, kit: &Kit) -> Option<Use> {
        let Self::Thing(kind) = self else { return None };
        Some(kit.use_of(kind))
    }

    /// Whether the tools that build can use it.
    pub fn runs_along_edges(self, kit: &Kit) -> bool {
        matches!(self, Self::Wallpaper(_)) || self.use_in(kit) == Some(Use::Fence)
    }

    /// Whether it goes in one place at a time, and not over an area.
    pub fn is_single(self, kit: &Kit) -> bool {
        matches!(self, Self::Opening(_) | Self::Spawn)
            || matches!(self.use_in(kit), Some(Use::Door | Use::Fence | Use::Stairs | Use::Trinket))
    }

    /// Whether the brush spreads it to its full width, and leaves no gaps in a stroke.
    pub fn spreads(self, kit: &Kit) -> bool {
        !self.is_single(kit) && !matches!(self, Self::Wallpaper(_))
    }
}

impl Hand {
    /// The highest storey that can be built on.
    pub const TOP_STOREY: u8 = 15;
    /// The widest brush.
    pub const WIDEST: i32 = 32;

    pub(super) fn new(kit: &Kit) -> Self {
        let style = |name: &str| kit.styles.iter().position(|style| style == name).unwrap_or(0);
        Self {
            tool: Tool::Brush,
            paint: Paint::Ground(Material::Dirt),
            storey: 0,
            facing: Facing::default(),
            width: 1,
            snaps: true,
            varies: false,
            density: 0.4,
            wallpaper: style("plaster"),
            outside: style("timber"),
            floors_rooms: true,
            selects_ground: true,
        }
    }

    /// The height of its storey's floor above the ground.
    pub fn lift(&self) -> f32 {
        f32::from(self.storey) * STOREY
    }

    /// The same, unless it works on the ground itself.
    pub fn working_lift(&self) -> f32 {
        let is_ground =
            matches!(self.paint, Paint::Ground(_) | Paint::Water(_) | Paint::Height(_) | Paint::Surface(_));
        if is_ground && self.tool.paints() { 0.0 } else { self.lift() }
    }

    pub(super) fn takes_ground(&self) -> bool {
        self.selects_ground && self.storey == 0
    }

    pub(super) fn take_tool(&mut self, tool: Tool, kit: &Kit) {
        self.tool = tool;
        if tool.builds() && !self.paint.runs_along_edges(kit) {
            self.paint = Paint::Wallpaper(self.wallpaper);
        }
    }

    pub(super) fn take_paint(&mut self, paint: Paint, kit: &Kit) {
        let suits = if self.tool.builds() {
            paint.runs_along_edges(kit)
        } else {
            self.tool.paints() && !paint.is_single(kit)
        };
        self.tool = if suits { self.tool } else { Tool::Brush };
        // A wide brush or a fill that was for the ground or the walls would bury a room in chairs.
        let stands = |paint: Paint| matches!(paint.use_in(kit), Some(Use::Scenery | Use::Creature));
        if stands(paint) && !stands(self.paint) {
            (self.tool, self.width) = (Tool::Brush, 1);
        }
        self.paint = paint;
        match paint {
            Paint::Wallpaper(style) => self.wallpaper = style,
            Paint::Thing(kind) if !kit.kinds[kind].moves() => {
                self.facing = Facing::default().turned(self.facing.side())
            }
            _ => {}
        }
    }

    pub(super) fn turn(&mut self, kit: &Kit) {
        let is_creature = self.paint.use_in(kit) == Some(Use::Creature);
        self.facing = Facing::new(i32::from(self.facing.eighths()) + if is_creature { 1 } else { 2 });
    }

    /// The rows of tiles that the brush covers: a square when it is small, and otherwise a disc.
    pub(super) fn dab(&self, tile: IVec2, kit: &Kit) -> Vec<Rect> {
        let width = if self.paint.spreads(kit) { self.width.clamp(1, Self::WIDEST) } else { 1 };
        let (corner, radius) = (tile - (width - 1) / 2, width as f32 / 2.0);
        let row = |y: i32| {
            let half_chord = (radius.powi(2) - (y as f32 + 0.5 - radius).powi(2)).sqrt();
            let inset = (radius - half_chord).round() as i32;
            Rect::sized(corner + IVec2::new(inset, y), IVec2::new(width - 2 * inset, 1))
        };
        (0..width).map(row).collect()
    }
}

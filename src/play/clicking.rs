//! Where a click means to walk.

use super::floor_plan::{Entrance, FloorPlan, tiles_around};
use super::{Explorer, WallMode};
use crate::art::{Role, family};
use crate::iso::MapPos;
use crate::map::{Map, STOREY};
use crate::sim::Spot;
use crate::view::{Pick, storey_at};
use crate::world::{Object, ObjectId};

/// How far in front of a wall a walk to it ends, in tiles.
const STANDOFF: f32 = 0.47;

/// How near its doorstep a player counts as being at a door, in tiles.
const AT_THE_DOOR: f32 = 1.5;

/// A single picture that is this many tiles wide, and over a storey high, is taken for a building.
const NARROWEST_BUILDING: f32 = 2.0;

/// What an object is to someone who clicks on it.
enum ClickTarget {
    /// A floor, a stair, or something to open.
    Itself,
    /// A wall or a roof.
    PieceOfBuilding(Role),
    /// A barn or a tower, whose door is in its front, this many tiles from its middle.
    WholeBuilding(f32),
}

impl Explorer {
    /// Whether a click on an object means the object, and not what is behind it.
    pub fn can_be_walked_to(&self, id: ObjectId) -> bool {
        let Some(object) = self.world.get(id) else { return false };
        match target_of(self.world.map(), object) {
            Some(ClickTarget::PieceOfBuilding(Role::Wall)) => !self.gives_way(object),
            target => target.is_some(),
        }
    }

    /// Whether a wall is one that drops as the cursor comes near. Were it pointed at, it would drop, be
    /// pointed past, and rise again.
    fn gives_way(&self, wall: Object) -> bool {
        let storey = storey_at(wall.z - self.world.ground_z(wall.position));
        self.preferences.walls != WallMode::Full && self.opened_storey(self.player()) == Some(storey)
    }

    /// Where a click means to go: for the outside of a building to its door and then in, and for any other wall to its foot.
    pub fn goal_of(&self, Pick { object, position, z }: Pick) -> Spot {
        let picked = Spot { position, z };
        let Some(object) = object.and_then(|id| self.world.get(id)) else { return picked };
        match target_of(self.world.map(), object) {
            None | Some(ClickTarget::Itself) => picked,
            Some(ClickTarget::PieceOfBuilding(role)) => self.goal_by_piece(object, role),
            Some(ClickTarget::WholeBuilding(to_front)) => self.in_front_of(object, to_front + STANDOFF),
        }
    }

    fn goal_by_piece(&self, piece: Object, role: Role) -> Spot {
        let plan = FloorPlan::around(&self.world, piece.position);
        // A face stands in the tile that it looks into, and a post on the corner of four.
        let is_inner = tiles_around(piece.position, 0.01).all(|tile| plan.encloses(tile));
        let foot = match role {
            Role::Roof => self.ground_at(piece.position),
            _ => self.in_front_of(piece, STANDOFF),
        };
        if is_inner && role == Role::Wall {
            return foot;
        }
        let Some(room) = tiles_around(piece.position, 0.3).find(|&tile| plan.encloses(tile)) else {
            return self.ground_at(foot.position);
        };
        let building = plan.building_at(room);
        let player = self.player();
        let is_own_wall = role == Role::Wall
            && building.tiles.contains(&player.position.tile())
            && (foot.z - player.z).abs() < STOREY / 2.0;
        if is_own_wall {
            return Spot { position: MapPos::center_of(room), ..foot };
        }
        let distance = |entrance: &Entrance| player.position.to(entrance.doorstep).length();
        let nearest = building.entrances.into_iter().min_by(|a, b| distance(a).total_cmp(&distance(b)));
        // A door on the far side cannot be clicked, so a second click on the building enters it.
        let has_arrived = |entrance: &Entrance| {
            distance(entrance) < AT_THE_DOOR && !building.tiles.contains(&player.position.tile())
        };
        self.ground_at(match nearest {
            Some(entrance) if has_arrived(&entrance) => entrance.inside,
            Some(entrance) => entrance.doorstep,
            None => foot.position,
        })
    }

    /// The floor of an object's storey, some tiles from its middle the way that it faces.
    fn in_front_of(&self, object: Object, tiles: f32) -> Spot {
        let storey = storey_at(object.z - self.world.ground_z(object.position));
        let ground = self.ground_at(object.position.offset(object.facing.direction() * tiles));
        Spot { z: ground.z + f32::from(storey) * STOREY, ..ground }
    }

    fn ground_at(&self, position: MapPos) -> Spot {
        Spot { position, z: self.world.ground_z(position) }
    }
}

/// `None` for what a click sees through: trees, crowds and clutter.
fn target_of(map: &Map, object: Object) -> Option<ClickTarget> {
    let kind = &map.kinds[object.kind];
    let look = &map.art[kind.look];
    match look.role {
        _ if kind.becomes.is_some() || family(&kind.name) == "step" => Some(ClickTarget::Itself),
        Role::Floor => Some(ClickTarget::Itself),
        Role::Wall | Role::Roof => Some(ClickTarget::PieceOfBuilding(look.role)),
        Role::Thing => {
            let size = kind.body?.size();
            let is_large = size.max_element() >= NARROWEST_BUILDING && look.height > STOREY;
            // Imported art says nothing true about its size, and what sways is a tree.
            let is_built = look.layer.is_none() && look.sway == 0.0 && !kind.moves();
            (is_large && is_built).then_some(ClickTarget::WholeBuilding(size.x / 2.0))
        }
    }
}

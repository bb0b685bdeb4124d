//! Walls, their wallpaper, and what is cut into them.

use glam::IVec2;
use rustc_hash::FxHashMap;

use super::site::{Site, dice};
use super::{Aim, Paint, Piece, Use};
use crate::iso::{MapPos, Rect, Rotation};
use crate::map::file::Thing;
use crate::map::{KindId, Side};

/// The place for one face: the inside of one side of a tile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Edge {
    pub tile: IVec2,
    pub side: Side,
    /// As a thing's.
    lift: u16,
}

impl Edge {
    pub fn nearest(point: MapPos, lift: u16) -> Self {
        let from_middle = MapPos::center_of(point.tile()).to(point);
        let nearness = |side: &Side| from_middle.dot(side.step().as_vec2());
        let side = Side::ALL.into_iter().max_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        Self { tile: point.tile(), side: side.unwrap_or(Side::East), lift }
    }

    pub fn other_face(self) -> Self {
        Self { tile: self.tile + self.side.step(), side: self.side.opposite(), ..self }
    }

    fn face(self, kind: KindId) -> Thing {
        let (position, facing) = self.side.face_of(self.tile);
        Thing { lift: self.lift, facing, ..Thing::new(kind, position) }
    }

    /// A thing on the line between the two faces, turned as this one is.
    fn astride(self, kind: KindId) -> Thing {
        let middle = MapPos::center_of(self.tile).offset(self.side.step().as_vec2() / 2.0);
        Thing { at: Thing::new(kind, middle).at, ..self.face(kind) }
    }
}

/// The tiles that a wall dragged between two points stands in, and their side that it is on.
pub(super) fn line(from: MapPos, to: MapPos) -> (Rect, Side) {
    let (first, way) = (from.tile(), from.to(to));
    if to.tile() == first || way.length() < 0.7 {
        return (Rect::of_point(first), Edge::nearest(from, 0).side);
    }
    let is_past_middle = MapPos::center_of(first).to(from).cmpge(Default::default());
    let (last, side) = if way.x.abs() > way.y.abs() {
        (first.with_x(to.tile().x), if is_past_middle.y { Side::South } else { Side::North })
    } else {
        (first.with_y(to.tile().y), if is_past_middle.x { Side::East } else { Side::West })
    };
    (Rect { min: first.min(last), max: first.max(last) + 1 }, side)
}

impl Site<'_> {
    /// The edge on the storey in hand.
    pub fn edge(&self, tile: IVec2, side: Side) -> Edge {
        Edge { tile, side, lift: self.floor() }
    }

    /// The storey in hand, as a thing's lift.
    pub fn floor(&self) -> u16 {
        (self.hand.lift() * Thing::UNIT as f32) as u16
    }

    /// Where a face or a door is.
    pub fn edge_of(&self, thing: Thing) -> Option<Edge> {
        let inward = thing.position().offset(thing.facing.direction() * 0.1);
        matches!(self.kit.use_of(thing.kind), Use::Face(..) | Use::Door)
            .then(|| Edge::nearest(inward, thing.lift))
    }

    /// That of the wall pointed at, or else the nearest to the point on the floor.
    pub fn edge_meant_by(&self, aim: Aim) -> Edge {
        aim.thing.and_then(|thing| self.edge_of(thing)).unwrap_or(Edge::nearest(aim.at, self.floor()))
    }

    /// The face on an edge, with its style and piece.
    pub fn face_on(&self, edge: Edge) -> Option<(Thing, usize, Piece)> {
        self.document.things_in(Rect::of_point(edge.tile)).find_map(|thing| {
            let Use::Face(style, piece) = self.kit.use_of(thing.kind) else { return None };
            (self.edge_of(thing) == Some(edge)).then_some((thing, style, piece))
        })
    }

    /// Puts what is in hand along one side of each tile. A new wall's other face is in `outside`,
    /// unless the tile beyond has a face there already, which is left alone.
    pub fn build_along(&mut self, tiles: Rect, side: Side, outside: usize) {
        for tile in tiles.intersection(self.document.bounds()).points() {
            let edge = self.edge(tile, side);
            if let Paint::Thing(fence) = self.hand.paint {
                self.fence(edge, fence);
                continue;
            }
            // Its other face would have nowhere to stand.
            if !self.document.bounds().contains(edge.other_face().tile) {
                continue;
            }
            let (own, other) = (self.face_on(edge), self.face_on(edge.other_face()));
            let piece = own.or(other).map_or(Piece::Wall, |(.., piece)| piece);
            self.set_face(edge, self.hand.wallpaper, piece);
            if other.is_none() {
                self.set_face(edge.other_face(), outside, piece);
            }
        }
    }

    /// Walls around `tiles`, with posts at their corners and a floor.
    pub fn build_room(&mut self, tiles: Rect) -> Result<(), String> {
        if tiles.is_empty() {
            return Ok(());
        }
        let corners = [tiles.min, tiles.max, tiles.min.with_x(tiles.max.x), tiles.max.with_x(tiles.min.x)];
        let bare_corners: Vec<_> = corners.into_iter().filter(|&corner| !self.has_wall_at(corner)).collect();
        for side in Side::ALL {
            let inner = tiles.intersection(tiles.shifted(-side.step()));
            tiles.without(inner).for_each(|row| self.build_along(row, side, self.hand.outside));
        }
        if !matches!(self.hand.paint, Paint::Wallpaper(_)) {
            return Ok(());
        }
        for (post, corner) in self.kit.post(self.hand.outside).into_iter().cycle().zip(bare_corners) {
            self.document.add(Thing { lift: self.floor(), ..Thing::new(post, MapPos(corner.as_dvec2())) });
        }
        let floor = self.kit.plain_floor(self.hand.storey);
        floor.filter(|_| self.hand.floors_rooms).map_or(Ok(()), |floor| self.scatter(floor, &[tiles]))
    }

    /// Gives a face another style, if there is one there.
    pub fn repaper(&mut self, edge: Edge, style: usize) {
        if let Some((.., piece)) = self.face_on(edge) {
            self.set_face(edge, style, piece);
        }
    }

    /// Likewise for every face on this storey that looks into an area.
    pub fn repaper_all(&mut self, area: &[Rect], style: usize) {
        let mut rows = FxHashMap::<i32, Vec<Rect>>::default();
        area.iter().for_each(|&tiles| {
            (tiles.min.y..tiles.max.y).for_each(|y| rows.entry(y).or_default().push(tiles))
        });
        let is_inside = |edge: &Edge| {
            rows.get(&edge.tile.y).is_some_and(|row| row.iter().any(|tiles| tiles.contains(edge.tile)))
        };
        let near = self.document.things_in(area.iter().copied().fold(Rect::default(), Rect::union));
        let faces = near.filter(|thing| {
            matches!(self.kit.use_of(thing.kind), Use::Face(..)) && thing.lift == self.floor()
        });
        let edges: Vec<_> = faces.filter_map(|face| self.edge_of(face)).filter(is_inside).collect();
        edges.into_iter().for_each(|edge| self.repaper(edge, style));
    }

    /// Gives both faces of a wall another piece, and says whether there was a wall.
    pub fn open(&mut self, edge: Edge, piece: Piece) -> bool {
        let faces =
            [edge, edge.other_face()].map(|edge| self.face_on(edge).map(|(_, style, _)| (edge, style)));
        faces.into_iter().flatten().for_each(|(edge, style)| self.set_face(edge, style, piece));
        self.clear_astride(edge, Use::Door);
        faces != [None; 2]
    }

    /// Hangs a door in a wall, cutting a doorway for it.
    pub fn hang_door(&mut self, edge: Edge, door: KindId) {
        if self.open(edge, Piece::Doorway) {
            self.document.add(edge.astride(door));
        }
    }

    pub fn fence(&mut self, edge: Edge, fence: KindId) {
        if self.face_on(edge).is_none() {
            self.clear_astride(edge, Use::Fence);
            // Its length is along its own x, and the same either way round.
            let facing = Side::ALL[edge.side as usize % 2].facing().turned(Rotation::new(1));
            self.document.add(edge.astride(fence).turned_to(facing));
        }
    }

    /// Takes away both faces of a wall, and its door.
    pub fn demolish(&mut self, edge: Edge) {
        let faces = [edge, edge.other_face()].map(|edge| self.face_on(edge));
        faces.into_iter().flatten().for_each(|(face, ..)| self.remove(face));
        self.clear_astride(edge, Use::Door);
    }

    fn set_face(&mut self, edge: Edge, style: usize, piece: Piece) {
        let old = self.face_on(edge);
        let kind = self.kit.face(style, piece, dice(edge.tile).u64(..));
        if let Some(kind) = kind
            .filter(|_| old.is_none_or(|(_, old_style, old_piece)| (old_style, old_piece) != (style, piece)))
        {
            old.into_iter().for_each(|(face, ..)| self.remove(face));
            self.clear_astride(edge, Use::Fence);
            self.document.add(edge.face(kind));
        }
    }

    fn clear_astride(&mut self, edge: Edge, what: Use) {
        let (place, kit) = (edge.astride(KindId::default()), self.kit);
        // On the map's far edges it is a hair inside.
        self.document.remove_where(Rect::of_point(place.tile()).grown(1), |thing| {
            thing.at.chebyshev_distance(place.at) <= 1
                && (thing.lift, kit.use_of(thing.kind)) == (place.lift, what)
        });
    }

    /// Whether a wall runs to a corner of tiles.
    fn has_wall_at(&self, corner: IVec2) -> bool {
        let edges = [(0, Side::North), (0, Side::West), (-1, Side::South), (-1, Side::East)];
        edges.into_iter().any(|(back, side)| self.face_on(self.edge(corner + back, side)).is_some())
    }
}

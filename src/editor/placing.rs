//! Puts things down, one at a time or over an area.

use glam::{IVec2, Vec2};
use rustc_hash::FxHashSet;

use super::site::{Site, dice, storey_of};
use super::walls::Edge;
use super::{Aim, Tool, Use};
use crate::art::{Footprint, Stance, family};
use crate::iso::{Facing, MapPos, Rect};
use crate::map::file::Thing;
use crate::map::{KindId, STOREY, Side, WALL_FACE};

/// The most things that one gesture places.
const MOST_AT_ONCE: u64 = 2_000_000;
/// A roof goes over the walls that are this near, in tiles.
const EAVES_REACH: i32 = 6;

impl Site<'_> {
    pub fn place_one(&mut self, kind: KindId, aim: Aim) {
        let what = self.kit.use_of(kind);
        let tiles = self.tiles_at(kind, aim);
        match what {
            Use::Door => return self.hang_door(self.edge_meant_by(aim), kind),
            Use::Fence if self.hand.snaps => return self.fence(Edge::nearest(aim.at, self.floor()), kind),
            _ if what.is_laid() => {
                return self.lay(kind, self.places_over(kind, &[Rect::of_point(aim.tile())]));
            }
            _ => {}
        }
        let variants = self.variants(kind);
        let mut thing = self.varied(&variants, aim.at, aim.tile());
        if let Some(table) = aim.thing.filter(|_| what == Use::Trinket) {
            thing = thing.lifted(table.height() + self.kit.look(table.kind).height);
        } else if self.hand.snaps || what == Use::Stairs {
            thing.at = Thing::new(kind, self.snapped(thing, tiles)).at;
        }
        // A drag would otherwise pile them up.
        let (room, size) =
            (self.kit.span(kind, thing.facing).max(Vec2::splat(0.2)) * 0.9, self.kit.size(kind));
        let crowds = |other: Thing| {
            (variants.contains(&other.kind), other.lift) == (true, thing.lift)
                && thing.position().to(other.position()).abs().cmplt(room).all()
        };
        let near = Rect::of_point(thing.tile()).grown(size.max_element() as i32 + 1);
        if !self.document.things_in(near).any(crowds) && self.document.add(thing) && what == Use::Stairs {
            let (kit, above) = (self.kit, self.hand.storey + 1);
            let is_floor = |other: Thing| kit.use_of(other.kind).is_floor() && storey_of(other) == above;
            self.document.remove_where(self.kit.tiles_under(thing), is_floor);
        }
    }

    /// Floors and roofs cover all of an area. Anything else is strewn where nothing stands.
    pub fn scatter(&mut self, kind: KindId, area: &[Rect]) -> Result<(), String> {
        let is_laid = self.kit.use_of(kind).is_laid();
        let (cells, bounds) = (self.cells(kind), area.iter().copied().fold(Rect::default(), Rect::union));
        let share = if is_laid { 1.0 } else { self.hand.density };
        let count = (area.iter().map(|tiles| tiles.area()).sum::<u64>() as f32 * share) as u64
            / cells.element_product() as u64;
        if count > MOST_AT_ONCE {
            return Err(format!(
                "that would place {count} things, and the limit is {MOST_AT_ONCE} at a time"
            ));
        }
        if is_laid {
            self.lay(kind, self.places_over(kind, area));
            return Ok(());
        }
        let starts_a_place = |tile: &IVec2| (*tile - bounds.min) % cells == IVec2::ZERO;
        let places = area
            .iter()
            .flat_map(|tiles| tiles.points())
            .filter(starts_a_place)
            .map(|tile| Rect::sized(tile, cells));
        let taken = self.tiles_under_all(bounds, |thing| {
            let lies =
                matches!(self.kit.use_of(thing.kind), Use::Paving | Use::Slab | Use::Face(..) | Use::Fence);
            storey_of(thing) == self.hand.storey && !lies
        });
        let variants = self.variants(kind);
        let floats = self.kit.look(kind).stance == Stance::Flat;
        for tiles in places.filter(|tiles| !tiles.points().any(|tile| taken.contains(&tile))) {
            let mut rng = dice(tiles.min + kind.index() as i32);
            let jitter =
                if self.hand.snaps { Vec2::ZERO } else { (Vec2::new(rng.f32(), rng.f32()) - 0.5) * 0.8 };
            if rng.f32() < share && (floats || !self.document.tile(tiles.min).is_wet()) {
                self.document.add(self.varied(&variants, middle(tiles).offset(jitter), tiles.min));
            }
        }
        Ok(())
    }

    /// Places for a floor or a roof that meet edge to edge, and cover all of an area.
    fn places_over(&self, kind: KindId, area: &[Rect]) -> Vec<Rect> {
        let cells = self.cells(kind);
        // All of a stroke keeps to the grid of its first dab.
        let origin = match self.hand.tool {
            Tool::Brush => self.tiles_at(kind, self.from).min,
            _ => area.iter().copied().fold(Rect::default(), Rect::union).min,
        };
        let bounds = self.document.bounds();
        let on_map = area.iter().map(|tiles| tiles.intersection(bounds)).filter(|tiles| !tiles.is_empty());
        let steps = on_map.flat_map(|tiles| {
            let [first, last] = [tiles.min, tiles.max - 1].map(|tile| (tile - origin).div_euclid(cells));
            Rect { min: first, max: last + 1 }.points()
        });
        // One at the map's edge is moved in, until its middle is on the map.
        let (least, most) = (bounds.min - cells / 2, bounds.max - 1 - cells / 2);
        steps.map(|step| Rect::sized((origin + step * cells).clamp(least, most), cells)).collect()
    }

    /// Lays floors or roofs, in place of any that are there.
    fn lay(&mut self, kind: KindId, mut places: Vec<Rect>) {
        let (kit, storey) = (self.kit, self.hand.storey);
        let (what, bounds) = (kit.use_of(kind), places.iter().copied().fold(Rect::default(), Rect::union));
        let is_wall =
            |thing: Thing| matches!(kit.use_of(thing.kind), Use::Face(..)) && storey_of(thing) == storey;
        let is_over_walls =
            what == Use::Roof && self.document.things_in(bounds.grown(EAVES_REACH)).any(is_wall);
        let storey = storey + u8::from(is_over_walls);
        let stairwells = self.tiles_under_all(bounds, |thing| {
            what != Use::Roof && kit.use_of(thing.kind) == Use::Stairs && storey_of(thing) + 1 == storey
        });
        places.retain(|tiles| !tiles.points().any(|tile| stairwells.contains(&tile)));

        // Paving upstairs needs something to lie on.
        let slab = kit.plain_floor(storey).filter(|_| what == Use::Paving && storey > 0);
        let slabs = slab.into_iter().flat_map(|slab| {
            places.iter().flat_map(|tiles| tiles.points()).map(move |tile| (Rect::of_point(tile), slab))
        });
        let laid = slabs.chain(places.iter().map(|&tiles| (tiles, kind)));
        let mut laid: FxHashSet<_> = laid
            .map(|(tiles, kind)| {
                let sunk = if kit.use_of(kind) == Use::Slab { kit.look(kind).height } else { 0.0 };
                let thing = Thing::new(kind, middle(tiles)).turned_to(self.hand.facing);
                kit.settled(thing.lifted(f32::from(storey) * STOREY - sunk))
            })
            .collect();
        let covered: FxHashSet<_> = places.iter().flat_map(|tiles| tiles.points()).collect();
        let is_plinth = |kind| kit.use_of(kind) == Use::Paving && !kit.look(kind).shadows.is_empty();
        self.document.remove_where(bounds, |old| {
            let is_rival = match kit.use_of(old.kind) {
                // A house's shadow outlasts a change of its floor.
                Use::Paving if is_plinth(old.kind) && !is_plinth(kind) => false,
                Use::Paving | Use::Slab => what != Use::Roof,
                other => other == what,
            };
            is_rival && storey_of(old) == storey && covered.contains(&old.tile()) && !laid.contains(&old)
        });
        self.document.things_in(bounds).for_each(|old| _ = laid.remove(&old));
        let mut laid = Vec::from_iter(laid);
        laid.sort_unstable_by_key(|thing| (thing.at.y, thing.at.x, thing.lift));
        laid.into_iter().for_each(|thing| _ = self.document.add(thing));
    }

    /// In the middle of its tiles, or with its back to the wall if there is one behind it.
    fn snapped(&self, thing: Thing, tiles: Rect) -> MapPos {
        let Footprint::Box(size) = self.kit.look(thing.kind).footprint else { return middle(tiles) };
        let back = Side::ALL[thing.facing.side().quarter_turns() as usize].opposite();
        let last_row = tiles.without(tiles.intersection(tiles.shifted(-back.step()))).flat_map(Rect::points);
        let has_wall = { last_row }.any(|tile| self.face_on(self.edge(tile, back)).is_some());
        let slack = (tiles.size().dot(back.step().abs()) as f32 - size.x) / 2.0 - WALL_FACE;
        middle(tiles).offset(back.step().as_vec2() * if has_wall { slack } else { 0.0 })
    }

    /// The tiles that a kind would take, centred on the pointer.
    fn tiles_at(&self, kind: KindId, aim: Aim) -> Rect {
        let cells = self.cells(kind);
        Rect::sized((aim.at.0 - cells.as_dvec2() / 2.0).round().as_ivec2(), cells)
    }

    /// How many tiles a kind takes along x and y, turned as the hand has it.
    fn cells(&self, kind: KindId) -> IVec2 {
        (self.kit.span(kind, self.hand.facing) - 0.25).ceil().as_ivec2().max(IVec2::ONE)
    }

    fn variants(&self, kind: KindId) -> Vec<KindId> {
        if self.hand.varies {
            self.kit.kinds.variants(family(&self.kit.kinds[kind].name))
        } else {
            vec![kind]
        }
    }

    fn varied(&self, variants: &[KindId], at: MapPos, tile: IVec2) -> Thing {
        let mut rng = dice(tile);
        let kind = variants[rng.usize(..variants.len())];
        let is_round = matches!(self.kit.look(kind).footprint, Footprint::Circle(_))
            && self.kit.kinds[kind].parts.is_empty();
        let facing =
            if self.hand.varies && is_round { Facing::new(2 * rng.i32(0..4)) } else { self.hand.facing };
        Thing { lift: self.floor(), facing, ..Thing::new(kind, at) }
    }

    fn tiles_under_all(&self, area: Rect, counts: impl Fn(Thing) -> bool) -> FxHashSet<IVec2> {
        let things = self.document.things_in(area.grown(self.kit.reach())).filter(|&thing| counts(thing));
        things.flat_map(|thing| self.kit.tiles_under(thing).points()).collect()
    }
}

fn middle(tiles: Rect) -> MapPos {
    MapPos((tiles.min + tiles.max).as_dvec2() / 2.0)
}

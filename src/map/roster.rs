//! Reads `assets/kinds.toml`, which says what each look does.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Groups, Kind, KindError, KindId, Kinds, Motion, Species};
use crate::art::{Catalog, Footprint, LookId, Role, Stance, family};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Roster {
    passable: Vec<String>,
    decals: Vec<String>,
    becomes: BTreeMap<String, String>,
    movers: BTreeMap<String, Mover>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Mover {
    radius: f32,
    vision: Option<f32>,
    walk: f32,
    run: f32,
    rests: f32,
    chases: Vec<String>,
    catches: bool,
    flees: Vec<String>,
    follows: Vec<String>,
    uses_roads: bool,
}

impl Kinds {
    /// The families of the built-in creatures, and the player's.
    pub fn built_in_movers() -> Result<Vec<String>, KindError> {
        Ok(Roster::built_in()?.movers.into_keys().collect())
    }

    /// A kind for each look, with the same name and index: the built-in creatures, and scenery.
    pub fn for_art(art: &Catalog) -> Result<Self, KindError> {
        let roster = Roster::built_in()?;
        let (mut kinds, kind_of) = (Self::default(), |look: LookId| KindId(look.index() as u16));
        for (id, look) in art.looks() {
            let family = family(&look.name);
            let mut kind = Kind::new(&look.name, id, Motion::Still);
            if let Some(mover) = roster.movers.get(family) {
                kind.body = Some(Footprint::Circle(mover.radius));
                kind.groups = roster.group(family)?;
                kind.motion = roster.motion(mover)?;
            } else if look.stance == Stance::Upright
                && look.layer.is_none()
                && look.parts.is_empty()
                && !roster.passable.iter().any(|name| name == family)
            {
                kind.body = Some(look.footprint);
            }
            kind.is_decal =
                look.stance == Stance::Flat && roster.decals.iter().any(|name| family.starts_with(name));
            let is_paving = kind.is_decal && matches!(look.footprint, Footprint::Box(_));
            kind.floor = (is_paving || look.role == Role::Floor).then(|| look.footprint.size());
            kind.parts = look.parts.iter().map(|part| (kind_of(part.look), part.at)).collect();
            // A variant becomes the same variant: `door_2` becomes `door_open_2`.
            let used =
                roster.becomes.get(family).and_then(|other| art.find(&look.name.replacen(family, other, 1)));
            kind.becomes = used.map(kind_of);
            kinds.add(kind)?;
        }
        Ok(kinds)
    }
}

impl Roster {
    fn built_in() -> Result<Self, KindError> {
        toml::from_str(include_str!("../../assets/kinds.toml"))
            .map_err(|cause| KindError { name: "kinds.toml".into(), cause: cause.to_string() })
    }

    /// Each family of movers is a group of its own.
    fn group(&self, family: &str) -> Result<Groups, KindError> {
        let place = self.movers.keys().take(32).position(|name| name == family);
        let unknown = || KindError { name: family.into(), cause: "is not among the first 32 movers".into() };
        place.map(|place| Groups::only(place as u32)).ok_or_else(unknown)
    }

    fn motion(&self, mover: &Mover) -> Result<Motion, KindError> {
        let &Mover { walk, run, rests, uses_roads, .. } = mover;
        let Some(vision) = mover.vision else { return Ok(Motion::Driven) };
        let groups =
            |names: &[String]| names.iter().try_fold(Groups::NONE, |all, name| Ok(all | self.group(name)?));
        let (chases, flees, follows) =
            (groups(&mover.chases)?, groups(&mover.flees)?, groups(&mover.follows)?);
        let catches = if mover.catches { chases } else { Groups::NONE };
        Ok(Motion::Creature(Species {
            walk,
            run,
            vision,
            rests,
            chases,
            catches,
            flees,
            follows,
            uses_roads,
        }))
    }
}

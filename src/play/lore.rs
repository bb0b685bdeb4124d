//! Names, greetings and finds. Each is chosen by an object's own number, so it never changes.

use crate::art::family;
use crate::world::{Mood, ObjectId, World};

const NAME_STARTS: [&str; 16] = [
    "Al", "Bry", "Cor", "Dun", "El", "Fen", "Gar", "Hal", "Is", "Jor", "Kes", "Lor", "Mir", "Nim", "Or",
    "Tam",
];
const NAME_ENDS: [&str; 16] = [
    "an", "eth", "wyn", "ric", "a", "dor", "iel", "mund", "ix", "ora", "ley", "vin", "ka", "ith", "o", "ren",
];

const FINDS: [&str; 12] = [
    "a purse of old silver",
    "a map of a coast that no one knows",
    "a ring with a green stone",
    "a bundle of love letters",
    "a key to no lock hereabouts",
    "a star that fell and cooled",
    "a jar of honey, still good",
    "a tiny brass dragon",
    "the crown of a very small king",
    "a compass that points at home",
    "a flute carved from antler",
    "seeds of a tree thought lost",
];

/// What each family says when greeted.
const GREETINGS: [(&str, &[&str]); 12] = [
    (
        "villager",
        &[
            "Fine day for it.",
            "Mind the wolves past the fields.",
            "They say the ruins hide a chest.",
            "Dig where the earth is fresh.",
        ],
    ),
    (
        "adventurer",
        &[
            "Looking for a group?",
            "I once walked to the snow and back.",
            "There is a fine view from the tower.",
            "Well met!",
        ],
    ),
    ("guard", &["All quiet.", "No wolf passes this gate.", "Keep to the road after dark."]),
    ("minotaur", &["(It snorts.)"]),
    ("dog", &["Woof!"]),
    ("sheep", &["Baa."]),
    ("cow", &["Moo."]),
    ("chicken", &["Cluck."]),
    ("wolf", &["Grrr."]),
    ("fox", &["Yip!"]),
    ("deer", &["(Its ears twitch.)"]),
    ("rabbit", &["(Its nose twitches.)"]),
];

/// What an adventurer's name plate says; `None` for anyone else.
pub fn adventurer_title(world: &World, id: ObjectId) -> Option<String> {
    let (kind, value) = (world.get(id)?.kind, usize::from(world.value_of(id)?));
    let level = 1 + (value * 7 + kind.index() * 13) % 60;
    (family(&world.map().kinds[kind].name) == "adventurer")
        .then(|| format!("{}{} {level}", NAME_STARTS[value % 16], NAME_ENDS[value / 16]))
}

/// What to call an object under the cursor.
pub fn describe(world: &World, id: ObjectId) -> Option<String> {
    let object = world.get(id)?;
    let kind = &world.map().kinds[object.kind];
    // An imported tile has no name worth showing, and a building's piece needs no size.
    world.map().art[kind.look].layer.is_none().then_some(())?;
    let words = kind.name.split('_').filter(|word| !word.starts_with(|letter: char| letter.is_ascii_digit()));
    let name = adventurer_title(world, id).unwrap_or_else(|| words.collect::<Vec<_>>().join(" "));
    Some(match object.mood {
        Mood::Chasing => name + ", chasing",
        Mood::Fleeing => name + ", fleeing",
        Mood::Feeding => name + ", feeding",
        Mood::Wandering | Mood::Resting => name,
    })
}

pub(super) fn greeting(kind_name: &str, value: u8) -> &'static str {
    let lines = GREETINGS
        .iter()
        .find(|(name, _)| *name == family(kind_name))
        .map_or(&["..."][..], |(_, lines)| lines);
    lines[usize::from(value) % lines.len()]
}

pub(super) fn find(value: u8) -> &'static str {
    FINDS[usize::from(value) % FINDS.len()]
}

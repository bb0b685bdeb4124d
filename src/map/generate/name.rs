//! Invented place names.

use fastrand::Rng;

use super::biome::Biome;

const TOWN_ENDINGS: &str = "bury chester gate haven market minster port stead ton wick hold borough";
const VILLAGE_ENDINGS: &str = "by combe cote croft dale den field ham hollow ley stow thorpe well worth fold";

/// A name that suits a settlement's country and size.
pub fn invent(rng: &mut Rng, biome: Biome, is_town: bool) -> String {
    let beginnings = match biome {
        Biome::Meadow => {
            "Apple Barley Bell Clover Fair Hay Honey Lark Linnet Merry Mill Poppy Sorrel Thistle Wren"
        }
        Biome::Forest => {
            "Acorn Alder Birch Bracken Briar Elder Fern Fox Hart Hazel Holly Maple Moss Owl Rowan"
        }
        Biome::Marsh => "Bittern Eel Fen Heron Mire Mist Osier Peat Reed Rush Sedge Teal Willow",
        Biome::Desert => "Amber Brass Cinder Dune Dust Ember Glass Ochre Saffron Salt Sun Tawny",
        Biome::Snow => "Cold Ermine Frost Hail Hoar Ice North Pale Rime Silver White Winter",
        Biome::Upland => "Cairn Copper Crag Eagle Flint Gorse Grey High Iron Raven Slate Tor",
    };
    let endings = if is_town { TOWN_ENDINGS } else { VILLAGE_ENDINGS };
    let any_word = |words: &'static str| rng.choice(words.split(' ').collect::<Vec<_>>()).unwrap_or_default();
    [beginnings, endings].map(any_word).concat()
}

//! What the user's layout calls each key.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winit::event::KeyEvent;
use winit::keyboard::{KeyCode, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;

/// Systems tell a key's name only with a press, so each is learned then.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct KeyNames(BTreeMap<String, String>);

impl KeyNames {
    /// The name of the key at a position: its name on a US keyboard, until it has been pressed.
    pub fn of(&self, key: KeyCode) -> String {
        self.0.get(&format!("{key:?}")).cloned().unwrap_or_else(|| usual_name(key))
    }

    pub(super) fn learn_from(&mut self, event: &KeyEvent) {
        if let (PhysicalKey::Code(key), Some(printed)) =
            (event.physical_key, event.key_without_modifiers().to_text())
        {
            self.learn(key, printed);
        }
    }

    /// The top row goes by its digits, whatever else is printed there.
    pub(super) fn learn(&mut self, key: KeyCode, printed_on_it: &str) {
        if matches!(usual_name(key).as_bytes(), [letter] if !letter.is_ascii_digit()) {
            self.0.insert(format!("{key:?}"), printed_on_it.to_uppercase());
        }
    }
}

/// On a US keyboard.
fn usual_name(key: KeyCode) -> String {
    let shorter = [
        ("Key", ""),
        ("Digit", ""),
        ("Period", "."),
        ("BracketLeft", "["),
        ("BracketRight", "]"),
        ("Arrow", ""),
        ("Numpad", "Keypad "),
        ("Add", "+"),
        ("Subtract", "-"),
        ("Equal", "="),
        ("Minus", "-"),
        ("ShiftLeft", "Shift"),
        ("ShiftRight", "Right Shift"),
    ];
    shorter.iter().fold(format!("{key:?}"), |name, (long, short)| name.replace(long, short))
}

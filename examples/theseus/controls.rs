//! The one table of keys, for input and for the panel.

use quadscroll::app::Input;
use quadscroll::app::KeyCode::{self, *};
use quadscroll::glam::IVec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    /// A way on the screen, which is yet to be turned to one of the map's axes.
    Arrow(IVec2),
    /// A way in view space: +x is down-right, and +y down-left.
    Step(IVec2),
    Pass,
    Undo,
    Restart,
    Level(isize),
    Rotate(i32),
    ToggleAxes,
    ToggleSound,
    ToggleHelp,
}

pub const TABLE: [(Order, &[KeyCode], &str); 18] = [
    (Order::Arrow(IVec2::NEG_Y), &[ArrowUp, Numpad8], ""),
    (Order::Arrow(IVec2::Y), &[ArrowDown, Numpad2], ""),
    (Order::Arrow(IVec2::X), &[ArrowRight, Numpad6], ""),
    (Order::Arrow(IVec2::NEG_X), &[ArrowLeft, Numpad4], ""),
    (Order::Step(IVec2::NEG_Y), &[KeyK, Numpad9], "up-right"),
    (Order::Step(IVec2::Y), &[KeyZ, Numpad1], "down-left"),
    (Order::Step(IVec2::X), &[KeyM, Numpad3], "down-right"),
    (Order::Step(IVec2::NEG_X), &[KeyA, Numpad7], "up-left"),
    (Order::Pass, &[Space, Numpad5], "pass"),
    (Order::Undo, &[KeyU], "undo"),
    (Order::Restart, &[KeyR], "restart"),
    (Order::Level(-1), &[Digit1], "level before"),
    (Order::Level(1), &[Digit2], "next level"),
    (Order::Rotate(-1), &[KeyQ], "turn anticlockwise"),
    (Order::Rotate(1), &[KeyE], "turn clockwise"),
    (Order::ToggleAxes, &[KeyT], "one arrow, or two together"),
    (Order::ToggleSound, &[KeyS], "sound"),
    (Order::ToggleHelp, &[F1], "hide this"),
];

/// What the keys pressed in this tick ask for. With `pairs_arrows`, a step takes two arrows together.
pub fn orders(input: &Input, pairs_arrows: bool) -> Vec<Order> {
    let order_of = |key: &KeyCode| TABLE.iter().find(|row| row.1.contains(key)).map(|row| row.0);
    let mut orders: Vec<_> = input.pressed.iter().filter_map(order_of).collect();
    let is_arrow = |order: &Order| matches!(order, Order::Arrow(_));
    if pairs_arrows && orders.extract_if(.., |order| is_arrow(order)).count() > 0 {
        let down: Vec<_> = input.held.iter().chain(&input.pressed).filter_map(order_of).collect();
        let ways = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].into_iter();
        let way: IVec2 = ways.filter(|&way| down.contains(&Order::Arrow(way))).sum();
        orders.extend(
            (way.abs() == IVec2::ONE).then_some(Order::Step(IVec2::new(way.y + way.x, way.y - way.x) / 2)),
        );
    }
    orders
        .into_iter()
        .map(|order| if let Order::Arrow(way) = order { Order::Step(way) } else { order })
        .collect()
}

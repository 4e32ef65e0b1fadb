//! Lists of choices, which the markup knows only by their indexes.

use gomoku_app::Event;

use crate::gui::port::Port;

/// The item at an index that the markup gives.
pub fn item_at<T: Copy>(items: &[T], index: i32) -> Option<T> {
    items.get(usize::try_from(index).ok()?).copied()
}

/// The index of `item` for the markup, which takes -1 for none.
pub fn index_of<T: PartialEq>(items: &[T], item: T) -> i32 {
    items.iter().position(|other| *other == item).map_or(-1, |index| index as i32)
}

/// A callback that sends the event for the item at its index. It ignores an index that has none.
pub fn on_choice<T: Copy, E: Into<Event>>(
    port: &Port,
    items: &'static [T],
    make_event: fn(T) -> E,
) -> impl Fn(i32) + use<T, E> {
    let port = port.clone();
    move |index| {
        if let Some(item) = item_at(items, index) {
            port.send(make_event(item));
        }
    }
}

/// A callback that sends the event for its index. It ignores a negative one.
pub fn on_index<E: Into<Event>>(port: &Port, make_event: fn(usize) -> E) -> impl Fn(i32) + use<E> {
    let port = port.clone();
    move |index| {
        if let Ok(index) = usize::try_from(index) {
            port.send(make_event(index));
        }
    }
}

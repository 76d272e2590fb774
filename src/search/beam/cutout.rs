//! An area of a board, as a puzzle of its own for a beam.

use super::{
    layout::Node,
    point::{Point, point},
    position::{Area, Position},
    window::Window,
};

/// No tile in particular is wanted, so the window asks for every one at its stand-in home.
pub const ANY: Point = point(0, 0);

/// The window and its start, for an area that holds the blank and the tiles of its first `wanted` rows and columns.
pub fn cut_out(position: &Position, area: Area, wanted: Point) -> (Window, Node) {
    let homes = stand_in_homes(position, area, wanted);
    let asked = if wanted == ANY { area.size } else { wanted };
    let window = Window::new(area.size, homes[area.size.place(area.own(position.blank()))], asked);
    let start = window.node(&homes);
    (window, start)
}

/// The Manhattan distance that an area has as a puzzle of its own.
pub fn disorder(position: &Position, area: Area) -> i32 {
    let homes = stand_in_homes(position, area, ANY);
    area.size.cells().zip(homes).map(|(cell, home)| (home - cell).steps()).sum()
}

/// A home within an area for the tile in each of its cells. Tiles from elsewhere get the homes whose tiles are
/// elsewhere, and then all but the wanted trade homes for as long as that brings them nearer to their own.
fn stand_in_homes(position: &Position, area: Area, wanted: Point) -> Vec<Point> {
    let mut vacant = area.cells().filter(|&tile| !area.contains(position.cells[tile]));
    let stand_in = |tile| if area.contains(tile) { tile } else { vacant.next().expect("as many left as came") };
    let tiles = || area.cells().map(|cell| position.tiles[cell]);
    let mut homes: Vec<Point> = tiles().map(stand_in).map(|home| area.own(home)).collect();
    // The blank had best end where the work goes on.
    let is_away = |tile: Point| tile == position.blank_home && !area.contains(tile);
    let aim = |tile| if is_away(tile) { area.size - point(1, 1) } else { area.own(tile) };
    let aims: Vec<Point> = tiles().map(aim).collect();
    let traders: Vec<usize> = (0..aims.len()).filter(|&place| !wanted.holds(aims[place])).collect();
    let mut has_traded = true;
    while std::mem::take(&mut has_traded) {
        for (count, &first) in traders.iter().enumerate() {
            for &second in &traders[..count] {
                if (homes[first] - homes[second]).dot(aims[first] - aims[second]) < 0 {
                    homes.swap(first, second);
                    has_traded = true;
                }
            }
        }
    }
    homes
}

//! Brings the tiles of a thin board near their homes, a window at a time.

use super::{
    point::{Point, STEPS, point},
    position::{Area, Position},
    search::Beam,
    window::Window,
};
use crate::error::Error;

/// The length of a window, and the lines that two have in common, at least.
const SIDE: i32 = 10;
const OVERLAP: i32 = 4;
/// Settling starts and ends at these mean distances of a window's tiles, in sixteenths of a step.
const UNSETTLED: i32 = 32;
const SETTLED: i32 = 24;
/// It goes on while it takes fewer moves than this for each step that it gains, as carrying would not.
const MOVES_PER_STEP: i32 = 5;

impl Beam<'_> {
    /// Goes along the board with overlapping windows, and says whether that paid well enough to do it again.
    pub(super) fn settle(&self, position: &mut Position) -> Result<bool, Error> {
        let views = position.whole.turns().filter(|view| view.size == position.whole.size);
        let view = views.min_by_key(|view| view.own(position.blank()).steps()).unwrap_or(position.whole);
        let (moves_before, steps_before) = (position.path.len(), position.steps());
        for area in view.windows(SIDE, SIDE - OVERLAP) {
            let ways = area.size.cells().zip(stand_in_homes(position, area)).map(|(cell, home)| (home - cell).steps());
            if 16 * ways.sum::<i32>() < UNSETTLED * area.size.area() {
                continue;
            }
            while !area.contains(position.blank()) {
                let way = area.cell(point(0, 0)) - position.blank();
                position.slide(STEPS.into_iter().max_by_key(|step| step.dot(way)).expect("there are four"));
            }
            let homes = stand_in_homes(position, area);
            let window = Window::new(area.size, homes[area.size.place(area.own(position.blank()))]);
            let beam = Beam { enough: SETTLED * area.size.area() / 16, ..*self };
            let path = beam.search(&window, &window.node(&homes), &mut |_| Ok(()))?.path;
            path.iter().for_each(|&direction| position.slide(area.step(STEPS[direction as usize])));
        }
        let moves = position.path.len().saturating_sub(moves_before) as i32;
        Ok(moves < MOVES_PER_STEP * (steps_before - position.steps()))
    }
}

/// A home within an area for the tile in each of its cells. Tiles from elsewhere get the homes whose tiles are
/// elsewhere, and then all trade homes for as long as that brings them nearer to their own.
fn stand_in_homes(position: &Position, area: Area) -> Vec<Point> {
    let mut vacant = area.cells().filter(|&tile| !area.contains(position.cells[tile]));
    let stand_in = |tile| if area.contains(tile) { tile } else { vacant.next().expect("as many left as came") };
    let tiles = || area.cells().map(|cell| position.tiles[cell]);
    let mut homes: Vec<Point> = tiles().map(stand_in).map(|home| area.own(home)).collect();
    // The blank had best end where the work goes on.
    let is_away = |tile: Point| tile == position.blank_home && !area.contains(tile);
    let aim = |tile| if is_away(tile) { area.size - point(1, 1) } else { area.own(tile) };
    let aims: Vec<Point> = tiles().map(aim).collect();
    let mut has_traded = true;
    while std::mem::take(&mut has_traded) {
        for first in 0..aims.len() {
            for second in 0..first {
                if (homes[first] - homes[second]).dot(aims[first] - aims[second]) < 0 {
                    homes.swap(first, second);
                    has_traded = true;
                }
            }
        }
    }
    homes
}

//! The boards along a path, side by side.

use console::style;
use tilebase::{Board, Move, Notation};

use super::{moves::spell, terminal};

const GUTTER: &str = "  ";

pub fn draw(start: &Board, path: &[Move], notation: Notation) -> String {
    let mut moves = path.iter();
    let boards: Vec<Board> = std::iter::successors(Some(*start), |board| board.slide(*moves.next()?)).collect();
    let mut panels = vec![panel("start", &boards[0], None)];
    for (number, (pair, &direction)) in (1..).zip(boards.windows(2).zip(path.iter())) {
        let label = format!("{number}: {}", spell(&pair[0], direction, notation));
        panels.push(panel(&label, &pair[1], Some(pair[0].blank())));
    }
    let panel_width = console::measure_text_width(&panels[0][0]);
    let across = (terminal::width().saturating_add(GUTTER.len()) / (panel_width + GUTTER.len())).max(1);
    let mut text = String::new();
    for shelf in panels.chunks(across) {
        for line in 0..shelf[0].len() {
            text += shelf.iter().map(|panel| panel[line].as_str()).collect::<Vec<_>>().join(GUTTER).trim_end();
            text.push('\n');
        }
    }
    text + "\n"
}

/// Lines of equal width. Brackets mark the tile in the `moved` cell, since colour may be off.
fn panel(label: &str, board: &Board, moved: Option<usize>) -> Vec<String> {
    let size = board.size();
    let digits = if size.cells() > 10 { 2 } else { 1 };
    let cell = |(cell, &tile): (usize, &u8)| match tile {
        0 => " ".repeat(digits + 2),
        _ if moved == Some(cell) => style(format!("[{tile:>digits$}]")).yellow().bold().to_string(),
        _ => format!(" {tile:>digits$} "),
    };
    let cells: Vec<String> = board.cells().iter().enumerate().map(cell).collect();
    let inner = size.columns() * (digits + 2);
    let rule = "─".repeat(inner);
    let mut lines = vec![format!(" {label:<inner$} "), format!("┌{rule}┐")];
    lines.extend(cells.chunks(size.columns()).map(|row| format!("│{}│", row.concat())));
    lines.push(format!("└{rule}┘"));
    lines
}

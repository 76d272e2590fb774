//! The boards along a path, side by side.

use console::style;
use tilebase::{Grid, Metric, Move, Notation};

use super::{
    moves::{Stage, digits, stages},
    terminal,
};

const GUTTER: &str = "  ";

/// The drawing, a row of boards at a time.
pub fn draw(start: Grid, path: &[Move], metric: Metric, notation: Notation) -> impl Iterator<Item = String> {
    let panel_width = start.shape().columns() * (digits(start.shape()) + 2) + 2;
    let across = (terminal::width().saturating_add(GUTTER.len()) / (panel_width + GUTTER.len())).max(1);
    let mut panels = stages(start, path, metric, notation).map(|stage| panel(&stage));
    let next_row = move || {
        let row: Vec<Vec<String>> = panels.by_ref().take(across).collect();
        let line = |line: usize| {
            let parts: Vec<&str> = row.iter().map(|panel| panel[line].as_str()).collect();
            format!("{}\n", parts.join(GUTTER).trim_end())
        };
        Some((0..row.first()?.len()).map(line).collect())
    };
    std::iter::from_fn(next_row).chain(["\n".into()])
}

/// Lines of equal width. Brackets mark the tile that has moved, since colour may be off.
fn panel(Stage { caption, shape, cells, moved }: &Stage) -> Vec<String> {
    let (columns, digits) = (shape.columns(), digits(*shape));
    let cell = |(cell, &tile): (usize, &u16)| match tile {
        0 => " ".repeat(digits + 2),
        _ if moved.contains(&cell) => style(format!("[{tile:>digits$}]")).yellow().bold().to_string(),
        _ => format!(" {tile:>digits$} "),
    };
    let cells: Vec<String> = cells.iter().enumerate().map(cell).collect();
    let inner = columns * (digits + 2);
    let rule = "─".repeat(inner);
    let mut lines = vec![format!(" {caption:<inner$} "), format!("┌{rule}┐")];
    lines.extend(cells.chunks(columns).map(|row| format!("│{}│", row.concat())));
    lines.push(format!("└{rule}┘"));
    lines
}

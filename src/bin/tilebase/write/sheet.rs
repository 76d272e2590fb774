//! Boards on an SVG sheet, in black and grey. Lengths are millimetres.

use std::fmt;

use tilebase::Shape;

use super::moves::{Stage, digits};

/// As wide as A4 and as high as US Letter, so that it prints whole on both.
const WIDTH: f64 = 210.0;
const HEIGHT: f64 = 279.0;
const MARGIN: f64 = 12.0;
const HEADING: f64 = 9.0;
/// The sides that a cell may have, in tenths.
const CELL_SIDES: std::ops::RangeInclusive<u8> = 28..=120;

/// Captions and headings are the program's own words, which need no escaping.
pub struct Section {
    pub heading: String,
    /// At least one, and all of one shape.
    pub panels: Vec<Stage>,
}

pub struct Sheet {
    sections: Vec<Section>,
    /// The side of a cell that holds up to two digits.
    cell: f64,
}

/// The measures of a section's panels.
struct Layout {
    shape: Shape,
    cell: f64,
    /// The size of a tile's number, where a cell is 10 units wide.
    font: f64,
}

impl Sheet {
    /// Takes the largest cells with which all fits on a page, or else the smallest that can be read.
    pub fn new(sections: Vec<Section>) -> Sheet {
        let mut sheet = Sheet { sections, cell: 0.0 };
        for tenths in CELL_SIDES.rev() {
            sheet.cell = f64::from(tenths) / 10.0;
            if sheet.fits_one_page() {
                break;
            }
        }
        sheet
    }

    pub fn fits_one_page(&self) -> bool {
        self.width() <= WIDTH && self.height() <= HEIGHT
    }

    fn layouts(&self) -> impl Iterator<Item = (&Section, Layout)> {
        self.sections.iter().map(|section| (section, Layout::new(section.panels[0].board.shape(), self.cell)))
    }

    fn width(&self) -> f64 {
        self.layouts()
            .map(|(_, layout)| 2.0 * MARGIN + layout.shape.columns() as f64 * layout.cell)
            .fold(WIDTH, f64::max)
    }

    fn height(&self) -> f64 {
        2.0 * MARGIN + self.layouts().map(|(section, layout)| layout.height(section)).sum::<f64>()
    }
}

impl Layout {
    /// Longer numbers get wider cells, and not smaller digits.
    fn new(shape: Shape, cell: f64) -> Layout {
        let font = [5.6, 5.6, 4.4, 3.5][digits(shape) - 1];
        Layout { shape, cell: cell * (5.6 / font), font }
    }

    fn height(&self, section: &Section) -> f64 {
        HEADING + section.panels.len().div_ceil(self.across()) as f64 * self.row_step()
    }

    fn gutter(&self) -> f64 {
        0.7 * self.cell
    }

    fn caption_size(&self) -> f64 {
        (0.4 * self.cell).max(2.2)
    }

    fn column_step(&self) -> f64 {
        self.shape.columns() as f64 * self.cell + self.gutter()
    }

    fn row_step(&self) -> f64 {
        1.4 * self.caption_size() + self.shape.rows() as f64 * self.cell + 0.7 * self.gutter()
    }

    fn across(&self) -> usize {
        (((WIDTH - 2.0 * MARGIN + self.gutter()) / self.column_step()) as usize).max(1)
    }

    /// Within a panel, a cell is 10 units wide.
    fn write_panel(&self, f: &mut fmt::Formatter<'_>, panel: &Stage, left: f64, top: f64) -> fmt::Result {
        let Stage { caption, board, moved } = panel;
        let (rows, columns) = (self.shape.rows(), self.shape.columns());
        let font = self.caption_size();
        writeln!(f, r#"<text x="{left:.2}" y="{:.2}" font-size="{font:.2}">{caption}</text>"#, top + font)?;
        let place = format!("translate({left:.2} {:.2}) scale({:.2})", top + 1.4 * font, self.cell / 10.0);
        writeln!(
            f,
            r#"<g transform="{place}" font-size="{}" text-anchor="middle"><title>{board:#}</title>"#,
            self.font
        )?;
        writeln!(
            f,
            r##"<rect width="{}" height="{}" fill="#ccc" stroke="#000" stroke-width=".6"/>"##,
            10 * columns,
            10 * rows
        )?;
        // The digits' middle is about 0.36 of the font's size above their base.
        let base = (50.0 + 3.6 * self.font).round() / 10.0;
        for (cell, tile) in board.tiles().iter().enumerate().filter(|&(_, &tile)| tile > 0) {
            let (x, y) = (cell % columns * 10, cell / columns * 10);
            let (paper, ink) =
                if *moved == Some(cell) { ("#222", r##" fill="#fff" font-weight="bold""##) } else { ("#fff", "") };
            write!(
                f,
                r##"<rect x="{x}" y="{y}" width="10" height="10" fill="{paper}" stroke="#000" stroke-width=".3"/>"##
            )?;
            writeln!(f, r#"<text x="{}" y="{}"{ink}>{tile}</text>"#, x + 5, y as f64 + base)?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (width, height) = (self.width().ceil(), self.height().ceil());
        let page = format!(r#"width="{width}mm" height="{height}mm" viewBox="0 0 {width} {height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {page} font-family="Helvetica, Arial, sans-serif">"#)?;
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#fff"/>"##)?;
        let mut top = MARGIN;
        for (section, layout) in self.layouts() {
            let heading = &section.heading;
            writeln!(
                f,
                r#"<text x="{MARGIN}" y="{:.2}" font-size="4.2" font-weight="bold">{heading}</text>"#,
                top + 6.0
            )?;
            for (index, panel) in section.panels.iter().enumerate() {
                let left = MARGIN + (index % layout.across()) as f64 * layout.column_step();
                layout.write_panel(
                    f,
                    panel,
                    left,
                    top + HEADING + (index / layout.across()) as f64 * layout.row_step(),
                )?;
            }
            top += layout.height(section);
        }
        writeln!(f, "</svg>")
    }
}

//! Boards on an SVG sheet, in black and grey. Lengths are millimetres.

use std::fmt;

use tilebase::{Board, Size};

/// As wide as A4 and as high as US Letter, so that it prints whole on both.
const WIDTH: f64 = 210.0;
const HEIGHT: f64 = 279.0;
const MARGIN: f64 = 12.0;
const HEADING: f64 = 9.0;
/// The sides that a cell may have, in tenths.
const CELL_SIDES: std::ops::RangeInclusive<u8> = 28..=120;

/// Captions and headings are the program's own words, which need no escaping.
pub struct Panel {
    pub caption: String,
    pub board: Board,
    /// The cell of the tile that has just moved.
    pub moved: Option<usize>,
}

pub struct Section {
    pub heading: String,
    pub panels: Vec<Panel>,
}

pub struct Sheet {
    size: Size,
    sections: Vec<Section>,
    cell: f64,
}

impl Sheet {
    /// Takes the largest cells with which all fits on a page, or else the smallest that can be read.
    pub fn new(size: Size, sections: Vec<Section>) -> Sheet {
        let mut sheet = Sheet { size, sections, cell: 0.0 };
        for tenths in CELL_SIDES.rev() {
            sheet.cell = f64::from(tenths) / 10.0;
            if sheet.fits_one_page() {
                break;
            }
        }
        sheet
    }

    pub fn fits_one_page(&self) -> bool {
        self.height() <= HEIGHT
    }

    fn height(&self) -> f64 {
        2.0 * MARGIN + self.sections.iter().map(|section| self.section_height(section)).sum::<f64>()
    }

    fn section_height(&self, section: &Section) -> f64 {
        HEADING + section.panels.len().div_ceil(self.across()) as f64 * self.row_step()
    }

    fn gutter(&self) -> f64 {
        0.7 * self.cell
    }

    fn caption_size(&self) -> f64 {
        (0.4 * self.cell).max(2.2)
    }

    fn column_step(&self) -> f64 {
        self.size.columns() as f64 * self.cell + self.gutter()
    }

    fn row_step(&self) -> f64 {
        1.4 * self.caption_size() + self.size.rows() as f64 * self.cell + 0.7 * self.gutter()
    }

    fn across(&self) -> usize {
        ((WIDTH - 2.0 * MARGIN + self.gutter()) / self.column_step()) as usize
    }

    /// Within a panel, a cell is 10 units wide.
    fn write_panel(&self, f: &mut fmt::Formatter<'_>, panel: &Panel, left: f64, top: f64) -> fmt::Result {
        let Panel { caption, board, moved } = panel;
        let (rows, columns) = (self.size.rows(), self.size.columns());
        let font = self.caption_size();
        writeln!(f, r#"<text x="{left:.2}" y="{:.2}" font-size="{font:.2}">{caption}</text>"#, top + font)?;
        let place = format!("translate({left:.2} {:.2}) scale({:.2})", top + 1.4 * font, self.cell / 10.0);
        writeln!(f, r#"<g transform="{place}" font-size="5.6" text-anchor="middle"><title>{board:#}</title>"#)?;
        writeln!(
            f,
            r##"<rect width="{}" height="{}" fill="#ccc" stroke="#000" stroke-width=".6"/>"##,
            10 * columns,
            10 * rows
        )?;
        for (cell, tile) in board.cells().iter().enumerate().filter(|&(_, &tile)| tile > 0) {
            let (x, y) = (cell % columns * 10, cell / columns * 10);
            let (paper, ink) =
                if *moved == Some(cell) { ("#222", r##" fill="#fff" font-weight="bold""##) } else { ("#fff", "") };
            write!(
                f,
                r##"<rect x="{x}" y="{y}" width="10" height="10" fill="{paper}" stroke="#000" stroke-width=".3"/>"##
            )?;
            writeln!(f, r#"<text x="{}" y="{}"{ink}>{tile}</text>"#, x + 5, y + 7)?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Sheet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let height = self.height().ceil();
        let page = format!(r#"width="{WIDTH}mm" height="{height}mm" viewBox="0 0 {WIDTH} {height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {page} font-family="Helvetica, Arial, sans-serif">"#)?;
        writeln!(f, r##"<rect width="{WIDTH}" height="{height}" fill="#fff"/>"##)?;
        let mut top = MARGIN;
        for section in &self.sections {
            let heading = &section.heading;
            writeln!(
                f,
                r#"<text x="{MARGIN}" y="{:.2}" font-size="4.2" font-weight="bold">{heading}</text>"#,
                top + 6.0
            )?;
            for (index, panel) in section.panels.iter().enumerate() {
                let left = MARGIN + (index % self.across()) as f64 * self.column_step();
                self.write_panel(f, panel, left, top + HEADING + (index / self.across()) as f64 * self.row_step())?;
            }
            top += self.section_height(section);
        }
        writeln!(f, "</svg>")
    }
}

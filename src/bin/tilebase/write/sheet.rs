//! Boards on an SVG sheet, in black and grey. Lengths are millimetres.
//!
//! SVG has no pages. A browser prints a tall picture in slices as high as `@page` leaves room for, so the pages are
//! stacked at that height, and no board lies across two.

use std::fmt;

use tilebase::{Grid, Shape};

use super::moves::{Stage, digits};

/// A quarter of an inch, which is a whole number of a browser's pixels. Other lengths would drift from page to page.
const UNIT: f64 = 6.35;
/// What printers may clip.
const MARGIN: f64 = 2.0 * UNIT;
/// With the margins, as wide as A4 and as high as US Letter, so that it prints at full size on both.
const USUAL_PAGE: [f64; 2] = [29.0 * UNIT, 40.0 * UNIT];
/// Keeps the lines clear of a page's edge.
const PADDING: f64 = 2.0;
const HEADING: f64 = 9.0;
/// The sides that a cell of up to two digits may have, in tenths. The least gives digits of 9 points.
const CELL_SIDES: std::ops::RangeInclusive<u8> = 58..=120;

/// Captions and headings are the program's own words, which need no escaping.
pub struct Section {
    pub heading: String,
    /// At least one, and all of one shape.
    pub panels: Vec<Stage>,
}

pub struct Sheet<'a> {
    /// The width and height within the margins.
    page: [f64; 2],
    blocks: Vec<Block<'a>>,
}

/// The part of a section that is on one page.
struct Block<'a> {
    heading: &'a str,
    is_continued: bool,
    panels: &'a [Stage],
    layout: Framing,
    page: usize,
    /// From the top of its page.
    top: f64,
}

/// The measures of a section's panels.
#[derive(Clone, Copy)]
struct Framing {
    shape: Shape,
    cell: f64,
    /// The size of a tile's number, where a cell is 10 units wide.
    font: f64,
}

impl<'a> Sheet<'a> {
    /// Takes the largest cells with which all fits on one page, or else the smallest that can be read.
    pub fn new(sections: &'a [Section]) -> Sheet<'a> {
        let with_cell = |tenths: u8| Sheet::with_cell(sections, f64::from(tenths) / 10.0);
        let mut sheets = CELL_SIDES.rev().map(with_cell);
        let single = sheets.find(|sheet| sheet.pages() == 1 && sheet.large_paper().is_none());
        single.unwrap_or_else(|| with_cell(*CELL_SIDES.start()))
    }

    /// The paper's width and height, if some board is too large for the usual one.
    pub fn large_paper(&self) -> Option<[f64; 2]> {
        (self.page != USUAL_PAGE).then(|| self.paper())
    }

    fn with_cell(sections: &'a [Section], cell: f64) -> Sheet<'a> {
        let layout_of = |section: &Section| Framing::new(section.panels[0].shape, cell);
        let page = sections.iter().map(layout_of).fold(USUAL_PAGE, |[width, height], layout| {
            let with_room = |length: f64| ((length + 2.0 * PADDING) / UNIT).ceil() * UNIT;
            [width.max(with_room(layout.width())), height.max(with_room(layout.height(1)))]
        });
        let (mut blocks, mut number, mut top) = (Vec::new(), 0, PADDING);
        for section in sections {
            let layout = layout_of(section);
            let across = layout.across(page[0]);
            let rows_a_page = (((page[1] - 2.0 * PADDING - HEADING) / layout.row_step()) as usize).max(1);
            for (part, panels) in section.panels.chunks(across * rows_a_page).enumerate() {
                let height = layout.height(panels.len().div_ceil(across));
                if top + height > page[1] - PADDING && top > PADDING {
                    (number, top) = (number + 1, PADDING);
                }
                let heading = &section.heading;
                blocks.push(Block { heading, is_continued: part > 0, panels, layout, page: number, top });
                top += height;
            }
        }
        Sheet { page, blocks }
    }

    fn pages(&self) -> usize {
        self.blocks.last().map_or(0, |block| block.page + 1)
    }

    fn paper(&self) -> [f64; 2] {
        self.page.map(|length| length + 2.0 * MARGIN)
    }

    fn top_of(&self, block: &Block<'_>) -> f64 {
        block.page as f64 * self.page[1] + block.top
    }
}

impl Framing {
    /// Longer numbers get wider cells, and not smaller digits.
    fn new(shape: Shape, cell: f64) -> Framing {
        let font = [5.6, 5.6, 4.4, 3.5][digits(shape) - 1];
        Framing { shape, cell: cell * (5.6 / font), font }
    }

    /// Of one panel.
    fn width(self) -> f64 {
        self.shape.columns() as f64 * self.cell
    }

    /// Of a heading and so many rows of panels.
    fn height(self, rows: usize) -> f64 {
        HEADING + rows as f64 * self.row_step()
    }

    fn gutter(self) -> f64 {
        0.7 * self.cell
    }

    fn caption_size(self) -> f64 {
        (0.4 * self.cell).max(3.2)
    }

    fn row_step(self) -> f64 {
        1.4 * self.caption_size() + self.shape.rows() as f64 * self.cell + 0.7 * self.gutter()
    }

    fn across(self, page_width: f64) -> usize {
        (((page_width - 2.0 * PADDING + self.gutter()) / (self.width() + self.gutter())) as usize).max(1)
    }

    /// Within a panel, a cell is 10 units wide.
    fn write_panel(self, f: &mut fmt::Formatter<'_>, panel: &Stage, left: f64, top: f64) -> fmt::Result {
        let Stage { caption, cells, moved, .. } = panel;
        let (rows, columns, font) = (self.shape.rows(), self.shape.columns(), self.font);
        let size = self.caption_size();
        let tiles: Vec<String> =
            cells.iter().map(|&it| if it == Grid::ANY { "?".into() } else { it.to_string() }).collect();
        let board = tiles.chunks(columns).map(|row| row.join(" ")).collect::<Vec<_>>().join("/");
        writeln!(f, r#"<text x="{left:.2}" y="{:.2}" font-size="{size:.2}">{caption}</text>"#, top + size)?;
        let place = format!("translate({left:.2} {:.2}) scale({:.3})", top + 1.4 * size, self.cell / 10.0);
        writeln!(f, r#"<g transform="{place}" font-size="{font}" text-anchor="middle"><title>{board}</title>"#)?;
        let (width, height) = (10 * columns, 10 * rows);
        writeln!(f, r##"<rect width="{width}" height="{height}" fill="#ccc" stroke="#000" stroke-width=".6"/>"##)?;
        // The digits' middle is about 0.36 of the font's size above their base.
        let base = (50.0 + 3.6 * font).round() / 10.0;
        for (cell, tile) in tiles.iter().enumerate().filter(|&(cell, _)| cells[cell] > 0) {
            let (x, y) = (cell % columns * 10, cell / columns * 10);
            let (paper, ink) =
                if moved.contains(&cell) { ("#222", r##" fill="#fff" font-weight="bold""##) } else { ("#fff", "") };
            write!(
                f,
                r##"<rect x="{x}" y="{y}" width="10" height="10" fill="{paper}" stroke="#000" stroke-width=".3"/>"##
            )?;
            writeln!(f, r#"<text x="{}" y="{}"{ink}>{tile}</text>"#, x + 5, y as f64 + base)?;
        }
        writeln!(f, "</g>")
    }
}

impl fmt::Display for Sheet<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [width, _] = self.page;
        let bottom = |block: &Block<'_>| {
            self.top_of(block) + block.layout.height(block.panels.len().div_ceil(block.layout.across(width)))
        };
        let (height, [paper_width, paper_height]) = (self.blocks.last().map_or(0.0, bottom).ceil(), self.paper());
        let frame = format!(r#"width="{width:.2}mm" height="{height}mm" viewBox="0 0 {width:.2} {height}""#);
        writeln!(f, r#"<svg xmlns="http://www.w3.org/2000/svg" {frame} font-family="Helvetica, Arial, sans-serif">"#)?;
        writeln!(f, "<style>@page{{size:{paper_width:.2}mm {paper_height:.2}mm;margin:{MARGIN}mm}}</style>")?;
        writeln!(f, r##"<rect width="{width:.2}" height="{height}" fill="#fff"/>"##)?;
        for block @ &Block { heading, is_continued, panels, layout, .. } in &self.blocks {
            let (top, across) = (self.top_of(block), layout.across(width));
            let (base, note) = (top + 6.0, if is_continued { " (continued)" } else { "" });
            writeln!(
                f,
                r#"<text x="{PADDING}" y="{base:.2}" font-size="4.2" font-weight="bold">{heading}{note}</text>"#
            )?;
            for (index, panel) in panels.iter().enumerate() {
                let left = PADDING + (index % across) as f64 * (layout.width() + layout.gutter());
                layout.write_panel(f, panel, left, top + layout.height(index / across))?;
            }
        }
        writeln!(f, "</svg>")
    }
}

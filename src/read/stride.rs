//! The shortcut for records that differ only in their cells, each of which is one byte.
//!
//! It learns a layout from a record that was read the ordinary way: its bytes, and which of them are cells. A vector
//! kernel then copies the cells out of all the records that match. It only maps text to cells, and leaves any other
//! record where it is. This is sound because how text parts into cells depends on its shape, never on the tiles.
//! Where tiles have several digits, a [`Template`] does the same.

use super::{Assembler, Checked, Line, Rules, Seam, Shape, Template, Window, count_line_ends};
use crate::table::kernel::{Kernel, Layout, Pattern};

/// The longest record worth learning: a pair of drawn boxes.
const MAX_STRIDE: usize = 640;
/// The records unpacked at a time, whose cells stay in the level-1 cache.
const STEP: usize = 1024;
/// A shorter run of matching records costs more to find than it saves.
const SHORT_RUN: usize = 32;
/// The most records between two tries in a file with no steady layout.
const LONGEST_PAUSE: u32 = 4096;

#[derive(Clone, Default)]
pub struct Stride {
    /// With the state of the framer before and after such a record.
    known: Option<(Known, bool)>,
    /// The records until the next try, and how many it was the last time.
    wait: u32,
    pause: u32,
    pub seam: Seam,
}

#[derive(Clone)]
enum Known {
    Fixed { layout: Box<Layout>, shape: Shape, lines: u64 },
    Template(Template),
}

/// The end of the latest record in a window.
#[derive(Default)]
pub struct Trail<'t> {
    /// The text from there on.
    text: &'t [u8],
    rest: Option<bool>,
    records: Option<u64>,
    oddities: u64,
}

impl Stride {
    /// Call it before each line. If a record has just ended, it takes the matching ones that come next. `rest` is the
    /// framer's state, unless a board is under way.
    #[inline(always)]
    pub fn follow<'t>(
        &mut self,
        trail: &mut Trail<'t>,
        rest: Option<bool>,
        window: &mut Window<'t>,
        out: &mut Assembler<'_>,
    ) {
        if trail.records == Some(out.records) {
            return;
        }
        let rest = rest.filter(|_| out.is_at_rest());
        self.wait = self.wait.saturating_sub(1);
        if let (Some(rest), 0) = (rest, self.wait) {
            // Only a good record that left the state as it found it shows how the next ones will read.
            let is_model = trail.rest == Some(rest) && trail.oddities == out.oddities;
            let model = is_model.then(|| &trail.text[..trail.text.len() - window.text().len()]);
            self.run(model, rest, window, out);
        }
        *trail = Trail { text: window.text(), rest, records: Some(out.records), oddities: out.oddities };
    }

    #[inline(never)]
    fn run(&mut self, model: Option<&[u8]>, rest: bool, window: &mut Window<'_>, out: &mut Assembler<'_>) {
        if out.options().no_shortcuts || out.options().any_size || out.is_full() || out.alters_records() {
            return;
        }
        let mut taken = self.take(rest, window, out);
        if taken == 0 && window.text().len() >= MAX_STRIDE.min(self.len()) {
            let Some(model) = model else { return };
            self.known = learn(model, &out.rules).map(|known| (known, rest)).or(self.known.take());
            taken = self.take(rest, window, out);
        }
        let was_cut_short = out.is_full() || window.text().len() < self.len();
        if taken >= SHORT_RUN {
            self.pause = 0;
            if let Some((Known::Fixed { .. }, _)) = self.known {
                self.seam = Seam::Stride { from: window.cursor.offset, len: self.len() as u64 };
            }
        } else if !was_cut_short {
            self.pause = (2 * self.pause + 1).min(LONGEST_PAUSE);
            self.wait = self.pause;
            self.seam = Seam::Line;
        }
    }

    fn len(&self) -> usize {
        match &self.known {
            Some((Known::Fixed { layout, .. }, _)) => layout.pattern().stride(),
            Some((Known::Template(template), _)) => template.len,
            None => 0,
        }
    }

    fn take(&self, rest: bool, window: &mut Window<'_>, out: &mut Assembler<'_>) -> usize {
        let (layout, shape, lines) = match self.known.as_ref().filter(|known| known.1 == rest) {
            Some((Known::Fixed { layout, shape, lines }, _)) => (layout, shape, lines),
            Some((Known::Template(template), _)) => return template.take(window, out),
            None => return 0,
        };
        let (stride, record_len) = (layout.pattern().stride(), layout.pattern().cells());
        let mut taken = 0;
        while !out.is_full() {
            let text = &window.text()[..window.text().len().min(STEP * stride)];
            let cells = out.reading.room(text.len() / stride * record_len + Layout::SLACK);
            let mut records = Kernel::best().unpack(layout, text, cells);
            if !out.is_guessing {
                let boards = cells[..records * record_len].chunks_exact(shape.cells());
                records =
                    boards.take_while(|cells| Checked::new(*shape, cells).is_ok()).count() * shape.cells() / record_len;
            }
            out.reading.filled += records * record_len;
            if records > 0 {
                out.reading.extend_batch(records, *shape, out.options().pairs, out.records + 1, false);
            }
            out.records += records as u64;
            window.advance(records * stride, records as u64 * lines);
            taken += records;
            if records < STEP {
                break;
            }
        }
        taken
    }
}

fn learn(record: &[u8], rules: &Rules<'_>) -> Option<Known> {
    // Repeated, a record from LF to CR would have its line ends run together.
    let is_whole = matches!(record, [.., b'\n' | b'\r']) && !matches!(record, [b'\n', .., b'\r']);
    let shape = rules.shape().filter(|_| is_whole)?;
    if !shape.has_one_digit_tiles() {
        return Template::learn(record, rules).map(Known::Template);
    } else if record.len() > MAX_STRIDE {
        return None;
    }
    let mut offsets = Vec::new();
    let mut start = 0;
    for line in record.split(|byte| matches!(byte, b'\n' | b'\r')) {
        if let Line::Data(data) = Line::classify(line, rules) {
            offsets.extend(rules.cells(data).offsets()?.map(|offset| start + offset));
        }
        start += line.len() + 1;
    }
    // Other blanks, such as `#` and `-`, mean different things in different places.
    let is_plain = |&offset: &usize| record[offset].is_ascii_alphanumeric() || b"_.*".contains(&record[offset]);
    if offsets.len() != shape.cells() << u8::from(rules.options.pairs) || !offsets.iter().all(is_plain) {
        return None;
    }
    let tiles = b'0'..b'0' + shape.cells() as u8;
    let blank = offsets.iter().map(|&offset| record[offset]).find(|byte| !tiles.contains(byte));
    let layout = Layout::new(Pattern::new(record, &offsets, blank.unwrap_or(b'0')));
    Some(Known::Fixed { layout: layout.into(), shape, lines: count_line_ends(record) })
}

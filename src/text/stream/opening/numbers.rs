//! First lines that give the size or the count.

use anyhow::{Result, bail};

use crate::{
    puzzle::Size,
    text::{
        cells::Cells,
        stream::{
            Reader, Source,
            text::{Text, trim_separators},
        },
        symbols,
    },
};

/// The number of records that a line announces.
#[derive(Clone, Copy)]
pub struct Count {
    pub records: u64,
    pub line: u64,
}

/// A line of one number, whose meaning the next line will show.
struct Lone {
    digits: String,
    line: u64,
    /// The empty and rule lines after it.
    gap: u64,
}

#[derive(Default)]
pub struct Numbers {
    lone: Option<Lone>,
    pub count: Option<Count>,
    has_size_line: bool,
}

impl Numbers {
    pub fn is_empty(&self) -> bool {
        self.count.is_none() && !self.has_size_line
    }

    pub fn gap(&mut self) {
        self.lone.iter_mut().for_each(|lone| lone.gap += 1);
    }

    /// Takes a line of one or two numbers, which may give the size or the count.
    pub fn read(&mut self, reader: &mut Reader<'_>, source: &Source<'_>, data: &[u8]) -> Result<bool> {
        let folded: String = symbols::chars(trim_separators(data)).map(|(_, symbol)| symbol).collect();
        let words: Vec<&str> = folded.split([' ', '\t', ',', ';']).filter(|word| !word.is_empty()).take(3).collect();
        let (size, cells) = (reader.assumed_size(), reader.cells(data));
        if self.count.is_some() || !words.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            return Ok(false);
        }
        let different = (0..10).filter(|tile| cells.tiles().contains(tile)).count();
        match words[..] {
            [number] if number.len() < 8 && (cells.count != size.cells() || different + 1 < size.cells()) => {
                self.lone = Some(Lone { digits: number.into(), line: source.line, gap: 0 });
            }
            // Two numbers and an empty cell are a row of a grid, unless they are equal.
            [rows, columns]
                if !self.has_size_line
                    && rows.len().max(columns.len()) <= 2
                    && size.columns() != 2
                    && (cells.count == 2 || rows == columns) =>
            {
                self.set_size(reader, source, source.line, rows.parse()?, columns.parse()?)?;
            }
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Decides what a lone number was, given the next line. If it was a row, the text has begun.
    pub fn settle(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        next: Option<&Cells>,
    ) -> Result<Option<Box<Text>>> {
        let Some(Lone { digits, line, gap }) = self.lone.take() else { return Ok(None) };
        let (size, number) = (reader.assumed_size(), digits.parse::<usize>()?);
        let next = next.filter(|next| next.count != size.cells() && next.board(reader.size).is_err());
        if digits.len() == size.columns()
            && !size.is_large()
            && next.is_some_and(|next| next.count == size.columns() && next.is_packed)
        {
            let mut text = Box::<Text>::default();
            text.data(reader, source, digits.as_bytes(), line)?;
            (0..gap).try_for_each(|_| text.gap(reader, source))?;
            return Ok(Some(text));
        }
        let is_row_of_run = reader.size.is_some_and(|size| size.columns() == number && size.rows() != number);
        if next.is_some_and(|next| next.count == number && next.fault.is_none())
            && number > 1
            && !is_row_of_run
            && !self.has_size_line
        {
            self.set_size(reader, source, line, number, number)?;
        } else {
            self.count = Some(Count { records: number as u64, line });
        }
        Ok(None)
    }

    fn set_size(
        &mut self,
        reader: &mut Reader<'_>,
        source: &Source<'_>,
        line: u64,
        rows: usize,
        columns: usize,
    ) -> Result<()> {
        let found = Size::new(rows, columns).map_err(|error| source.fault(line, format!("as a size, {error}")))?;
        if let Some(size) = reader.size.replace(found).filter(|&size| size != found) {
            bail!(source.fault(line, format!("this line gives the size {found}, but the run's size is {size}")));
        }
        self.has_size_line = true;
        Ok(())
    }
}

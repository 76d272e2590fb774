//! The header of a full table, which is version 1. `docs/table-format.md` specifies it.

use crate::{
    error::TableError,
    format::envelope::Envelope,
    puzzle::{Board, Size},
};

/// A header that has passed its checks.
#[derive(Clone, Copy)]
pub struct Header {
    pub goal: Board,
    pub largest_distance: u8,
}

impl Header {
    /// The envelope must be of version 1.
    pub fn new(envelope: &Envelope) -> Result<Header, TableError> {
        let invalid = |field| envelope.invalid(field);
        let size = Size::new(envelope.rows.into(), envelope.columns.into()).map_err(|_| invalid("size"))?;
        let (cells, padding) = envelope.goal.split_at(size.cells());
        let goal = Board::new(size, cells).map_err(|_| invalid("goal"))?;
        let header = Header { goal, largest_distance: envelope.largest_distance };
        match envelope.invalid_field(padding.iter().all(|&byte| byte == 0), header.payload_len()) {
            Some(field) => Err(invalid(field)),
            None => Ok(header),
        }
    }

    pub fn payload_len(&self) -> usize {
        self.goal.size().ranks() as usize
    }

    /// Writes the header and the checksums around a finished payload.
    #[cfg(feature = "std")]
    pub fn seal(&self, file: &mut [u8]) {
        let mut envelope = Envelope::new(crate::format::envelope::FULL, self.goal.size().shape(), self.payload_len());
        envelope.largest_distance = self.largest_distance;
        envelope.goal[..self.goal.cells().len()].copy_from_slice(self.goal.cells());
        envelope.seal(file);
    }
}

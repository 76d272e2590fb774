//! Checksums that are checked as their blocks are first used.

use core::sync::atomic::{AtomicBool, Ordering};

use super::envelope::{self, BLOCK_LEN, CRC_LEN, HEADER_LEN};
use crate::error::TableError;

#[derive(Clone, Copy)]
pub struct Blocks<'a> {
    pub file: &'a [u8],
    /// A flag for each block that has passed.
    pub checked: &'a [AtomicBool],
}

impl Blocks<'_> {
    /// Checks the block that holds this offset into the payload.
    #[inline(always)]
    pub fn check_at(self, offset: usize) -> Result<(), TableError> {
        let block = offset / BLOCK_LEN;
        // The flag orders nothing: at worst two threads check one block.
        if self.checked[block].load(Ordering::Relaxed) { Ok(()) } else { self.check(block) }
    }

    /// Checks the block that holds this byte of the payload.
    #[inline(always)]
    pub fn check_around(self, byte: &u8) -> Result<(), TableError> {
        self.check_at(core::ptr::from_ref(byte).addr() - self.file.as_ptr().addr() - HEADER_LEN)
    }

    /// Checks every block that holds any of these bytes of the payload.
    pub fn check_over(self, bytes: &[u8]) -> Result<(), TableError> {
        bytes.iter().step_by(BLOCK_LEN).chain(bytes.last()).try_for_each(|byte| self.check_around(byte))
    }

    /// Whether all of those have passed already.
    pub fn have_passed(self, bytes: &[u8]) -> bool {
        let first = bytes.as_ptr().addr() - self.file.as_ptr().addr() - HEADER_LEN;
        self.checked[first / BLOCK_LEN..(first + bytes.len()).div_ceil(BLOCK_LEN)]
            .iter()
            .all(|it| it.load(Ordering::Relaxed))
    }

    #[cold]
    fn check(self, block: usize) -> Result<(), TableError> {
        // Elsewhere nothing can be mapped, and saying so keeps the tables of the checksum out of the program.
        if cfg!(not(any(unix, windows))) {
            unreachable!("only a mapped file has blocks to check");
        }
        let payload_len = self.file.len() - HEADER_LEN - CRC_LEN * self.checked.len();
        envelope::check_block(self.file, payload_len, block)?;
        self.checked[block].store(true, Ordering::Relaxed);
        Ok(())
    }
}

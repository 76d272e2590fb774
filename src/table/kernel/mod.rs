//! Batch work on many boards at once: a scalar reference, one vector algorithm, and the choice between them.

#![allow(unsafe_code, reason = "vector instructions")]

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod avx2;
#[cfg(feature = "read")]
mod layout;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[cfg(feature = "std")]
mod pairs;
mod ranks;
mod vector;

#[cfg(feature = "read")]
pub use layout::{Layout, Pattern};
#[cfg(feature = "std")]
pub use pairs::Frames;

use crate::puzzle::Frame;

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Kernel(Instructions);

#[derive(Clone, Copy, Debug)]
enum Instructions {
    Scalar,
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    Avx2,
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon,
}

impl Kernel {
    /// The reference that the others must equal.
    pub const SCALAR: Kernel = Kernel(Instructions::Scalar);

    /// Every kernel that this processor can run, the fastest last.
    pub fn all() -> impl Iterator<Item = Kernel> {
        let instructions = [
            Some(Instructions::Scalar),
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            avx2::is_available().then_some(Instructions::Avx2),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Some(Instructions::Neon),
        ];
        instructions.into_iter().flatten().map(Kernel)
    }

    /// The fastest kernel here.
    #[inline]
    pub fn best() -> Kernel {
        Kernel::all().last().unwrap_or(Kernel::SCALAR)
    }

    /// Fills `ranks` with the table's ranks for the first boards in `cells`. Stops at an invalid board, and returns
    /// the number before it.
    pub fn rank(self, frame: &Frame, cells: &[u8], ranks: &mut [u32]) -> usize {
        let done = self.run(ranks::RankBoards { frame, cells, ranks });
        done + ranks::scalar(frame, &cells[done * frame.size.cells()..], &mut ranks[done..])
    }

    /// Like `rank`, for starts that are each followed by their goal. Also notes the cell of each goal's blank.
    #[cfg(feature = "std")]
    pub(crate) fn rank_pairs(self, frames: &Frames, cells: &[u8], ranks: &mut [u32], blanks: &mut [u8]) -> usize {
        let done = self.run(pairs::RankPairs { frames, cells, ranks, blanks });
        done + frames.rank_scalar(done, cells, ranks, blanks)
    }

    /// Copies the cells of the records at the start of `text` that have this layout, and returns their number.
    #[cfg(feature = "read")]
    pub fn unpack(self, layout: &Layout, text: &[u8], cells: &mut [u8]) -> usize {
        let done = self.run(layout::UnpackRecords { layout, text, cells });
        done + layout.unpack_scalar(done, text, cells)
    }

    /// Does as much of the work as vectors can, and returns the number of items done.
    fn run(
        self,
        #[allow(unused_variables, reason = "some targets have no vectors")] algorithm: impl vector::Algorithm,
    ) -> usize {
        match self.0 {
            Instructions::Scalar => 0,
            // SAFETY: only `all` makes this kernel, after it finds AVX2.
            #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
            Instructions::Avx2 => unsafe { avx2::run(algorithm) },
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Instructions::Neon => algorithm.run::<neon::Neon>(),
        }
    }
}

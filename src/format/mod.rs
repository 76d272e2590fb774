//! What the files of every format version share: the envelope, the checksums, and reading or mapping their bytes.

#[cfg(feature = "std")]
pub mod blocks;
pub mod bytes;
pub mod envelope;
#[cfg(feature = "std")]
pub mod mapping;
#[cfg(feature = "std")]
pub mod source;

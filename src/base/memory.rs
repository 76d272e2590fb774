//! Zeroed memory for many bytes, such as a table's.

#[cfg(any(unix, windows))]
pub type Memory = memmap2::MmapMut;
/// Other systems, such as WebAssembly, have no anonymous maps.
#[cfg(not(any(unix, windows)))]
pub type Memory = Vec<u8>;

/// `None` if the system refuses.
#[cfg(any(unix, windows))]
pub fn zeroed(len: usize) -> Option<Memory> {
    let memory = Memory::map_anon(len).ok()?;
    // Huge pages spare most page faults and TLB misses. Without them it is only slower.
    #[cfg(target_os = "linux")]
    let _ = memory.advise(memmap2::Advice::HugePage);
    Some(memory)
}

#[cfg(not(any(unix, windows)))]
pub fn zeroed(len: usize) -> Option<Memory> {
    let mut memory = Vec::new();
    memory.try_reserve_exact(len).ok()?;
    memory.resize(len, 0);
    Some(memory)
}

/// Zeroed 32-bit words.
pub struct Words {
    memory: Memory,
    len: usize,
}

impl Words {
    /// `None` if the system refuses.
    pub fn zeroed(len: usize) -> Option<Words> {
        // One more word leaves room to align them.
        Some(Words { memory: zeroed((len + 1) * size_of::<u32>())?, len })
    }

    #[allow(unsafe_code, reason = "a map has only bytes")]
    pub fn as_mut_slice(&mut self) -> &mut [u32] {
        // SAFETY: any four bytes are a `u32`, and any `u32` is four bytes.
        let (_, words, _) = unsafe { self.memory.align_to_mut() };
        &mut words[..self.len]
    }
}

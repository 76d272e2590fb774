//! Zeroed memory for a table's bytes.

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

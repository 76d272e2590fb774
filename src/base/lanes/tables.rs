//! Lookups in which each lane has a table of its own.
//!
//! The tables may be anywhere in memory, so vectors only find the addresses. A plain loop reads those, which is as fast
//! as a gather.

use std::{marker::PhantomData, ptr};

use super::vector::{Lanes, MOST_LANES};
use crate::base::cpu;

/// Up to eight tables, by number.
pub struct Tables<'a, T> {
    /// The halves of each one's address.
    lows: [u32; 8],
    highs: [u32; 8],
    lasts: [u32; 8],
    items: PhantomData<&'a T>,
}

/// Where an item is.
#[repr(transparent)]
pub struct Address<'a, T>(u64, PhantomData<&'a T>);

impl<'a, T> Tables<'a, T> {
    /// They are repeated to make eight. Panics unless there are some, each with an item and under 2 GB.
    pub fn new(tables: impl Iterator<Item = &'a [T]> + Clone) -> Tables<'a, T> {
        let mut tables = tables.cycle();
        let tables: [&[T]; 8] = std::array::from_fn(|_| tables.next().expect("there is a table"));
        assert!(tables.iter().all(|table| (1..1 << 31).contains(&size_of_val(*table))));
        let addresses = tables.map(|table| table.as_ptr().expose_provenance() as u64);
        Tables {
            lows: addresses.map(|address| address as u32),
            highs: addresses.map(|address| (address >> 32) as u32),
            lasts: tables.map(|table| table.len() as u32 - 1),
            items: PhantomData,
        }
    }

    /// Stores where each lane's item is, and starts to fetch it. An index past a table's end gives its last item.
    #[inline(always)]
    pub fn ask_for<V: Lanes>(&self, numbers: V, indices: V, addresses: &mut [Address<'a, T>]) {
        let offsets = indices.min(V::pick(&self.lasts, numbers)) * size_of::<T>() as u32;
        let (start, high) = (V::pick(&self.lows, numbers), V::pick(&self.highs, numbers));
        let low = start + offsets;
        // An offset is under 2^31, so the sum carries just when it loses its top bit.
        let high = high + ((start & (low ^ !0)) >> 31);
        // SAFETY: an address is a `u64`, and each of those stored is that of an item.
        low.store_long(high, unsafe { &mut *(ptr::from_mut(addresses) as *mut [u64]) });
        // Hidden, they are read back from memory, which takes fewer instructions than taking the vectors apart.
        std::hint::black_box(addresses.as_ptr());
        addresses[..V::COUNT].iter().for_each(|address| cpu::prefetch(address.item()));
    }
}

impl<'a, T> Address<'a, T> {
    pub fn of(item: &'a T) -> Address<'a, T> {
        Address(ptr::from_ref(item).expose_provenance() as u64, PhantomData)
    }

    #[inline(always)]
    pub fn item(&self) -> &'a T {
        // SAFETY: it was made from a reference with this lifetime, or lies within one.
        unsafe { &*ptr::with_exposed_provenance(self.0 as usize) }
    }
}

impl Address<'_, u8> {
    /// A byte for each lane.
    #[inline(always)]
    pub fn bytes<V: Lanes>(addresses: &[Self]) -> V {
        let mut words = [0; MOST_LANES];
        words.iter_mut().zip(&addresses[..V::COUNT]).for_each(|(word, address)| *word = u32::from(*address.item()));
        V::load(&words)
    }
}

impl Address<'_, [u8; 8]> {
    /// The first four bytes for each lane, and the last four.
    #[inline(always)]
    pub fn halves<V: Lanes>(addresses: &[Self]) -> [V; 2] {
        let mut words = [0; MOST_LANES];
        words
            .iter_mut()
            .zip(&addresses[..V::COUNT])
            .for_each(|(word, address)| *word = u64::from_le_bytes(*address.item()));
        V::load_long(&words)
    }
}

use std::{
    collections::{HashMap, hash_map::Entry},
    hash::Hash,
};

use crate::{
    base::allowance::{Allowance, Reservation},
    error::Error,
};

/// A map that grows only as far as the memory limit and the system allow.
pub struct Seen<K, V> {
    map: HashMap<K, V>,
    memory: Allowance,
    _room: Option<Reservation>,
}

impl<K: Eq + Hash, V> Seen<K, V> {
    pub fn new(memory: &Allowance) -> Seen<K, V> {
        Seen { map: HashMap::new(), memory: memory.clone(), _room: None }
    }

    pub fn len(&self) -> u64 {
        self.map.len() as u64
    }

    #[inline]
    pub fn entry(&mut self, key: K) -> Result<Entry<'_, K, V>, Error> {
        if self.map.len() == self.map.capacity() {
            // It doubles, has a byte more for each slot, and leaves an eighth of them free.
            let more = self.map.len().max(14);
            let room = self.memory.reserve(2 * more / 7 * 8 * (size_of::<(K, V)>() + 1)).ok_or(Error::OutOfMemory)?;
            self.map.try_reserve(more).or(Err(Error::OutOfMemory))?;
            self._room = Some(room);
        }
        Ok(self.map.entry(key))
    }
}

impl<K: Eq + Hash> Seen<K, ()> {
    /// Says whether the key is new.
    #[inline]
    pub fn insert(&mut self, key: K) -> Result<bool, Error> {
        let len = self.len();
        self.entry(key)?.or_default();
        Ok(self.len() > len)
    }
}

//! Memory that the system may refuse.

use crate::error::Error;

/// Makes room for `len` items in all.
pub fn reserve<T>(items: &mut Vec<T>, len: usize) -> Result<(), Error> {
    items.try_reserve_exact(len.saturating_sub(items.len())).or(Err(Error::OutOfMemory))
}

pub fn filled<T: Clone>(len: usize, value: T) -> Result<Vec<T>, Error> {
    collected(std::iter::repeat_n(value, len))
}

pub fn collected<T>(items: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>, Error> {
    let mut all = Vec::new();
    reserve(&mut all, items.len())?;
    all.extend(items);
    Ok(all)
}

/// Makes room for at least so many more.
pub fn spare<T>(items: &mut Vec<T>, more: usize) -> Result<(), Error> {
    items.try_reserve(more).or(Err(Error::OutOfMemory))
}

pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), Error> {
    spare(items, 1)?;
    items.push(item);
    Ok(())
}

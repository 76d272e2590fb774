/// The one sort here. Each other type of item or key would add kilobytes to what browsers load.
pub fn sort_by(items: &mut [usize], key: &dyn Fn(usize) -> usize) {
    items.sort_by_key(|&item| key(item));
}

/// The numbers below `len`, by their keys.
pub fn sorted(len: usize, key: &dyn Fn(usize) -> usize) -> Vec<usize> {
    let mut items: Vec<usize> = (0..len).collect();
    sort_by(&mut items, key);
    items
}

//! The orders in which the classes of a board's tiles can stand, row by row, and their lexicographic ranks.
//!
//! Here classes count from 0. The tiles that are yet to be placed are a [`Rest`], on which alone it depends what the
//! next class adds to the rank.

/// The number of tiles of each class, as the digits of one number. The last class, which is the largest, is the lowest.
pub type Rest = u32;

/// More than a table has, since 13! is over its limit.
const CLASSES: usize = 15;

pub struct Orders {
    pub tiles: usize,
    pub all: Rest,
    counts: Vec<u32>,
    /// What a tile of each class adds to a rest.
    weights: [Rest; CLASSES + 1],
    /// For each rest, the number of its orders that start with a smaller class than each. The last is that of all.
    before: Vec<[u32; CLASSES + 1]>,
}

impl Orders {
    /// Their number must fit in 32 bits.
    pub fn new(counts: &[usize]) -> Orders {
        let (mut weights, mut rests) = ([0; _], 1);
        for (class, &count) in counts.iter().enumerate().rev() {
            (weights[class], rests) = (rests, rests * (count as u32 + 1));
        }
        let (tiles, counts) = (counts.iter().sum(), counts.iter().map(|&count| count as u32).collect());
        let mut orders = Orders { tiles, all: rests - 1, counts, weights, before: vec![[1; _]] };
        for rest in 1..rests {
            let mut before = [0; _];
            for class in 0..CLASSES {
                let starting = orders.has(rest, class).then(|| orders.count(rest - weights[class]));
                before[class + 1] = before[class] + starting.unwrap_or(0);
            }
            orders.before.push(before);
        }
        orders
    }

    pub fn len(&self) -> usize {
        self.count(self.all) as usize
    }

    pub fn rank(&self, classes: impl Iterator<Item = usize>) -> u32 {
        self.sum(self.all, classes)
    }

    /// What these classes add to the rank, as the first of a rest.
    #[inline(always)]
    pub fn sum(&self, rest: Rest, classes: impl Iterator<Item = usize>) -> u32 {
        classes.fold((rest, 0), |state, class| self.place(state, class)).1
    }

    /// The rest and the rank after one more tile.
    #[inline(always)]
    pub fn place(&self, (rest, rank): (Rest, u32), class: usize) -> (Rest, u32) {
        (rest - self.weights[class & CLASSES], rank + self.before[rest as usize][class & CLASSES])
    }

    /// The other way round: the rest and the rank with one more tile before them, if there is one.
    pub fn prepend(&self, (rest, rank): (Rest, u32), class: usize) -> Option<(Rest, u32)> {
        let larger = self.has(self.all - rest, class).then(|| rest + self.weights[class])?;
        Some((larger, self.place((larger, rank), class).1))
    }

    pub fn has(&self, rest: Rest, class: usize) -> bool {
        self.counts.get(class).is_some_and(|count| !(rest / self.weights[class]).is_multiple_of(count + 1))
    }

    #[inline(always)]
    pub fn count(&self, rest: Rest) -> u32 {
        self.before[rest as usize][CLASSES]
    }
}

/// Spells out one order after another, and redoes only the places in which they differ.
pub struct Cursor<'a> {
    orders: &'a Orders,
    places: Vec<Place>,
    /// From this place on there is only the last class, and `first` is not kept up. On a large board that is most of it.
    end: usize,
}

#[derive(Clone, Copy)]
struct Place {
    rest: Rest,
    /// The rank of the first order that is the same before this place.
    first: u32,
    class: u32,
}

impl<'a> Cursor<'a> {
    pub fn new(orders: &'a Orders) -> Cursor<'a> {
        let mut cursor = Cursor { orders, places: Vec::new(), end: 0 };
        cursor.places = (0..=orders.tiles).map(|at| cursor.filler(at, 0)).collect();
        cursor.places[0].rest = orders.all;
        cursor
    }

    pub fn seek(&mut self, rank: u32) {
        let (orders, mut at) = (self.orders, self.end);
        while rank.wrapping_sub(self.places[at].first) >= orders.count(self.places[at].rest) {
            at -= 1;
        }
        let Place { mut rest, mut first, .. } = self.places[at];
        while rest > orders.counts[orders.counts.len() - 1] {
            let class = orders.before[rest as usize].iter().take_while(|&&it| it <= rank - first).count() as u32 - 1;
            self.places[at] = Place { rest, first, class };
            ((rest, first), at) = (orders.place((rest, first), class as usize), at + 1);
        }
        (at..=self.end.max(at)).for_each(|at| self.places[at] = self.filler(at, first));
        self.end = at;
    }

    pub fn rest_at(&self, place: usize) -> Rest {
        self.places[place].rest
    }

    pub fn classes(&self) -> impl Iterator<Item = usize> {
        self.places[..self.orders.tiles].iter().map(|place| place.class as usize)
    }

    /// What the rank gains, modulo 2^32, if the last of these places' tiles goes to their front, or the first to their back.
    pub fn rotation(&self, from: usize, len: usize, to_front: bool) -> u32 {
        let window = &self.places[from..from + len];
        let (back, front) = window.split_at(if to_front { len - 1 } else { 1 });
        let rotated = self.orders.sum(window[0].rest, front.iter().chain(back).map(|place| place.class as usize));
        let first = |at: usize| self.places[at.min(self.end)].first;
        rotated.wrapping_sub(first(from + len) - first(from))
    }

    fn filler(&self, at: usize, first: u32) -> Place {
        Place { rest: (self.orders.tiles - at) as Rest, first, class: self.orders.counts.len() as u32 - 1 }
    }
}

//! The breadth-first search from the goal that fills a pattern's table.
//!
//! Each plane has the set of orders seen so far. A move changes a plane's [colour](geometry::Geometry::colour), so the planes of one
//! colour take the next depth from those of the other, and threads never write what another reads. No frontier is kept:
//! a neighbour's older orders only lead to orders that are already seen.

use std::{
    num::NonZeroUsize,
    sync::atomic::{AtomicU64, Ordering},
};

use super::{
    geometry,
    lookup::Pattern,
    orders::{self, MAX_TILES},
    planes::{self, Plane, Planes},
    shuffle::{self, Line, Shuffle},
    transpose::transpose,
};
use crate::{
    base::{cpu, memory::Words, parallel},
    error::{Error, TableError},
};

/// The planes that a thread takes at a time.
const STRETCH: usize = 256;

/// The orders of a neighbour are asked for so many neighbours before their turn.
const AHEAD: usize = 4;

/// Tables of fewer tiles are done sooner than threads start.
const THREADED_TILES: usize = 6;

/// A move into a plane.
struct Edge {
    /// The plane that it comes from, among those of its colour.
    source: u32,
    shuffle: u8,
}

/// The search's state for one plane.
struct Sheet<'a> {
    edges: &'a [Edge],
    seen: &'a mut [Line],
    /// The orders whose distance has bit 1 set.
    marked: &'a mut [Line],
    unseen: u32,
    /// Whether its latest depth brought any orders.
    grew: bool,
}

/// A finished search, whose bits are still to be laid out as a table.
pub struct Sweep<'a> {
    planes: &'a Planes,
    threads: NonZeroUsize,
    marked: Words,
}

impl<'a> Sweep<'a> {
    /// `progress` gets the number of states at each depth, and may stop the search with an error.
    pub fn run(
        pattern: Pattern,
        planes: &'a Planes,
        threads: NonZeroUsize,
        mut progress: impl FnMut(u64) -> Result<(), Error>,
    ) -> Result<Sweep<'a>, Error> {
        let (geometry, tiles, list) = (planes.geometry, planes.tiles, planes.list());
        let goal_plane = planes.number(pattern.home, pattern.region.trailing_zeros() as usize);
        let threads = if tiles < THREADED_TILES { NonZeroUsize::MIN } else { threads };
        let lines = shuffle::line_count(tiles);
        let no_memory = || TableError::OutOfMemory { shape: geometry.shape };
        let allocate = || Words::zeroed(planes.count * lines * MAX_TILES).ok_or_else(no_memory);
        let (mut seen, mut marked) = (allocate()?, allocate()?);

        let graph = Graph::new(planes, &list);
        let mut sheets: [Vec<Sheet<'_>>; 2] = Default::default();
        let sets = lines_of(&mut seen).chunks_exact_mut(lines).zip(lines_of(&mut marked).chunks_exact_mut(lines));
        for (number, (seen, marked)) in sets.enumerate() {
            let is_goal = number == goal_plane;
            if is_goal {
                seen[0][0] = 1;
            }
            let unseen = orders::count(tiles) as u32 - u32::from(is_goal);
            let sheet = Sheet { edges: graph.edges_into(number), seen, marked, unseen, grew: is_goal };
            sheets[geometry.colour(list[number].taken ^ pattern.home)].push(sheet);
        }

        let [mut latest, mut next] = sheets;
        let mut states = 1;
        let mut depth = 0;
        while states > 0 {
            progress(states)?;
            depth += 1;
            let sources: Vec<_> = latest.iter().map(|sheet| sheet.grew.then_some(&*sheet.seen)).collect();
            let step = Step { sources: &sources, shuffles: &graph.shuffles, lines, marks: depth & 2 != 0 };
            let found = AtomicU64::new(0);
            parallel::for_each(threads, next.chunks_mut(STRETCH), |sheets| {
                found.fetch_add(step.advance(sheets), Ordering::Relaxed);
            });
            states = found.into_inner();
            std::mem::swap(&mut latest, &mut next);
        }
        Ok(Sweep { planes, threads, marked })
    }

    pub fn write(mut self, table: &mut [u8]) {
        transpose(self.planes, lines_of(&mut self.marked), table, self.threads);
    }
}

/// The most bytes that a sweep takes.
pub fn memory(planes: &Planes) -> usize {
    /// A plane's edges and its sheet, with the slack of growing lists.
    const PER_PLANE: usize = 320;
    /// The shuffles' terms, and the table's rows.
    const PER_ORDER: usize = 512;
    let sets = 2 * shuffle::line_count(planes.tiles) * size_of::<Line>();
    planes.count * (sets + PER_PLANE) + orders::count(planes.tiles) * PER_ORDER
}

fn lines_of(words: &mut Words) -> &mut [Line] {
    words.as_mut_slice().as_chunks_mut().0
}

/// The moves between planes.
struct Graph {
    edges: Vec<Edge>,
    /// Where each plane's edges start, and the last one's end.
    starts: Vec<usize>,
    /// By the place that the tile leaves, then the one that it takes.
    shuffles: Vec<Shuffle>,
}

impl Graph {
    fn new(planes: &Planes, list: &[Plane]) -> Graph {
        let (geometry, tiles) = (planes.geometry, planes.tiles);
        let mut counts = [0; 2];
        let mut count_off = |plane: &Plane| {
            let count = &mut counts[geometry.colour(plane.taken)];
            std::mem::replace(count, *count + 1)
        };
        let among_colour: Vec<u32> = list.iter().map(&mut count_off).collect();

        let (sets, mut edges, mut starts) = (planes.sets(), Vec::new(), vec![0]);
        for &Plane { taken, region } in list {
            for arrival in geometry::members(geometry.around(region) & taken) {
                let domino = planes::domino(geometry, arrival);
                for departure in geometry::members(geometry.around(1 << arrival) & region) {
                    let before = taken ^ 1 << arrival ^ 1 << departure;
                    let shuffle = geometry::place(before, departure) * tiles + geometry::place(taken, arrival);
                    edges.push(Edge {
                        source: among_colour[planes::number(sets.regions(before), domino)],
                        shuffle: shuffle as u8,
                    });
                }
            }
            starts.push(edges.len());
        }

        // No move takes a tile past a whole row.
        let shuffle = |from: usize, to: usize| {
            Shuffle::new(tiles, from, if from.abs_diff(to) < geometry.shape.columns() { to } else { from })
        };
        let shuffles = (0..tiles * tiles).map(|pair| shuffle(pair / tiles, pair % tiles)).collect();
        Graph { edges, starts, shuffles }
    }

    fn edges_into(&self, plane: usize) -> &[Edge] {
        &self.edges[self.starts[plane]..self.starts[plane + 1]]
    }
}

/// One depth of the search.
struct Step<'a> {
    /// The orders seen in each plane of the other colour, if the last depth added any.
    sources: &'a [Option<&'a [Line]>],
    shuffles: &'a [Shuffle],
    lines: usize,
    marks: bool,
}

impl Step<'_> {
    /// Returns the number of new states.
    fn advance(&self, sheets: &mut [Sheet<'_>]) -> u64 {
        cpu::widest(
            #[inline(always)]
            || {
                let (inputs, ends) = self.inputs(sheets);
                let (mut reached, mut states, mut first) = (vec![Line::default(); self.lines], 0, 0);
                for (sheet, end) in sheets.iter_mut().zip(ends) {
                    let mut fresh = 0;
                    if first < end {
                        cpu::prefetch_all(sheet.seen);
                        cpu::prefetch_all(if self.marks { sheet.marked } else { &[] });
                        for (at, &(source, shuffle)) in (first..).zip(&inputs[first..end]) {
                            cpu::prefetch_all(inputs.get(at + AHEAD).map_or(&[], |input| input.0));
                            shuffle.add(source, &mut reached);
                        }
                        fresh = self.absorb(sheet, &mut reached);
                    }
                    (sheet.grew, sheet.unseen, first) = (fresh > 0, sheet.unseen - fresh, end);
                    states += u64::from(fresh);
                }
                states
            },
        )
    }

    /// The neighbours that may lead to new orders, for each sheet in turn, and where each sheet's end.
    #[inline(always)]
    fn inputs(&self, sheets: &[Sheet<'_>]) -> (Vec<(&[Line], &Shuffle)>, Vec<usize>) {
        let (mut inputs, mut ends) = (Vec::new(), Vec::with_capacity(sheets.len()));
        for sheet in sheets {
            let input =
                |edge: &Edge| Some((self.sources[edge.source as usize]?, &self.shuffles[usize::from(edge.shuffle)]));
            if sheet.unseen > 0 {
                inputs.extend(sheet.edges.iter().filter_map(input));
            }
            ends.push(inputs.len());
        }
        (inputs, ends)
    }

    /// Empties `reached` into the sheet, and returns the number of new orders.
    #[inline(always)]
    fn absorb(&self, sheet: &mut Sheet<'_>, reached: &mut [Line]) -> u32 {
        let reached = reached.as_flattened_mut();
        let mut fresh = 0;
        for (reached, seen) in reached.iter_mut().zip(sheet.seen.as_flattened_mut()) {
            *reached &= !*seen;
            *seen |= *reached;
            fresh += reached.count_ones();
        }
        if self.marks {
            for (reached, marked) in reached.iter().zip(sheet.marked.as_flattened_mut()) {
                *marked |= reached;
            }
        }
        reached.fill(0);
        fresh
    }
}

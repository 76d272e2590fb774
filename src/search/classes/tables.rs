//! The tables for one puzzle, in memory or in a file of version 4. They are laid out alike in both.

use std::{
    fmt,
    num::NonZeroUsize,
    ops::Range,
    sync::{Arc, atomic::AtomicU64},
};

use super::{
    directory::Directory,
    halves::Halves,
    orders::Orders,
    picture::{COARSE_CLASSES, MOST_COST, Picture, SEARCHED_CELLS},
    sweep::Sweep,
};
use crate::{
    base::{
        allowance::{Allowance, Reservation},
        memory, parallel,
    },
    error::{Error, TableError},
    format::{
        bytes::Bytes,
        envelope::{self, BLOCK_LEN, Envelope, HEADER_LEN},
        mapping::Mapping,
        source::Source,
    },
    puzzle::{Grid, Metric, Shape},
    search::{Watcher, progress},
};

pub struct ClassTables {
    bytes: Bytes<'static>,
    directory: Directory,
    pub(super) list: Vec<Table>,
    /// The goal's representative.
    pub(super) picture: Picture,
    /// The tiers that may take their place, and the nodes that have been searched with them.
    pub(super) later: Vec<Vec<Picture>>,
    pub(super) spent: AtomicU64,
    _room: Option<Reservation>,
}

pub struct Table {
    pub picture: Picture,
    pub orders: Orders,
    pub halves: Option<Arc<Halves>>,
    range: Range<usize>,
}

impl ClassTables {
    /// Those that a file holds: the goal's own table if that fits, and else the best for its search.
    pub fn generate(
        goal: &Grid,
        threads: Option<NonZeroUsize>,
        watcher: &mut Watcher<'_>,
    ) -> Result<ClassTables, Error> {
        let picture = Picture::of(goal).representative();
        let too_many = Error::TooManyArrangements { shape: goal.shape(), arrangements: picture.arrangements() };
        let best = picture.tiers().pop().ok_or(too_many)?;
        let mut tables = ClassTables::make(goal, vec![best], &Allowance::new(None), threads, watcher)?;
        let mut envelope = Envelope::new(envelope::CLASSES, goal.shape(), tables.directory.layout().1);
        envelope.metric = goal.metric() as u8;
        if let Bytes::Owned(file) = &mut tables.bytes {
            envelope.seal(file);
        }
        Ok(tables)
    }

    /// Makes the first of some tiers, with no header or checksums yet.
    pub(super) fn make(
        goal: &Grid,
        mut tiers: Vec<Vec<Picture>>,
        memory: &Allowance,
        threads: Option<NonZeroUsize>,
        watcher: &mut Watcher<'_>,
    ) -> Result<ClassTables, Error> {
        let (shape, directory) = (goal.shape(), Directory { goal: goal.clone(), pictures: tiers.remove(0) });
        let (no_room, (ranges, payload_len)) = (|| TableError::OutOfMemory { shape }, directory.layout());
        let room = memory.reserve(payload_len).ok_or_else(no_room)?;
        let mut file = memory::zeroed(envelope::file_len(payload_len)).ok_or_else(no_room)?;
        let payload = &mut file[HEADER_LEN..];
        payload.iter_mut().zip(directory.to_bytes()).for_each(|(slot, byte)| *slot = byte);
        let tally = &mut progress::tally(directory.pictures.iter().map(Picture::solvable).sum(), watcher);
        for (picture, range) in directory.pictures.iter().zip(ranges) {
            let (orders, entries) = (Orders::new(&picture.counts), &mut payload[range]);
            let sweep = Sweep::new(picture, &orders, memory, threads.unwrap_or_else(parallel::all_cores), tally)?;
            entries.fill(u8::MAX);
            sweep.run(tally, |sweep, depth| sweep.write(entries, depth))?;
        }
        Ok(ClassTables { later: tiers, _room: Some(room), ..ClassTables::new(Bytes::Owned(file), directory) })
    }

    /// The envelope must be the source's, and of version 4.
    pub fn open(source: Source, envelope: &Envelope) -> Result<ClassTables, TableError> {
        let invalid = |field| envelope.invalid(field);
        let shape = Shape::new(envelope.rows.into(), envelope.columns.into()).or(Err(invalid("size")))?;
        let metric = *Metric::ALL.get(usize::from(envelope.metric)).ok_or(invalid("metric"))?;
        let bytes = source.into_listed(envelope, shape, 1..=(MOST_COST / 4) as usize + BLOCK_LEN)?;
        let payload_len = envelope.payload_len as usize;
        let directory = Directory::parse(shape, metric, &bytes.file()[HEADER_LEN..][..payload_len.min(BLOCK_LEN)]);
        let directory = directory.ok_or(invalid("directory"))?;
        if directory.layout().1 != payload_len {
            return Err(invalid("payload length"));
        }
        Ok(ClassTables::new(bytes, directory))
    }

    fn new(bytes: Bytes<'static>, directory: Directory) -> ClassTables {
        let own = Picture::of(&directory.goal).representative();
        let mut list: Vec<Table> = Vec::new();
        for (picture, range) in directory.pictures.iter().zip(directory.layout().0) {
            let orders = Orders::new(&picture.counts);
            let is_coarse = SEARCHED_CELLS.contains(&picture.shape.cells()) && picture.counts.len() <= COARSE_CLASSES;
            // Sharing them keeps them in the processor's cache.
            let shared = list.iter().find(|it| it.picture.counts == picture.counts).and_then(|it| it.halves.clone());
            let halves = shared.or_else(|| (is_coarse && *picture != own).then(|| Halves::new(&orders).into()));
            list.push(Table { picture: picture.clone(), orders, halves, range });
        }
        ClassTables { bytes, directory, list, picture: own, later: Vec::new(), spent: 0.into(), _room: None }
    }

    pub fn goal(&self) -> &Grid {
        &self.directory.goal
    }

    /// Whether the goal is their own but for its tiles' names, a turn or a mirroring.
    pub fn serve(&self, goal: &Grid) -> bool {
        goal.shape().cells() == self.picture.shape.cells() && Picture::of(goal).representative() == self.picture
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.file()
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        self.bytes.mapping()
    }

    /// Those of a mapped file have yet to be checked.
    pub(super) fn entries(&self, table: &Table) -> &[u8] {
        &self.as_bytes()[HEADER_LEN..][table.range.clone()]
    }

    /// Generates them again, and compares every byte.
    pub fn verify(&self, threads: Option<NonZeroUsize>, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        let payload_len = self.directory.layout().1;
        envelope::check_blocks(self.as_bytes(), payload_len)?;
        let tiers = vec![self.directory.pictures.clone()];
        let exact = ClassTables::make(self.goal(), tiers, &Allowance::new(None), threads, watcher)?;
        let [stored, exact] = [self, &exact].map(|tables| &tables.as_bytes()[envelope::payload_range(payload_len)]);
        let alike = || stored.iter().zip(exact).take_while(|(stored, exact)| stored == exact).count();
        if stored == exact { Ok(()) } else { Err(TableError::Differs { offset: HEADER_LEN + alike() }.into()) }
    }
}

impl fmt::Debug for ClassTables {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ClassTables").field("goal", self.goal()).finish_non_exhaustive()
    }
}

//! A file of pattern databases: version 2 for 4x4, and version 3 for the other shapes.

use std::{fmt, num::NonZeroUsize, ops::Range};

use super::{
    database::{
        geometry::{self, Geometry},
        lookup::Database,
        partition::Kind,
        sweep::Sweep,
    },
    directory::{self, Directory},
    ida::catalogue::Catalogue,
};
use crate::{
    base::{
        memory::{self, Memory},
        parallel,
    },
    error::{Error, TableError},
    format::{
        bytes::Bytes,
        envelope::{self, Envelope, HEADER_LEN},
        mapping::Mapping,
        source::Source,
    },
    puzzle::{Grid, Shape},
    search::{Watcher, progress},
};

const FIFTEEN: Shape = Shape::FIFTEEN_PUZZLE;

pub struct PatternFile {
    bytes: Bytes<'static>,
    directory: Directory,
    /// The default. The file serves every other goal of its shape too.
    pub goal: Grid,
}

impl PatternFile {
    /// The goal's shape must be [served](geometry::serves).
    pub fn generate(
        goal: &Grid,
        threads: Option<NonZeroUsize>,
        watcher: &mut Watcher<'_>,
    ) -> Result<PatternFile, Error> {
        let shape = goal.shape();
        let directory = if shape == FIFTEEN { Directory::fifteen() } else { Directory::for_every_goal(shape) }?;
        let mut file = allocate(shape, envelope::file_len(directory.payload_len()))?;
        let payload = &mut file[HEADER_LEN..];
        sweep_each(&directory, threads, watcher, |sweep, range| {
            sweep.write(&mut payload[range]);
            Ok(())
        })?;
        let version = if shape == FIFTEEN { envelope::PATTERNS } else { envelope::DIRECTORY };
        let mut envelope = Envelope::new(version, shape, directory.payload_len());
        if shape == FIFTEEN {
            envelope.goal = std::array::from_fn(|cell| goal.tiles()[cell] as u8);
        } else {
            payload[..directory::LEN].copy_from_slice(&directory.to_bytes(goal));
        }
        envelope.seal(&mut file);
        Ok(PatternFile { bytes: Bytes::Owned(file), directory, goal: goal.clone() })
    }

    /// The envelope must be the source's, and of version 2 or 3.
    pub fn open(source: Source, envelope: &Envelope) -> Result<PatternFile, TableError> {
        if envelope.version == envelope::PATTERNS {
            open_fifteen(source, envelope)
        } else {
            open_listed(source, envelope)
        }
    }

    pub fn as_bytes(&self) -> &[u8] {
        self.bytes.file()
    }

    pub fn mapping(&self) -> Option<&Mapping> {
        self.bytes.mapping()
    }

    /// Whether it is for this shape, as it is or turned.
    pub fn serves(&self, shape: Shape) -> bool {
        geometry::serves(shape) && Geometry::new(shape) == self.directory.geometry
    }

    /// Generates each database again, and compares every byte.
    pub fn verify(&self, threads: Option<NonZeroUsize>, watcher: &mut Watcher<'_>) -> Result<(), Error> {
        envelope::check_blocks(self.as_bytes(), self.directory.payload_len())?;
        sweep_each(&self.directory, threads, watcher, |sweep, range| {
            let mut exact = allocate(self.goal.shape(), range.len())?;
            sweep.write(&mut exact);
            let stored = &self.as_bytes()[HEADER_LEN..][range.clone()];
            if *stored == *exact {
                return Ok(());
            }
            let alike = stored.iter().zip(&*exact).take_while(|(stored, exact)| stored == exact).count();
            Err(TableError::Differs { offset: HEADER_LEN + range.start + alike })
        })
    }

    /// `None` if its databases make up no partition.
    pub(super) fn catalogue(&self, kind: Kind) -> Option<Catalogue<'_>> {
        let databases = self.directory.entries.iter().map(|&(pattern, ref range)| {
            let bits = &self.as_bytes()[HEADER_LEN..][range.clone()];
            Database::new(pattern, self.directory.planes(pattern), bits, self.mapping().map(Mapping::blocks))
        });
        Catalogue::new(kind, databases)
    }
}

fn open_fifteen(source: Source, envelope: &Envelope) -> Result<PatternFile, TableError> {
    let directory = Directory::fifteen()?;
    let invalid_field = match (envelope.rows, envelope.columns, envelope.largest_distance) {
        (4, 4, 0) => envelope.invalid_field(true, directory.payload_len()),
        (4, 4, _) => Some("largest distance"),
        _ => Some("size"),
    };
    if let Some(field) = invalid_field {
        return Err(envelope.invalid(field));
    }
    let goal = Grid::new(FIFTEEN, &envelope.goal).map_err(|_| envelope.invalid("goal"))?;
    Ok(PatternFile { bytes: source.into_bytes(envelope, FIFTEEN)?, directory, goal })
}

fn open_listed(source: Source, envelope: &Envelope) -> Result<PatternFile, TableError> {
    let invalid = |field| envelope.invalid(field);
    let shape = Shape::new(envelope.rows.into(), envelope.columns.into()).ok();
    let shape = shape.filter(|&shape| geometry::serves(shape) && shape != FIFTEEN).ok_or(invalid("size"))?;
    let bytes = source.into_listed(envelope, shape, directory::LEN..=directory::MOST_BYTES)?;
    let (directory, goal) = Directory::parse(shape, &bytes.file()[HEADER_LEN..][..directory::LEN])?;
    if directory.payload_len() as u64 != envelope.payload_len {
        return Err(invalid("payload length"));
    }
    Ok(PatternFile { bytes, directory, goal })
}

/// Gives `take` each pattern's finished search, and its place in the payload.
fn sweep_each(
    directory: &Directory,
    threads: Option<NonZeroUsize>,
    watcher: &mut Watcher<'_>,
    mut take: impl FnMut(Sweep<'_>, Range<usize>) -> Result<(), TableError>,
) -> Result<(), Error> {
    let threads = threads.unwrap_or_else(parallel::all_cores);
    let total = directory.entries.iter().map(|&(pattern, _)| directory.planes(pattern).states()).sum();
    let mut tally = progress::tally(total, watcher);
    for (pattern, range) in &directory.entries {
        take(Sweep::run(*pattern, directory.planes(*pattern), threads, &mut tally)?, range.clone())?;
    }
    Ok(())
}

fn allocate(shape: Shape, len: usize) -> Result<Memory, TableError> {
    memory::zeroed(len).ok_or(TableError::OutOfMemory { shape })
}

impl fmt::Debug for PatternFile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("PatternFile").field("goal", &self.goal).finish_non_exhaustive()
    }
}

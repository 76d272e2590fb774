//! The public face: from any bytes to batches.

use std::io::{self, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Batch, Fault, Framing, Item, Mark, Parser, ReadOptions};

/// The bytes that are asked for at a time.
const CHUNK: usize = 64 << 10;
const MAX_NOTES: usize = 1000;

/// Why a [`Reader`] gives no batch.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The bytes could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is refused here, and nothing more is read.
    #[error(transparent)]
    Input(Fault),
    /// A bad record under [`ReadOptions::keep_going`]. The next call goes on after it.
    #[error(transparent)]
    Record(Fault),
}

/// Reads boards from text, CSV, TSV, JSON or JSON Lines, in constant memory, by the rules of `docs/input.md`.
///
/// ```
/// use tilebase::{Engine, Grid, ReadOptions, Reader};
///
/// let (engine, options) = (Engine::default(), ReadOptions::default());
/// let mut reader = Reader::new("id,board\n1,123406758\n2,12340675\n".as_bytes(), &options);
///
/// let batch = reader.next_batch()?.expect("there is a board");
/// let goal = Grid::standard(batch.shape);
/// let (start, goal) = batch.boards(&goal)?.pair(0)?;
/// assert_eq!(engine.distance(&start, &goal)?, Some(2));
///
/// assert!(reader.next_batch().is_err_and(|error| error.to_string().starts_with("line 3: ")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Reader<'a> {
    source: Box<dyn Read + Send + 'a>,
    parser: Parser<'a>,
    chunk: Vec<u8>,
    /// What has arrived, and how much of it is parsed.
    text: Vec<u8>,
    parsed: usize,
    /// The items of the parser's reading that were handed on.
    taken: usize,
    notes: Vec<Fault>,
    is_full: bool,
    is_last: bool,
}

impl<'a> Reader<'a> {
    /// A reader of one input, which is UTF-8, or UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: impl Read + Send + 'a, options: &'a ReadOptions<'a>) -> Reader<'a> {
        let mut parser = Parser::new(options);
        parser.start(Framing::Any);
        let source = Box::new(decoded(source));
        Reader {
            source,
            parser,
            chunk: vec![0; CHUNK],
            text: Vec::new(),
            parsed: 0,
            taken: 0,
            notes: Vec::new(),
            is_full: false,
            is_last: false,
        }
    }

    /// The next valid records, or `None` at the end. It waits for more bytes only when it has nothing to give.
    ///
    /// # Errors
    ///
    /// If the bytes can't be read, or at a bad record, once all those before it were given. No board at all is an error.
    pub fn next_batch(&mut self) -> Result<Option<Batch<'_>>, ReadError> {
        self.notes.clear();
        loop {
            let item = self.parser.reading().items().get(self.taken);
            self.taken += 1;
            match item {
                Some(Item::Batch(run)) => {
                    let run = run.clone();
                    return Ok(Some(self.parser.reading().batch(&run)));
                }
                Some(Item::Refused { fault, .. }) => return Err(ReadError::Record(fault.clone())),
                Some(Item::Mark(Mark::Stop(fault))) => {
                    (self.is_last, self.is_full) = (true, false);
                    return Err(ReadError::Input(fault.clone()));
                }
                Some(Item::Mark(Mark::Note(note))) if self.notes.len() < MAX_NOTES => self.notes.push(note.clone()),
                Some(Item::Mark(_)) => {}
                None if self.is_last && !self.is_full => return Ok(None),
                None => self.parse_more()?,
            }
        }
    }

    /// What the latest call passed over that its user may want to know of, such as titles: the first 1,000 at most.
    pub fn notes(&self) -> &[Fault] {
        &self.notes
    }

    fn parse_more(&mut self) -> io::Result<()> {
        self.parser.reading().clear();
        self.taken = 0;
        if !self.is_full {
            self.text.drain(..std::mem::take(&mut self.parsed));
            let count = read_once(&mut self.source, &mut self.chunk)?;
            self.text.extend_from_slice(&self.chunk[..count]);
            self.is_last = count == 0;
        }
        let mut rest = &self.text[self.parsed..];
        self.is_full = self.parser.read(&mut rest, self.is_last);
        self.parsed = self.text.len() - rest.len();
        Ok(())
    }
}

/// The text of bytes, without any byte-order mark.
pub fn decoded(bytes: impl Read + Send) -> impl Read + Send {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes)
}

/// Takes what has arrived, and does not wait for more.
pub fn read_once(source: &mut dyn Read, buffer: &mut [u8]) -> io::Result<usize> {
    loop {
        match source.read(buffer) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            result => return result,
        }
    }
}

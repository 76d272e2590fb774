//! Runs a program once, within limits on its time and output.

use std::{
    ffi::OsString,
    io::{Read, Write},
    path::Path,
    process::{Child, Command, ExitStatus, Stdio},
    sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender},
    thread,
    time::{Duration, Instant},
};

use anyhow::{Context, Result};

use super::family::Guardian;
use crate::write::output::file_name;

pub const OUTPUT_LIMIT: usize = 16 << 20;
/// Standard error is for the program's own notes, so it has no limit; only this much of it is kept.
const ERRORS_KEPT: usize = 16 << 10;
const POLL: Duration = Duration::from_millis(2);
/// A longer time between two polls was a pause, as by Ctrl-Z, and is not the program's.
const LONGEST_POLL: Duration = Duration::from_millis(50);

pub struct Program<'a> {
    /// Never empty.
    command: &'a [OsString],
    timeout: Duration,
    guardian: Guardian,
}

pub struct Run {
    pub ending: Ending,
    pub output: Vec<u8>,
    pub errors: Vec<u8>,
}

#[derive(Clone, Copy)]
pub enum Ending {
    Exited(ExitStatus),
    TimedOut,
    Flooded,
}

impl<'a> Program<'a> {
    pub fn new(command: &'a [OsString], timeout: Duration) -> Result<Program<'a>> {
        Ok(Program { command, timeout, guardian: Guardian::new().context("can't watch over a program")? })
    }

    /// When this returns, nothing that the program started is still running.
    pub fn run(&self, input: &str) -> Result<Run> {
        let mut command = Command::new(&self.command[0]);
        command.args(&self.command[1..]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let name = || file_name(Path::new(&self.command[0]));
        let mut family = self.guardian.start(&mut command).with_context(|| format!("can't start {}", name()))?;
        let (mut polled, mut spent) = (Instant::now(), Duration::ZERO);
        let mut capture = Capture::new(&mut family.child)?;
        if let Some(mut stdin) = family.child.stdin.take() {
            // An input fits in any pipe, so this never waits. A program that doesn't read it is judged by its output.
            let _ = stdin.write_all(input.as_bytes());
        }

        let ending = loop {
            family.pause_if_asked();
            spent += std::mem::replace(&mut polled, Instant::now()).elapsed().min(LONGEST_POLL);
            if let Some(status) = family.child.try_wait()? {
                break Ending::Exited(status);
            } else if capture.is_flooded() {
                break Ending::Flooded;
            } else if spent > self.timeout || self.guardian.is_interrupted() {
                break Ending::TimedOut;
            } else if capture.receive(POLL) == Err(RecvTimeoutError::Disconnected) {
                // The pipes close just before the program ends.
                thread::sleep(POLL / 20);
            }
        };
        drop(family);

        // The pipes are closed by now, unless they were handed to a process that is none of ours.
        let ended = Instant::now();
        let grace = Duration::from_secs(2);
        while !capture.is_flooded() && ended.elapsed() < grace && capture.receive(grace).is_ok() {}
        let ending = if capture.is_flooded() { Ending::Flooded } else { ending };
        Ok(Run { ending, output: capture.output, errors: capture.errors })
    }
}

enum Piece {
    Output(Vec<u8>),
    Errors(Vec<u8>),
}

/// What a program has printed so far. A thread reads each pipe, so that the program never waits on a full one.
struct Capture {
    pieces: Receiver<Piece>,
    output: Vec<u8>,
    errors: Vec<u8>,
}

impl Capture {
    fn new(child: &mut Child) -> Result<Capture> {
        let (sender, pieces) = mpsc::sync_channel(16);
        forward(child.stdout.take(), Piece::Output, sender.clone())?;
        forward(child.stderr.take(), Piece::Errors, sender)?;
        Ok(Capture { pieces, output: Vec::new(), errors: Vec::new() })
    }

    fn receive(&mut self, patience: Duration) -> Result<(), RecvTimeoutError> {
        match self.pieces.recv_timeout(patience)? {
            Piece::Output(bytes) => self.output.extend(bytes),
            Piece::Errors(bytes) if self.errors.len() < ERRORS_KEPT => self.errors.extend(bytes),
            Piece::Errors(_) => {}
        }
        Ok(())
    }

    fn is_flooded(&self) -> bool {
        self.output.len() > OUTPUT_LIMIT
    }
}

fn forward(pipe: Option<impl Read + Send + 'static>, wrap: fn(Vec<u8>) -> Piece, to: SyncSender<Piece>) -> Result<()> {
    let mut pipe = pipe.context("the program has no pipe")?;
    thread::Builder::new().spawn(move || {
        let mut buffer = [0; 16 << 10];
        while let Ok(len @ 1..) = pipe.read(&mut buffer) {
            if to.send(wrap(buffer[..len].to_vec())).is_err() {
                break;
            }
        }
    })?;
    Ok(())
}

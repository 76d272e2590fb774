//! The reader's public face.

#[path = "../../common/layouts.rs"]
mod layouts;
mod passing_over;
mod sizes;

use std::io::{self, Read};

use proptest::prelude::*;
use tilebase::{Grid, ReadError, ReadOptions, Reader, Shape};

fn any_grid(shape: Shape) -> impl Strategy<Value = Grid> {
    let tiles = Just((0..shape.cells() as u16).collect::<Vec<_>>()).prop_shuffle();
    tiles.prop_map(move |tiles| Grid::new(shape, &tiles).unwrap())
}

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(buffer)
    }
}

/// A line for each record or error of a text that arrives `piece` bytes at a time.
fn read(text: &str, options: ReadOptions<'_>, piece: usize) -> String {
    let (mut reader, mut lines) = (Reader::new(Pieces(text.as_bytes(), piece), &options), String::new());
    while let Some(result) = reader.next_batch().transpose() {
        match result {
            Ok(batch) => {
                for index in 0..batch.len() {
                    let goal = batch.goal(index).map(|goal| format!(" to {:#}", goal.grid(batch.shape).unwrap()));
                    lines +=
                        &format!("{:#}{}\n", batch.start(index).grid(batch.shape).unwrap(), goal.unwrap_or_default());
                }
            }
            Err(error) => lines += &format!("error: {error}\n"),
        }
    }
    lines
}

#[test]
fn records_come_with_their_goals_and_errors_in_their_places() {
    let text = "board,custom_goal\n123406758,\n,\"\"\n283104765,snail\n";
    let before = "1 2 3/4 0 6/7 5 8\nerror: line 3: the board is missing\n";
    assert_eq!(read(text, ReadOptions::default(), 5), before);
    let all = read(text, ReadOptions { keep_going: true, ..ReadOptions::default() }, 5);
    assert_eq!(all, format!("{before}2 8 3/1 0 4/7 6 5 to 1 2 3/8 0 4/7 6 5\n"));
    let many = read(&"-\n123406758\n".repeat(999), ReadOptions { keep_going: true, ..ReadOptions::default() }, 1 << 20);
    assert_eq!(many.lines().count(), 2 * 999);
}

#[test]
fn a_fault_has_its_line_and_takes_the_callers_words_for_options() {
    let options = ReadOptions::default();
    let mut reader = Reader::new("Use `pairs`\n12345678\n".as_bytes(), &options);
    let Err(ReadError::Input(fault)) = reader.next_batch() else { panic!("it is no board") };
    let word = |name: &str, _: Option<&str>| name.to_uppercase();
    assert_eq!(fault.line, Some(2));
    assert!(fault.cause(word).ends_with("; LEADING_ZERO restores the 0"), "{fault}");
    assert_eq!(reader.notes()[0].cause(word), "skipped the title \"Use `pairs`\"");
    assert!(matches!(reader.next_batch(), Ok(None)));
}

#[test]
fn a_batch_comes_before_more_bytes_are_asked_for() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::ErrorKind::BrokenPipe.into())
        }
    }
    let options = ReadOptions::default();
    let mut reader = Reader::new("123406758\n".as_bytes().chain(Broken), &options);
    let other_size = Grid::standard("2x2".parse().unwrap());
    assert!(reader.next_batch().unwrap().is_some_and(|batch| batch.len() == 1 && batch.boards(&other_size).is_err()));
    assert!(matches!(reader.next_batch(), Err(ReadError::Io(_))));
}

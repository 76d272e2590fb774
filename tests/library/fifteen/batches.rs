use std::{
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
};

use tilebase::{Detail, Error, Order, PatternTable, Progress};

use super::{BLANK_FIRST, HARDEST, KORF, ROSETTA, STANDARD, UNSOLVABLE, answers, board, searcher, walked};

#[test]
fn threads_change_no_answer() {
    let mut pairs: Vec<_> = (0..8).map(|seed| (walked(&STANDARD, 44, seed), STANDARD)).collect();
    pairs.extend([(board(ROSETTA), STANDARD), (board(UNSOLVABLE), STANDARD), (board(KORF[1]), BLANK_FIRST)]);
    let counted = answers(&searcher(&STANDARD, 1), &pairs, "rdlu", Detail::Count);
    assert_eq!(answers(&searcher(&STANDARD, 5), &pairs, "rdlu", Detail::Count), counted);
    for (first, counted) in answers(&searcher(&STANDARD, 5), &pairs, "rdlu", Detail::Path).iter().zip(&counted) {
        assert_eq!((first.distance, &first.path), (counted.distance, &counted.path));
    }
}

#[test]
fn a_watcher_sees_the_bound_rise_and_stops_the_search() {
    let (bounds, caller) = (Mutex::new(Vec::new()), std::thread::current().id());
    let searcher = searcher(&STANDARD, 3).with_watcher(|progress| {
        assert_eq!(std::thread::current().id(), caller);
        let Progress::Searching { index: 1, bound } = progress else { return ControlFlow::Continue(()) };
        bounds.lock().unwrap().push(bound);
        if bound > 68 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut answered = Vec::new();
    let pairs = [STANDARD, board(HARDEST), STANDARD].map(|start| (start, STANDARD));
    let outcome = searcher.batch(&pairs, Order::default(), Detail::Path, |index, _| {
        answered.push(index);
        ControlFlow::Continue(())
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    assert_eq!(answered, [0]);
    let bounds = bounds.lock().unwrap();
    assert!(bounds.is_sorted() && bounds.iter().all(|&bound| bound <= 80 && bound % 2 == 0), "{bounds:?}");
}

#[test]
fn a_receiver_that_breaks_or_panics_ends_the_batch() {
    let pairs = [walked(&STANDARD, 60, 1), board(HARDEST), board(HARDEST)].map(|start| (start, STANDARD));
    let searcher = searcher(&STANDARD, 2);
    let stopped = searcher.batch(&pairs, Order::default(), Detail::Path, |_, _| ControlFlow::Break(()));
    assert!(matches!(stopped, Err(Error::Stopped)));
    let panicking = || searcher.batch(&pairs, Order::default(), Detail::Path, |_, _| panic!("on purpose"));
    assert!(catch_unwind(AssertUnwindSafe(panicking)).is_err());
}

#[test]
fn iterators_end_when_they_are_stopped() {
    let searcher = searcher(&STANDARD, 2).with_watcher(|_| ControlFlow::Break(()));
    let paths: Vec<_> = searcher.solutions(&board(HARDEST), Order::default()).unwrap().collect();
    assert!(matches!(paths[..], [Err(Error::Stopped)]));
    let boards: Vec<_> = searcher.sample(65..=65, 0).unwrap().collect();
    assert!(matches!(boards[..], [Err(Error::Stopped)]));
}

#[test]
fn generating_can_be_stopped() {
    let mut reports = Vec::new();
    let outcome = PatternTable::generate_with(&STANDARD, None, |progress| {
        reports.push(progress);
        if reports.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    // The goal, and then a move for each tile of the third row.
    assert!(matches!(reports[..2], [Progress::Generating { done: 1, .. }, Progress::Generating { done: 5, .. }]));
}

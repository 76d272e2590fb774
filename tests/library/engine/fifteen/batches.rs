use std::{
    ops::ControlFlow,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::Mutex,
};

use tilebase::{Bounds, Draw, Error, Order, Progress, TableFile};

use super::{
    BLANK_FIRST, HARDEST, KORF, ROSETTA, STANDARD, UNSOLVABLE, answers, board, engine, everything_in, path_in, walked,
    with_pairs,
};

#[test]
fn threads_change_no_answer() {
    let mut pairs: Vec<_> = (0..8).map(|seed| (walked(&STANDARD, 44, seed), STANDARD.clone())).collect();
    pairs.extend([
        (board(ROSETTA), STANDARD.clone()),
        (board(UNSOLVABLE), STANDARD.clone()),
        (board(KORF[1]), BLANK_FIRST.clone()),
    ]);
    let counted = answers(&engine(1), &pairs, everything_in("rdlu"));
    assert_eq!(answers(&engine(5), &pairs, everything_in("rdlu")), counted);
    for (first, counted) in answers(&engine(5), &pairs, path_in("rdlu")).iter().zip(&counted) {
        assert_eq!((first.0, &first.1), (counted.0, &counted.1));
    }
}

#[test]
fn a_watcher_sees_the_bound_rise_and_stops_the_search() {
    let (bounds, caller) = (Mutex::new(Vec::new()), std::thread::current().id());
    let engine = engine(3).with_watcher(|progress| {
        assert_eq!(std::thread::current().id(), caller);
        let Progress::Bounded { index: 1, bounds: Bounds { lower: bound, .. } } = progress else {
            return ControlFlow::Continue(());
        };
        bounds.lock().unwrap().push(bound);
        if bound > 68 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let mut answered = Vec::new();
    let pairs = [STANDARD.clone(), board(HARDEST), STANDARD.clone()].map(|start| (start, STANDARD.clone()));
    let outcome = with_pairs(&pairs, |boards| {
        engine.answer(boards, path_in("udlr"), |index, _| {
            answered.push(index);
            ControlFlow::Continue(())
        })
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    assert_eq!(answered, [0]);
    let bounds = bounds.lock().unwrap();
    assert!(bounds.is_sorted() && bounds.iter().all(|&bound| bound <= 80 && bound % 2 == 0), "{bounds:?}");
}

#[test]
fn a_receiver_that_breaks_or_panics_ends_the_batch() {
    let pairs = [walked(&STANDARD, 60, 1), board(HARDEST), board(HARDEST)].map(|start| (start, STANDARD.clone()));
    let engine = engine(2);
    let stopped = with_pairs(&pairs, |boards| engine.answer(boards, path_in("udlr"), |_, _| ControlFlow::Break(())));
    assert!(matches!(stopped, Err(Error::Stopped)));
    let panicking = || with_pairs(&pairs, |boards| engine.answer(boards, path_in("udlr"), |_, _| panic!("on purpose")));
    assert!(catch_unwind(AssertUnwindSafe(panicking)).is_err());
}

#[test]
fn iterators_end_when_they_are_stopped() {
    let engine = engine(2).with_watcher(|_| ControlFlow::Break(()));
    let paths: Vec<_> = engine.solutions(&board(HARDEST), &STANDARD, Order::default()).unwrap().collect();
    assert!(matches!(paths[..], [Err(Error::Stopped)]));
    let boards: Vec<_> = engine.sample(&STANDARD, Draw::Distances(65..=65), 0).unwrap().collect();
    assert!(matches!(boards[..], [Err(Error::Stopped)]));
}

#[test]
fn generating_can_be_stopped() {
    let mut reports = Vec::new();
    let outcome = TableFile::generate(&STANDARD, None, |progress| {
        reports.push(progress);
        if reports.len() < 3 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    assert!(matches!(outcome, Err(Error::Stopped)));
    // The goal, and then a move for each tile of the third row.
    assert!(matches!(reports[..2], [Progress::Generating { done: 1, .. }, Progress::Generating { done: 5, .. }]));
}

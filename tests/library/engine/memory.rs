//! Work under a memory limit, and on a small stack.

use std::{num::NonZeroUsize, thread, time::Duration};

use tilebase::{Ask, Boards, Draw, Engine, Error, Grid, Limit, Order, Tiles};

use super::{drawn, replies, shape};

fn flat(goal: &Grid, count: usize) -> Vec<u16> {
    drawn(goal, Draw::Solvable, 1, count).iter().flat_map(Grid::tiles).copied().collect()
}

#[test]
fn an_effort_gives_its_usual_answer_or_an_error() {
    let goal = Grid::standard(shape("5x6"));
    let tiles = flat(&goal, 3);
    let (boards, ask) = (Boards::new(Tiles::Wide(&tiles), &goal).unwrap(), Ask::default().with_path(Order::default()));
    let within = |bytes| Engine::default().with_threads(NonZeroUsize::new(3)).with_memory_limit(bytes);
    // It has room for one beam, and not for one on each thread.
    assert_eq!(
        replies(&within(11 << 20), boards, ask.with_effort(1)),
        replies(&Engine::default(), boards, ask.with_effort(1))
    );
    let start = &drawn(&goal, Draw::Solvable, 1, 1)[0];
    assert!(matches!(within(1 << 20).solve_within(start, &goal, Limit::effort(0)), Err(Error::OutOfMemory)));
    assert!(matches!(within(9 << 20).solve_within(start, &goal, Limit::effort(9)), Err(Error::OutOfMemory)));
}

#[test]
fn an_exact_search_and_a_table_give_the_same_answers_with_little_memory() {
    let everything = Ask::default().with_path(Order::default()).with_next_moves().with_count();
    for (size, count, bytes) in [("3x3", 200, 1000), ("4x4", 3, 4 << 20), ("3x5", 3, 4 << 20)] {
        let goal = Grid::standard(shape(size));
        let tiles = flat(&goal, count);
        let boards = Boards::new(Tiles::Wide(&tiles), &goal).unwrap();
        let expected = replies(&Engine::default(), boards, everything);
        assert_eq!(replies(&Engine::default().with_memory_limit(bytes), boards, everything), expected, "{size}");
    }
}

/// That is what musl gives a thread.
#[test]
fn every_back_end_works_on_a_stack_of_128_kb() {
    let work = || {
        let engine = Engine::default().with_threads(NonZeroUsize::new(1));
        for size in ["3x3", "2x5", "3x5", "4x4", "5x5", "20x20"] {
            let goal = Grid::standard(shape(size));
            let start = &drawn(&goal, Draw::Solvable, 1, 1)[0];
            for limit in [Limit::effort(1), Limit::time(Duration::from_millis(20))] {
                assert!(engine.solve_within(start, &goal, limit).unwrap().is_some());
            }
            assert!(engine.hint(start, &goal).unwrap().is_some());
        }
    };
    thread::Builder::new().stack_size(128 << 10).spawn(work).unwrap().join().unwrap();
}

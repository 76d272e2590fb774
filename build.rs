//! Generates the built-in 3x3 payloads: three with the library's own generator, and three that count slides.

#![allow(dead_code, unused_imports, reason = "the modules are shared with the library, which uses all of them")]

#[path = "src/base"]
mod base {
    pub mod parallel;
}
#[path = "src/table/generate/mod.rs"]
mod generate;
#[path = "src/puzzle/mod.rs"]
mod puzzle;

use std::{collections::VecDeque, convert::Infallible, env, error::Error, fs, iter, num::NonZeroUsize, path::PathBuf};

use puzzle::{Board, Move, Size, UNSOLVABLE};

fn main() -> Result<(), Box<dyn Error>> {
    for source in ["build.rs", "src/base/parallel.rs", "src/puzzle", "src/table/generate"] {
        println!("cargo::rerun-if-changed={source}");
    }
    let folder = PathBuf::from(env::var_os("OUT_DIR").ok_or("OUT_DIR is not set")?);
    for blank in [4, 7, 8] {
        let goal = Board::in_order(Size::EIGHT_PUZZLE, blank);
        let mut payload = vec![0; goal.size().ranks() as usize];
        generate::Sweep::new(&goal)?.fill(&mut payload, NonZeroUsize::MIN, |_, _| Ok::<(), Infallible>(()))?;
        fs::write(folder.join(format!("blank-{blank}.bin")), payload)?;
        #[cfg(feature = "std")]
        fs::write(folder.join(format!("slides-{blank}.bin")), in_slides(goal))?;
    }
    Ok(())
}

fn in_slides(goal: Board) -> Vec<u8> {
    let (mut payload, mut queue) = (vec![UNSOLVABLE; goal.size().ranks() as usize], VecDeque::from([(goal, 0)]));
    payload[goal.rank() as usize] = 0;
    while let Some((board, distance)) = queue.pop_front() {
        for next in Move::ALL.into_iter().flat_map(|to| iter::successors(board.slide(to), move |it| it.slide(to))) {
            let entry = &mut payload[next.rank() as usize];
            if *entry == UNSOLVABLE {
                *entry = distance + 1;
                queue.push_back((next, distance + 1));
            }
        }
    }
    payload
}

//! Generates the three built-in 3x3 payloads with the library's own generator.

#![allow(dead_code, unused_imports, reason = "the modules are shared with the library, which uses all of them")]

#[path = "src/base"]
mod base {
    pub mod parallel;
}
#[path = "src/table/generate/mod.rs"]
mod generate;
#[path = "src/puzzle/mod.rs"]
mod puzzle;

use std::{convert::Infallible, env, error::Error, fs, num::NonZeroUsize, path::PathBuf};

use puzzle::{Board, Size};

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
    }
    Ok(())
}

//! The tables that need no set-up: compiled in for 3x3, and generated on first use for other sizes up to 10 cells.

use super::Error;
#[cfg(feature = "std")]
use crate::table::counts::Counts;
use crate::{
    puzzle::{Board, Frame, Size},
    table::Payload,
};

/// For a blank in the centre, on an edge and in a corner.
static EIGHT_PUZZLE: [(usize, &[u8]); 3] = [
    (4, include_bytes!(concat!(env!("OUT_DIR"), "/blank-4.bin"))),
    (7, include_bytes!(concat!(env!("OUT_DIR"), "/blank-7.bin"))),
    (8, include_bytes!(concat!(env!("OUT_DIR"), "/blank-8.bin"))),
];

pub fn payload_for(goal: &Board) -> Result<Payload<'static>, Error> {
    #[cfg(feature = "std")]
    static COUNTS: [Counts; 3] = [const { Counts::new() }; 3];

    let (size, goal) = (goal.size(), Frame::representative(goal));
    match EIGHT_PUZZLE.iter().position(|&(blank, _)| goal == Board::in_order(Size::EIGHT_PUZZLE, blank)) {
        Some(index) => Ok(Payload::new(
            goal,
            EIGHT_PUZZLE[index].1,
            None,
            #[cfg(feature = "std")]
            &COUNTS[index],
        )),
        #[cfg(feature = "std")]
        None if !size.is_large() => generated(&goal),
        None => Err(Error::NoTable { size }),
    }
}

#[cfg(feature = "std")]
fn generated(representative: &Board) -> Result<Payload<'static>, Error> {
    use std::sync::OnceLock;

    use crate::table::Table;

    /// By columns and blank. Apart from 3x3, every representative of up to 10 cells has two rows.
    static TABLES: [[OnceLock<Table<'static>>; 10]; 6] = [const { [const { OnceLock::new() }; 10] }; 6];

    let slot = &TABLES[representative.size().columns()][representative.blank()];
    if let Some(table) = slot.get() {
        return Ok(table.payload());
    }
    let table = Table::generate(representative)?;
    Ok(slot.get_or_init(|| table).payload())
}

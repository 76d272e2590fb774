//! A static library with its own panic handler and no allocator, which builds only if `tilebase` needs neither `std`
//! nor `alloc`.

#![no_std]

use tilebase::{Board, Size, Solver, Table};

unsafe extern "C" {
    safe fn abort() -> !;
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    abort()
}

/// Compares the built-in table, a borrowed one and the paths on every board, and gives the sum of the distances.
#[unsafe(no_mangle)]
pub extern "C" fn sum_of_distances() -> u32 {
    let goal = Board::standard(Size::EIGHT_PUZZLE);
    let table = Table::from_bytes(include_bytes!("../../../data/3x3.tbl")).unwrap();
    let (built_in, borrowed) = (Solver::new(&goal).unwrap(), table.solver(&goal).unwrap());
    let distance = |rank: u32| {
        let board = Board::from_rank(goal.size(), rank).unwrap();
        let distance = built_in.distance(&board).unwrap();
        assert_eq!(borrowed.distance(&board).unwrap(), distance);
        assert_eq!(built_in.solve(&board).unwrap().map(|path| path.len() as u8), distance);
        distance.map(u32::from)
    };
    (0..goal.size().ranks()).filter_map(distance).sum()
}

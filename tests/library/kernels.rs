//! Every kernel of this processor against the scalar one. CI runs these for Arm too.

use proptest::prelude::*;
use tilebase::{
    Board, Boards, Engine, Error, Size, Tiles,
    internal::{Frame, Kernel, Layout, Pattern},
};

use crate::{
    SIZES,
    common::{generated, scrambled_goal},
    seeded,
};

fn some_cells(size: Size, count: usize) -> Vec<u8> {
    let rank = |index: usize| ((index as u64 + 1) * 2_654_435_761 % u64::from(size.ranks())) as u32;
    (0..count).flat_map(|index| Board::from_rank(size, rank(index)).unwrap().cells().to_vec()).collect()
}

fn ranks(kernel: Kernel, frame: &Frame, cells: &[u8]) -> Vec<u32> {
    let mut ranks = vec![0; cells.len() / frame.size.cells()];
    let valid = kernel.rank(frame, cells, &mut ranks);
    ranks[..valid].to_vec()
}

fn frame(size: Size, blank: usize) -> Frame {
    let goal = scrambled_goal(size, blank);
    Frame::between(&goal, &Frame::representative(&goal)).unwrap()
}

#[test]
fn every_kernel_of_this_processor_is_listed_and_the_vector_one_is_chosen() {
    #[cfg(target_arch = "x86_64")]
    let vector = is_x86_feature_detected!("avx2").then_some("Kernel(Avx2)");
    #[cfg(not(target_arch = "x86_64"))]
    let vector = cfg!(target_arch = "aarch64").then_some("Kernel(Neon)");
    let expected: Vec<&str> = ["Kernel(Scalar)"].into_iter().chain(vector).collect();
    assert_eq!(Kernel::all().map(|kernel| format!("{kernel:?}")).collect::<Vec<_>>(), expected);
    assert_eq!(format!("{:?}", Kernel::best()), expected[expected.len() - 1]);
}

#[test]
fn ranks_agree_for_every_size_turn_and_tail() {
    for size in SIZES.map(|size| size.parse::<Size>().unwrap()) {
        for count in (0..=100).chain([5000]) {
            let (frame, cells) = (frame(size, count % size.cells()), some_cells(size, count));
            let expected = ranks(Kernel::SCALAR, &frame, &cells);
            assert_eq!(expected.len(), count);
            for kernel in Kernel::all() {
                assert_eq!(ranks(kernel, &frame, &cells), expected, "{kernel:?}: {count} of {size}");
            }
        }
    }
}

#[test]
fn any_wrong_byte_in_any_place_stops_the_ranking_there() {
    for size in ["2x2", "2x4", "3x3", "2x5", "3x4"].map(|size| size.parse::<Size>().unwrap()) {
        let (frame, valid) = (frame(size, 1), some_cells(size, 64));
        let expected = ranks(Kernel::SCALAR, &frame, &valid);
        for at in 0..valid.len() {
            let aliases = [16, 32, 64, 128].map(|high| valid[at] + high);
            for byte in (0..=16).chain(aliases).chain([255]).filter(|&byte| byte != valid[at]) {
                let mut cells = valid.clone();
                cells[at] = byte;
                for kernel in Kernel::all() {
                    assert_eq!(ranks(kernel, &frame, &cells), expected[..at / size.cells()], "{size}: {byte} at {at}");
                }
            }
        }
    }
}

/// The scalar kernel takes what is left of a batch after its whole vectors.
#[test]
fn pairs_agree_with_single_lookups_up_to_a_bad_or_unserved_one() {
    for size in ["3x3", "3x2"].map(|size| size.parse::<Size>().unwrap()) {
        let (valid, len) = (some_cells(size, 2 * 3000), size.cells());
        let boards: Vec<Board> = valid.chunks(len).map(|cells| Board::new(size, cells).unwrap()).collect();
        let distance = |pair: &[Board]| tilebase::distance(&pair[0], &pair[1]).unwrap().map_or(-1, i32::from);
        let expected: Vec<i32> = boards.chunks(2).map(distance).collect();
        let answer = |engine: &Engine<'_>, cells: &[u8]| {
            let mut distances = vec![i32::MIN; cells.len() / (2 * len)];
            engine.distances(Boards::pairs(Tiles::Narrow(cells), size.shape())?, &mut distances).map(|()| distances)
        };
        let engine = Engine::default();
        for count in (0..70).chain([3000]) {
            assert_eq!(answer(&engine, &valid[..2 * len * count]).unwrap(), expected[..count]);
        }
        let wrong_bytes = (0..2 * len * 64).zip([0, 8, 9, 16, 255].into_iter().cycle());
        for (at, byte) in wrong_bytes.filter(|&(at, byte)| valid[at] != byte) {
            let mut cells = valid[..2 * len * 64].to_vec();
            cells[at] = byte;
            assert!(matches!(answer(&engine, &cells), Err(Error::BadBoard { index, .. }) if index == at / (2 * len)));
        }
        let one_table = Engine::default().with_file(generated(boards[1]));
        let is_served = |goal: Board| one_table.solver(&goal.into()).is_ok();
        let served = boards.chunks(2).take_while(|pair| is_served(pair[1])).count();
        assert_eq!(answer(&one_table, &valid[..2 * len * served]).unwrap(), expected[..served]);
        let first_unserved = boards[2 * served + 1].into();
        assert!(matches!(answer(&one_table, &valid), Err(Error::GoalNotServed { goal, .. }) if goal == first_unserved));
    }
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn unpacking_agrees_for_any_layout(
        offsets in proptest::collection::btree_set(0..70usize, 4..=20),
        count in 0..140usize,
        damage in any::<Option<(prop::sample::Index, u8)>>(),
    ) {
        let offsets: Vec<usize> = offsets.into_iter().collect();
        let template: Vec<u8> = b"| ,\r\n".iter().copied().cycle().take(offsets[offsets.len() - 1] + 1 + count % 3).collect();
        let mut text = template.repeat(count);
        let places = (0..count).flat_map(|record| offsets.iter().map(move |offset| (record, offset)));
        for (index, (record, offset)) in places.enumerate() {
            text[record * template.len() + offset] = b"x0123456789"[index % 11];
        }
        let layout = Layout::new(Pattern::new(&template, &offsets, b'x'));
        let unpack = |kernel: Kernel, text: &[u8]| {
            let mut cells = vec![0; count * offsets.len() + Layout::SLACK];
            let records = kernel.unpack(&layout, text, &mut cells);
            cells[..records * offsets.len()].to_vec()
        };
        let expected: Vec<u8> = (0..count * offsets.len()).map(|index| (index % 11).saturating_sub(1) as u8).collect();
        for kernel in Kernel::all() {
            prop_assert_eq!(&unpack(kernel, &text), &expected, "{:?}", kernel);
        }

        if let Some((at, byte)) = damage.filter(|_| count > 0) {
            *at.get_mut(&mut text) = byte;
        }
        for kernel in Kernel::all() {
            prop_assert_eq!(unpack(kernel, &text), unpack(Kernel::SCALAR, &text), "{:?}", kernel);
        }
    }
}

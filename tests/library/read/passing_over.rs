//! No board is lost in what is passed over, and the first record is no special case.

use proptest::{collection::vec, prelude::*, sample::select};
use tilebase::{Grid, ReadOptions, Shape};

use super::{any_grid, read};
use crate::seeded;

/// What stands between cells and between rows.
const SPELLINGS: [(&str, &str); 7] =
    [("", ""), ("", "/"), ("", " "), (" ", " "), (" ", "/"), (", ", "], ["), ("-", "-")];

/// `@` stands for words, `?` for the board among them, and `!` for a board that is meant to be read.
const HIDING_PLACES: [&str; 11] = [
    "@ ? @=!\n",
    "@=?, @=!\n",
    "@ [?] @: !\n!\n",
    "!\n@=? @=!\n",
    "{@: [?], @: [!]}\n",
    "@ ? @\n!\n",
    "@: ?; @\n\n@\n!\n",
    "@ ?\n{\"board\": \"!\"}\n",
    "@ \"?\"\nid;board\n1;!\n",
    "@;?\n1;!\n",
    "?;@\n!;@\n",
];
const WORDS: [&str; 10] = ["t", "next", "Case 2", "id 7", "from", "Week 12", "try3", "the first", "seed", "2024 run"];

/// What comes first, and each record with `?` for its board.
const LAYOUTS: [(&str, &str); 12] = [
    ("", "ann,?\n"),
    ("", "?;easy\n"),
    ("id\tcfg\tn\n", "#a\t?\t7\n"),
    ("", "7,?,dr\n"),
    ("My boards\n", "ann|?\n"),
    ("name,board\n", "ann,?\n"),
    ("who,cfg,n\n", "ann,?,4\n"),
    ("Week 5\n\nstate;name\n", "?;ann\n"),
    ("", "Case 7: ?\n"),
    ("", "{\"cfg\": \"?\", \"n\": 1}\n"),
    ("", "{\"board\": \"?\"}\n"),
    ("board\n", "?\n"),
];

#[derive(Clone, Copy, Debug)]
enum Typo {
    None,
    Repeated(usize),
    Dropped(usize),
    Letter(usize),
}

fn typo() -> impl Strategy<Value = Typo> {
    (0..4usize, 0..8usize)
        .prop_map(|(kind, at)| [Typo::None, Typo::Repeated(at), Typo::Dropped(at), Typo::Letter(at)][kind])
}

fn spell(grid: &Grid, (cells, rows): (&str, &str), typo: Typo) -> String {
    let mut tiles: Vec<String> = grid.tiles().iter().map(u16::to_string).collect();
    match typo {
        Typo::None => {}
        Typo::Repeated(at) => tiles[at] = tiles[at + 1].clone(),
        Typo::Dropped(at) => tiles[at].clear(),
        Typo::Letter(at) => tiles[at] = "q".into(),
    }
    let cells = if grid.shape().has_one_digit_tiles() || !cells.is_empty() { cells } else { " " };
    let row = |row: &[String]| row.iter().filter(|tile| !tile.is_empty()).cloned().collect::<Vec<_>>().join(cells);
    tiles.chunks(grid.shape().columns()).map(row).collect::<Vec<_>>().join(if rows.is_empty() { cells } else { rows })
}

fn grids(count: usize) -> impl Strategy<Value = Vec<Grid>> {
    select(vec![3, 3, 3, 4, 5]).prop_flat_map(move |side| vec(any_grid(Shape::new(side, side).unwrap()), count))
}

/// The boards, with `refused` for each error.
fn outcomes(text: &str, options: ReadOptions<'_>) -> Vec<String> {
    let read = read(text, ReadOptions { no_shortcuts: true, ..options }, usize::MAX);
    read.lines().map(|line| if line.starts_with("error") { "refused".into() } else { line.to_owned() }).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_board_in_a_label_title_or_header_is_answered_or_refused(
        grids in grids(2),
        (place, words) in (select(&HIDING_PLACES[..]), vec(select(&WORDS[..]), 3)),
        (spelling, typo, header) in (select(&SPELLINGS[..]), typo(), select(vec![None, Some(false)])),
    ) {
        let text = words.iter().fold(place.to_owned(), |text, word| text.replacen('@', word, 1));
        let text = text.replace('!', &spell(&grids[1], SPELLINGS[0], Typo::None)).replace('?', &spell(&grids[0], spelling, typo));
        let read = outcomes(&text, ReadOptions { header, ..ReadOptions::default() });
        prop_assert!(read.contains(&format!("{:#}", grids[0])) || read.contains(&"refused".into()), "{text}");
    }

    #[test]
    fn damage_to_the_first_record_is_treated_like_damage_to_the_second(
        grids in grids(3),
        ((head, record), spelling) in (select(&LAYOUTS[..]), select(&SPELLINGS[..5])),
        (typo, garbled, keep_going) in (typo(), prop::option::of("[0-3]{3,14}|NaN|-"), any::<bool>()),
    ) {
        prop_assume!(garbled.is_some() || !matches!(typo, Typo::None));
        // In a first field, four different digits are a 2x2 board.
        prop_assume!(garbled.as_ref().is_none_or(|text| Grid::parse(text, Shape::new(2, 2).unwrap()).is_err()));
        // Alone on a first line, a short number is a count.
        prop_assume!(record != "?\n" || garbled.as_ref().is_none_or(|text| text.len() > 7));
        let damaged = garbled.unwrap_or_else(|| spell(&grids[0], spelling, typo));
        let [good, last] = [1, 2].map(|index| spell(&grids[index], spelling, Typo::None));
        let read = |boards: [&String; 3]| {
            let text = boards.iter().fold(head.to_owned(), |text, board| text + &record.replace('?', board));
            (outcomes(&text, ReadOptions { keep_going, ..ReadOptions::default() }), text)
        };
        let ((first, text), (mut second, _)) = (read([&damaged, &good, &last]), read([&good, &damaged, &last]));
        let answer = second.remove(0);
        if keep_going {
            second.insert(1, answer);
        }
        prop_assert_eq!(first, second, "{}", text);
    }
}

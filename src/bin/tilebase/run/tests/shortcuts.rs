//! No shortcut, thread or way of splitting the input changes anything, and the shortcuts do run.

use proptest::{collection::vec, prelude::*, sample::select};
use tilebase::{
    Board, Grid, ReadOptions, Shape, Size,
    internal::read::{Framing, Parser, Seam},
};

use super::{
    any_board, any_grid, damaged, edits,
    layouts::{FLAT, MARKED, ROWS, spell_all},
    seeded, telling_byte,
    transcript::{Flags, Route, assert_routes_agree, transcript},
};

/// What comes first, each record with `?` for its cells, and what comes last.
const TEXT: [(&str, &str, &str); 17] = [
    ("", "?????????\n", ""),
    ("", "? ? ? ? ? ? ? ? ?\n", "END\n"),
    ("My boards\n\n", "???\n???\n???\n", ""),
    ("3\n", " ?  ?  ? \n ?  ?  ? # row\n ?  ?  ?\n\n", ""),
    ("3 3\n", "?\t?\t?\n?\t?\t?\n?\t?\t?\n\t\t\n", ""),
    ("", "? ? ?\n\n? ? ?\n\n? ? ?\n\n", ""),
    ("# boards\n", "?, ?, ?, ?, ?, ?, ?, ?, ?\n", ""),
    ("", "? ? ?/? ? ?/? ? ?\n", ""),
    ("", "??? ??? ???\n", ""),
    ("", "?-?-?-?-?-?-?-?-?\n", ""),
    ("", "(?, ?, ?, ?, ?, ?, ?, ?, ?)\n", ""),
    ("", "[['?', '?', '?'], ['?', '?', '?'], ['?', '?', '?']]\n", ""),
    ("", "array([[?, ?, ?],\n       [?, ?, ?],\n       [?, ?, ?]])\n", ""),
    (
        "",
        "+---+---+---+\n| ? | ? | ? |\n+---+---+---+\n| ? | ? | ? |\n+---+---+---+\n| ? | ? | ? |\n+---+---+---+\n",
        "",
    ),
    ("", "┌─────┐\n│? ? ?│\n│? ? ?│\n│? ? ?│\n└─────┘\n", ""),
    ("", "?，?，?；?，?，?；?，?，?\n", ""),
    ("", "\"?????????\"\n", ""),
];

/// Files that have no fixed stride to learn.
const RECORDS: [(&str, &str, &str); 13] = [
    ("", "int a[3][3] = {{?, ?, ?},\n    {?, ?, ?},\n    {?, ?, ?}};\n", ""),
    ("", "Turn 12: go on\n? ? ?\n? ? ?\n? ? ?\n", ""),
    ("#id,board\n", "#easy,?????????\n", ""),
    ("[\n", "  ('?', '?', '?', '?', '?', '?', '?', '?', '?',),\n", "]\n"),
    ("", "{\"loss\": NaN, \"board\": \"?????????\"}\n", ""),
    ("id,board,note\n", "7,?????????,\"a, \"\"b\"\"\nc\"\n", ""),
    ("Week 5;;\n\nId;Board;Score\n", "1;? ? ? ? ? ? ? ? ?;0,5\n;;\n", ""),
    ("name\tstate\n", "#a\t[?, ?, ?, ?, ?, ?, ?, ?, ?]\n", ""),
    (",t0,t1,t2,t3,t4,t5,t6,t7,t8,label\n", "4,?,?,?,?,?,?,?,?,?,12\n", ""),
    ("board,id\n", "\"? ? ?\n? ? ?\n? ? ?\",1\n", ""),
    ("", "{\"id\": 1.5e3, \"state\": \"?????????\", \"tags\": [{\"a\": \"]\"}]}\n", ""),
    ("[\n", " {\n  \"grid\": \"???\\n???\\n???\"\n },\n", "]\n"),
    ("", "[\"?????????\", 12, 0.5]\n", ""),
];

fn spell(template: &str, board: &Grid, blank: char) -> String {
    let mut cells = board.tiles().iter().map(|&tile| if tile == 0 { blank } else { char::from(b'0' + tile as u8) });
    template.chars().map(|symbol| if symbol == '?' { cells.next().unwrap() } else { symbol }).collect()
}

fn file(templates: &'static [(&str, &str, &str)]) -> impl Strategy<Value = (Vec<Grid>, String)> {
    let choices = (select(templates), select(&['0', 'x', 'B', '_', '.', '*'][..]), select(&["\n", "\r\n", "\r"][..]));
    (vec(any_board(Size::EIGHT_PUZZLE.shape()), 4..80), choices).prop_map(
        |(boards, ((first, record, last), blank, line_end))| {
            let records: String = boards.iter().map(|board| spell(record, board, blank)).collect();
            (boards, format!("{first}{records}{last}").replace('\n', line_end))
        },
    )
}

/// Boards of any size, each with its rows and cells parted in its own way.
fn untidy_file() -> impl Strategy<Value = (Shape, String)> {
    let sizes = ["2x2", "2x3", "3x2", "3x3", "3x4"].map(|size| size.parse().unwrap());
    let parting =
        (select(&["", " ", ",", ", ", "\t", " | ", "', '"][..]), select(&["", " ", "/", "\n", " \n", "], [", ";"][..]));
    select([&sizes[..], &[Shape::FIFTEEN_PUZZLE]].concat()).prop_flat_map(move |size| {
        let spell = move |(board, (cells, rows), blank): (Grid, (&str, &str), &str)| {
            let tiles: Vec<String> =
                board.tiles().iter().map(|&tile| if tile == 0 { blank.into() } else { tile.to_string() }).collect();
            tiles.chunks(size.columns()).map(|row| row.join(cells)).collect::<Vec<_>>().join(rows) + "\n"
        };
        let boards =
            vec((any_board(size), parting.clone(), select(&["0", "x", ".", "_", "9"][..])).prop_map(spell), 1..20);
        boards.prop_map(move |boards| (size, boards.concat()))
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn any_board_in_any_spelling_reads_back((boards, text) in prop_oneof![file(&TEXT), file(&RECORDS)], encoding in 0..4, piece in 1..2000usize) {
        let marked = format!("\u{FEFF}{text}");
        let input = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let read = String::from_utf8(transcript(&input, &Flags::default(), Route::Fast { piece, threads: 2 }).text).unwrap();
        let answers: Vec<&str> = read.lines().filter(|line| !line.contains("skipped the title")).collect();
        prop_assert_eq!(answers, boards.iter().map(|board| format!("{board:#}")).collect::<Vec<_>>());
    }

    #[test]
    fn damaged_files_read_alike(
        (_, text) in prop_oneof![file(&TEXT), file(&RECORDS)],
        edits in edits(),
        choice in prop_oneof![3 => 0..8u16, 1 => any::<u16>(), 1 => (0..8u16, 1..4u16).prop_map(|(low, column)| low | column << 11)],
        piece in 1..200usize,
    ) {
        assert_routes_agree(&damaged(text, edits), &Flags::chosen(choice), piece);
    }

    #[test]
    fn untidy_files_of_any_size_read_alike((size, text) in untidy_file(), edits in edits(), choice: u16, piece in 1..60usize) {
        let mut flags = Flags::chosen(choice & 0xC0C1 | 2);
        flags.options.size = Some(size);
        assert_routes_agree(&damaged(text, edits), &flags, piece);
    }

    #[test]
    fn damaged_files_of_larger_sizes_read_alike(
        grids in select(vec!["3x4", "4x4", "5x5", "2x9", "9x9", "17x17"]).prop_flat_map(|shape| vec(any_grid(shape.parse().unwrap()), 4..12)),
        spelling in select([&MARKED[..3], &FLAT[..2], &ROWS].concat()),
        (edits, choice, is_given, piece) in (edits(), 0..4u16, any::<bool>(), 1..400usize),
    ) {
        let mut flags = Flags::chosen(choice);
        flags.options.size = is_given.then(|| grids[0].shape());
        assert_routes_agree(&damaged(spell_all(&grids, spelling), edits), &flags, piece);
    }

    #[test]
    fn any_bytes_read_alike(input in vec(telling_byte(), 0..60), choice: u16, piece in 1..20usize) {
        assert_routes_agree(&input, &Flags::chosen(choice), piece);
    }
}

fn steady_file((first, record, _): (&str, &str, &str), records: u32) -> String {
    let boards = (0..records).map(|index| Board::from_rank(Size::EIGHT_PUZZLE, 997 + 101 * index).unwrap().into());
    first.to_owned() + &boards.map(|board| spell(record, &board, '0')).collect::<String>()
}

#[test]
fn steady_text_is_read_by_its_stride() {
    for template in TEXT {
        for no_shortcuts in [false, true] {
            let options = ReadOptions { no_shortcuts, ..ReadOptions::default() };
            let mut reader = Parser::new(&options);
            reader.start(Framing::Any);
            reader.read(&mut steady_file(template, 100).as_bytes(), false);
            assert_eq!(matches!(reader.seam(), Seam::Stride { .. }), !no_shortcuts, "{template:?}");
        }
    }
}

#[test]
fn steady_files_of_every_format_are_read_ahead() {
    let array = ("[{\"board\":\"123456780\"},\n", "{\"board\":\"?????????\"},", "");
    for (template, last, annotate) in [
        (TEXT[0], "", false),
        (TEXT[5], "", false),
        (RECORDS[8], "", true),
        (RECORDS[10], "", true),
        (array, "]", false),
    ] {
        let input = steady_file(template, 2000) + last;
        let flags = Flags { annotate, ..Flags::default() };
        let fast = transcript(input.as_bytes(), &flags, Route::Fast { piece: 2000, threads: 2 });
        let plain = transcript(input.as_bytes(), &flags, Route::Plain);
        assert!(fast.text == plain.text && fast.guessed > 1000 && plain.guessed == 0, "{template:?}: {}", fast.guessed);
    }
}

#[test]
fn the_stride_takes_on_no_refused_layout_and_loses_no_state() {
    let options = ReadOptions { keep_going: true, size: "2x3".parse().ok(), ..ReadOptions::default() };
    let flags = Flags { options, ..Flags::default() };
    assert_routes_agree("1 2/3 4/5 0\n".repeat(9).as_bytes(), &flags, 50);
    assert_routes_agree(b"123450\n123450\n123\n450\n123450\n12\n45\n123450\n", &flags, 50);
}

#[test]
fn a_row_with_open_brackets_is_a_row_on_every_route() {
    let options = ReadOptions { keep_going: true, size: "2x3".parse().ok(), ..ReadOptions::default() };
    assert_routes_agree(b"1 2 3\n[[1,2,3\n],[4,5,0]]\n", &Flags { options, ..Flags::default() }, 3);
}

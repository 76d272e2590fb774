//! Properties of the stream reader.

use proptest::{collection::vec, prelude::*, sample::select};
use tilebase::{Board, internal::Options};

use crate::{
    any_board_of, seeded,
    transcript::{options, transcript},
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

const RECORDS: [(&str, &str, &str); 8] = [
    ("id,board,note\n", "7,?????????,\"a, \"\"b\"\"\nc\"\n", ""),
    ("Week 5;;\n\nId;Board;Score\n", "1;? ? ? ? ? ? ? ? ?;0,5\n;;\n", ""),
    ("name\tstate\n", "#a\t[?, ?, ?, ?, ?, ?, ?, ?, ?]\n", ""),
    (",t0,t1,t2,t3,t4,t5,t6,t7,t8,label\n", "4,?,?,?,?,?,?,?,?,?,12\n", ""),
    ("board,id\n", "\"? ? ?\n? ? ?\n? ? ?\",1\n", ""),
    ("", "{\"id\": 1.5e3, \"state\": \"?????????\", \"tags\": [{\"a\": \"]\"}]}\n", ""),
    ("[\n", " {\n  \"grid\": \"???\\n???\\n???\"\n },\n", "]\n"),
    ("", "[\"?????????\", 12, 0.5]\n", ""),
];

fn spell(template: &str, board: &Board, blank: char) -> String {
    let mut cells = board.cells().iter().map(|&tile| if tile == 0 { blank } else { char::from(b'0' + tile) });
    template.chars().map(|symbol| if symbol == '?' { cells.next().unwrap() } else { symbol }).collect()
}

fn file(templates: &'static [(&str, &str, &str)]) -> impl Strategy<Value = (Vec<Board>, String)> {
    let choices = (select(templates), select(&['0', 'x', 'B', '_', '.', '*'][..]), select(&["\n", "\r\n", "\r"][..]));
    (vec(any_board_of(&["3x3"]), 4..80), choices).prop_map(|(boards, ((first, record, last), blank, line_end))| {
        let records: String = boards.iter().map(|board| spell(record, board, blank)).collect();
        (boards, format!("{first}{records}{last}").replace('\n', line_end))
    })
}

/// Bytes that mean something to the reader, and some that don't.
fn telling_byte() -> impl Strategy<Value = u8> {
    prop_oneof![9 => select(&b"0123456789  \n\n\r\t,,;|/-#x_.\"[]{}:eE"[..]), 1 => any::<u8>()]
}

fn assert_paths_agree(input: &[u8], options: &Options<'_>, piece: usize) {
    let (general, _) = transcript(input, options, usize::MAX, false);
    for piece in [usize::MAX, piece, 1] {
        assert_eq!(transcript(input, options, piece, true).0, general, "{:?}", String::from_utf8_lossy(input));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn any_board_in_any_spelling_reads_back((boards, text) in prop_oneof![file(&TEXT), file(&RECORDS)], encoding in 0..4, piece in 1..2000usize) {
        let marked = format!("\u{FEFF}{text}");
        let input = match encoding {
            0 => text.into_bytes(),
            1 => marked.into_bytes(),
            2 => marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        };
        let expected: String = boards.iter().map(|board| format!("{board:#}\n")).collect();
        prop_assert_eq!(transcript(&input, &Options::default(), piece, true).0, expected);
    }

    #[test]
    fn steady_text_takes_the_fast_path((_, text) in file(&TEXT)) {
        prop_assert!(transcript(text.repeat(2).as_bytes(), &Options::default(), usize::MAX, true).1);
    }

    #[test]
    fn the_fast_path_agrees_on_damaged_files(
        (_, text) in prop_oneof![3 => file(&TEXT), 1 => file(&RECORDS)],
        edits in vec((any::<prop::sample::Index>(), 0..3usize, vec(telling_byte(), 0..3)), 0..4),
        choice in prop_oneof![3 => 0..4u8, 1 => any::<u8>()],
        piece in 2..700usize,
    ) {
        let mut input = text.into_bytes();
        for (at, removed, added) in edits {
            let at = at.index(input.len() - removed);
            input.splice(at..at + removed, added);
        }
        assert_paths_agree(&input, &options(choice), piece);
    }

    #[test]
    fn any_bytes_read_alike_however_they_arrive(input in vec(telling_byte(), 0..60), choice: u8, piece in 2..20usize) {
        assert_paths_agree(&input, &options(choice), piece);
    }
}

#[test]
fn the_fast_path_takes_on_no_refused_layout_and_loses_no_state() {
    let options = Options { keep_going: true, size: "2x3".parse().ok(), ..Options::default() };
    assert_paths_agree("1 2/3 4/5 0\n".repeat(9).as_bytes(), &options, 50);
    assert_paths_agree(b"123450\n123450\n123\n450\n123450\n12\n45\n123450\n", &options, 50);
}

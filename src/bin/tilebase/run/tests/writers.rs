//! Records that the `csv` and `serde_json` crates write get one right answer each, and their fields back.

use proptest::{collection::vec, prelude::*, sample::select};
use serde_json::{Value, json};
use tilebase::{Grid, Shape, Size};

use super::{
    any_board, seeded,
    transcript::{Flags, Route, transcript},
};

/// What other fields are made of: all that could pass for a comment, a rule, the end or a missing value.
const PIECES: [&str; 22] = [
    "\n", "\r\n", "\r", "\"", "#", "# ", "#a", ",", ";", "\t", "|", " ", "END", "---", "```", "NaN", "-", "7", "é",
    "\\", "{[", "note",
];

/// A board, and the fields before and after it.
fn records() -> impl Strategy<Value = Vec<(String, Grid, String)>> {
    let field = || vec(select(&PIECES[..]), 0..4).prop_map(|pieces| pieces.concat());
    select(vec![Size::EIGHT_PUZZLE.shape(), Shape::FIFTEEN_PUZZLE])
        .prop_flat_map(move |size| vec((field(), any_board(size), field()), 1..40))
}

fn annotated(input: &[u8], piece: usize) -> Vec<u8> {
    transcript(input, &Flags { annotate: true, ..Flags::default() }, Route::Fast { piece, threads: 2 }).text
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn csv_records(
        records in records(),
        delimiter in select(&b",;\t|"[..]),
        terminator in select(vec![csv::Terminator::CRLF, csv::Terminator::Any(b'\n')]),
        quoting in select(vec![csv::QuoteStyle::Necessary, csv::QuoteStyle::Always]),
        piece in 1..400usize,
    ) {
        let mut builder = csv::WriterBuilder::new();
        // Like any reader with comments, ours needs a first field that starts with `# ` to be quoted.
        builder.delimiter(delimiter).terminator(terminator).quote_style(quoting);
        let mut expected = vec![["before", "board", "after", "read"].map(String::from).to_vec()];
        for (before, board, after) in &records {
            let before = if before.trim_ascii_start().starts_with("# ") { format!("{before}\"") } else { before.clone() };
            expected.push(vec![before, board.to_string(), after.clone(), format!("{board:#}")]);
        }
        let mut writer = builder.from_writer(Vec::new());
        expected.iter().for_each(|fields| writer.write_record(&fields[..3]).unwrap());

        let input = writer.into_inner().unwrap();
        let output = annotated(&input, piece);
        let mut reader = csv::ReaderBuilder::new().delimiter(delimiter).has_headers(false).flexible(true).from_reader(&output[..]);
        let found: Vec<Vec<String>> = reader.deserialize().map(Result::unwrap).collect();
        prop_assert_eq!(found, expected, "{}", input.escape_ascii());
    }

    #[test]
    fn json_records(records in records(), layout in 0..4, piece in 1..400usize) {
        let mut objects: Vec<Value> =
            records.iter().map(|(before, board, after)| json!({ "a": before, "board": board.tiles(), "c": { after: [before] } })).collect();
        let input = match layout {
            0 => serde_json::to_string(&objects).unwrap(),
            1 => serde_json::to_string_pretty(&objects).unwrap(),
            2 => objects.iter().map(|object| format!("{object}\n")).collect(),
            _ => objects.iter().map(|object| format!("{object:#}\r\n")).collect(),
        };
        let output = annotated(input.as_bytes(), piece);
        let found: Vec<Value> = match layout {
            0 | 1 => serde_json::from_slice(&output).unwrap(),
            _ => serde_json::Deserializer::from_slice(&output).into_iter().map(Result::unwrap).collect(),
        };
        objects.iter_mut().zip(&records).for_each(|(object, (_, board, _))| object["read"] = format!("{board:#}").into());
        prop_assert_eq!(found, objects);
    }
}

//! `query` on CSV and JSON, against the least that their parsers can do with the same file.

use std::{
    fs::{self, File},
    hint::black_box,
    io::{BufRead, BufReader, Write},
    path::Path,
};

use serde::de::IgnoredAny;
use tilebase::Size;

use crate::{
    boards::{self, MILLION, shuffled},
    measure::{Target, in_turns, quietly, report, report_memory, scratch, tilebase},
};

const OBJECT: &str = r#"{"id":@,"board":[?,?,?,?,?,?,?,?,?],"note":"week 5"}"#;

pub fn run() {
    let folder = scratch();
    let (file, short_file) = (folder.path().join("boards"), folder.path().join("short"));
    let shuffled = |count: usize| shuffled(Size::EIGHT_PUZZLE).take(count);
    let compare = |name: &str, header: &str, template: &str, reference_name: &str, reference: fn(&Path)| {
        boards::write(&file, header, &format!("{template}\n"), b'0', shuffled(MILLION));
        let times = in_turns(15, || quietly(&mut tilebase(&["query"], &file)), || reference(&file));
        report(&format!("1M {name}"), reference_name, times, Target::AtMost(2.0));
    };
    compare("CSV, one column", "id,board,note\n", "@,?????????,week 5", "csv", csv_pass);
    compare("CSV, quoted list", "id,board\n", r#"@,"[?, ?, ?, ?, ?, ?, ?, ?, ?]""#, "csv", csv_pass);
    compare("CSV, a column a cell", "id,c1,c2,c3,c4,c5,c6,c7,c8,c9\n", "@,?,?,?,?,?,?,?,?,?", "csv", csv_pass);
    compare("JSON Lines, strings", "", r#"{"id":@,"board":"?????????","note":"week 5"}"#, "serde_json", json_pass);
    compare("JSON Lines, arrays", "", OBJECT, "serde_json", json_pass);

    for (file, count) in [(&file, 3 * MILLION), (&short_file, 3 * MILLION / 10)] {
        boards::write(file, "[", &format!("{OBJECT},"), b'0', shuffled(count));
        fs::OpenOptions::new().append(true).open(file).unwrap().write_all(br#"{"board":"123456780"}]"#).unwrap();
    }
    let times =
        in_turns(9, || quietly(&mut tilebase(&["query"], &file)), || quietly(&mut tilebase(&["query"], &short_file)));
    report("3M in one JSON array", "a tenth of it", times, Target::AtMost(11.0));
    report_memory("the same", &tilebase(&["query"], &file), 20_000);
    report_memory("the same, --annotate", &tilebase(&["query", "--annotate"], &file), 20_000);
}

/// Into one reused record, with no UTF-8 check.
fn csv_pass(file: &Path) {
    let (mut reader, mut record) = (csv::Reader::from_path(file).unwrap(), csv::ByteRecord::new());
    while reader.read_byte_record(&mut record).unwrap() {
        black_box(&record);
    }
}

/// Checks each line's syntax, and builds nothing.
fn json_pass(file: &Path) {
    let (mut reader, mut line) = (BufReader::with_capacity(128 << 10, File::open(file).unwrap()), Vec::new());
    while reader.read_until(b'\n', &mut line).unwrap() > 0 {
        black_box(serde_json::from_slice::<IgnoredAny>(&line).unwrap());
        line.clear();
    }
}

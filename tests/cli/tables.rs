//! `generate`, `verify` and `--table`.

use std::fs;

use crate::{
    common::{
        STANDARD_TABLE, board,
        forge::{PAYLOAD, with_byte},
    },
    run::{BINARY, folder_with, run_in},
};

#[test]
fn a_table_sets_the_defaults_and_serves_symmetric_goals() {
    let folder = folder_with(&[]);
    for arguments in ["--goal snail -o snail.tbl", "-o 3x3.tbl", "--goal 0123/4567 -o 2x4.tbl"] {
        run_in(&folder, &format!("generate {arguments}"), "").prints("");
    }
    assert!(fs::read(folder.path().join("3x3.tbl")).unwrap() == STANDARD_TABLE);
    run_in(&folder, "query --table snail.tbl 283104765", "").prints("4\n");
    run_in(&folder, "query --table 2x4.tbl 76543210", "").prints("28\n");
    run_in(&folder, "query --table 2x4.tbl --size 4x2 12345607", "").prints("1\n");
    run_in(&folder, "query --table snail.tbl --table 3x3.tbl --goal blank-first 102345678", "").prints("1\n");
    run_in(&folder, "query --table snail.tbl --goal blank-first 102345678", "")
        .fails(&["tilebase generate --size 3x3 --goal '0 1 2/3 4 5/6 7 8' -o"]);
    let pairs = "123406758\n123456780\n".repeat(500) + "123406758\n123804765\n";
    run_in(&folder, "query --table 3x3.tbl --pairs", pairs).ends(2, &"2\n".repeat(500), &["tilebase generate"]);
    assert!(!run_in(&folder, "query --table 3x3.tbl --explain 134802765", "").stdout.contains("snail"));
}

#[test]
fn a_bad_table_is_named_for_what_it_is() {
    let mut altered = STANDARD_TABLE.to_vec();
    altered[300_000] ^= 1;
    let newer = with_byte(STANDARD_TABLE, 8, 3);
    let cases: [(&[u8], &str); 5] = [
        (&STANDARD_TABLE[..9999], "truncated"),
        (&altered, "damaged"),
        (b"id,board\n", "not a tilebase table"),
        (b"", "not a tilebase table"),
        (&newer, "version 3"),
    ];
    for (bytes, cause) in cases {
        let folder = folder_with(&[("bad.tbl", bytes)]);
        run_in(&folder, "query --table bad.tbl 123456780", "").fails(&["bad.tbl", cause]);
        run_in(&folder, "verify bad.tbl", "").ends(1, "", &["bad.tbl", cause]);
    }
    run_in(&folder_with(&[]), "verify absent.tbl", "").fails(&["absent.tbl"]);
}

#[test]
fn a_wrong_distance_under_right_checksums_is_caught() {
    let forged = with_byte(STANDARD_TABLE, PAYLOAD + board("123406758").rank() as usize, 4);
    let folder = folder_with(&[("forged.tbl", &forged), ("sound.tbl", STANDARD_TABLE)]);
    assert_eq!(run_in(&folder, "verify sound.tbl", "").code, 0);
    run_in(&folder, "verify forged.tbl", "").ends(1, "", &["not exact"]);
    for mode in ["", "--count", "--all", "--next"] {
        run_in(&folder, &format!("solve --table forged.tbl {mode} 123406758"), "").fails(&["not exact"]);
    }
    for prefix in ["", "id,"] {
        let input = format!("{prefix}123456780\n").repeat(500) + prefix + "123406758\n";
        run_in(&folder, "solve --table forged.tbl", input).ends(2, &"\n".repeat(500), &["not exact"]);
    }
}

#[cfg(unix)]
#[test]
fn a_failed_generate_leaves_the_old_file_whole() {
    let cases = [("ulimit -f 100", "3x3", "can't write old.tbl"), ("ulimit -v 300000", "3x4", "not enough memory")];
    for (limit, size, cause) in &cases[..if cfg!(target_os = "linux") { 2 } else { 1 }] {
        let folder = folder_with(&[("old.tbl", b"old")]);
        let script = format!("{limit}; exec \"$0\" generate --size {size} -o old.tbl");
        let output =
            std::process::Command::new("sh").args(["-c", &script, BINARY]).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
        assert_eq!(fs::read(folder.path().join("old.tbl")).unwrap(), b"old");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
    run_in(&folder_with(&[]), "generate -o /dev/null", "").prints("");
    run_in(&folder_with(&[]), "generate --size 3x4 -o absent/3x4.tbl", "").fails(&["absent/3x4.tbl"]);
}

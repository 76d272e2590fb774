use serde::Deserialize;

use crate::run::run;

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    args: serde_json::Value,
    stdin: serde_json::Value,
    stdout: serde_json::Value,
    exit: i32,
    stderr: serde_json::Value,
}

#[test]
fn the_cases_of_the_contract() {
    let texts = |list: &serde_json::Value| -> Vec<String> { serde_json::from_value(list.clone()).unwrap() };
    for line in include_str!("../data/spellings.jsonl").lines() {
        let case: Case<'_> = serde_json::from_str(line).unwrap();
        println!("{}", case.name);
        let words = texts(&case.stderr);
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        run(&texts(&case.args).join(" "), case.stdin.as_str().unwrap()).ends(
            case.exit,
            case.stdout.as_str().unwrap(),
            &words,
        );
    }
}

#[test]
fn more_spellings_of_one_board() {
    let cases: &[(&str, &[u8])] = &[
        ("", b"1.0 2.0 3.0\n4.0 0.0 6.0\n7.0 5.0 8.0\n"),
        ("", b"1.0e+00 2.0e+00 3.0e+00 4.0e+00 0.0e+00 6.0e+00 7.0e+00 5.0e+00 8.00E+00\n"),
        ("", b"```json\n{\"board\": \"123406758\"}\n```\n"),
        ("", b"[[1,2,3],[4,0,6],\n[7,5,8]]\n"),
        ("", b"[[[1, 2, 3], [4, None, 6], [7, 5, 8]]]\n"),
        ("", b"array([[1, 2, 3],\n [4, 0, 6],\n [7, 5, 8]], dtype=int8)\n"),
        ("", b"student,board\n202318456,123406758\n"),
        ("1 2 3 / 4 0 6 / 7 5 8", b""),
        ("", b"[[1. 2. 3.]\n [4. 0. 6.]\n [7. 5. 8.]]\n"),
        ("", b"[[[1 2 3]\n  [4 0 6]\n  [7 5 8]]]\n"),
        ("", b"[np.int64(1), np.int64(2), 3, 4, 0, 6, 7, 5, 8]\n"),
        ("", b"[\n  [1, 2, 3],\n  [4, null, 6],\n  [7, 5, 8]\n]\n"),
        ("", b"[\n1,\n2,\n3,\n4,\n0,\n6,\n7,\n5,\n8\n]"),
        ("", b"[[1,2,3,4,0,6,7,5,8], 2]\n"),
        ("", b"[[[1,2,3],[4,0,6],[7,5,8]], 2, 0.5]\n"),
        ("", b"01 02 03 04 __ 06 07 05 08\n"),
        ("", b"1 2 3\n\n4 0 6\n7 5 8\n"),
        ("", b"3,,\n1,2,3\n4,0,6\n7,5,8\n,,\nEND,,\n"),
        ("", b"1\n123\n406\n758\n"),
        ("", b"Caf\xE9\n# \xFF\n123406758\n"),
        ("", b"id,board\n\xE9,=\"123406758\"\n# a comment\nEND\n"),
        ("", b"id,board\n1,123406758.0\n"),
        ("", b"| id | board |\n|---|---|\n| 1 | 123406758 |\n"),
        ("", b",0,1,2,3,4,5,6,7,8\n0,1,2,3,4,0,6,7,5,8\n"),
        ("", b"tile 1,tile 2,tile 3,tile 4,tile 5,tile 6,tile 7,tile 8,tile 9,n\n1,2,3,4,0,6,7,5,8,5\n"),
        ("", b"r1c1,r1c2,r1c3,r2c1,r2c2,r2c3,r3c1,r3c2,r3c3\n1,2,3,4,0,6,7,5,8\n"),
        ("", b"{\"note\":\"\xE9\",\"\xE9\":1,\"bo\\u0061rd\":\"123406758\"}\n"),
        ("", b"{\"c1\":1,\"c2\":2,\"c3\":3,\"c4\":4,\"c5\":null,\"c6\":6,\"c7\":7,\"c8\":5,\"c9\":8,\"id\":3}"),
        ("", b"board,goal\n123406758,standard\n"),
        ("--goal standard", b"board,target\n123406758,17\n"),
        ("--column 2..10", b"77,1,2,3,4,0,6,7,5,8,easy\n"),
        ("--column A..I", b"id,a,b,c,d,e,f,g,h,i\n77,1,2,3,4,0,6,7,5,8\n"),
        ("--goal-column to", b"to,from\n123456780,123406758\n"),
        ("--header", b"0,1,2,3,4,5,6,7,8,label\n1,2,3,4,0,6,7,5,8,a\n"),
        ("--pairs", b"123406758 123456780\n"),
        ("--pairs", b"1\n[[1,2,3,4,0,6,7,5,8],[1,2,3,4,5,6,7,8,0]]\n"),
        ("--blank -", b"1234-6758\n"),
        ("--blank #", b"# boards\n1 2 3\n4 # 6\n7 5 8\n"),
    ];
    for (flags, input) in cases {
        println!("{}", String::from_utf8_lossy(input));
        run(&format!("query {flags}"), *input).prints("2\n");
    }
    run("query", "[(1,2,3,4,0,6,7,5,8), (8,6,7,2,5,4,3,0,1)]\n['123456780', '213456780']\n").prints("2\n31\n0\n-1\n");
    run("query", "1\t2\t\n4\t5\t3\n7\t8\t6\n\t1\t3\n4\t2\t5\n7\t8\t6\n").prints("2\n4\n");
    run("query --size 2x3 --column 2", "name,tiles\nann,412503\n").prints("5\n");
    run("query --size 2x3 --column 2", "ann,412503\nbob,123450\n").prints("5\n0\n");
    run("query --no-header", "0,1,2,3,4,5,6,7,8\n").prints("22\n");
}

#[test]
fn what_could_be_misread_is_refused() {
    let cases = [
        // Rows from two boards, which together are a valid one.
        ("1 2 3\n4 0 6\n\n7 5 8\n1 2 3\n4 0 6\n", "", "line 2: the board ends here"),
        ("1 2 3\n4 0 6\n7 5 2\n", "", "line 3: tile 2 appears twice"),
        ("123406758\n...\n867254301\n", "2\n", "line 2"),
        ("[1,2,3,4,0,6,7,5,8]\n[]\n", "2\n", "line 2"),
        ("123406758\nEND\n867254301\n", "2\n", "line 3: there is data after END"),
        ("123406758\nSecond part\n867254301\n", "2\n", "line 2"),
        ("123406758 867254301\n", "", "--pairs"),
        ("1 2 3 4\n5 6 7 8\n9 10 11 12\n13 14 15 0\n", "", "4x4"),
        ("1\n123406758\n123406758\n", "2\n2\n", "count of boards is 1"),
        ("id,cells\n1,\n2,123406758\n", "", "line 2"),
        ("id,board\n1,#N/A\n2,123406758\n", "", "line 2"),
        ("123406758\n#REF!\n867254301\n", "2\n", "line 2"),
        ("start,end\n12345678,123456780\n", "", "--column"),
        ("board,solved\n,123456780\n", "", "--column"),
        ("board,name\n123406758,a\n#b,c\n", "2\n", "line 3"),
        ("name,board\na,123406758\n-,-\n", "2\n", "line 3"),
        ("id,tiles\nann,N/A\nbob,867254301\n", "", "line 2"),
        ("\t1 2 3\n\t4   6\n\t7 5 8\n", "", "line 2"),
        ("1,2,3,4,6,7,5,8\t\n", "", "line 1"),
        ("0\t1\t2\t3\t4\t5\t6\t7\t8\n", "", "--no-header"),
        ("[[1,2,3],[4,5,0],\n[7,8,8]]\n", "", "tile 8 appears twice"),
        ("id,board\nAda,n/a\nBo,123406758\n", "", "line 2"),
        ("id,board\n1,123406758\n2\n", "2\n", "line 3: expected 2 fields"),
        ("id,board,note\n1,123406758,\"open\n2,867254301,\"x\"\n", "", "line 2: a quote"),
        ("id,board,note\n1,123406758,x\n2,123406758,\"open\n3,867254301,x\n", "2\n", "line 3: a quote never closes"),
        ("id,board,note\n1,123406758,\"a\nb\"\n2,12340675,c\n", "2\n", "line 4"),
        ("board,target\n123406758,2\n", "", "--goal"),
        ("0,1,2,3,4,5,6,7,8,label\n1,2,3,4,0,6,7,5,8,a\n", "", "--header"),
        ("1,2,3,4,0,6,7,5,8,2\n", "", "--column"),
        ("[\"123406758\", \"867254301\", 5]", "2\n31\n", "line 1"),
        ("[123406758, 13425786]", "2\n", "--leading-zero"),
        ("[\n\"123406758\",\n\"867254301\"", "2\n31\n", "never closes"),
        ("{\"b\":\"123406758\"}\r\n{\"c\":\"123406758\"}\r\n", "2\n", "line 2: the field \"b\" is missing"),
        ("{\"b\":\"123406758\",\"b\":1}\n", "", "appears twice"),
        ("{\"b\":\"123406758\"}\n{\"b\":\"123406758\",\"goal\":\"123804765\"}\n", "2\n", "line 2"),
        ("1\x002\x003\x00", "", "UTF-16"),
    ];
    for (input, answers, cause) in cases {
        println!("{input}");
        run("query", input).ends(2, answers, &[cause]);
    }
    run("query --column state", "id,board\n1,123406758\n").fails(&["\"state\"", "\"board\""]);
}

#[test]
fn keeping_going_never_shifts_an_answer() {
    let cases = [
        ("123406758\n12\nhello\n867254301\n", "2\nerror\nerror\n31\n"),
        ("1 2 3\n4 0\n7 5 8\n\n8 6 7\n2 5 4\n3 0 1\n", "error\n31\n"),
        ("1 2 3\n4 0 6\n\n8 6 7\n2 5 4\n3 0 1\n", "error\n31\n"),
        ("1 2 3\n4 0 6\n8 6 7\n2 5 4\n3 0 1\n1 2 3\n", "error\n"),
        ("id,board\n1,123455780\n2,\n3,867254301\n", "error\nerror\n31\n"),
        ("{\"b\":\"123406758\"}\n{\"b\":\"1234\n{\"b\":\"867254301\"\n{\"b\":\"123456780\"}\n", "2\nerror\nerror\n0\n"),
    ];
    for (input, answers) in cases {
        run("query --keep-going", input).ends(2, answers, &["line"]);
    }
    run("query --keep-going --pairs", "123455780\n123455780\n123406758\n123456780\n").ends(
        2,
        "error\n2\n",
        &["line 1", "line 2"],
    );
    // Enough records to be queued.
    let (good, answers) = ("1,123406758\n".repeat(300), "2\n".repeat(300));
    run("query --keep-going", format!("{good}2,\n{good}")).ends(
        2,
        &format!("{answers}error\n{answers}"),
        &["line 301"],
    );
}

#[test]
fn records_past_the_limits_are_refused() {
    run("query", "[".repeat(500_000)).fails(&["line 1", "limit of 32"]);
    run("query", "(".repeat(500_000)).fails(&["line 1", "limit of 32"]);
    run("query", format!("{{\"b\":\"123406758\",\"x\":{}{}}}", "[".repeat(32), "]".repeat(32))).fails(&["limit of 32"]);
    run("query", format!("id,b\n1,123406758\n2,\"{}", "x\n".repeat(600_000))).ends(2, "2\n", &["line 3", "1 MiB"]);
    run("query", format!("{{\"b\":\"{}", "x".repeat(2 << 20))).fails(&["1 MiB"]);
    #[cfg(unix)]
    run("query /dev/zero", "").fails(&["1 MiB"]);
    run("query", format!("[{}\"123456780\"]", "\"123406758\",".repeat(200_000)))
        .prints(&("2\n".repeat(200_000) + "0\n"));
}

#[test]
fn quoted_input_is_short_and_harmless() {
    let stderr = run("query", format!("\x1B[2JTitle{}\n1234\x1B6758\n", "x".repeat(5000))).stderr;
    assert!(stderr.contains("\\u{1b}[2JTitle") && !stderr.contains('\x1B') && stderr.len() < 300, "{stderr}");
}

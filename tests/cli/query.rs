use std::{
    io::{BufRead, BufReader, Write},
    process::{Command, Stdio},
    sync::mpsc,
    thread,
    time::Duration,
};

use tilebase::Size;

use crate::{
    common::{board, every_board, oracle::Search},
    run::{BINARY, folder_with, run, run_in},
};

#[test]
fn arguments_are_boards_or_files() {
    let folder = folder_with(&[("a.txt", b"2\n867254301\n123456780\n"), ("123406758", b"not read")]);
    run_in(&folder, "query 123406758 a.txt - 1 2 3 4 -1 6 7 5 8 867 254 301 a.txt", "213456780")
        .prints("2\n31\n0\n-1\n2\n31\n31\n0\n");
    run_in(&folder, "query 123406758 b.txt a.txt", "").ends(2, "2\n", &["\"b.txt\" is no file", "no board"]);
    run("query 1 2 3 4 0 6 7 5", "").fails(&["9 cells", "found 8"]);
    run("query --pairs 283164705 123804765 123406758", "").ends(2, "5\n", &["has no goal"]);
}

#[test]
fn an_input_has_one_size() {
    run("query 412/503 412503", "").prints("5\n5\n");
    run("query --goal 123/450 412503", "").prints("5\n");
    run("query --goal 123450 412/503", "").prints("5\n");
    run("query --pairs", "4 1 2/5 0 3/1 2 3/4 5 0\n").prints("5\n");
    run("query --size 3x2", "1 2\n3 4\n0 5\n").prints("1\n");
    run("query", "123406758\n412/503\n").ends(2, "2\n", &["3x3", "2x3"]);
    run("query --size 2x3", "3\n1 2 3\n4 5 0\n1 2 3\n4 5 0\n1 2 3\n4 0 5\n").prints("0\n0\n1\n");
    run("query --size 3x5 123406758", "").fails(&["3x5"]);
    run("query 1+2+3+4/5+6+7+8/9+10+0+11", "").prints("1\n");
    run("query --goal spiral", "").fails(&["\"spiral\"", "snail"]);
}

#[test]
fn structured_output_follows_the_contract() {
    let csv = "board,goal,distance,error\n1 2 3 4 0 6 7 5 8,1 2 3 4 5 6 7 8 0,2,\n2 1 3 4 5 6 7 8 0,1 2 3 4 5 6 7 8 0,-1,\n,,,tile 5 appears twice and 6 is missing\n";
    run("query --format csv --keep-going 123406758 213456780 123455780", "").ends(2, csv, &["123455780"]);
    let jsonl = "{\"board\":[2,3,1,0],\"goal\":[1,2,3,0],\"distance\":5}\n{\"error\":\"tile 1 appears twice and 2 is missing\"}\n";
    run("query --format jsonl --keep-going --count-start 23/10 11/30", "").ends(2, jsonl, &[]);
}

#[test]
fn annotating_keeps_each_record_as_it_was() {
    let cases = [
        (
            "Title\nid;board;note\r\n007;123406758;\"a;\"\"b\"\"\"\r\n2;213456780\r\n",
            "id;board;note;distance\n007;123406758;\"a;\"\"b\"\"\";2\n2;213456780;;-1\n",
        ),
        ("board\n123406758\n", "board,distance\n123406758,2\n"),
        ("1,2,3,4,0,6,7,5,8\n", "1,2,3,4,0,6,7,5,8,2\n"),
        ("id\tboard\n1\t123406758\t\t\n", "id\tboard\tdistance\n1\t123406758\t2\n"),
        ("{\"n\": 1.50, \"b\": \"123406758\" }\n", "{\"n\": 1.50, \"b\": \"123406758\",\"distance\":2}\n"),
        (
            "[{\"b\":123406758},\"123456780\"]",
            "[\n{\"b\":123406758,\"distance\":2},\n{\"board\":\"123456780\",\"distance\":0}\n]\n",
        ),
    ];
    cases.into_iter().for_each(|(input, output)| run("query --annotate", input).prints(output));

    let output = "id,board,distance,error\n1,123455780,,tile 5 appears twice and 6 is missing\n2,123456780,0,\n";
    run("query --annotate --keep-going", "id,board\n1,123455780\n2,123456780\n").ends(2, output, &["line 2"]);
    let output = "board,n,distance,error\n123406758,2,2,\n,,,\"expected 2 fields, found 3 in \"\"867254301,2,4\"\"\"\n";
    run("query --annotate --keep-going", "board,n\n123406758,2\n867254301,2,4\n").ends(2, output, &["line 3"]);
    run("query --annotate", "1 2 3\n4 0 6\n7 5 8\n").fails(&["--format csv"]);
}

#[test]
fn annotating_never_overwrites_a_field() {
    run("query --annotate", "board, Distance\n123406758,7\n").fails(&["distance", "--field-prefix"]);
    run("query --annotate --field-prefix true_", "board,distance\n123406758,7\n")
        .prints("board,distance,true_distance\n123406758,7,2\n");
    let later = "{\"b\":\"123406758\"}\n{\"b\":\"123406758\",\"distance\":7}\n";
    run("query --annotate", later).ends(2, "{\"b\":\"123406758\",\"distance\":2}\n", &["line 2", "distance"]);
}

#[test]
fn an_explanation_points_to_the_goal_that_was_meant() {
    let explained = run("query --explain 134802765", "").stdout;
    assert!(
        explained.contains("9 inversions (odd)") && explained.contains("4 moves from the snail goal"),
        "{explained}"
    );
    assert!(!explained.contains("blank-first"));
    assert!(run("query --explain 21/30", "").stdout.contains("1 inversion and its blank in row 2 (an odd sum)"));
}

#[test]
fn a_long_file_gives_the_same_answers_by_every_route_and_stops_at_a_bad_line() {
    let search = Search::new(board("583107264").cells(), 3);
    let mut lines: Vec<String> =
        every_board(Size::EIGHT_PUZZLE).map(|board| board.to_string().replace(' ', "") + "\n").collect();
    let mut answers: Vec<String> = every_board(Size::EIGHT_PUZZLE)
        .map(|board| format!("{}\n", search.distance(board.cells()).map_or(-1, i16::from)))
        .collect();
    let csv: String = lines.iter().enumerate().map(|(id, line)| format!("{id},{line}")).collect();
    run("query --goal 583107264", csv).prints(&answers.concat());

    (lines[200_001], answers[200_001]) = ("123456707\n".into(), "error\n".into());
    lines[300_000] = lines[300_000].replace('\n', " # another layout\r\n");
    let folder = folder_with(&[("boards", lines.concat().as_bytes())]);
    for (input, stdin) in
        [("boards --threads 1", String::new()), ("boards --threads 3", String::new()), ("-", lines.concat())]
    {
        let words = ["line 200002: tile 7 appears twice"];
        run_in(&folder, &format!("query --goal 583107264 {input}"), stdin.clone()).ends(
            2,
            &answers[..200_001].concat(),
            &words,
        );
        run_in(&folder, &format!("query --goal 583107264 --keep-going {input}"), stdin).ends(
            2,
            &answers.concat(),
            &words,
        );
    }
}

#[test]
fn pairs_in_bulk_match_single_lookups() {
    let boards: Vec<_> = every_board(Size::EIGHT_PUZZLE).step_by(7).collect();
    let pairs = || boards.iter().zip(boards.iter().rev().cycle().step_by(11));
    let distance = |(start, goal)| {
        format!("{}\n", tilebase::distance(start, goal).unwrap().map_or(-1, |moves| i16::from(moves) + 1))
    };
    let text: String = pairs().map(|(start, goal)| format!("{start}\r\n{goal}\r\n")).collect();
    let csv: String = pairs().map(|(start, goal)| format!("{goal},{start}\n")).collect();
    let folder = folder_with(&[("text", text.as_bytes()), ("csv", format!("goal,start\n{csv}").as_bytes())]);
    for input in ["--pairs text", "--pairs csv", "csv"] {
        run_in(&folder, &format!("query --count-start {input}"), "").prints(&pairs().map(distance).collect::<String>());
    }
}

#[test]
fn each_answer_comes_before_the_next_board_is_sent() {
    let spellings = [
        ("", "1 2 3 4 0 6 7 5 8\n", "123406758\r"),
        ("", "1 2 3\n4 0 6\n7 5 8\n", "123\n406\n758\n"),
        ("id,b\n", "1,123406758\n", "2,\"123\n406\n758\"\n"),
        ("", "{\"b\":\"123406758\"}\n", "{\"b\":123406758}"),
    ];
    for (header, usual, other) in spellings {
        let mut child = Command::new(BINARY).arg("query").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        let (sender, answers) = mpsc::channel();
        thread::spawn(move || BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap())));
        stdin.write_all(header.as_bytes()).unwrap();
        for (record, times) in [(usual, 1), (usual, 150), (other, 1), (usual, 1)] {
            stdin.write_all(record.repeat(times).as_bytes()).unwrap();
            // The limit only turns a hang into a failure.
            (0..times).for_each(|_| assert_eq!(answers.recv_timeout(Duration::from_secs(60)).as_deref(), Ok("2")));
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let folder = folder_with(&[("boards", "867254301\n".repeat(200_000).as_bytes())]);
    for arguments in ["query boards", "solve boards", "sample -n 1000000", "export --as csv", "generate -o -"] {
        let mut command = Command::new(BINARY);
        command.current_dir(&folder).args(arguments.split(' ')).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_failed_write_is_an_error() {
    for arguments in ["query 123406758", "stats", "sample", "export --as js", "generate -o -", "judge --list", "man"] {
        let full = std::fs::File::create("/dev/full").unwrap();
        let output = Command::new(BINARY).args(arguments.split(' ')).stdout(full).output().unwrap();
        assert_eq!(output.status.code(), Some(2), "{arguments}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("can't write the output"));
    }
}

#[test]
fn annotating_several_files_gives_one_document_or_refuses() {
    let folder = folder_with(&[
        ("csv", b"n,b\n\xE9,123406758\n"),
        ("bare", b"7,123406758\n"),
        ("array", b"[{\"b\":123406758}]"),
        ("lines", b"{\"b\":123406758}\n"),
    ]);
    let output =
        Command::new(BINARY).current_dir(&folder).args(["query", "--annotate", "csv", "csv"]).output().unwrap();
    assert_eq!(output.stdout, b"n,b,distance\n\xE9,123406758,2\n\xE9,123406758,2\n");
    let record = "{\"b\":123406758,\"distance\":2}";
    run_in(&folder, "query --annotate array array", "").prints(&format!("[\n{record},\n{record}\n]\n"));
    run_in(&folder, "query --annotate lines lines", "").prints(&format!("{record}\n{record}\n"));
    run_in(&folder, "query --annotate array lines", "").ends(2, &format!("[\n{record}\n]\n"), &["can't join"]);
    run_in(&folder, "query --annotate bare csv", "").ends(2, "7,123406758,2\n", &["can't join"]);
    run_in(&folder, "query --annotate lines bare", "").ends(2, &format!("{record}\n"), &["can't join"]);
}

#[test]
fn a_closed_pipe_hides_no_failure() {
    let cases = [("query bad", 2), ("query --keep-going bad", 2), ("check 123406758 --solution d", 1)];
    let folder = folder_with(&[("bad", b"123406758\n123455780\n")]);
    for (arguments, status) in cases {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(BINARY).current_dir(&folder).args(arguments.split(' ')).stdout(writer).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{arguments}");
    }
}

#[test]
fn a_bad_record_ends_the_run_though_the_input_stays_open() {
    let mut child = Command::new(BINARY)
        .arg("query")
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    stdin.write_all(("123406758\n".repeat(100_000) + "123455780\n").as_bytes()).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

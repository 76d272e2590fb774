//! `judge --run`, with shell scripts and the binary itself as the contestants.

#![cfg(unix)]

use std::{
    fs,
    os::unix::process::{CommandExt, ExitStatusExt},
    process::{Child, Command, Stdio},
    thread,
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    common::oracle::Search,
    run::{BINARY, Run, folder_with, run, run_in},
};

/// A folder with a script in which `tilebase` is the binary.
fn contestant(script: &str) -> TempDir {
    folder_with(&[("program", format!("tilebase() {{ '{BINARY}' \"$@\"; }}\n{script}\n").as_bytes())])
}

fn judge(arguments: &str, script: &str) -> Run {
    run_in(&contestant(script), &format!("judge {arguments} --run sh program"), "")
}

/// The input of each run, which the binary itself answers.
fn inputs(name: &str, flags: &str) -> Vec<String> {
    let folder = contestant(&format!("tee -a inputs | tilebase judge {name}; printf @ >> inputs"));
    let result = run_in(&folder, &format!("judge {name} {flags} --run sh program"), "");
    assert!(result.code == 0 && result.stdout.starts_with("passed"), "{name}: {}{}", result.stdout, result.stderr);
    fs::read_to_string(folder.path().join("inputs")).unwrap().split_terminator('@').map(String::from).collect()
}

#[track_caller]
fn is_rejected(result: &Run, headline: &str) {
    assert!(result.code == 1 && result.stdout.starts_with(headline), "{}{}", result.stdout, result.stderr);
}

#[test]
fn each_problem_gets_its_own_layout_and_promises() {
    // The names; a first case with `#` for each tile; whether a run has several; whether some are unsolvable.
    let problems = [
        ("npu1571 boj1525", "# # #\n# # #\n# # 0\n", false, true),
        ("aizu-alds1-13b", "# # #\n# # #\n# # 0\n", false, false),
        ("acwing845 poj1077 acwing179", "# # # # # # # # x\n", false, true),
        ("luogu-p1379", "####0####\n", false, false),
        ("lightoj1139", "1\n\n# # #\n# # #\n# # 0\n", true, true),
        ("hdu1043", "# # # # # # # # x\n", true, true),
        ("uva652", "1\n\n# # # # # # # # x\n", true, true),
        ("leetcode773", "[[#,#,#],[#,#,0]]\n", false, true),
        ("aizu0121", "0 # # # # # # #\n", true, false),
    ];
    let shape = |text: &str| text.replace(|symbol| matches!(symbol, '1'..='9'), "#");
    for (names, first, has_many, has_unsolvable) in problems {
        for name in names.split(' ') {
            assert_eq!(shape(&inputs(name, "-n 1")[0]), shape(first), "{name}");
            let runs = inputs(name, "-n 6");
            assert_eq!(runs.len(), if has_many { 2 } else { 6 }, "{name}");
            let last = run(&format!("judge {name}"), runs[runs.len() - 1].as_str()).stdout;
            assert_eq!(["-1", "unsolvable", "impossible"].iter().any(|it| last.contains(it)), has_unsolvable, "{name}");
        }
    }
    for (name, blank, lines) in [("codeup5997", '0', 6), ("lanqiao", '.', 2), ("hdu3567", 'X', 11)] {
        let first = &inputs(name, "-n 6")[0];
        assert!(first.contains(blank) && first.lines().count() == lines, "{name}: {first}");
    }
}

#[test]
fn cases_rise_from_the_goal_to_the_hardest_and_then_are_unsolvable() {
    let search = Search::new(&[1, 2, 3, 4, 5, 0], 3);
    let cells = |input: &String| input.bytes().filter(u8::is_ascii_digit).map(|digit| digit - b'0').collect::<Vec<_>>();
    let runs = inputs("leetcode773", "-n 60 --seed 3");
    let distances: Vec<Option<u8>> = runs.iter().map(|input| search.distance(&cells(input))).collect();
    assert_eq!(distances[..4], [0, 1, 1, 2].map(Some));
    assert!(distances[..54].is_sorted() && distances[53] == Some(21), "{distances:?}");
    assert_eq!(distances[54..], [None; 6]);

    assert_eq!(inputs("hdu1043", "-n 10 --seed 3"), inputs("hdu1043", "-n 10 --seed 3"));
    assert_ne!(inputs("hdu1043", "-n 10 --seed 3"), inputs("hdu1043", "-n 10 --seed 4"));
}

#[test]
fn a_wrong_answer_is_shown_with_its_input() {
    let report = "wrong answer, after 0 cases passed\n--- input\n1 2 3\n4 5 6\n7 8 0\n\
                  --- expected\n0\n--- actual\n\\u{1b}1\n--- standard error\nhm\n";
    judge("boj1525", "printf '\\0331'; echo hm >&2").ends(1, report, &[]);
    is_rejected(&judge("boj1525 -n 5", "tilebase query | tr -d -"), "wrong answer, after 4 cases");
    is_rejected(&judge("boj1525", "tilebase query; echo 0"), "wrong answer: more output");
    is_rejected(&judge("uva652", "tilebase judge uva652 | sed 2d"), "wrong answer to case 2 of this input: an empty");
    judge("boj1525 -n 3", "printf '%s \\r\\n\\n' $(tilebase query)").prints("passed 3 cases in 3 runs\n");
}

#[test]
fn a_path_passes_if_the_problem_would_take_it() {
    let other_order = "tilebase solve --order rldu";
    let detour = "tilebase solve | sed '/unsolvable/!s/$/lr/'";
    judge("acwing179 -n 12", other_order).prints("passed 12 cases in 12 runs\n");
    judge("hdu1043 -n 12", detour).prints("passed 12 cases in 3 runs\n");
    is_rejected(&judge("acwing179", detour), "wrong answer: the path has 2 moves, but may have only 0");
    is_rejected(&judge("poj1077", "echo r"), "wrong answer: move 1 takes the blank off");
    is_rejected(&judge("poj1077", "echo l"), "wrong answer: the path does not end at the goal");
    is_rejected(&judge("poj1077", "echo unsolvable"), "wrong answer: the board is solvable");
    is_rejected(&judge("poj1077", "tilebase solve | tr a-z A-Z"), "wrong answer: a path has only the letters");
    is_rejected(&judge("hdu3567", "tilebase judge hdu3567 | sed '/^[udlr]/s/$/lr/'"), "wrong answer to case 2");
}

#[test]
fn a_crash_a_flood_and_a_time_out_fail() {
    is_rejected(&judge("boj1525", "echo 0; exit 3"), "crash: exit status: 3");
    is_rejected(&judge("boj1525", "kill -TERM $$"), "crash: signal: 15");
    let flood = judge("boj1525 --timeout 60", "yes");
    is_rejected(&flood, "flood of output");
    assert!(flood.stdout.len() < 1000);
    is_rejected(&judge("boj1525 --timeout 0.1", "echo 0; sleep 60"), "time-out");
    is_rejected(&judge("boj1525 --timeout 0.1", "exec >&- 2>&-; sleep 60"), "time-out");
}

#[test]
fn the_program_gets_its_arguments_as_they_are() {
    let result = run("judge boj1525 --run echo $HOME; -n 2 -- --help", "");
    assert!(result.stdout.ends_with("--- actual\n$HOME; -n 2 -- --help\n"), "{}{}", result.stdout, result.stderr);
    run("judge boj1525 --run ./no-such-program", "").fails(&["can't start ./no-such-program"]);
    run("judge boj1525 -n 5", "").fails(&["--run"]);
    run("judge boj1525 -n 0 --run true", "").fails(&["CASES"]);
    run("judge boj1525 --timeout 0 --run true", "").fails(&["seconds"]);
    run("judge boj1525 input.txt --run true", "").fails(&["--run"]);
}

/// Starts a child, and one in a session of its own, and notes their numbers and its own.
const PARENT: &str = "sleep 60 & first=$!; setsid sleep 60 & echo $$ $first $! > new; sleep 0.1; mv new pids";

#[track_caller]
fn none_is_left(folder: &TempDir) {
    let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
    let is_running = |pid: &&str| fs::exists(format!("/proc/{pid}")).unwrap();
    assert_eq!(pids.split_whitespace().count(), 3);
    assert_eq!(pids.split_whitespace().find(is_running), None);
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "looks for processes in /proc")]
fn nothing_is_left_running() {
    for (ending, code) in [("echo 0", 0), ("exit 1", 1), ("yes", 1)] {
        let folder = contestant(&format!("{PARENT}; {ending}"));
        assert_eq!(run_in(&folder, "judge boj1525 -n 1 --timeout 60 --run sh program", "").code, code);
        none_is_left(&folder);
    }

    let folder = contestant(&format!("{PARENT}; wait"));
    let mut judge = started(&mut Command::new(BINARY), "60", &folder);
    signal("TERM", judge.id());
    assert_eq!(judge.wait().unwrap().signal(), Some(15));
    none_is_left(&folder);
}

/// Starts to judge the folder's program on one case, and waits until that has written `pids`.
fn started(binary: &mut Command, timeout: &str, folder: &TempDir) -> Child {
    binary.args(["judge", "boj1525", "-n", "1", "--timeout", timeout, "--run", "sh", "program"]);
    let mut judge = binary.current_dir(folder).stdout(Stdio::null()).spawn().unwrap();
    wait_until(|| {
        assert!(judge.try_wait().unwrap().is_none());
        folder.path().join("pids").exists()
    });
    judge
}

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    assert!((0..10_000).inspect(|_| thread::sleep(Duration::from_millis(5))).any(|_| is_so()));
}

fn signal(name: &str, pid: u32) {
    assert!(Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).status().unwrap().success());
}

#[test]
#[allow(unsafe_code, reason = "setting a child's signal action")]
fn a_program_is_judged_though_sigchld_was_ignored() {
    let mut judge = Command::new(BINARY);
    // SAFETY: `signal` may be called between fork and exec, and this sets no handler.
    unsafe {
        judge.pre_exec(|| {
            libc::signal(libc::SIGCHLD, libc::SIG_IGN);
            Ok(())
        })
    };
    let output = judge.args(["judge", "boj1525", "-n", "3", "--run", BINARY, "query"]).output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout), "passed 3 cases in 3 runs\n");
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "looks for processes in /proc")]
fn ctrl_z_stops_the_program_too_and_the_pause_is_no_time_out() {
    let folder = contestant("mkfifo gate; echo $$ > new; mv new pids; read line < gate; echo 0");
    // A group whose parent is outside it is one that a terminal could stop.
    let mut judge = started(Command::new(BINARY).process_group(0), "2", &folder);
    let program = fs::read_to_string(folder.path().join("pids")).unwrap().trim().parse().unwrap();
    let is_stopped = |pid: u32| fs::read_to_string(format!("/proc/{pid}/stat")).unwrap().contains(") T ");
    signal("TSTP", judge.id());
    wait_until(|| is_stopped(judge.id()) && is_stopped(program));
    thread::sleep(Duration::from_millis(2200));
    signal("CONT", judge.id());
    wait_until(|| !is_stopped(program));
    fs::write(folder.path().join("gate"), "\n").unwrap();
    assert_eq!(judge.wait().unwrap().code(), Some(0));
}

#[test]
#[ignore = "needs unshare, and leave to make namespaces"]
fn as_a_containers_first_process_it_ends_on_sigterm() {
    let folder = contestant("touch pids; sleep 60");
    let mut unshare = Command::new("unshare");
    let mut container = started(unshare.args(["--map-root-user", "--pid", "--fork", BINARY]), "60", &folder);
    let first = Command::new("pgrep").args(["-P", &container.id().to_string()]).output().unwrap().stdout;
    signal("TERM", String::from_utf8(first).unwrap().trim().parse().unwrap());
    assert_eq!(container.wait().unwrap().code(), Some(128 + libc::SIGTERM));
}

//! Timing, peak memory, and the printed rows.

use std::{
    ffi::OsStr,
    path::Path,
    process::{Command, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

pub enum Target {
    /// At most this many times the reference's time.
    AtMost(f64),
    /// At least this many times as fast as the reference.
    Faster(f64),
    None,
}

/// On the build's disk, since `/tmp` may be memory.
pub fn scratch() -> TempDir {
    TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// Runs the two in turns, after one warm-up each, and gives the times of the turn with the median ratio. The load on a
/// shared machine drifts, so only times taken next to each other compare.
pub fn in_turns(rounds: usize, mut ours: impl FnMut(), mut reference: impl FnMut()) -> (Duration, Duration) {
    let mut turns: Vec<_> = (0..=rounds).map(|_| (time(&mut ours), time(&mut reference))).skip(1).collect();
    turns.sort_by(|a, b| a.0.div_duration_f64(a.1).total_cmp(&b.0.div_duration_f64(b.1)));
    turns[rounds / 2]
}

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn report(work: &str, reference_name: &str, (ours, reference): (Duration, Duration), target: Target) {
    let ratio = ours.div_duration_f64(reference);
    let (figure, verdict) = match target {
        Target::AtMost(limit) => (format!("{ratio:.2}x the time"), verdict(ratio <= limit, limit)),
        Target::Faster(limit) => (format!("{:.1}x as fast", 1.0 / ratio), verdict(1.0 / ratio >= limit, limit)),
        Target::None => (format!("{ratio:.2}x the time"), String::new()),
    };
    println!("  {work:<38}{ours:>9.2?}  {reference_name:<16}{reference:>9.2?}  {figure:<17}{verdict}");
}

pub fn verdict(is_met: bool, limit: f64) -> String {
    format!("{} {limit}", if is_met { "meets" } else { "MISSES" })
}

pub fn skip(work: &str, cause: &str) {
    println!("  {work:<38}skipped: {cause}");
}

pub fn tilebase(arguments: &[&str], file: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilebase"));
    command.args(arguments).arg(file);
    command
}

/// Runs a program with its output discarded.
pub fn quietly(command: &mut Command) {
    // Cargo's library path would slow every program's start alike, and so flatter ours.
    let status = command.env_remove("LD_LIBRARY_PATH").stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
    assert!(status.success(), "{command:?} failed");
}

pub fn line_count(file: &Path) {
    quietly(Command::new("wc").arg("-l").arg(file));
}

/// Prints the peak resident memory, by GNU time: a child of this process would report this process's peak.
pub fn report_memory(work: &str, command: &Command, limit_kb: u64) {
    let mut timed = Command::new("time");
    timed.args(["-f", "%M"]).arg(command.get_program()).args(command.get_args()).stdout(Stdio::null());
    let output = timed.output().ok().filter(|output| output.status.success());
    match output.and_then(|output| String::from_utf8_lossy(&output.stderr).lines().last()?.parse::<u64>().ok()) {
        Some(peak) => {
            println!("  {work:<38}{peak:>9} KB at peak{:35}{}", "", verdict(peak < limit_kb, limit_kb as f64))
        }
        None => skip(work, "GNU time is not on the PATH"),
    }
}

pub fn has_slidy() -> bool {
    Command::new("slidy").arg("--version").output().is_ok()
}

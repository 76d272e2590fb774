//! Where `-o` writes, and what becomes of the old file.

#![cfg(unix)]

use std::{
    fs::{self, Permissions},
    os::unix::{
        fs::{MetadataExt, PermissionsExt, chown, symlink},
        process::{CommandExt, ExitStatusExt},
    },
    process::{Command, ExitStatus},
    thread,
    time::Duration,
};

use tempfile::TempDir;

use crate::{
    common::STANDARD_TABLE,
    run::{BINARY, folder_with, run, run_in},
};

/// A script in which `$0` is the binary.
fn shell(folder: &TempDir, script: &str) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", script, BINARY]).current_dir(folder);
    command
}

fn read(folder: &TempDir, name: &str) -> Vec<u8> {
    fs::read(folder.path().join(name)).unwrap()
}

fn file_count(folder: &TempDir) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn a_descriptor_is_written_to_where_it_stands() {
    let export = run("export --as csv --size 2x2", "").stdout;
    let mut targets = vec!["/dev/stdout", "/dev/stderr 2>&1", "/dev/fd/1", "/dev/fd/7 7>&1", "link"];
    if cfg!(target_os = "linux") {
        targets.extend(["/proc/self/fd/1", "/proc/thread-self/fd/1"]);
    }
    for target in targets {
        for (redirection, kept) in [(">>", "old\n"), (">", "")] {
            let folder = folder_with(&[("log", b"old\n")]);
            symlink("/dev/stdout", folder.path().join("link")).unwrap();
            let script = format!(
                "{{ echo before; \"$0\" export --as csv --size 2x2 -o {target}; echo after; }} {redirection} log"
            );
            assert!(shell(&folder, &script).status().unwrap().success());
            let log = String::from_utf8(read(&folder, "log")).unwrap();
            assert_eq!(log, format!("{kept}before\n{export}after\n"), "{script}");
        }
    }
    run("export --as csv --size 2x2 -o /dev/stdout", "").prints(&export);
    run("export --as csv --size 2x2 -o /dev/fd/987", "").fails(&["can't write /dev/fd/987"]);
}

#[test]
fn an_export_never_overwrites_its_table() {
    let folder = folder_with(&[("t.tbl", STANDARD_TABLE), ("copy.tbl", STANDARD_TABLE)]);
    symlink("t.tbl", folder.path().join("link")).unwrap();
    for flags in ["t.tbl -o t.tbl", "t.tbl -o ./link", "link -o t.tbl", "copy.tbl --table t.tbl -o t.tbl"] {
        run_in(&folder, &format!("export --as csv --table {flags}"), "").fails(&["overwrite its own table"]);
    }
    for output in ["-", "/dev/stdout"] {
        let script = format!("\"$0\" export --as raw --table t.tbl -o {output} >> t.tbl");
        assert_eq!(shell(&folder, &script).output().unwrap().status.code(), Some(2));
    }
    assert!(read(&folder, "t.tbl") == STANDARD_TABLE);
    run_in(&folder, "export --as raw --table t.tbl -o copy.tbl", "").prints("");
}

/// Sends a signal to a long export that has begun to replace `out`.
///
/// Whatever the tests inherited, the export starts with `action` for that signal.
#[allow(unsafe_code, reason = "setting a child's signal action")]
fn signal_an_export(folder: &TempDir, signal: i32, action: libc::sighandler_t) -> ExitStatus {
    let mut export = shell(folder, "ulimit -c 0; exec \"$0\" export --as jsonl --size 2x5 -o out");
    // SAFETY: `signal` may be called between fork and exec, and the action is to ignore or the default.
    unsafe {
        export.pre_exec(move || {
            libc::signal(signal, action);
            Ok(())
        })
    };
    let mut child = export.spawn().unwrap();
    let has_begun = |file: fs::DirEntry| file.metadata().is_ok_and(|metadata| metadata.len() > 3);
    while !fs::read_dir(folder).unwrap().flatten().any(has_begun) {
        assert_eq!(child.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(1));
    }
    // SAFETY: the child has not been waited for, so the number is still its own.
    assert_eq!(unsafe { libc::kill(child.id() as i32, signal) }, 0);
    child.wait().unwrap()
}

#[test]
fn a_signal_ends_a_save_and_leaves_only_the_old_file() {
    for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM] {
        let folder = folder_with(&[("out", b"old")]);
        assert_eq!(signal_an_export(&folder, signal, libc::SIG_DFL).signal(), Some(signal));
        assert!(read(&folder, "out") == b"old");
        assert_eq!(file_count(&folder), 1);
    }
}

#[test]
fn a_signal_that_was_inherited_as_ignored_lets_the_save_finish() {
    let folder = folder_with(&[("out", b"old")]);
    assert!(signal_an_export(&folder, libc::SIGINT, libc::SIG_IGN).success());
    assert_eq!(read(&folder, "out").iter().filter(|&&byte| byte == b'\n').count(), 1_814_400);
    assert_eq!(file_count(&folder), 1);
}

#[test]
fn a_path_that_cannot_be_written_is_found_before_the_work() {
    let folder = folder_with(&[("file", b"old")]);
    symlink("loop", folder.path().join("loop")).unwrap();
    // 6x6 has no table file, so it would be the cause if the path were not looked at first.
    for path in
        ["new/", "new/.", "new/..", "file/", "file/new", "new/new", ".", "loop", "/dev/fd/987", &"n".repeat(300)]
    {
        run_in(&folder, &format!("generate --size 6x6 -o {path}"), "").fails(&["can't write"]);
    }
    assert_eq!(file_count(&folder), 2);
}

#[test]
#[allow(unsafe_code, reason = "asking who runs the tests")]
fn a_save_keeps_the_owner_and_replaces_only_what_the_user_may_write() {
    const NOBODY: u32 = 65_534;
    // Somewhere that any user can reach.
    let folder = TempDir::new().unwrap();
    let (out, binary) = (folder.path().join("out"), folder.path().join("tilebase"));
    assert!(Command::new("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    fs::set_permissions(&folder, Permissions::from_mode(0o777)).unwrap();
    // SAFETY: the call has no arguments, and can't fail.
    let is_root = unsafe { libc::geteuid() } == 0;
    let save = |mode: u32, as_root: bool| {
        let _ = fs::remove_file(&out);
        fs::write(&out, b"old").unwrap();
        fs::set_permissions(&out, Permissions::from_mode(mode)).unwrap();
        let mut command = Command::new(&binary);
        if is_root {
            chown(&out, Some(NOBODY), Some(NOBODY)).unwrap();
            command.uid(if as_root { 0 } else { NOBODY });
        }
        let owner = |file: fs::Metadata| (file.uid(), file.gid(), file.mode());
        let before = owner(fs::metadata(&out).unwrap());
        let code = command.args(["generate", "-o"]).arg(&out).output().unwrap().status.code();
        assert_eq!(owner(fs::metadata(&out).unwrap()), before);
        (code, read(&folder, "out") == STANDARD_TABLE)
    };
    assert_eq!(save(0o640, true), (Some(0), true));
    assert_eq!(save(0o444, false), (Some(2), false));
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs a C compiler"]
fn tables_are_saved_and_read_on_a_share_unless_it_really_fails() {
    let build = folder_with(&[("share.c", include_bytes!("../c/share.c"))]);
    assert!(shell(&build, "cc -shared -fPIC share.c -o share.so").status().unwrap().success());
    let cases = [
        ("fsync", libc::EINVAL, true),
        ("fsync", libc::ENOTSUP, true),
        ("fsync", libc::EIO, false),
        ("fchmod", libc::EPERM, true),
        ("fchmod", libc::EIO, false),
        ("fchown", libc::EPERM, true),
        ("mmap", libc::ENODEV, true),
    ];
    for (call, error, works) in cases {
        let folder = folder_with(&[("out", b"old")]);
        fs::set_permissions(folder.path().join("out"), Permissions::from_mode(0o600)).unwrap();
        let mut save = shell(&folder, "\"$0\" generate -o out && \"$0\" query --table out 867254301");
        let output =
            save.env("LD_PRELOAD", build.path().join("share.so")).env(call, error.to_string()).output().unwrap();
        let expected: (_, &[u8], &[u8]) = if works { (0, b"31\n", STANDARD_TABLE) } else { (2, b"", b"old") };
        assert!((output.status.code().unwrap(), &*output.stdout, &*read(&folder, "out")) == expected, "{call} {error}");
        assert_eq!(fs::metadata(folder.path().join("out")).unwrap().mode() & 0o777, 0o600);
        assert_eq!(file_count(&folder), 1);
    }
}

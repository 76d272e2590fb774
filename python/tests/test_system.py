"""Files that fail, memory that runs out, signals and forks. Each process that may come to harm is one of its own."""

import errno
import subprocess
import sys
import textwrap

import pytest

import tilebase

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits, signals and fork")


def run(script, *arguments):
    code = "import os, signal, sys, threading, time, resource, tilebase\n" + textwrap.dedent(script)
    done = subprocess.run(
        [sys.executable, "-c", code, *map(str, arguments)], capture_output=True, text=True, timeout=240
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


def test_an_os_error_has_its_number_and_file(tmp_path):
    save = tilebase.Table.generate("2x2").save
    (tmp_path / "loop").symlink_to("loop")
    cases = [
        (tilebase.Table, tmp_path / "none", FileNotFoundError, errno.ENOENT),
        (tilebase.Table, tmp_path, IsADirectoryError, errno.EISDIR),
        (save, tmp_path / "none" / "table", FileNotFoundError, errno.ENOENT),
        (save, tmp_path, IsADirectoryError, errno.EISDIR),
        (save, tmp_path / "loop", OSError, errno.ELOOP),
    ]
    for call, path, kind, number in cases:
        with pytest.raises(kind) as raised:
            call(path)
        assert (raised.value.errno, raised.value.filename) == (number, str(path))


@pytest.mark.parametrize(
    "call",
    [
        "tilebase.sample(10**9)",
        "tilebase.sample(10**30)",
        "tilebase.sample(10**6, size='100x100')",
        "tilebase.sample(10**9, size='4x4', unique=True)",
        "tilebase.sample(10**8, 30, size='9x9', unique=True)",
        "tilebase.sample(3 * 10**6)",
        "tilebase.Table.generate('3x4')",
        "tilebase.solve_many(boards)",
    ],
)
def test_what_does_not_fit_raises_memory_error(call):
    script = f"""
        import numpy as np
        boards = np.tile(np.array([8, 6, 7, 2, 5, 4, 3, 0, 1], np.uint8), (6 * 10**6, 1))
        used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (used + 200 * 2**20,) * 2)
        try:
            {call}
        except MemoryError:
            print(tilebase.distance("867254301"))
    """
    assert run(script) == ["31"]


def test_ctrl_c_stops_a_full_table_part_of_the_way(tmp_path):
    script = """
        def interrupted(call):
            # A handler runs several times in a call only if the call gives it turns.
            turns = []
            def handler(*_):
                turns.append(None)
                if len(turns) == 2:
                    raise KeyboardInterrupt
            signal.signal(signal.SIGALRM, handler)
            signal.setitimer(signal.ITIMER_REAL, 0.03, 0.03)
            try:
                call()
            except KeyboardInterrupt:
                return True
            finally:
                signal.setitimer(signal.ITIMER_REAL, 0)

        table = tilebase.Table.generate("3x4")
        calls = [lambda: tilebase.Table.generate("3x4"), table.verify, lambda: table.save(sys.argv[1])]
        print(*map(interrupted, calls))
    """
    assert run(script, tmp_path / "table") == ["True"] * 3
    assert list(tmp_path.iterdir()) == []


def test_a_copy_onto_an_open_table_gives_the_old_answers_or_an_error(tmp_path):
    script = """
        import shutil
        os.chdir(sys.argv[1])
        tilebase.Table.generate("3x3", "snail").save("other")
        for size in ["3x3", "2x7"]:
            tilebase.Table.generate(size).save(size)
            table, boards = tilebase.Table(size), tilebase.sample(3, size=size, seed=1)
            before = table.distances(boards).tolist()
            shutil.copyfile("other", size)
            for call in [lambda: table.distances(boards).tolist() == before, table.verify, lambda: table.save("copy")]:
                try:
                    print(call())
                except (ValueError, OSError) as error:
                    print("changed" if "changed while in use" in str(error) else error)
    """
    assert run(script, tmp_path) == ["True", "None", "None", "changed", "changed", "changed"]


@pytest.mark.parametrize("delay", [0, 0.0001, 0.002, 0.005, 0.02, 0.1, 0.3])
@pytest.mark.parametrize("ask", ["tilebase.distance(board)", "tilebase.distances([board])[0]"])
def test_a_fork_during_the_first_search_leaves_a_child_that_answers(delay, ask):
    script = f"""
        ask = lambda board: {ask}
        hard = [0, 12, 9, 13, 15, 11, 10, 14, 3, 7, 2, 5, 4, 8, 6, 1]
        threading.Thread(target=ask, args=[hard], daemon=True).start()
        time.sleep(float(sys.argv[1]))
        if os.fork() == 0:
            signal.alarm(120)
            print(ask([15, 14, 1, 6, 9, 11, 4, 12, 0, 10, 7, 3, 13, 8, 5, 2]), flush=True)
        else:
            os.wait()
        os._exit(0)
    """
    assert run(script, delay) == ["52"]

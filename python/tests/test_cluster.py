import json
import os
import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from distributed import Client, LocalCluster

import tilebase
from tilebase.dask import label

# The first two of Korf's 100, and an unsolvable board.
KORF = [[14, 13, 15, 7, 11, 12, 9, 5, 6, 0, 2, 1, 4, 8, 10, 3], [13, 5, 4, 10, 9, 12, 8, 14, 2, 3, 7, 1, 0, 15, 11, 6]]
BOARDS = [[1, 0, *range(2, 16)], *KORF, [0, 2, 1, *range(3, 16)]]
DISTANCES = [1, 57, 55, -1]


def cluster(workers):
    return LocalCluster(n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address="127.0.0.1:0")


@pytest.fixture(scope="module")
def client():
    with cluster(1) as local, Client(local) as client:
        yield client


def lines(file):
    return [json.loads(line) for line in file.read_text().splitlines()]


def test_the_hardest_come_first_and_a_stopped_run_resumes(client, tmp_path):
    output = tmp_path / "labels.jsonl"
    records = label(client, BOARDS, output, "blank-first", paths=True)
    assert [record["distance"] for record in records] == DISTANCES
    assert (records[0]["path"], records[3]["path"]) == ("l", None)
    assert {record["index"] for record in lines(output)[:2]} == {1, 2}

    # A planted answer shows that what is there is not solved again.
    kept = {**records[1], "distance": 99}
    output.write_text(json.dumps(kept) + "\n" + json.dumps(records[2])[:30])
    assert label(client, BOARDS, output, "blank-first", paths=True) == [records[0], kept, *records[2:]]
    assert len(lines(output)) == 4
    assert label(client, BOARDS, output, "blank-first", paths=True)[1] == kept


def test_a_limit_is_passed_on_and_belongs_to_the_call(client, tmp_path):
    output, boards = tmp_path / "labels.jsonl", tilebase.sample(2, size="7x7", seed=1)
    records = label(client, boards, output, time_limit=0.05, paths=True)
    for record in records:
        assert record["lower"] < record["length"] == len(record["path"]) and record["distance"] is None
    output.write_text(json.dumps(records[0]) + "\n" + json.dumps(records[1])[:-20])
    assert label(client, boards, output, time_limit=0.05, paths=True)[0] == records[0]
    for other in [{}, {"time_limit": 1}]:
        with pytest.raises(ValueError, match="line 1 is no answer to this call"):
            label(client, boards, output, paths=True, **other)
    (record,) = label(client, boards[:1], tmp_path / "other.jsonl", effort=1)
    assert record["length"] == tilebase.solve(boards[0], effort=1).length


def test_a_file_of_anything_else_is_left_alone(client, tmp_path):
    output = tmp_path / "labels.jsonl"
    label(client, BOARDS[:1], output, "blank-first")
    for text, goal in [(output.read_text(), "standard"), ("notes\n", "blank-first"), ("notes", "blank-first")]:
        output.write_text(text)
        with pytest.raises(ValueError, match="line 1 is no answer to this call"):
            label(client, BOARDS[:1], output, goal)
        assert output.read_text() == text
    with pytest.raises(ValueError, match="row 1"):
        label(client, [BOARDS[0], [0] * 16], tmp_path / "other.jsonl")


@pytest.mark.parametrize("paths", [False, True])
def test_only_the_start_of_an_answer_is_cut_off(client, tmp_path, paths):
    output, boards = tmp_path / "labels.jsonl", ["1 2/0 3", "2 1/3 0"]
    records = label(client, boards, output, paths=paths)
    first, last = (json.dumps(record).encode() for record in records)
    for kept, line in [(b"", first), (first + b"\n", last)]:
        for length in [0, 5, 30, *range(line.index(b"distance") + 9, len(line) + 1)]:
            output.write_bytes(kept + line[:length] + b"\0" * (length % 5 == 0) * 4096)
            assert label(client, boards, output, paths=paths) == records
            assert sorted(lines(output), key=lambda record: record["index"]) == records

    for text in [b'{"index": 0, "name": "ann"}', b'{"index": 2, ', first[:-1] + b', "by": 1}', first + b"x", b"x\0"]:
        output.write_bytes(text)
        with pytest.raises(ValueError, match="line 1 is no answer to this call"):
            label(client, boards, output, paths=paths)
        assert output.read_bytes() == text


def wait_until(is_done):
    deadline = time.monotonic() + 120
    while not is_done():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_the_output_is_locked_and_ctrl_c_stops_the_workers(tmp_path):
    # The reverse of the goal takes over 150 moves, and far longer than any test.
    output, endless = tmp_path / "labels.jsonl", [list(range(25))[::-1]]

    def running():
        return sum(client.run(lambda dask_worker: len(dask_worker.active_keys)).values())

    def interrupt():
        try:
            wait_until(running)
            with pytest.raises(BlockingIOError, match="locked by another call"):
                label(client, BOARDS[:1], output, "blank-first")
        finally:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    signal.signal(signal.SIGINT, signal.default_int_handler)  # A shell's background job starts with it ignored.
    with cluster(1) as local, Client(local) as client, ThreadPoolExecutor() as pool:
        interrupter = pool.submit(interrupt)
        with pytest.raises(KeyboardInterrupt):
            label(client, endless, output, "blank-first")
        interrupter.result()
        wait_until(lambda: not running())
        assert label(client, BOARDS[:1], output, "blank-first")[0]["distance"] == 1


def test_no_work_is_sent_if_one_worker_lacks_the_table(tmp_path):
    output, boards = tmp_path / "labels.jsonl", tilebase.sample(20, size="2x4", seed=1)
    tilebase.Table.generate("2x4").save(tmp_path / "2x4.tbl")
    with cluster(2) as local, Client(local) as client:
        having, lacking = client.nthreads()
        client.run(os.chdir, tmp_path, workers=[having])
        with pytest.raises(FileNotFoundError, match=f"worker {lacking}.*2x4.tbl"):
            label(client, boards, output, size="2x4", table="2x4.tbl")
        with pytest.raises(ValueError, match="worker .* does not serve"):
            label(client, ["123456780"], output, table=tmp_path / "2x4.tbl")
    assert output.read_text() == ""


def test_workers_map_a_table_and_a_failure_is_raised(client, tmp_path):
    table = tmp_path / "2x4.tbl"
    with pytest.raises(FileNotFoundError):
        label(client, ["1 2 3 4/0 5 6 7"], tmp_path / "labels.jsonl", table=table)
    tilebase.Table.generate("2x4").save(table)
    assert label(client, ["1 2 3 4/0 5 6 7"], tmp_path / "labels.jsonl", table=table)[0]["distance"] == 3


def test_a_killed_worker_loses_nothing(tmp_path):
    output, boards = tmp_path / "labels.jsonl", tilebase.sample(60, size="3x5", seed=1)
    written_by_then = []

    def kill(worker):
        while not (output.exists() and output.stat().st_size):
            time.sleep(0.001)
        os.kill(worker, signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        written_by_then.append(output.read_text().count("\n"))

    with cluster(2) as local, Client(local) as client:
        killer = threading.Thread(target=kill, args=[next(iter(client.run(os.getpid).values()))], daemon=True)
        killer.start()
        records = label(client, boards, output, size="3x5")
        killer.join()
    assert written_by_then[0] < len(boards)
    assert sorted(lines(output), key=lambda record: record["index"]) == records
    assert [record["distance"] for record in records] == tilebase.distances(boards, size="3x5").tolist()

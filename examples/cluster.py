"""Labels 5x5 boards on the cluster whose scheduler's address is the argument."""

import sys

from distributed import Client

import tilebase
from tilebase.dask import label

client = Client(sys.argv[1])  # type: ignore[no-untyped-call]
boards = tilebase.sample(1000, size="5x5", seed=1)
records = label(client, boards, "labels.jsonl", table="/data/5x5.tbl")

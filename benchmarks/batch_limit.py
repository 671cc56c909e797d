"""What it takes to refuse a batch of millions of tiny items: the parser's count, against msgspec's `max_length`."""

import argparse
import time
import tracemalloc
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec

from api.http import parsing
from ledger.core.model import limits
from ledger.core.model.refusals import TooLarge


class Limited(msgspec.Struct):
    commands: Annotated[list[msgspec.Raw], msgspec.Meta(max_length=limits.COMMANDS)]


def refuse(parse: Callable[[bytes], object], body: bytes) -> None:
    with suppress(TooLarge, msgspec.ValidationError):
        parse(body)
        raise SystemExit("The batch was not refused.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tiny", action="store_true")
    size = 2 * parsing.LARGE_BYTES if parser.parse_args().tiny else limits.BODY_BYTES
    body = b'{"commands":[' + b"1," * (size // 2 - 10) + b"1]}"
    for name, parse in {"parse_batch": parsing.parse_batch, "max_length": msgspec.json.Decoder(Limited).decode}.items():
        tracemalloc.start()
        refuse(parse, body)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        start = time.process_time()
        refuse(parse, body)
        taken = time.process_time() - start
        print(f"{name:12} {peak / 2**20:4.0f} MiB, {peak / len(body):4.1f}x the body; {taken * 1000:4.0f} ms of CPU")


if __name__ == "__main__":
    main()

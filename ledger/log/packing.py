"""From format 2 on, the row of an allocation's event has its text compressed, in `packed`, and no `body`.

The text is the very same bytes, as one zstd frame. `packing.zdict` is part of the format: it can never change.
Such a row names its `actor`, which SQL cannot read from it, and has `device_keys` in place of `devices`.
"""

import threading
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from hashlib import sha256
from pathlib import Path

import zstandard

FORMAT = 2
MOST_BYTES = 2_048
"""A larger event keeps its `body`, so that a read can still end at a number of bytes. Postgres compresses those.

A frame that claims more is not opened, so this can never be lowered.
"""

DICTIONARY = Path(__file__).with_suffix(".zdict")
UNREADABLE = b'{"unreadable":true}'
"""In place of a text that was damaged. It follows from no hash."""

STORED = "coalesce(json_send(body), packed, '')"
"""SQL for what `unpacked` takes."""

SIZE = f"""CASE WHEN octet_length(packed) > 6 THEN CASE get_byte(packed, 4)
    WHEN 32 THEN get_byte(packed, 5) WHEN 96 THEN 256 + get_byte(packed, 5) + 256 * get_byte(packed, 6)
    ELSE {MOST_BYTES} END ELSE 0 END"""
"""SQL for the bytes of a packed text, which its frame's header gives in one byte or in two (RFC 8878)."""

ACTOR = "CASE WHEN body IS NULL THEN coalesce(actor, '') END"
"""SQL for the actor of a packed event, and null for any other."""

_LEVEL = 1
_FEW = 2
"""More go in one call, which gives up the interpreter lock once. Beside a busy thread, each time costs 5 ms.

zstandard calls those functions experimental, and some builds lack them, so nothing may depend on them.
"""


class _Codec(threading.local):
    def __init__(self) -> None:
        dictionary = zstandard.ZstdCompressionDict(DICTIONARY.read_bytes())
        how = zstandard.ZstdCompressionParameters.from_level(
            _LEVEL, source_size=512, dict_size=len(dictionary.as_bytes()), write_dict_id=False
        )
        dictionary.precompute_compress(compression_params=how)
        self.compressor = zstandard.ZstdCompressor(dict_data=dictionary, compression_params=how)
        self.decompressor = zstandard.ZstdDecompressor(dict_data=dictionary)


_codec = _Codec()


def suits(type: str, text: bytes) -> bool:
    return len(text) <= MOST_BYTES and type.startswith("allocation.")


def packed(texts: list[bytes]) -> list[bytes]:
    if len(texts) <= _FEW or "multi_compress_to_buffer" not in zstandard.backend_features:
        return [*map(_codec.compressor.compress, texts)]
    frames = _codec.compressor.multi_compress_to_buffer(texts)  # type: ignore[arg-type]
    return [frames[number].tobytes() for number in range(len(texts))]


def unpacked(stored: Sequence[bytes]) -> list[bytes]:
    """The events' texts. One that is not packed stays as it is."""
    texts = [text or UNREADABLE for text in stored]
    places = [place for place, text in enumerate(texts) if text[:4] == zstandard.FRAME_HEADER]
    for place, text in zip(places, _opened([texts[place] for place in places]), strict=True):
        texts[place] = text
    return texts


def _opened(frames: list[bytes]) -> list[bytes]:
    if len(frames) > 1 and "multi_decompress_to_buffer" in zstandard.backend_features:
        with suppress(zstandard.ZstdError, ValueError):
            if all(map(_has_a_likely_size, frames)):
                texts = _codec.decompressor.multi_decompress_to_buffer(frames)  # type: ignore[arg-type]
                return [texts[number].tobytes() for number in range(len(frames))]
    return [*map(_opened_alone, frames)]


def _opened_alone(frame: bytes) -> bytes:
    try:
        return _codec.decompressor.decompress(frame) if _has_a_likely_size(frame) else UNREADABLE
    except zstandard.ZstdError:
        return UNREADABLE


def _has_a_likely_size(frame: bytes) -> bool:
    """zstandard allocates what a frame claims, and can abort the process if that is nothing."""
    return 0 < zstandard.frame_content_size(frame) <= MOST_BYTES


def device_keys(devices: list[str] | None) -> bytes | None:
    return b"".join(map(device_key, devices)) if devices else None


@lru_cache(maxsize=16_384)
def device_key(device: str) -> bytes:
    """It need only tell a device from the others of its node."""
    return sha256(device.encode()).digest()[:8]

"""Where an archive's files are: a folder, or a bucket under `s3://`. Every call blocks."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import cached_property
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ledger.core.model.refusals import Invalid
from ledger.log.errors import StoreError

RETRIES = 3
RETRY_TIME = timedelta(seconds=10)
TIMEOUTS = {"connect_timeout": "3s", "timeout": "120s"}
_LIKE_A_URL = re.compile(r"^\s*([a-z][a-z0-9+.-]*:|s3;?//)|://", re.IGNORECASE)


class Place:
    """Nothing is touched before a file is needed. For S3, the `AWS_*` variables give the keys and any endpoint."""

    def __init__(self, given: str) -> None:
        self._folder: Path | None = None
        if given.strip() and not _LIKE_A_URL.search(given):
            self._folder = Path(given).expanduser().absolute()
            self.url = str(self._folder)
            return
        try:
            parts = urlsplit(given)
        except ValueError:
            parts = urlsplit("")
        # It is not quoted, since it may hold a key. Callers of the API are told where the archive is.
        is_bucket = given.startswith("s3://") and parts.netloc and not set("@:") & set(parts.netloc)
        if not is_bucket or parts.query or parts.fragment:
            raise Invalid("An archive is a folder or s3://BUCKET/PREFIX. Keys go into the AWS_* variables.")
        self.url = given.rstrip("/")

    def __str__(self) -> str:
        return self.url

    def __reduce__(self) -> tuple[Any, ...]:
        return Place, (self.url,)

    @cached_property
    def _store(self) -> Any:
        from obstore.store import LocalStore, S3Store

        if self._folder is not None:
            if not self._folder.is_dir():
                raise NotADirectoryError("there is no such folder")
            return LocalStore(self._folder)
        retries = {"max_retries": RETRIES, "retry_timeout": RETRY_TIME}
        options = TIMEOUTS | {"allow_http": os.environ.get("AWS_ALLOW_HTTP", "false")}
        return S3Store.from_url(self.url, client_options=options, retry_config=retries)  # type: ignore[arg-type]

    @contextmanager
    def _translated(self, doing: str) -> Iterator[None]:
        from obstore.exceptions import BaseError

        try:
            yield
        except (BaseError, OSError, ValueError) as error:
            cause = str(error).partition("\n\nDebug source")[0] if self._folder else _without_secrets(error)
            raise StoreError(f"{self} cannot be {doing}: {' '.join(cause.split())}") from None

    def create(self) -> None:
        """A folder is made if it is missing, but not its parent, which may be a disk that is not mounted."""
        if self._folder is not None:
            with self._translated("written"):
                if not self._folder.parent.is_dir():
                    raise NotADirectoryError(f"there is no folder {self._folder.parent}")
                self._folder.mkdir(exist_ok=True)

    def get(self, name: str) -> bytes | None:
        """None if there is no such file."""
        with self._translated("read"):
            try:
                return bytes(self._store.get(name).bytes())
            except FileNotFoundError:
                if self._folder is not None and not self._folder.is_dir():
                    raise
                return None

    def put(self, name: str, data: bytes) -> None:
        """The file appears whole or not at all, and is on disk by the time that this returns."""
        with self._translated("written"):
            self._store.put(name, data, use_multipart=False)
        self.flush(name)

    def flush(self, name: str) -> None:
        """A file that can be read back may still be only in memory. The library leaves that to its caller."""
        if self._folder is None:
            return
        with self._translated("written"):
            file = self._folder / name
            for path in (file, *file.parents):
                if path.is_relative_to(self._folder) or os.access(path, os.W_OK | os.R_OK):
                    descriptor = os.open(path, os.O_RDONLY)
                    try:
                        os.fsync(descriptor)
                    finally:
                        os.close(descriptor)

    def names(self, folder: str = "") -> list[str]:
        """The paths of all files, or of those under a folder. A place that has yet to be made has none."""
        with self._translated("read"):
            if self._folder is not None and not self._folder.is_dir():
                return []
            return [found["path"] for found in self._store.list(folder or None).collect()]


def _without_secrets(error: Exception) -> str:
    """The library quotes the request's URL, which may have a password, and the answer, which may have a key's id."""
    text = str(error)
    if status := re.search(r"status code: ([0-9]{3})\b", text):
        code = re.search(r"<Code>([A-Za-z0-9.]{1,64})</Code>", text)
        return f"S3 answered {status[1]}{f' {code[1]}' if code else ''}."
    if "timed out" in text.lower():
        return "S3 did not answer in time."
    return "S3 gave no answer. Check the network and the AWS_* variables."

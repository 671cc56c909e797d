import gzip

import pytest

from ledger.core.model.refusals import Invalid
from projections.audit.exports import read_file


@pytest.mark.parametrize("content", [b"", b"\r\n", gzip.compress(b"")], ids=["empty", "blank", "gzipped"])
def test_what_a_failed_export_leaves_does_not_pass_for_a_log(tmp_path, content):
    (tmp_path / "log").write_bytes(content)

    with pytest.raises(Invalid, match="holds no events"):
        list(read_file(tmp_path / "log"))

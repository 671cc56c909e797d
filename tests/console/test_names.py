"""Names take the place of ids in the ledger's sentences, and of nothing else."""

from datetime import UTC

import pytest

from api.console.names import Names

NAMES = Names({"a": "ml/a", "1": "ml/one", "fit": "ml/fit", "job-7": "ml/seven", "job-8": None}, UTC)


@pytest.mark.parametrize(
    ("sentence", "told"),
    [
        ("a fits now, on n1. It waits for a scheduler.", "ml/a fits now, on n1. It waits for a scheduler."),
        (
            "fit does not fit now. It would with a, 1 evicted.",
            "ml/fit does not fit now. It would with ml/a, ml/one evicted.",
        ),
        ("Behind 1: its priority is 1, for 1 GPU.", "Behind ml/one: its priority is 1, for 1 GPU."),
        ("Evicted for job-7. Not job-70, x/job-7 or job-8.", "Evicted for ml/seven. Not job-70, x/job-7 or job-8."),
    ],
)
def test_only_an_id_is_replaced(sentence, told):
    assert NAMES.told(sentence) == told

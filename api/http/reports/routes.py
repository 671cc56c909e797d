"""Where the GPUs went: a route for each report."""

from fastapi import APIRouter

from api.http.reports.asking import reports
from api.http.reports.capacity import report_capacity
from api.http.reports.failures import report_failures
from api.http.reports.waits import report_waits
from ledger.core.model.reports.capacity import CapacityRow
from ledger.core.model.reports.failures import FailureRow
from ledger.core.model.reports.waits import WaitRow

router = APIRouter(prefix="/v1/clusters/{cluster}/reports", tags=["reports"])
router.get("/capacity", **reports(CapacityRow))(report_capacity)
router.get("/waits", **reports(WaitRow))(report_waits)
router.get("/failures", **reports(FailureRow))(report_failures)

"""The nodes behind a figure of the capacity report. There may be very many, so only a page leaves the other process."""

from heapq import nlargest
from operator import attrgetter

from ledger.core.model.reports.capacity import CapacityRow
from ledger.log.database import Database
from projections.progress import Progress
from projections.reports.capacity import find as capacity
from projections.reports.question import Question


async def largest(
    database: Database, cluster: str, question: Question, figure: str, skip: int, limit: int, progress: Progress
) -> list[CapacityRow]:
    amount = attrgetter(figure)
    report = await capacity.work(database, cluster, question, progress)
    return nlargest(skip + limit, filter(amount, report.items), key=amount)[skip:]

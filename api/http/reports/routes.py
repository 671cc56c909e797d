"""Where the GPUs went: a route for each report."""

from fastapi import APIRouter

router = APIRouter(prefix="/v1/clusters/{cluster}/reports", tags=["reports"])

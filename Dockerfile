FROM python:3.12-slim-bookworm AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/gpu-ledger UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY README.md ./
COPY api api
COPY gpuledger gpuledger
COPY ledger ledger
COPY migrations migrations
COPY projections projections
RUN uv sync --locked --no-dev --no-editable

FROM python:3.12-slim-bookworm
RUN useradd --uid 10001 --create-home gpuledger
COPY --from=build /opt/gpu-ledger /opt/gpu-ledger
ENV PATH=/opt/gpu-ledger/bin:$PATH PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/gpuledger
EXPOSE 8470
ENTRYPOINT ["gpuledger"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8470"]

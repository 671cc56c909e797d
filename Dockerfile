# Any image with Python 3.11 or later, pip, a shell, `useradd` and `sleep`.
ARG BASE=docker.io/library/python:3.12-slim-bookworm

FROM ${BASE} AS build
RUN python3 -m pip install --no-cache-dir --no-compile "uv>=0.14,<0.15"
ENV UV_PROJECT_ENVIRONMENT=/opt/gpu-ledger UV_LINK_MODE=copy UV_PYTHON_DOWNLOADS=never
WORKDIR /source
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY README.md ./
COPY api api
COPY gpuledger gpuledger
COPY ledger ledger
COPY migrations migrations
COPY projections projections
# With a read-only root, what is not compiled here is compiled again at every start.
RUN uv sync --locked --no-dev --no-editable --compile-bytecode

FROM ${BASE}
RUN useradd --uid 10001 --create-home gpuledger
COPY --from=build /opt/gpu-ledger /opt/gpu-ledger
ENV PATH=/opt/gpu-ledger/bin:$PATH PYTHONUNBUFFERED=1
# The default base has no bytecode of the standard library. This writes it for the modules that the programs load.
RUN python -c "import gpuledger.replica.server, gpuledger.cli.commands.kubernetes"
USER 10001
WORKDIR /home/gpuledger
EXPOSE 8470
ENTRYPOINT ["gpuledger"]
CMD ["serve", "--host", "0.0.0.0", "--port", "8470"]

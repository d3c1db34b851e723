# Anything that needs a compiler is built in the first stage, which is left behind.
FROM python:3.14 AS build
WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY app app
COPY backend backend
COPY frontend frontend
# "cluster,transformer" adds the transformer encoder, and several gigabytes.
ARG EXTRAS=cluster
RUN python -m venv /opt/doleances \
    && /opt/doleances/bin/pip install --no-cache-dir --constraint constraints.txt ".[${EXTRAS}]"

FROM python:3.14-slim
RUN useradd --create-home --uid 1000 doleances && install --directory --owner doleances --mode 700 /workspace
COPY --from=build /opt/doleances /opt/doleances
ENV PATH=/opt/doleances/bin:$PATH DOLEANCES_WORKSPACE=/workspace
USER 1000
WORKDIR /home/doleances
VOLUME /workspace
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["python", "-c", "import http.client as h; c = h.HTTPConnection('127.0.0.1', 8000); c.request('GET', '/api/health'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["doleances", "serve", "--host", "0.0.0.0", "--no-browser"]

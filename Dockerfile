FROM python:3.11-slim-bookworm AS build
RUN python -m venv /opt/goniec
COPY requirements.txt /source/
RUN /opt/goniec/bin/pip install --no-cache-dir --requirement /source/requirements.txt
COPY . /source
RUN /opt/goniec/bin/pip install --no-cache-dir --no-deps /source

FROM python:3.11-slim-bookworm
# With Redis inside, `serve` is a whole club in one container. compose.yaml runs Redis apart.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends redis-server tini \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home goniec \
    && install --directory --owner goniec --group goniec --mode 700 /data
COPY --from=build /opt/goniec /opt/goniec
ENV PATH=/opt/goniec/bin:$PATH GONIEC_DATA_DIR=/data GONIEC_HOST=0.0.0.0
USER goniec
WORKDIR /data
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["tini", "--", "goniec"]
CMD ["serve"]

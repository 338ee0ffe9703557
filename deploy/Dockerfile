# From the project's root: docker build -f deploy/Dockerfile -t roundkeeper .
FROM python:3.13-slim AS build
COPY . /src
RUN python -m venv /opt/roundkeeper \
 && /opt/roundkeeper/bin/pip install --no-cache-dir -c /src/constraints.txt /src

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home roundkeeper \
 && install -d -o roundkeeper -m 700 /data
COPY --from=build /opt/roundkeeper /opt/roundkeeper
ENV PATH=/opt/roundkeeper/bin:$PATH DATABASE_PATH=/data/roundkeeper.db
USER 10001
WORKDIR /data
VOLUME /data
ENTRYPOINT ["roundkeeper"]

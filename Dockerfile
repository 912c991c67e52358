# Bookworm has the client programs of Compose's PostgreSQL, 15, which `turnpost backup` runs.
FROM python:3.11-slim-bookworm

RUN apt-get update \
    && apt-get install --yes --no-install-recommends postgresql-client-15 \
    && rm -r /var/lib/apt/lists

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 TURNPOST_DATA_DIR=/data

COPY requirements.txt /source/
RUN pip install --requirement /source/requirements.txt 'sentry-sdk>=3.1,<4'
COPY . /source
RUN pip install --no-deps /source \
    && useradd --create-home --uid 10001 turnpost \
    && install --directory --owner turnpost --mode 700 /data

USER turnpost
WORKDIR /home/turnpost
VOLUME /data
EXPOSE 8000
CMD ["turnpost", "serve", "--host", "0.0.0.0"]

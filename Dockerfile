FROM python:3.11-slim

COPY pyproject.toml README.md constraints.txt /src/
COPY bot /src/bot
COPY cogs /src/cogs
COPY data /src/data
RUN pip install --no-cache-dir --constraint /src/constraints.txt /src \
    && useradd --create-home --uid 10001 spymaster \
    && install --directory --owner spymaster --mode 700 /var/lib/spymaster

USER spymaster
WORKDIR /var/lib/spymaster
ENV DATABASE_PATH=/var/lib/spymaster/spymaster.db PYTHONUNBUFFERED=1
VOLUME /var/lib/spymaster
ENTRYPOINT ["spymaster"]
CMD ["run"]

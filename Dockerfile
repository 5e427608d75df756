FROM python:3.11-slim
COPY . /source
RUN pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"
ENV TTRAI_CACHE_DIR=/opt/ttrai-cache TTRAI_DATABASE=/data/games.sqlite
ENV TTRAI_HOST=0.0.0.0 TTRAI_PORT=50051 TTRAI_HTTP_PORT=8080
RUN ttrai prepare
RUN install -d -o 10001 -g 10001 /data
USER 10001:10001
VOLUME /data
EXPOSE 50051 8080
HEALTHCHECK --start-period=2m CMD python -m ttrai_service.server.health_check
CMD ["ttrai", "serve"]

# From the repository's root: docker build -f deploy/Dockerfile -t lotse .

FROM rust:1.95-bookworm AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs ./
COPY src src
COPY config config
COPY locales locales
COPY prompts prompts
RUN cargo build --release --locked

FROM debian:bookworm-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 lotse \
    && useradd --uid 10001 --gid 10001 --home-dir /var/lib/lotse --shell /usr/sbin/nologin lotse \
    && install -d -o lotse -g lotse -m 700 /etc/lotse /var/lib/lotse
COPY --from=build /build/target/release/lotse /usr/local/bin/lotse
USER 10001:10001
# Lotse looks for lotse.toml in the working folder.
WORKDIR /etc/lotse
ENV LOTSE_DATA_DIR=/var/lib/lotse
VOLUME /var/lib/lotse
ENTRYPOINT ["lotse"]
CMD ["serve"]

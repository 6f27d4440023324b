FROM node:24-trixie-slim AS build
WORKDIR /source
COPY . .
# The checkout's files may be readable by their owner alone, and the server runs as someone else.
RUN npm run -s build && chmod -R a+rX package.json bin dist && chmod a+x bin/portalspace.mjs

# Only what the server needs at run time, at the versions in the lockfile.
FROM node:24-trixie-slim AS dependencies
WORKDIR /dependencies
COPY package.json pnpm-lock.yaml ./
RUN npx --yes "$(node -p "require('./package.json').packageManager")" install --prod --frozen-lockfile --ignore-scripts

FROM node:24-trixie-slim
RUN apt-get update && apt-get install -y --no-install-recommends fennel && rm -rf /var/lib/apt/lists/*
WORKDIR /app
COPY --from=dependencies /dependencies/node_modules node_modules
COPY --from=build /source/package.json package.json
COPY --from=build /source/bin bin
COPY --from=build /source/dist dist
# Any user id can write to a new data volume.
RUN ln -s /app/bin/portalspace.mjs /usr/local/bin/portalspace && install -d -m 1777 -o node -g node /data && install -d /plugins

# docs/hosting.md says what the two settings for memory do.
ENV NODE_ENV=production \
    NODE_OPTIONS=--max-semi-space-size=16 \
    MALLOC_MMAP_THRESHOLD_=131072 \
    PORTALSPACE_HOST=0.0.0.0 \
    PORTALSPACE_DATA=/data \
    PORTALSPACE_PLUGINS=/plugins
USER node
VOLUME /data
EXPOSE 8080

# The first start generates the bundled world.
HEALTHCHECK --interval=15s --timeout=5s --start-period=60s \
  CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.PORTALSPACE_PORT || 8080}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1), () => process.exit(1))"]

ENTRYPOINT ["portalspace"]
CMD ["serve"]

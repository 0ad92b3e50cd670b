# One image for every service: the command chooses which one runs. The target "device-runner" adds a browser.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim AS base
# As process 1, Node would leave a browser's dead children unreaped.
RUN apt-get update && apt-get install -y --no-install-recommends tini && rm -rf /var/lib/apt/lists/*
ENTRYPOINT ["tini", "--"]
ENV NODE_ENV=production MAESTROSMITH_HOST=0.0.0.0 MAESTROSMITH_HEALTH_PORT=4100
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/prisma prisma
EXPOSE 4100
HEALTHCHECK --interval=10s --start-period=60s \
  CMD ["node", "-e", "fetch('http://127.0.0.1:4100/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]

FROM base AS device-runner
RUN apt-get update \
  && apt-get install -y --no-install-recommends chromium fonts-liberation fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
# The default seccomp profiles of Docker and Kubernetes forbid the namespaces that Chromium's sandbox needs.
ENV MAESTROSMITH_CHROMIUM_SANDBOX=false
# The user "node", by number, so that Kubernetes can tell that it is not root.
USER 1000:1000
CMD ["node", "dist/device-runner.js"]

FROM base
USER 1000:1000
CMD ["node", "dist/gateway.js"]

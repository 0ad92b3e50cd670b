# One image for every service: the command chooses which one runs. The target "device-runner" adds a browser.
FROM node:22-bookworm-slim AS build
WORKDIR /app
COPY . .
RUN npm ci --no-audit && npm prune --omit=dev --ignore-scripts

FROM node:22-bookworm-slim AS base
ENV NODE_ENV=production MAESTROSMITH_HOST=0.0.0.0
WORKDIR /app
COPY --from=build /app/package.json ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/bin bin
COPY --from=build /app/dist dist
COPY --from=build /app/prisma prisma

FROM base AS device-runner
RUN apt-get update \
  && apt-get install -y --no-install-recommends chromium fonts-liberation fonts-noto-color-emoji \
  && rm -rf /var/lib/apt/lists/*
USER node
CMD ["node", "dist/device-runner.js"]

FROM base
USER node
EXPOSE 4100
CMD ["node", "dist/gateway.js"]

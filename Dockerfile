# The full image has the compiler that better-sqlite3 needs where it has no prebuilt binary.
FROM node:20-bookworm AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts && npm rebuild better-sqlite3 esbuild
COPY . .
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:20-bookworm-slim
ENV NODE_ENV=production LEDGER_DATA_DIR=/data
WORKDIR /app
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/package.json ./
COPY --from=build /app/seeds seeds
COPY --from=build /app/dist dist
RUN ln -s /app/dist/src/cli/main.js /usr/local/bin/fund-ledger && install -d -o node -g node -m 700 /data
USER node
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["fund-ledger"]
CMD ["serve", "--host", "0.0.0.0", "--port", "3000"]

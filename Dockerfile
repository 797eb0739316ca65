FROM node:26-slim AS build
WORKDIR /app
COPY . .
# The lock file names the driver that Node.js 20 needs. This one ships its binaries.
RUN npm install --ignore-scripts better-sqlite3@13.2.0
RUN npm run build && npm prune --omit=dev --ignore-scripts

FROM node:26-slim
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

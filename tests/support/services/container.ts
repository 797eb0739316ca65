/** Starts an image through testcontainers. Undefined if no Docker engine answers, or `TEST_DOCKER` is `off`. */
export async function startContainer(image: string, port: number, ready: RegExp, environment = {}) {
  if (process.env.TEST_DOCKER === 'off') return undefined;
  const { GenericContainer, getContainerRuntimeClient, Wait } = await import('testcontainers');
  if ((await getContainerRuntimeClient().catch(() => undefined)) === undefined) return undefined;
  const container = await new GenericContainer(image)
    .withEnvironment(environment)
    .withExposedPorts(port)
    .withWaitStrategy(Wait.forLogMessage(ready))
    .withStartupTimeout(180_000)
    .start();
  return {
    host: container.getHost(),
    port: container.getMappedPort(port),
    stop: async () => void (await container.stop()),
  };
}

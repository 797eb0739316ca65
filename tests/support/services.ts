/**
 * Real MySQL and Redis for tests. `find…` takes the first of: a `TEST_` setting, the program on PATH, a
 * container. `start…` gives a private server that a test may kill. Each gives undefined when it cannot,
 * and the test then reports itself as skipped: `(mysql ? test : test.skip)(…)`.
 */
export { findMysql, loseEverything, startMysql, type Mysql } from './services/mysql.js';
export { findRedis, startRedis, type RedisService } from './services/redis.js';
export { freePort, type Killable } from './services/program.js';

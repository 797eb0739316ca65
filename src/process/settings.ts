import { z } from 'zod';
import { parse, wholeNumber } from '../domain/fields.js';
import { validationFailed } from '../domain/errors.js';
import { issueText } from '../domain/issues.js';
import { policySchema, type Policy } from '../domain/policy.js';
import { keepsStreamsApart } from '../domain/streams.js';
import { field } from '../domain/wording.js';
import { checkWebhookSettings, WEBHOOK_SETTINGS } from './webhook-settings.js';
import { say } from './wording.js';

export type Environment = Readonly<Record<string, string | number | boolean | null | undefined>>;

const text = z.string();
const sqlName = text.regex(/^[A-Za-z0-9_]{1,32}$/, issueText(say.sqlName()));

const processSchema = z.object({
  LEDGER_DATA_DIR: text.default('./data'),
  LEDGER_TOKEN: text.optional(),
  LOG_LEVEL: z.enum(['debug', 'info', 'warn', 'error', 'silent']).default('info'),
  EVENTSTORE_URL: text
    .regex(/^(esdb|kurrentdb)(\+discover)?:\/\/./, issueText(say.eventStoreUrl()))
    .optional(),
  EVENTSTORE_STREAM_PREFIX: text
    .regex(/^[\w.:-]{1,64}$/, issueText(say.streamPrefix()))
    .refine(keepsStreamsApart, issueText(say.prefixLooksLikeStream()))
    .default(''),
  REDIS_URL: text
    .regex(/^rediss?:\/\/./, issueText(say.redisUrl()))
    // The client's own complaint would quote the password.
    .refine((url) => URL.canParse(url), issueText(say.notUrl()))
    .optional(),
  MYSQL_HOST: text.optional(),
  MYSQL_PORT: wholeNumber(1, 65_535).default(3306),
  MYSQL_TLS: z.enum(['verify', 'verify-ca', 'off']).optional(),
  MYSQL_TLS_CA: text.optional(),
  MYSQL_CORE_DATABASE: sqlName.default('jinrong_core'),
  MYSQL_AGENT_DATABASE: sqlName.default('jinrong_agent'),
  MYSQL_ADMIN_USER: text.default('root'),
  MYSQL_ADMIN_PASSWORD: text.optional(),
  MYSQL_CORE_RO_USER: sqlName.default('xh_core_ro'),
  MYSQL_CORE_RO_PASSWORD: text.optional(),
  MYSQL_CORE_RW_USER: sqlName.default('xh_core_rw'),
  MYSQL_CORE_RW_PASSWORD: text.optional(),
  MYSQL_REFERENCE_USER: sqlName.default('xh_reference_rw'),
  MYSQL_REFERENCE_PASSWORD: text.optional(),
  MYSQL_AGENT_USER: sqlName.default('xh_agent_rw'),
  MYSQL_AGENT_PASSWORD: text.optional(),
  JWT_SECRET: text.min(32).optional(),
  JWT_JWKS_URL: z.url({ protocol: /^https?$/ }).optional(),
  JWT_ISSUER: text.optional(),
  JWT_AUDIENCE: text.optional(),
  ...WEBHOOK_SETTINGS,
  EXCHANGE_TA_CODE: text.regex(/^[A-Za-z0-9]{1,20}$/, issueText(say.registrarCode())).optional(),
  CONVERT_LOCK_TTL_SECONDS: wholeNumber(1, 3600).default(30),
  GUARD_RATE_LIMIT_MAX: wholeNumber(1, 1e9).default(120),
  GUARD_RATE_LIMIT_WINDOW_SECONDS: wholeNumber(1, 86_400).default(60),
});

const settingsSchema = processSchema.extend(policySchema.shape);

export const SETTING_NAMES = Object.keys(settingsSchema.shape);

/** Plain data, so that it can be handed to a worker thread. */
export type Settings = Readonly<z.output<typeof processSchema>> & {
  /** Only the policy values that were set explicitly. */
  readonly policy: Partial<Policy>;
};

/** Checks every setting at once. An empty value counts as unset. */
export function readSettings(environment: Environment): Settings {
  const given = Object.fromEntries(SETTING_NAMES.map((name) => [name, valueOf(environment, name)]));
  const all = Object.entries(parse(settingsSchema, given));
  const policy = all.filter(([name]) => name in policySchema.shape && given[name] !== undefined);
  const settings = {
    ...Object.fromEntries(all.filter(([name]) => name in processSchema.shape)),
    policy: Object.fromEntries(policy),
  } as Settings;
  checkTokenSettings(settings);
  checkWebhookSettings(settings);
  return settings;
}

function valueOf(environment: Environment, name: string): Environment[string] {
  const value = environment[name];
  if (value === undefined || value === null || value === '') return undefined;
  // A host's `false` or `0` then reads as it does in the environment.
  if (name in policySchema.shape) return String(value);
  // No other setting is a switch, so `false` there comes from the likes of `useRedis && url`.
  return value === false ? undefined : value;
}

function checkTokenSettings(settings: Settings): void {
  if (settings.JWT_JWKS_URL === undefined) return;
  if (settings.JWT_SECRET !== undefined) {
    throw validationFailed({ field: 'JWT_SECRET', message: say.secretOrJwks() });
  }
  // An identity provider signs tokens for other services too.
  const missing = (['JWT_ISSUER', 'JWT_AUDIENCE'] as const).filter((name) => settings[name] === undefined);
  if (missing.length > 0) {
    throw validationFailed(
      ...missing.map((name) => ({ field: name, message: field.requiredWith({ other: 'JWT_JWKS_URL' }) })),
    );
  }
}

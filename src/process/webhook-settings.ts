import { z } from 'zod';
import { validationFailed } from '../domain/errors.js';
import { instantField } from '../domain/fields.js';
import { issueText } from '../domain/issues.js';
import { field } from '../domain/wording.js';
import { say } from './wording.js';

// No message quotes a value, since the URL can hold a password.
export const WEBHOOK_SETTINGS = {
  WEBHOOK_URL: z.string().refine(isUsable, issueText(say.webhookUrl())).optional(),
  WEBHOOK_SECRET: z.string().refine(isKey, issueText(say.webhookSecret())).optional(),
  WEBHOOK_SINCE: instantField.optional(),
  WEBHOOK_WITHOUT: z
    .string()
    .transform((list) => list.split(',').map((stream) => stream.trim()))
    .optional(),
};

export function checkWebhookSettings(settings: { WEBHOOK_URL?: string; WEBHOOK_SECRET?: string }): void {
  if (settings.WEBHOOK_URL !== undefined && settings.WEBHOOK_SECRET === undefined)
    throw validationFailed({
      field: 'WEBHOOK_SECRET',
      message: field.requiredWith({ other: 'WEBHOOK_URL' }),
    });
}

function isUsable(address: string): boolean {
  try {
    const { protocol, username, password, pathname, search, hash } = new URL(address);
    decodeURIComponent(`${username}:${password}`);
    // An unencoded / ? or # ends the host early, and the user and part of the password would be shown as the host.
    const isCutShort =
      /^[^/]*\/\/[^/?#@]*:[^/?#@]*[/?#]/.test(address) && (pathname + search + hash).includes('@');
    return /^https?:$/.test(protocol) && !isCutShort;
  } catch {
    return false;
  }
}

function isKey(secret: string): boolean {
  const text = secret.replace(/^whsec_/, '');
  const key = Buffer.from(text, 'base64');
  return key.toString('base64') === text && key.length >= 24 && key.length <= 64;
}

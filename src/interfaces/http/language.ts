import type { Request, Response } from 'express';
import type { Language } from '../../messages/message.js';
import type { Voice } from '../../messages/render.js';
import '../all-messages.js';

export function languageOf(request: Request): Language {
  return (request.acceptsLanguages('en', 'zh', 'zh-CN') || 'en') === 'en' ? 'en' : 'zh';
}

/** The voice that the request asks for, which the answer's headers then name. */
export function negotiateVoice(response: Response): Voice {
  const language = languageOf(response.req);
  response.vary('Accept-Language').setHeader('Content-Language', language === 'en' ? 'en' : 'zh-CN');
  return { language, place: 'api' };
}

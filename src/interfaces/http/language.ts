import type { Response } from 'express';
import type { Voice } from '../../messages/render.js';
import '../all-messages.js';

/** The voice that the request asks for, which the answer's headers then name. */
export function negotiateVoice(response: Response): Voice {
  const language = response.req.acceptsLanguages('en', 'zh', 'zh-CN') || 'en';
  const isEnglish = language === 'en';
  response.vary('Accept-Language').setHeader('Content-Language', isEnglish ? 'en' : 'zh-CN');
  return { language: isEnglish ? 'en' : 'zh', place: 'api' };
}

import { templateHeader, type Template } from '../../features/imports/templates.js';
import type { Language } from '../../messages/message.js';
import { csvLines } from './csv-output.js';

export async function templateCsv(template: Template, language: Language): Promise<string> {
  let text = '';
  for await (const line of csvLines<Record<string, never>>(templateHeader(template, language), []))
    text += line;
  return text;
}

import { writeFile } from 'node:fs/promises';
import { Argument } from 'commander';
import { FILE_KINDS } from '../../../features/imports/schemas.js';
import type { Template } from '../../../features/imports/templates.js';
import { templateOf } from '../../../features/setup/file-kinds.js';
import { fileError } from '../../../process/file-error.js';
import { templateCsv } from '../../responses/template-csv.js';
import { defineCommand } from '../define.js';
import { headed } from '../file-reports.js';
import { say, word } from '../file-wording.js';
import { table } from '../layout.js';
import { print } from '../output.js';
import { inWords, VOICE } from '../voice.js';

export const command = defineCommand(
  'template',
  'Show the columns of a kind of file, and save an empty one to fill in',
  'template navs',
  'template customers --output customers.csv',
)
  .addArgument(new Argument('<kind>', 'what the file holds').choices(FILE_KINDS))
  .option('--output <file>', "save it as a new CSV file, with headers in the locale's language")
  .action(async (kind: string, { output }: { output?: string }) => {
    const template = await templateOf(kind);
    if (output !== undefined) {
      await writeFile(output, await templateCsv(template, VOICE.language), { flag: 'wx' }).catch(
        (error: unknown) => Promise.reject(fileError('write', output, error)),
      );
    }
    print(template, () => [
      template.about,
      table(
        template.columns,
        headed<Template['columns'][number]>({
          column: 'name',
          chinese: 'chinese',
          need: (it) => inWords(word[it.need]()),
          takes: 'takes',
          note: (it) => it.note ?? '',
        }),
      ),
      output !== undefined && say.templateSaved({ path: output }),
    ]);
  });

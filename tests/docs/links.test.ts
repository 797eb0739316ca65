import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { test } from 'uvu';
import * as assert from 'uvu/assert';

const project = new URL('../../', import.meta.url);
const pages = ['', 'docs/'].flatMap((folder) =>
  readdirSync(new URL(folder, project))
    .filter((name) => name.endsWith('.md'))
    .map((name) => folder + name),
);

const proseOf = (page: URL) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```$/gm, '');

/** As GitHub makes them: in lower case, without punctuation, and with a hyphen for each space. */
function anchorsOf(page: URL) {
  return [...proseOf(page).matchAll(/^#+ (.+)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N} _-]/gu, '')
      .replaceAll(' ', '-'),
  );
}

function relativeLinksOf(page: string) {
  const from = new URL(page, project);
  return [...proseOf(from).matchAll(/\]\(([^)\s]+)\)/g)]
    .map(([, link]) => ({ page, link, target: new URL(link, from) }))
    .filter(({ target }) => target.protocol === 'file:');
}

const leadsSomewhere = (target: URL) =>
  existsSync(target) &&
  (!target.hash || anchorsOf(target).includes(decodeURIComponent(target.hash.slice(1))));

test('every relative link and anchor in the READMEs, the changelog and the docs resolves', () => {
  const links = pages.flatMap(relativeLinksOf);
  assert.ok(links.some(({ target }) => target.hash));
  const broken = links.filter(({ target }) => !leadsSomewhere(target));
  assert.equal(
    broken.map(({ page, link }) => `${page}: ${link}`),
    [],
  );
});

test('both READMEs link to every page of the docs, and to each other', () => {
  for (const readme of ['README.md', 'README.zh-CN.md']) {
    const linked = relativeLinksOf(readme).map(({ link }) => link.split('#')[0]);
    const wanted = pages.filter((page) => /^(docs\/|README)/.test(page) && page !== readme);
    assert.equal(
      wanted.filter((page) => !linked.includes(page)),
      [],
      readme,
    );
  }
});

test('every test that the guarantees name exists', () => {
  const rows = proseOf(new URL('docs/guarantees.md', project)).match(/[^|\n]+\|$/gm)!;
  const named = rows.join().match(/(?<=`)[\w-]+\/[\w-]+(?=`)/g)!;
  assert.equal(
    named.filter((name) => !existsSync(new URL(`tests/${name}.test.ts`, project))),
    [],
  );
});

test.run();

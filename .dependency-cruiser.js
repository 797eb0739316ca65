const OURS = '^(src|projections|migrations)/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The import rules that docs/architecture.md explains. */
export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('every-import-resolves', {}, { couldNotResolve: true }),
    forbid('domain-stands-alone', { path: '^src/domain/' }, { path: OURS, pathNot: '^src/domain/' }),
    forbid(
      'domain-does-no-io',
      { path: '^src/domain/' },
      { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|module|util)$' },
    ),
    forbid('log-stands-alone', { path: '^src/log/' }, { path: OURS, pathNot: '^src/log/' }),
    forbid(
      'runtime-knows-no-feature',
      { path: '^src/runtime/' },
      { path: OURS, pathNot: '^src/(runtime|domain|log)/' },
    ),
    forbid(
      'projections-know-only-the-domain',
      { path: '^projections/' },
      { path: OURS, pathNot: '^(projections|src/domain)/' },
    ),
    forbid(
      'projections-import-only-types',
      { path: '^projections/' },
      { path: '^src/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'only-tables-use-projections-and-migrations',
      { path: '^src/', pathNot: '^src/tables/' },
      { path: '^(projections|migrations)/' },
    ),
    forbid('migrations-stand-alone', { path: '^migrations/' }, { path: OURS, pathNot: '^migrations/' }),
    forbid(
      'only-entry-points-use-http-and-console',
      { path: OURS, pathNot: '^src/(index\\.ts$|http/|cli/|console/)' },
      { path: '^src/(http|console)/' },
    ),
    forbid(
      'only-interfaces-use-answers',
      { path: OURS, pathNot: '^src/(answers|http|cli|tools|console)/' },
      { path: '^src/answers/' },
    ),
    forbid(
      'tools-are-used-only-to-serve-them',
      { path: OURS, pathNot: '^src/(tools/|http/endpoints/tools\\.ts$|cli/commands/mcp\\.ts$)' },
      { path: '^src/tools/' },
    ),
    forbid('nothing-uses-the-cli', { path: OURS, pathNot: '^src/cli/' }, { path: '^src/cli/' }),
    forbid(
      'only-the-ledger-and-restore-append',
      { path: OURS, pathNot: '^src/(ledger/|log/|audit/restore)' },
      { path: '^src/log/append\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'the-package-needs-no-dev-dependency',
      // The console is bundled at build time.
      { path: OURS, pathNot: '^src/console/(app/|build\\.ts$)' },
      { dependencyTypes: ['npm-dev', 'npm-no-pkg'], dependencyTypesNot: ['type-only'] },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
    },
  },
};

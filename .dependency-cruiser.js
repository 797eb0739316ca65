const OURS = '^(src|projections|migrations)/';

/** A file of wordings holds no logic, and the index of all messages imports each. */
const WORDING = 'wording\\.ts$';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** The import rules that docs/architecture.md explains. */
export default {
  forbidden: [
    forbid('no-cycles', {}, { circular: true }),
    forbid('every-import-resolves', {}, { couldNotResolve: true }),
    forbid(
      'domain-stands-alone',
      { path: '^src/domain/' },
      { path: OURS, pathNot: '^src/(domain|messages)/' },
    ),
    forbid('messages-stand-alone', { path: '^src/messages/' }, { pathNot: '^src/messages/' }),
    forbid(
      'domain-does-no-io',
      { path: '^src/domain/' },
      { dependencyTypes: ['core'], pathNot: '^(node:)?(crypto|module|util)$' },
    ),
    forbid(
      'log-stands-alone',
      { path: '^src/stores/log/' },
      { path: OURS, pathNot: '^src/(stores/log|messages)/' },
    ),
    forbid(
      'process-knows-only-the-domain',
      { path: '^src/process/' },
      { path: OURS, pathNot: '^src/(process|domain|messages)/' },
    ),
    forbid(
      'projections-know-only-the-domain',
      { path: '^projections/' },
      { path: OURS, pathNot: '^(projections|src/domain|src/messages)/' },
    ),
    forbid(
      'only-tables-use-projections-and-migrations',
      { path: '^src/', pathNot: '^src/stores/tables/' },
      { path: '^(projections|migrations)/' },
    ),
    forbid('migrations-stand-alone', { path: '^migrations/' }, { path: OURS, pathNot: '^migrations/' }),
    forbid('stores-and-ledger-use-no-feature', { path: '^src/(stores|ledger)/' }, { path: '^src/features/' }),
    forbid(
      'only-entry-points-use-interfaces',
      { path: OURS, pathNot: '^src/(index\\.ts$|cli/|interfaces/)' },
      { path: '^src/(cli|interfaces)/' },
    ),
    forbid(
      'tools-are-used-only-to-serve-them',
      { path: OURS, pathNot: '^src/interfaces/(tools/|http/endpoints/tools\\.ts$|cli/commands/mcp\\.ts$)' },
      { path: '^src/interfaces/tools/', pathNot: WORDING },
    ),
    forbid(
      'nothing-uses-the-cli',
      { path: OURS, pathNot: '^src/(interfaces/)?cli/' },
      { path: '^src/(interfaces/)?cli/', pathNot: WORDING },
    ),
    forbid(
      'only-the-ledger-and-restore-append',
      { path: OURS, pathNot: '^src/(ledger/|stores/log/|features/audit/restore)' },
      { path: '^src/stores/log/append\\.ts$', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'the-package-needs-no-dev-dependency',
      // The console is bundled at build time.
      { path: OURS, pathNot: '^src/interfaces/console/(app/|build\\.ts$)' },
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

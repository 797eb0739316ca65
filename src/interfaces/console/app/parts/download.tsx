import type { JSX } from 'preact';
import { download } from '../lib/api.js';
import { t } from '../lib/language.js';
import { useAction } from '../lib/requests.js';
import { withQuery } from '../lib/router.js';
import { Problem } from './states.js';

interface Props {
  /** It follows `/api/`. The button is disabled while there is none. */
  readonly path: string | undefined;
  readonly fileName: string;
  readonly label: string;
  /** It is what its form is for, and is drawn so. */
  readonly primary?: boolean;
}

export function DownloadButton({ path, fileName, label, primary }: Props): JSX.Element {
  const saving = useAction(() => download(path ?? '', fileName), [path]);
  return (
    <>
      <button
        type="button"
        class={primary ? undefined : 'quiet'}
        disabled={path === undefined}
        aria-busy={saving.busy}
        onClick={() => saving.run()}
      >
        {label}
      </button>
      <Problem error={saving.error} />
    </>
  );
}

/** The whole of a list, as the ledger writes it for Excel. */
export function CsvButton(props: { path: string; name: string; label?: string }): JSX.Element {
  const { path, name, label = t('Download CSV', '下载 CSV') } = props;
  return <DownloadButton path={withQuery(path, { format: 'csv' })} fileName={`${name}.csv`} label={label} />;
}

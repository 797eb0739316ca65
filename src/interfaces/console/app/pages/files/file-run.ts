import { useLayoutEffect, useState } from 'preact/hooks';
import { ApiError, post } from '../../lib/api.js';
import { useAction } from '../../lib/requests.js';
import { setQuery, usePlace, withQuery } from '../../lib/router.js';

/** Named as the route's query names them. */
export type Options = Readonly<Record<string, string | undefined>>;

interface Upload {
  /** Where the options were meant to go. */
  readonly path: string;
  readonly file?: File;
  readonly options: Options;
  /** The file took the place of another, whose options went with it. */
  readonly lostOptions?: boolean;
}

interface Report {
  readonly dry_run: boolean;
  readonly plan?: string;
}

interface Settings<Answer> {
  /** The options that a link may give. They are for the first file that is chosen. */
  readonly linked?: readonly string[];
  /** Whether the route takes the file's name, as it does by default. */
  readonly isNamed?: boolean;
  /** Whether the same file has to be sent again, in which case it stays chosen. */
  readonly isUnfinished?: (report: Answer) => boolean;
  readonly onStored?: () => void;
}

export interface FileRun<Answer = Report> extends Omit<Upload, 'path'> {
  readonly choose: (file: File | undefined) => void;
  readonly edit: (change: Options) => void;
  /** It may change some options first. */
  readonly preview: (change?: Options) => void;
  /** If there is a preview, it stores just that. */
  readonly store: () => void;
  readonly isPreviewing: boolean;
  readonly isStoring: boolean;
  /** The preview of what the form holds, or else what was last stored. */
  readonly report?: Answer;
  /** The preview is a new one, since the last no longer held when it was to be stored. */
  readonly isRenewed: boolean;
  readonly error?: Error;
}

/** One file on its way to a route. Its options are its own: they go when it is replaced or stored. */
export function useFileRun<Answer extends Report>(
  path: string,
  settings: Settings<Answer> = {},
): FileRun<Answer> {
  const { linked = [], isNamed = true, isUnfinished, onStored } = settings;
  const { query } = usePlace();
  const fromLink = Object.fromEntries(linked.flatMap((name) => (query[name] ? [[name, query[name]]] : [])));
  const [held, setUpload] = useState<Upload>({ path, options: {} });
  const upload = held.path === path ? held : { path, file: held.file, options: {} };
  const { file } = upload;
  const options: Options = { ...fromLink, ...upload.options };
  const [asked, setAsked] = useState<{ isRenewal: boolean }>();

  const send = (more: Options): Promise<Answer> =>
    post(
      withQuery(path, { ...options, ...more, file_name: isNamed ? file?.name.slice(-200) : undefined }),
      file,
      { long: true },
    );
  const previewing = useAction(() => send({ dry_run: 'true' }), [file, withQuery(path, options)]);
  useLayoutEffect(() => void (asked && previewing.run()), [asked]);

  const storing = useAction(async () => {
    try {
      const report = await send({ plan: previewing.value?.plan });
      previewing.reset();
      if (!isUnfinished?.(report)) setUpload({ path, options: {} });
      onStored?.();
      return report;
    } catch (error) {
      if (!(error instanceof ApiError && 'plan_changed' in error.body)) throw error;
      setAsked({ isRenewal: true });
      return undefined;
    }
  }, [path]);

  function change(next: Omit<Upload, 'path'>): void {
    storing.reset();
    setUpload({ path, ...next });
    if (Object.keys(fromLink).length === 0) return;
    const rest = Object.entries(query).filter(([name]) => !linked.includes(name));
    setQuery(Object.fromEntries(rest), { replace: true });
  }
  const edit = (some: Options): void => change({ file, options: { ...options, ...some } });

  return {
    ...upload,
    options,
    edit,
    choose: (next) =>
      change(
        file
          ? { file: next, options: {}, lostOptions: Object.values(options).some(Boolean) }
          : { file: next, options },
      ),
    preview: (some = {}) => void (storing.busy || (edit(some), setAsked({ isRenewal: false }))),
    store: () => void (previewing.busy || storing.run()),
    isPreviewing: previewing.busy,
    isStoring: storing.busy,
    report: storing.value ?? previewing.value,
    isRenewed: asked?.isRenewal === true && (previewing.value ?? previewing.error) !== undefined,
    error: storing.error ?? previewing.error,
  };
}

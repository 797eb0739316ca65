import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useErrorBoundary, useRef } from 'preact/hooks';
import { t, word } from './lib/language.js';
import { useNames } from './lib/names.js';
import { CurrentPlace, href, useAddress, type Place } from './lib/router.js';
import { useSession } from './lib/session.js';
import { storedToken } from './lib/token.js';
import { ROLES } from './lib/words.js';
import { Brand, Page } from './parts/layout.js';
import { Empty, Problem } from './parts/states.js';
import { UnsettledElsewhere } from './parts/unsettled.js';
import { MENU, SECTIONS } from './sections.js';

export function Shell(props: { language: ComponentChildren; onSignOut: () => void }): JSX.Element {
  const { language, onSignOut } = props;
  const { actor_id, roles } = useSession();
  const place = useAddress();
  useNames();
  const main = useRef<HTMLElement>(null);
  const pageKey = `${place.section}/${place.id}`;
  const shownKey = useRef(pageKey);
  // As after a real navigation, the keyboard and a screen reader start at the new page's top.
  useEffect(() => {
    if (shownKey.current !== pageKey) main.current?.focus({ preventScroll: true });
    shownKey.current = pageKey;
    scrollTo(0, 0);
  }, [pageKey]);

  return (
    <div class="shell">
      <button type="button" class="skip" onClick={() => main.current?.focus()}>
        {t('Skip to the page', '跳到正文')}
      </button>
      <header class="side">
        <Brand />
        <Menu current={place.section} />
        <div class="who">
          <p>
            <strong>{actor_id}</strong>
            <small>{roles.map((role) => word(ROLES, role)).join(' · ')}</small>
          </p>
          {language}
          <a href="docs">API</a>
          {/* A host's cookie is the host's to end. */}
          {storedToken() !== null && (
            <button type="button" class="plain" onClick={onSignOut}>
              {t('Sign out', '退出')}
            </button>
          )}
        </div>
      </header>
      <main ref={main} tabIndex={-1}>
        <CurrentPlace value={place}>
          <UnsettledElsewhere />
          <Content key={pageKey} place={place} />
        </CurrentPlace>
      </main>
    </div>
  );
}

function Menu({ current }: { current: string }): JSX.Element {
  const { may } = useSession();
  const groups = MENU.map(({ heading, sections }) => ({
    heading: heading?.(),
    sections: sections.filter(({ right }) => may(right)),
  })).filter(({ sections }) => sections.length > 0);
  return (
    <div class="menu" role="navigation" aria-label={t('Pages', '页面')}>
      {groups.flatMap(({ heading, sections }) => [
        // A customer's few pages need no headings.
        heading && may('readAll') && <small key={heading}>{heading}</small>,
        ...sections.map(({ path, title, icon }) => (
          <a key={path} href={href(path)} aria-current={path === current ? 'page' : undefined}>
            <svg viewBox="0 0 24 24" aria-hidden="true">
              <path d={icon} />
            </svg>
            {title()}
          </a>
        )),
      ])}
    </div>
  );
}

function Content({ place: { section, id, query } }: { place: Place }): JSX.Element {
  const { roles, may } = useSession();
  const [error, reset] = useErrorBoundary() as [Error | undefined, () => void];
  if (error) return <Problem error={error} retry={reset} />;
  if (roles.length === 0) return <NoRole />;
  const found = SECTIONS.find(({ path }) => path === section);
  if (found?.Item && id !== undefined) return <found.Item id={id} />;
  if (found && may(found.right)) return <found.List query={query} />;
  return (
    <Page title={found ? found.title() : t('Not found', '页面不存在')}>
      <Empty>
        {found
          ? t('Your role may not open this page.', '当前角色无权打开此页面。')
          : t('There is no page at this address.', '此地址没有对应的页面。')}
      </Empty>
    </Page>
  );
}

function NoRole(): JSX.Element {
  return (
    <Page title={t('No access', '没有权限')}>
      <Empty>
        {t(
          'You are signed in, but with none of this ledger’s roles. Ask for one, or sign out and use another token.',
          '已登录，但没有本账本的任何角色。请申请角色，或退出后使用其他令牌。',
        )}
      </Empty>
    </Page>
  );
}

import type { ComponentChildren, JSX } from 'preact';
import type { ApiError } from '../lib/api.js';
import { t } from '../lib/language.js';
import { Form, Input } from '../parts/forms.js';
import { Brand, Page } from '../parts/layout.js';
import { Problem } from '../parts/states.js';

interface Props {
  readonly refusal: ApiError;
  readonly language: ComponentChildren;
  readonly onToken: (token: string) => void;
}

export function SignIn({ refusal, language, onToken }: Props): JSX.Element {
  const { error_code, sign_in } = refusal.body as { error_code: string; sign_in?: string };
  return (
    <main class="sign-in card">
      <Brand />
      <Page title={t('Sign in', '登录')} actions={language}>
        {error_code !== 'AUTH_REQUIRED' && <Problem error={refusal} />}
        {sign_in === 'host' ? (
          <ThroughHost />
        ) : (
          <Form onSubmit={({ token = '' }) => onToken(token.replace(/^Bearer\s+|[^\w.-]/g, ''))}>
            <Input label={t('Access token', '访问令牌')} name="token" type="password" required />
            <button>{t('Sign in', '登录')}</button>
          </Form>
        )}
        {sign_in === 'provider' && (
          <p class="muted">
            {t(
              'Your organisation’s identity provider issues the token.',
              '令牌由贵机构的统一身份认证系统签发。',
            )}
          </p>
        )}
        {sign_in === 'token' && (
          <>
            <p class="muted">
              {t('Whoever runs the ledger can make one:', '账本管理员可用以下命令生成令牌：')}
            </p>
            <code>fund-ledger token --role trader --actor NAME</code>
          </>
        )}
      </Page>
    </main>
  );
}

/** The application that embeds the ledger says who is calling, so the ledger itself can sign nobody in. */
function ThroughHost(): JSX.Element {
  return (
    <>
      <p>
        {t(
          'Sign in to the application that this ledger is part of, and then come back to this page.',
          '请先登录本账本所在的业务系统，然后回到本页。',
        )}
      </p>
      <button type="button" onClick={() => location.reload()}>
        {t('I have signed in', '我已登录')}
      </button>
    </>
  );
}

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
  return (
    <main class="sign-in card">
      <Brand />
      <Page title={t('Sign in', '登录')} actions={language}>
        {refusal.body.error_code !== 'AUTH_REQUIRED' && <Problem error={refusal} />}
        <Form onSubmit={({ token = '' }) => onToken(token.replace(/^Bearer\s+|[^\w.-]/g, ''))}>
          <Input label={t('Access token', '访问令牌')} name="token" type="password" required />
          <button>{t('Sign in', '登录')}</button>
        </Form>
        <p class="muted">{t('Whoever runs the ledger can make one:', '账本管理员可用以下命令生成令牌：')}</p>
        <code>fund-ledger token --role trader --actor NAME</code>
      </Page>
    </main>
  );
}

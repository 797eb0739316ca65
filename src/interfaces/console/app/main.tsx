import '@picocss/pico/css/pico.blue.css';
import './styles/theme.css';
import './styles/layout.css';
import './styles/parts.css';
import './styles/tables.css';
import './styles/pages.css';
import './styles/evening.css';
import './styles/print.css';
import { render, type JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { SIGNED_OUT, type ApiError } from './lib/api.js';
import { switchLanguage, t } from './lib/language.js';
import { useGet } from './lib/requests.js';
import { Session, type Me } from './lib/session.js';
import { forgetToken, storeToken, takeTokenFromLink } from './lib/token.js';
import { SignIn } from './pages/sign-in.js';
import { Loaded } from './parts/states.js';
import { Shell } from './shell.js';

function App(): JSX.Element {
  // Asked with no token too, since a host application may know the user from a cookie.
  const me = useGet<Me>('me');
  const [refusal, setRefusal] = useState<ApiError>();
  const [, redraw] = useState({});
  useEffect(() => {
    const signedOut = (event: Event): void => setRefusal((event as CustomEvent<ApiError>).detail);
    addEventListener(SIGNED_OUT, signedOut);
    return () => removeEventListener(SIGNED_OUT, signedOut);
  }, []);

  const language = (
    <button
      type="button"
      class="plain"
      lang={t('zh-CN', 'en')}
      onClick={() => (switchLanguage(), redraw({}))}
    >
      {t('中文', 'English')}
    </button>
  );
  if (refusal)
    return (
      <SignIn
        refusal={refusal}
        language={language}
        onToken={(token) => (storeToken(token), location.reload())}
      />
    );
  return (
    <Loaded from={me}>
      {(value) => (
        <Session value={value}>
          <Shell language={language} onSignOut={signOut} />
        </Session>
      )}
    </Loaded>
  );
}

function signOut(): void {
  forgetToken();
  history.replaceState(null, '', '#/');
  location.reload();
}

takeTokenFromLink();
addEventListener('hashchange', () => takeTokenFromLink() && location.reload());
render(<App />, document.getElementById('app') as HTMLElement);

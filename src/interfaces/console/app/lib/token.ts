const STORAGE_KEY = 'fund-ledger.token';

// Kept for this tab only.

export function storedToken(): string | null {
  return sessionStorage.getItem(STORAGE_KEY);
}

export function storeToken(token: string): void {
  sessionStorage.setItem(STORAGE_KEY, token);
}

export function forgetToken(): void {
  sessionStorage.removeItem(STORAGE_KEY);
}

/** A sign-in link has its token in the fragment, which no server sees. It leaves the address bar at once. */
export function takeTokenFromLink(): boolean {
  const token = /^#token=([\w.-]+)$/.exec(location.hash)?.[1];
  if (token === undefined) return false;
  storeToken(token);
  history.replaceState(null, '', '#/');
  return true;
}

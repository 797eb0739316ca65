import { fileURLToPath } from 'node:url';
import express, { type RequestHandler, type Router } from 'express';

/** Where the build puts the pages, whether this file runs from source or from `dist`. */
export const PAGES_FOLDER = fileURLToPath(new URL('dist/console/', import.meta.resolve('#package.json')));

const HEADERS = {
  // Nothing inline, and nothing from another origin. Pico's and Swagger UI's icons are data: URLs.
  'Content-Security-Policy':
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; " +
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'no-referrer',
  'Cache-Control': 'no-cache',
};

/** The console at `/`, the API's reference at `/docs`, and their files under `/console-assets/`. */
export function consoleRoutes(): Router {
  const assets = express.static(`${PAGES_FOLDER}assets`, {
    index: false,
    redirect: false,
    cacheControl: false,
    setHeaders: (response) => response.set(HEADERS),
  });
  return express
    .Router()
    .get(
      '/',
      page('index.html', (path) => (path.endsWith('/') ? undefined : `./${path.split('/').at(-1)}/`)),
    )
    .get(
      '/docs',
      page('docs.html', (path) => (path.endsWith('/') ? '../docs' : undefined)),
    )
    .use('/console-assets', assets);
}

/** A page's links are relative, so that it works under any prefix. They hold for one spelling of its address only. */
function page(file: string, respelled: (path: string) => string | undefined): RequestHandler {
  return (request, response) => {
    const address = respelled(request.originalUrl.split('?', 1)[0] ?? '');
    if (address !== undefined) return response.redirect(address);
    response.sendFile(file, { root: PAGES_FOLDER, headers: HEADERS, cacheControl: false }, (error) => {
      if (error && !response.headersSent)
        response.status(404).type('text').send('The console is not built. Run "npm run build".');
    });
  };
}

interface Toolbox {
  readonly fn: { readonly resolveSubtree: (document: object, ...rest: unknown[]) => unknown };
}

declare const SwaggerUIBundle: (options: object) => unknown;

SwaggerUIBundle({
  url: 'openapi.json',
  dom_id: '#docs',
  deepLinking: true,
  // Drawing every route and schema at once takes seconds, so the page opens on the families of routes.
  docExpansion: 'none',
  defaultModelsExpandDepth: -1,
  // Otherwise the page sends the document's address to validator.swagger.io.
  validatorUrl: null,
  plugins: [plainReferences],
});

/**
 * The resolver for OpenAPI 3.1 parses the whole document again for each route that is opened, which freezes the page
 * for seconds. Our references all point into `components`, and the resolver for 3.0 follows those at once. It
 * shows a schema's own description in place of one beside the reference.
 */
function plainReferences({ fn: { resolveSubtree } }: Toolbox): Toolbox {
  return {
    fn: { resolveSubtree: (document, ...rest) => resolveSubtree({ ...document, openapi: '3.0.4' }, ...rest) },
  };
}

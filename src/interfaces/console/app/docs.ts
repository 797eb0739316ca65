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
});

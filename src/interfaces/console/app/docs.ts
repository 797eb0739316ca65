declare const SwaggerUIBundle: (options: object) => unknown;

SwaggerUIBundle({
  url: 'openapi.json',
  dom_id: '#docs',
  deepLinking: true,
  // Otherwise the page sends the document's address to validator.swagger.io.
  validatorUrl: null,
});

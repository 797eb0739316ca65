import express from 'express';

// It takes the same request as a trade, parses it, and answers.
const server = express()
  .post('/api/simulate/trade', express.json(), (_request, response) => response.json({ ok: true }))
  .listen(0, '127.0.0.1', () => console.log(`http://127.0.0.1:${server.address().port}`));

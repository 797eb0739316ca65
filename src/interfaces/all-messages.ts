// A message may come from the log, another thread or the server, so whatever shows messages loads the words of all.
import '../domain/account/wording.js';
import '../domain/wording.js';
import '../messages/wording.js';
import './cli/wording.js';

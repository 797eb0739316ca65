#!/usr/bin/env node
import { reportLostResult } from '../interfaces/cli/failure.js';
import { runCommandLine } from '../interfaces/cli/program.js';
import { tuneHeap } from './heap.js';

tuneHeap();
process.once('exit', reportLostResult);
await runCommandLine(process.argv.slice(2), process);

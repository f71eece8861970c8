#!/usr/bin/env node
import { main } from './main.js';

// `aval6` is the name of the course's original evaluator. `aval play` replaces it.
await main(['play', ...process.argv.slice(2)]);

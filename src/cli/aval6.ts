#!/usr/bin/env node
import { main } from './main.js';

// The name of the course's own evaluator, which this replaces.
await main(['play', ...process.argv.slice(2)]);

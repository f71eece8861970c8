import { describe } from 'vitest';
import { byReading, byRunning } from './graders.js';
import { testRoundTrips } from './properties.js';

describe('without running programs', () => testRoundTrips(byReading, { seed: 1, numRuns: 60 }));
describe('from end to end', () => testRoundTrips(byRunning, { seed: 2, numRuns: 2 }));

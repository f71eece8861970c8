import { describe } from 'vitest';
import { byReading, byRunning } from './graders.js';
import { testRoundTrips } from './properties.js';

describe('without running programs', () => testRoundTrips(byReading, { seed: 2026, numRuns: 3000 }));
describe('from end to end', () => testRoundTrips(byRunning, { seed: 2027, numRuns: 200 }));

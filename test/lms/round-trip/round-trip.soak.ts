import { testRoundTrips } from './properties.js';

testRoundTrips({ seed: 2026, numRuns: 500 });

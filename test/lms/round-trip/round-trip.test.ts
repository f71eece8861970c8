import { testRoundTrips } from './properties.js';

testRoundTrips({ seed: 1, numRuns: 15 });

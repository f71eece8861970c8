import { mastermindView } from '../mastermind/view.js';
import type { KindView } from './kind-view.js';

/** A kind of test needs no view: without one, its evidence is shown as text. */
export const KIND_VIEWS: readonly KindView[] = [mastermindView];

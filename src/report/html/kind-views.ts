import { mastermindView } from '../mastermind/view.js';
import type { KindView } from './kind-view.js';

/** A view is optional: without one, the evidence is shown as text. `styles/evidence.css` imports each view's CSS. */
export const KIND_VIEWS: readonly KindView[] = [mastermindView];

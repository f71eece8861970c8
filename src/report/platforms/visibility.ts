/** Gradescope's names for when it shows a test to students. */
export const VISIBILITIES = ['after_published', 'after_due_date', 'hidden', 'visible'] as const;

export type Visibility = (typeof VISIBILITIES)[number];

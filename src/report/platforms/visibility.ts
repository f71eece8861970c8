/** When Gradescope shows a test to students, in its own words. */
export const VISIBILITIES = ['after_published', 'after_due_date', 'hidden', 'visible'] as const;

export type Visibility = (typeof VISIBILITIES)[number];
